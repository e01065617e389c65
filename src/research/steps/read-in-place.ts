// A model's words only say where a value stands. Our parsers read it there, so that a scale, a rate
// or the other end of a range cannot be lost in copying.

import { clauseAt } from '../../evidence/clauses';
import {
  locateDates,
  locateDurations,
  locateNumbers,
  locatePrices,
} from '../../evidence/locate-figures';
import { overlaps, type Range } from '../../evidence/markdown';
import { cellStart, type Sentence } from '../../evidence/numbered';
import { CHANGED_FROM, withTerms } from '../../evidence/price-terms';
import type { FieldValue } from '../../fields/values';
import { FIELD_KINDS, kindOf, readValue } from '../../fields/values';
import { findAmounts } from '../../text/amounts';
import { lexicon, matchAt } from '../../text/patterns';
import { findPrices, parsePrice, pricesToPay } from '../../text/price';
import { rateOf } from '../../text/units';
import type { FieldDefinition } from '../../tree/pattern';
import type { NumberedAnswer } from './numbered-answer';
import { standsIn } from './stands-in';
import { inOwnUnits, priceInUnits } from './units-around';
import { NEGATION } from './vocabulary';

export interface InPlace {
  readonly value: FieldValue;
  readonly marked: Range;
  /** For a figure: its words, with the unit that its headings give. */
  readonly written?: string;
  /** The shared sign, such as "$", from which its currency was guessed. */
  readonly sign?: string;
  readonly doubt?: string;
  /** Its unit or its point is a guess, which the model's own reading can settle. */
  readonly unitDoubt?: string;
}

type Read = InPlace | { readonly problem: string };

interface Place {
  readonly numbered: NumberedAnswer;
  readonly sentence: Sentence;
  readonly words: Range;
  readonly field: FieldDefinition;
  readonly currency: string;
  /** Of the thing whose value is wanted. */
  readonly name: string;
}

const SEVERAL = 'These words hold several figures. The first was taken.';
const PERCENT = /[ \u00a0]?(?:[%％]|per ?cent\b|prozent\b)|(?<=\d per cent\b.{0,40})/iy;
const COINS = lexicon([
  ['pence', 'p'],
  ['cents', 'c cent'],
  ['euro cents', 'ct cts'],
]);
const COIN = /(?<=\d)[ \u00a0]?(p|c|cent|cts?)(?![\p{L}\d]|\.\p{L})/iu;
const COIN_AT = new RegExp(COIN, 'iuy');
/** A bare number, and then a word or a dash between spaces. "45–60 €" and "£45 to £60" are surer. */
const LOOSE_RANGE = /^(\d[\d.,]*)(\s(?:[-–—~]|\p{L}+)\s)(?=\d)/u;
/** These also mean "at", or only part a name from its price. */
const UNSURE_JOINT = /^\s(?:[-–—]|[aà]l?)\s$/i;
const CLOSES_ANSWER = /^\s*(?:[,.:;!(]|[-–—] |$)/;

const textAt = ({ text }: Sentence, { start, end }: Range): string => text.slice(start, end);

const unreadable = ({ type, options }: FieldDefinition): Read => ({
  problem: options
    ? 'Its words name none of the choices.'
    : `Its words could not be read as a ${type}.`,
});

export const isYesOrNo = ({ type, options }: FieldDefinition): boolean =>
  FIELD_KINDS[type].inProse === 'yes-or-no' ||
  Boolean(options?.includes('Yes') && options.includes('No'));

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

/** Where a figure stands, and why a number before it may belong to it after all. */
type Figure = Range & { readonly doubt?: string };

/**
 * "El iPad 10 a 379 €" looks like a range. A first number that ends the thing's name is no part of
 * it. One that the model's words leave out is, unless what joins them has another meaning too.
 */
function withoutStrayStart({ sentence: { text }, words, name }: Place, found: Range): Figure {
  const whole = text.slice(found.start, found.end);
  const [, low, joint = ''] = LOOSE_RANGE.exec(whole) ?? [];
  if (!low) return found;
  const rest = { start: found.start + low.length + joint.length, end: found.end };
  const [wordBefore] = /\p{L}+[ -]$/u.exec(text.slice(0, found.start)) ?? [];
  if (wordBefore !== undefined && standsIn(wordBefore + low, name)) return rest;
  const isLeftOut = words.start >= found.start + low.length;
  if (!isLeftOut || !UNSURE_JOINT.test(joint)) return found;
  return { ...rest, doubt: `“${whole}” may be a range. It was read without the ${low}.` };
}

/** In prose "38p" or "50 ct" may be anything. Where it is pointed at as a price, it is small change. */
function withCoin(text: string, figure: Range): Range {
  const coin = matchAt(COIN_AT, text, figure.end)?.[0];
  if (!coin) return figure;
  return { ...figure, end: rateOf(text, figure.start, figure.end + coin.length).end };
}

const withCoinSpeltOut = (written: string): string =>
  written.replace(COIN, (_, sign: string) => ` ${COINS.get(sign.toLowerCase())}`);

function readMoney(place: Place): Read {
  const { sentence, words, field, currency } = place;
  const options = { defaultCurrency: currency };
  const figures = figuresAt(place, locatePrices(sentence.text, currency));
  const toPay = pricesToPay(sentence.text, options);
  const current = figures.filter((figure) => toPay.some((price) => overlaps(price, figure)));
  const [figure = words, ...rest] = current.length > 0 ? current : figures;
  if (matchAt(PERCENT, sentence.text, figure.end))
    return { problem: 'That is a percentage, and no price. Enter it as one yourself.' };
  const { doubt: rangeDoubt, ...own } = withoutStrayStart(place, figure);
  const marked = withCoin(sentence.text, own);
  // Brackets hold the same price in other terms, as in "€3,600 (about $3,900)".
  const another = rest.find(
    ({ start }) => !/\([^()]*$/.test(sentence.text.slice(marked.end, start)),
  );
  const { written: inUnits, doubt: unitDoubt } = priceInUnits(
    place.numbered,
    sentence,
    marked,
    words,
    currency,
  );
  const written = marked === own ? inUnits : withCoinSpeltOut(inUnits);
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
    rangeDoubt,
    another && SEVERAL,
  ];
  const pointDoubt =
    price.per && price.amount >= 1000 && /(?<![\d.,])\d\.\d{3}(?![.,]?\d)/.test(written)
      ? 'Its point may be a decimal point.'
      : undefined;
  const { amount, per } = price;
  const money = { amount, currency: price.currency ?? currency, ...(per && { per }) };
  const value = withTerms(money, sentence.text, marked, written);
  const doubt = doubts.find(Boolean) || undefined;
  const shown = isLowEndOnly ? { ...marked, end: firstEnd.end } : marked;
  return {
    value,
    marked: shown,
    written,
    sign: found?.sign,
    doubt,
    unitDoubt: unitDoubt ?? pointDoubt,
  };
}

/** "Fell from 60 weeks to 40 weeks" looks like a range. Words that begin after its "to" say not. */
function sinceChange({ sentence: { text }, words }: Place, found: Figure): Figure {
  const last = locateNumbers(text.slice(words.start, found.end)).at(0);
  const start = words.start + (last?.start ?? 0);
  const before = text.slice(0, found.start);
  if (!last || start <= found.start || !/\bfrom $/i.test(before)) return found;
  const [first = 0, second = 0] = findAmounts(text.slice(found.start, found.end)).map(
    ({ value }) => value,
  );
  const rest = { start, end: found.end };
  if (first > second || CHANGED_FROM.test(before)) return rest;
  // "Takes from 6 to 8 weeks" and "slipped from 6 to 8 weeks" differ only in their verb.
  const whole = text.slice(found.start, found.end);
  return { ...found, doubt: `“From ${whole}” may be a change. It was read as a range.` };
}

function readFigure(place: Place, found: readonly Figure[]): Read {
  const { sentence, words, field, currency } = place;
  const [first = words, another] = figuresAt(place, found);
  const { doubt, ...figure }: Figure = first;
  const { inProse } = kindOf(field);
  const hasTime = inProse === 'time';
  const marked = hasTime ? { ...figure, end: Math.max(figure.end, words.end) } : figure;
  const isDate = hasTime || inProse === 'date';
  const written = isDate ? textAt(sentence, marked) : inOwnUnits(sentence, marked);
  const isBelowZero =
    inProse === 'number' && /(?:^|[\s(])[-−]$/.test(sentence.text.slice(0, marked.start));
  const reading = readValue(isBelowZero ? `-${written}` : written, field, { currency });
  if ('problem' in reading) return unreadable(field);
  return { value: reading.value, marked, written, doubt: another ? SEVERAL : doubt };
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
  const value = kindOf(field).inProse === 'yes-or-no' ? isYes : answer;
  const doubt = isPlain ? undefined : `The sentence does not say “${answer}” in so many words.`;
  return { value, marked: words, doubt };
}

/** Reads the value that some words of a sentence point at. */
export function readInPlace(place: Place): Read {
  const { sentence, words, field, currency } = place;
  if (isYesOrNo(field)) return readYesOrNo(place);
  switch (kindOf(field).inProse) {
    case 'price':
      return readMoney(place);
    case 'duration':
      return readFigure(
        place,
        locateDurations(sentence.text).map((found) =>
          sinceChange(place, withoutStrayStart(place, found)),
        ),
      );
    case 'date':
    case 'time':
      return readFigure(place, locateDates(sentence.text));
    case 'number':
      return readFigure(place, []);
    case 'sentence':
      return { value: sentence.text, marked: words };
    case 'yes-or-no':
    case 'words': {
      const reading = readValue(textAt(sentence, words), field, { currency });
      return 'problem' in reading ? unreadable(field) : { value: reading.value, marked: words };
    }
  }
}
