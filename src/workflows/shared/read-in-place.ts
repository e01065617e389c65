// A model's words only say where a value stands. Our parsers read it there, so that a scale, a rate
// or the other end of a range cannot be lost in copying.
import { inUnitsOf } from '../../evidence/heading-units';
import {
  locateDates,
  locateDurations,
  locateNumbers,
  locatePrices,
} from '../../evidence/locate-figures';
import { overlaps, type Range } from '../../evidence/markdown';
import type { Sentence } from '../../evidence/numbered';
import { findPrices, parsePrice, pricesToPay } from '../../evidence/price';
import { readValue } from '../../evidence/values';
import type { FieldValue } from '../../tree/node';
import type { FieldDefinition } from '../../tree/pattern';
import { clauseAt } from './clauses';
import { NEGATION } from './vocabulary';

export interface InPlace {
  readonly value: FieldValue;
  readonly marked: Range;
  /** For a figure: its words, with the unit that its headings give. */
  readonly written?: string;
  /** The shared sign, such as "$", from which its currency was guessed. */
  readonly sign?: string;
  readonly doubt?: string;
}

type Read = InPlace | { readonly problem: string };

interface Place {
  readonly sentence: Sentence;
  readonly words: Range;
  readonly field: FieldDefinition;
  readonly currency: string;
}

const SEVERAL = 'These words hold several figures. The first was taken.';
const CLOSES_ANSWER = /^\s*(?:[,.:;!(]|[-–—] |$)/;

const textAt = ({ text }: Sentence, { start, end }: Range): string => text.slice(start, end);

export const isYesOrNo = ({ type, options }: FieldDefinition): boolean =>
  type === 'checkbox' || Boolean(options?.includes('Yes') && options.includes('No'));

/** Where a cell's own words begin, after its headings. 0 for prose. */
export const cellStart = ({ text, cell }: Sentence): number =>
  cell ? text.length - cell.text.length : 0;

/** What a cell's headings, or a bullet's "Price (per user):", say of the figure at a place. */
function inItsUnits(sentence: Sentence, figure: Range): string {
  const { cell, lead } = sentence;
  const written = textAt(sentence, figure);
  if (cell) {
    const isOwn = figure.start >= cellStart(sentence);
    const completed = inUnitsOf(cell.text, [cell.column, cell.row, cell.corner]);
    if (!isOwn || completed === cell.text) return written;
    return inUnitsOf(written, [cell.column, cell.row, cell.corner]);
  }
  const followsLead = lead && sentence.text.startsWith(lead) && figure.start > lead.length;
  return followsLead ? inUnitsOf(written, [lead]) : written;
}

/** The figures that the words touch. A cell's bare number is one too, given its heading's unit. */
function figuresAt({ sentence, words }: Place, found: readonly Range[]): Range[] {
  const touched = (ranges: readonly Range[]): Range[] => {
    const all = ranges.filter((range) => overlaps(range, words));
    const inCell = all.filter(({ start }) => start >= cellStart(sentence));
    return inCell.length > 0 ? inCell : all;
  };
  const ofKind = touched(found);
  return ofKind.length > 0 ? ofKind : touched(locateNumbers(sentence.text));
}

/** "The monthly rent is $900" gives the rate apart from the figure. */
function withRateBefore(
  { sentence, words }: Place,
  marked: Range,
  written: string,
): [string, string?] {
  const from = Math.max(clauseAt(sentence.text, marked.start).start, cellStart(sentence));
  const before = sentence.text.slice(from, marked.start);
  const completed = locatePrices(before).length > 0 ? written : inUnitsOf(written, [before]);
  const [plain, read] = [parsePrice(written), parsePrice(completed)];
  if (read?.per === plain?.per || read?.amount !== plain?.amount) return [written];
  const isInWords =
    inUnitsOf(written, [textAt(sentence, { ...marked, start: words.start })]) === completed;
  return isInWords ? [completed] : [completed, 'Its unit stands apart from the figure.'];
}

function readMoney(place: Place): Read {
  const { sentence, words, field, currency } = place;
  const options = { defaultCurrency: currency };
  const figures = figuresAt(place, locatePrices(sentence.text, currency));
  const toPay = pricesToPay(sentence.text, options);
  const current = figures.filter((figure) => toPay.some((price) => overlaps(price, figure)));
  const [marked = words, another] = current.length > 0 ? current : figures;
  const [written, rateDoubt] = withRateBefore(place, marked, inItsUnits(sentence, marked));
  const ends = findPrices(written, options);
  const [low, high] = ends.toSorted((a, b) => a.amount - b.amount);
  const firstEnd = findPrices(sentence.text, options).find((price) => overlaps(price, marked));
  const stopsShort = firstEnd && words.end <= firstEnd.end && firstEnd.end < marked.end;
  const isLowEndOnly = high && ends[0] === low && stopsShort;
  const found = isLowEndOnly ? low : (high ?? low);
  const price = found ?? parsePrice(written, options);
  if (!price) return { problem: 'Those words hold no price.' };
  if (price.amount < (field.min ?? 0)) return { problem: 'That amount is too low for the field.' };
  const doubts = [
    !price.currency && `The sentence names no currency. It was read as ${currency}.`,
    isLowEndOnly && 'This is the low end of a range.',
    another && SEVERAL,
    rateDoubt,
  ];
  const { amount, per } = price;
  const value = { amount, currency: price.currency ?? currency, ...(per && { per }) };
  return { value, marked, written, sign: found?.sign, doubt: doubts.find(Boolean) || undefined };
}

function readFigure(place: Place, found: readonly Range[]): Read {
  const { sentence, words, field, currency } = place;
  const [figure = words, another] = figuresAt(place, found);
  const hasTime = field.type === 'datetime';
  const marked = hasTime ? { ...figure, end: Math.max(figure.end, words.end) } : figure;
  const isDate = hasTime || field.type === 'date';
  const written = isDate ? textAt(sentence, marked) : inItsUnits(sentence, marked);
  const isBelowZero =
    field.type === 'number' && /(?:^|[\s(])[-−]$/.test(sentence.text.slice(0, marked.start));
  const reading = readValue(isBelowZero ? `-${written}` : written, field, { currency });
  if ('problem' in reading) return reading;
  return { value: reading.value, marked, written, doubt: another && SEVERAL };
}

/** A plain "Yes" or "No" is read. Anything else is only guessed at, by whether it denies. */
function readYesOrNo({ sentence, words, field, currency }: Place): Read {
  const rest = sentence.text.slice(words.start);
  const [opening = ''] = /^[^\s,.:;!(]+/.exec(rest) ?? [];
  const plain = readValue(opening, { type: 'checkbox' }, { currency });
  const isPlain = 'value' in plain && CLOSES_ANSWER.test(rest.slice(opening.length));
  const clause = textAt(sentence, { ...clauseAt(sentence.text, words.start), end: words.end });
  const isYes = isPlain ? plain.value === true : !NEGATION.test(clause);
  const answer = isYes ? 'Yes' : 'No';
  const value = field.type === 'checkbox' ? isYes : answer;
  const doubt = isPlain ? undefined : `The sentence does not say “${answer}” in so many words.`;
  return { value, marked: words, doubt };
}

/** Reads the value that some words of a sentence point at. */
export function readInPlace(place: Place): Read {
  const { sentence, words, field, currency } = place;
  if (isYesOrNo(field)) return readYesOrNo(place);
  switch (field.type) {
    case 'money':
      return readMoney(place);
    case 'duration':
      return readFigure(place, locateDurations(sentence.text));
    case 'date':
    case 'datetime':
      return readFigure(place, locateDates(sentence.text));
    case 'number':
      return readFigure(place, []);
    case 'textarea':
      // A part of a statement can say the opposite of the whole.
      return { value: sentence.text, marked: words };
    default: {
      const reading = readValue(textAt(sentence, words), field, { currency });
      return 'problem' in reading ? reading : { value: reading.value, marked: words };
    }
  }
}
