// A price is trusted only where everything else that is counted in its line has a known part.

import { unmetMinimums } from '../../estimate/minimums';
import { isMeasure, isTime } from '../../estimate/units';
import { findWords } from '../../evidence/find-words';
import { overlaps, type Range } from '../../evidence/markdown';
import { MENTIONS_TAX } from '../../evidence/tax-basis';
import { isMoney } from '../../fields/money';
import { ADDED } from '../../research/steps/further-figures';
import { findAmounts } from '../../text/amounts';
import { UNIT_PRICE } from '../../tree/patterns';
import { countsInWords, type Figure, figuresIn, isDeducted, percentagesIn } from './figures';
import type { Line, Subject } from './line';
import { CELL_GAP, type Passage } from './passages';
import { QUANTITY_HEADING, type QuoteText } from './quote-text';
import { isSameAmount } from './sums';

const SIZE = /^ ?(?:[mc]m|in(?:ch(?:es)?)?(?! \p{L})|inch|["”″]|k?W|kVA|V|[MGT]B|gsm|ml)(?!\p{L})/u;
const OF_CODE_BEFORE = /(?:\p{L}-|#|\b(?:no|nr|ref)\.? ?|\d ?[x×] ?)$/iu;
const OF_CODE_AFTER = /^(?:-\p{L}|[x×]\d| [x×] \d+ ?[mc]?m\b|(?:st|nd|rd|th)\b)/u;
const TERMS_OF_PRICE =
  /^\W*(?:each|ea|per|net\w*|total|fixed|lump sum|one[ -](?:time|off)|pauschal|[A-Z]{3}$)|^\//;
const NOT_CHARGED =
  /\b(?:waived|free of charge|no charge|not charged|cancell?ed|complimentary|entfällt)\b|\| (?:free|not included|excluded)$/i;
/** Each of how many, where the hours are the quantity? */
const EACH_OF_SEVERAL = /(?<=\b(?:hour|hr|day|night|week|month) )each\b/i;
const NEAR = 12;
const MOST_NAMED = 3;

const wordAfter = (text: string, end: number): string =>
  /^ ?\p{L}[\p{L}²³]*/u.exec(text.slice(end))?.[0] ?? '';

function alsoSays(left: readonly string[]): string | undefined {
  if (left.length === 0) return undefined;
  const named = left.slice(0, MOST_NAMED).map((one) => `“${one}”`);
  return `The line also says ${named.join(', ')}, which this value does not account for.`;
}

export const isRateOfTax = ({ text }: Passage, { start, end }: Range): boolean =>
  MENTIONS_TAX.test(text.slice(Math.max(0, start - NEAR), end + NEAR));

/** The "3" of "3. Delivery", or of a table whose lines are numbered. */
function isLineNumber(quote: QuoteText, passage: Passage, { start, end, value }: Figure): boolean {
  if (start > 0) return false;
  if (/^[.)] /.test(passage.text.slice(end))) return true;
  if (!passage.text.startsWith(CELL_GAP, end)) return false;
  const [heading] = quote.headingsOver(passage);
  if (heading) return !QUANTITY_HEADING.test(heading);
  const numberAt = (step: number): number =>
    Number.parseInt(quote.passages[passage.number - 1 + step]?.text ?? '', 10);
  return numberAt(-1) === value - 1 || numberAt(1) === value + 1;
}

/** Whether a bare number says what the thing is, and not how many are charged for. */
function describes({ text }: Passage, figure: Figure, line: Line, isInName: boolean): boolean {
  const [before, after] = [text.slice(0, figure.start), text.slice(figure.end)];
  const word = wordAfter(text, figure.end).trim();
  const isRate = line.values.some(({ value }) => isMoney(value) && value.per);
  // Beside a rate, "3-day" and "4x8 hours" are what it is charged for.
  const span = /^(?:-| ?[x×] ?\d+ | )(\p{L}+)/u.exec(after)?.[1] ?? '';
  if (isTime(span) && /\b(?:in|within) $/i.test(before)) return true;
  if (isTime(span) && isRate) return false;
  if (SIZE.test(after) || OF_CODE_BEFORE.test(before) || OF_CODE_AFTER.test(after)) return true;
  if (!isInName || text[figure.start] === 'x' || /\b[x×] $/i.test(before)) return false;
  if (isMeasure(word)) return !isRate;
  const mayBeEach =
    isRate ||
    line.values.some(({ field }) => field === UNIT_PRICE) ||
    /(?:\bat|@|\bx|×) $/.test(text.slice(0, line.place.start));
  // "Paint 3 bedrooms: $1,200".
  if (!mayBeEach) return /\p{L}/u.test(before);
  // "iPhone 15 Pro" and "Phase 2", but not "Hire of 2 vans" or "Box of 250".
  return /\p{Lu}\S*(?<!s) $/u.test(before) && !/^\p{Ll}|s$/u.test(word);
}

/** The columns of tax and of the gross amount, where they follow from the line's total. */
function taxAfter(figures: readonly Figure[], total: Range | undefined): Figure[] {
  const [net, tax, gross] = figures.filter(({ end }) => total && end > total.start);
  return net && tax && gross && isSameAmount(net.value + tax.value, gross.value)
    ? [tax, gross]
    : [];
}

/** Words in the cells after the price, such as "WAIVED" where its total should be. */
function laterCells({ passage, end }: Line['place']): string[] {
  if (!passage.isTabular) return [];
  const [, ...cells] = passage.text.slice(end).split(CELL_GAP);
  return cells.filter(
    (cell) =>
      !/\d/.test(cell) &&
      !TERMS_OF_PRICE.test(cell.length === 3 ? cell : cell.toLowerCase()) &&
      !MENTIONS_TAX.test(cell) &&
      !isMeasure(cell),
  );
}

/**
 * Why a line's values may not be what it charges. `claimed` are the places of its passage that
 * were read as something else: a lead time, or another item's figures.
 */
export function unexplainedIn(
  quote: QuoteText,
  line: Line,
  subject: Subject,
  claimed: readonly Range[],
): string | undefined {
  const { place, total, isWhole } = line;
  const { passage } = place;
  const { text } = passage;
  const numbers = figuresIn(quote, passage);
  const used = [...line.used, ...claimed, ...taxAfter(numbers, total)];
  const names = findWords(text, subject.name);
  // In "Worcester 4000 boiler", for a row of one, the number counts no boilers.
  const isModelOf = (name: Range, { end }: Range): boolean =>
    subject.quantity?.count === 1 &&
    name.start === end + 1 &&
    !/s$/i.test(subject.name) &&
    /\p{Lu}\S* \d{3,}$/u.test(text.slice(0, end));
  const isInName = (range: Range): boolean =>
    names.some((name) => overlaps(name, range) || isModelOf(name, range));
  // Arithmetic settles all that leads up to a total, and nothing that follows it.
  const isOpen = (range: Range): boolean =>
    range.start >= (total?.end ?? 0) && !used.some((one) => overlaps(one, range));
  const isDescribed = (figure: Figure): boolean =>
    Boolean(isWhole || total) ||
    figure.value === 1 ||
    (figure.value === subject.quantity?.count && line.used.length === 1) ||
    isLineNumber(quote, passage, figure) ||
    describes(passage, figure, line, isInName(figure));
  const figures = [...numbers, ...countsInWords(passage)]
    .filter(isOpen)
    .filter((one) => one.looksLikeMoney || isDeducted(passage, one) || !isDescribed(one));
  const isDeduction = (line.amount?.amount ?? 0) < 0;
  const percentages = percentagesIn(passage)
    .filter(isOpen)
    .filter((one) => !isRateOfTax(passage, one))
    .filter((one) => !isDeduction && !(isWhole && one.start < place.start));
  const words = [...figures, ...percentages]
    .sort((a, b) => a.start - b.start)
    .map(({ start, end }) => text.slice(start, end) + wordAfter(text, end));
  const remarks = total || isWhole ? [] : laterCells(place);
  const waiver = NOT_CHARGED.exec(text)?.[0].replace('| ', '') ?? [];
  const countsTime = line.used.length > 1 || isTime(subject.quantity?.unit ?? '');
  const each = (!total && countsTime && EACH_OF_SEVERAL.exec(text)?.[0]) || [];
  return alsoSays([...new Set([words, remarks, waiver, each].flat())]);
}

/**
 * A line's arithmetic settles the figures that have cells to themselves, but not an amount or a
 * minimum in the words before them. Nor does the quote's total.
 */
export function besideTheSum(
  quote: QuoteText,
  { place: { passage }, total, counts = [] }: Line,
  claimed: readonly Range[],
): string | undefined {
  if (!total || !passage.isTabular) return undefined;
  const { text } = passage;
  const extras = figuresIn(quote, passage).filter(
    (figure) =>
      figure.hasCurrency &&
      figure.end <= total.start &&
      ADDED.test(text.slice(0, figure.start)) &&
      !claimed.some((one) => overlaps(one, figure)),
  );
  const worded = text.split(CELL_GAP).filter((cell) => /\p{L}{3}/u.test(cell));
  const least = Math.min(...counts);
  const minimums = worded
    .flatMap((cell) => unmetMinimums(cell, undefined))
    .filter((words) => findAmounts(words).some(({ value }) => value > least));
  return alsoSays([...extras.map(({ start, end }) => text.slice(start, end)), ...minimums]);
}
