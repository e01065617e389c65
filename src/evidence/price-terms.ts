// What a sentence says of one of its prices beside the figure: its range, its tax, and what it buys.
import type { Money } from '../fields/money';
import { formatQuantity, type Quantity } from '../fields/quantity';
import { type Amount, findAmounts } from '../text/amounts';
import { timeUnitAt } from '../text/durations';
import { fold } from '../text/fold';
import { withNumberWordsAsDigits } from '../text/number-words';
import { anyOf, foldSigns, isLetter } from '../text/patterns';
import { findPrices } from '../text/price';
import { singular } from '../text/stem';
import { MEASURES } from '../text/unit-names';
import { isMeasured } from '../text/units';
import { locatePrices } from './locate-figures';
import { overlaps, type Range } from './markdown';
import { type Surroundings, taxBasisOf } from './tax-basis';

const NEXT_CLAUSE = /(?<=\w.*)[,(]|;|\b(?:or|but|while|and)\b(?! (?:tax|vat|gst))/i;
const LONGEST_AROUND = 160;

function surroundingsOf(sentence: string, marked: Range): Surroundings {
  const prices = locatePrices(sentence);
  const own = prices.find((price) => overlaps(price, marked)) ?? marked;
  const previous = prices.findLast(({ end }) => end <= own.start);
  const next = prices.find(({ start }) => start >= own.end);
  const leadIn = sentence.slice(previous?.end ?? 0, own.start).slice(-LONGEST_AROUND);
  const rest = sentence.slice(own.end, next?.start).slice(0, LONGEST_AROUND);
  // Words that run on into the next price are that one's.
  const after = next ? rest.slice(0, Math.max(0, rest.search(NEXT_CLAUSE))) : rest;
  const attached = /^\s*(?:each|apiece)\b/i.exec(rest)?.[0] ?? '';
  return {
    before: previous ? '' : leadIn,
    leadIn,
    figure: sentence.slice(own.start, own.end),
    after: after || attached,
  };
}

export const CHANGED_FROM = /\b(?:rose|risen|up|increased|raised|climbed|jumped|went|grew) from $/i;

/** `written` is the figure with the units that its headings give it. */
export function withTerms(price: Money, sentence: string, marked: Range, written?: string): Money {
  const around = surroundingsOf(sentence, marked);
  const [low, high] = findPrices(written ?? sentence.slice(marked.start, marked.end));
  const isRange =
    low &&
    high?.amount === price.amount &&
    low.amount < high.amount &&
    low.currency === high.currency &&
    !CHANGED_FROM.test(around.leadIn);
  const tax = taxBasisOf(around);
  return { ...price, ...(isRange && { low: low.amount }), ...(tax && { tax }) };
}

/** For a value that was stored without the place of its words. */
export function placeOfPrice(sentence: string, { amount, currency }: Money): Range | undefined {
  const found = findPrices(sentence, { defaultCurrency: currency });
  const price = found.find((one) => one.amount === amount);
  return price && locatePrices(sentence, currency).find((whole) => overlaps(whole, price));
}

const EACH_AFTER =
  /^[^a-z]*(?:(?!and)[A-Z]{3}\b[^a-z]*)?(?:each|ea|apiece|(?:a|per|pro|je|par|por) (?:unit|piece|item|stück|pièce|unité|unidad)|l['’]unité|la unidad|pièce|cada un[oa])\b|\/ ?(?:unit|ea|each|pc|piece|item|stk|stück)\b/i;
const EACH_BEFORE = /\b(?:each|a single|unit (?:price|cost)|per[ -]unit|stückpreis)\b/i;
/** Not the "each" of "and each window is guaranteed". */
const EACH_LATER = /\bapiece\b|(?<!\b(?:and|with) )\beach\b/i;
const WHOLE =
  /\b(?:total(?:s|l?ing|l?ed)?|altogether|lump[ -]sum|for (?:all (?:\d+|of them)|both|the lot)|(?:whole|entire) (?:job|project|order|lot|set|installation|fit-?out|team|site)|insgesamt|gesamt\w*|pauschal\w*|forfait\w*)\b|合計|総額/i;
/** These are said of one thing with its extras too. */
const MAYBE_WHOLE =
  /\b(?:whole|entire|complete|overall|together|combined|turnkey|flat (?:fee|rate)|all[ -]in(?![ -](?:one|1))|in all|for all|job|project|contract|package)\b/i;
const SEVERAL =
  /\b(?:pair|dozen|both)\b|\b(?:set|pack|box|case|bundle|lot|order|batch) of\b|\d[ -]?(?:pack|pk|pcs|units|pieces)\b|\bfor (?:[2-9]|\d\d+)(?![\d%-]|(?<=\b20\d\d))/i;

/** "4 ovens", and not "A4", "4-tray" or "4 weeks". */
function countsIn(text: string): Amount[] {
  return findAmounts(text).filter(({ mark, start, end }) => {
    const isOfName = isLetter(text[start - 1]) || text[end] === '-';
    return !mark && !isOfName && !timeUnitAt(text, end);
  });
}

/** After "per", these are numbers without an "a" or a "one" before them. */
const BARE_MULTIPLE = /(?:\bper |\/ ?)(half[ -])?(?:(doz(?:en)?)|(hundred|thousand|million))\b/gi;

export function inDigits(words: string): string {
  const counted = words.replace(BARE_MULTIPLE, (all, half, dozen, multiple) => {
    if (dozen) return half ? ' per 6' : ' per 12';
    return half ? all : ` per one ${multiple}`;
  });
  return foldSigns(withNumberWordsAsDigits(counted));
}

const wordsBeside = (sentence: string, { start, end }: Range): string =>
  inDigits(`${sentence.slice(0, start)} ${sentence.slice(end)}`);

const MEASURE_AFTER = new RegExp(`^[ -]?(${anyOf(MEASURES.keys())})(?![²³\\d])`, 'i');

export interface PackSize extends Quantity {
  /** As in "per 1,000", of which a part may be bought. */
  readonly isRate?: boolean;
  /** The words that a count goes on with: the "courses" of "three courses". */
  readonly of?: string;
  /** As in "a set of 4", "a pair" and "a 50-pack", which can be nothing else. */
  readonly isPack?: boolean;
  /** It tells which thing is meant, as in "a Type 2 protector" and "450 mm pipe". */
  readonly describes?: boolean;
}

const LEAST_RATE = 100;
const RATE_BEFORE = /(?:\b(?:per|pro|je|par|por) |\/ ?)$/i;

const PACK_BEFORE = /\b(?:set|pack|box|case|carton|bundle)(?: of | \()$/i;
const PACK_AFTER = /^(?:er)?[ -]?(?:pack|pk|set|piece|count|ct)\b/i;
const WORDS_AFTER = /^[ -]\p{L}+(?: \p{L}+){0,2}/u;
/** "14 m² per litre" is no size of anything. */
const GOES_ON_AS_RATE = /^ ?(?:\/|per )(?!pack|box|roll|case|carton|bag|tin|sheet|bundle)/i;
const NAME_BEFORE = /\S \p{Lu}\p{L}+\.? $/u;
const PLURAL = /[^s]s\b/;
const GAUGES = new Set(['mm', 'cm']);
const THING_AFTER = /^ (?!(?:lengths?|long|rolls?|for|at|each)\b)\p{L}/iu;

function sizesIn(words: string): PackSize[] {
  // A drum of 100m holds no hundred million.
  const text = words
    .replace(/\b(?:pair|paar|paire)\b/gi, '2-pack')
    .replace(/\bboth\b/gi, '2')
    .replace(/(?<=\d)m\b/g, ' m');
  const sizes = findAmounts(text).flatMap(({ value, mark, start, end }): PackSize[] => {
    const after = text.slice(end);
    const isOther = mark || isLetter(text[start - 1]) || timeUnitAt(text, end);
    if (isOther || value <= 0 || /^ ?[%"″°]/.test(after)) return [];
    const [written = '', name = ''] = MEASURE_AFTER.exec(after) ?? [];
    const unit = MEASURES.get(name.toLowerCase());
    if (unit) {
      const rest = after.slice(written.length);
      const describes = GAUGES.has(unit) && THING_AFTER.test(rest);
      return GOES_ON_AS_RATE.test(rest) ? [] : [{ count: value, unit, describes }];
    }
    const isRate = value >= LEAST_RATE && RATE_BEFORE.test(text.slice(0, start));
    const isPack = PACK_BEFORE.test(text.slice(0, start)) || PACK_AFTER.test(after);
    const of = PACK_AFTER.test(after) ? undefined : WORDS_AFTER.exec(after)?.[0];
    const describes = !isPack && NAME_BEFORE.test(text.slice(0, start)) && !PLURAL.test(of ?? '');
    return Number.isInteger(value) && value > 1
      ? [{ count: value, unit: '', isRate, isPack, of, describes }]
      : [];
  });
  return [...new Map(sizes.map((size) => [formatQuantity(size), size])).values()];
}

/** What a price may buy at once, going by its sentence: the 4 of "a set of 4", or "1.5 m²". */
export const packSizesIn = (sentence: string, marked: Range): PackSize[] =>
  sizesIn(wordsBeside(sentence, marked));

/** Printers and electricians write a thousand as M, which is read as a metre. */
const PER_THOUSAND = /(?:\/ ?|per )M(?![\p{L}\d²³])/u;

/** The same, going by the price's unit: "pair", "16kg sack". */
export function packSizesOfRate(sentence: string, { start, end }: Range, per: string): PackSize[] {
  const isPerThousand = per === 'm' && PER_THOUSAND.test(sentence.slice(start, end));
  return sizesIn(isPerThousand ? 'per 1000' : inDigits(`per ${per}`));
}

/** The spans of time beside a price, such as that of "a 24-month contract". */
export function spansIn(sentence: string, marked: Range): Quantity[] {
  const text = wordsBeside(sentence, marked);
  return findAmounts(text).flatMap(({ value, mark, end }) => {
    const unit = timeUnitAt(text, end)?.unit;
    return unit && !mark && value > 0 ? [{ count: value, unit }] : [];
  });
}

const YEAR = /^(?:in|of|for) 20\d\d$/i;

/** Whether a price's sentence counts anything. Sizes, years and the numbers in `names` are no counts. */
export function hasCount(sentence: string, marked: Range, names: string): boolean {
  const text = wordsBeside(sentence, marked);
  const named = new Set(findAmounts(names).map(({ value }) => value));
  return countsIn(text).some(({ value, end, opensRange }) => {
    const next = /^ ?([%"″°]|[\p{L}²³]+)/u.exec(text.slice(end))?.[1] ?? '';
    const isSize = isMeasured(next) || /^[%"″°]/.test(next);
    const isYear = YEAR.test(text.slice(0, end).split(' ').slice(-2).join(' '));
    const isSeveral = Number.isInteger(value) && value > 1;
    return isSeveral && !opensRange && !isSize && !isYear && !named.has(value);
  });
}

const FOR_A_NUMBER = /^ for (?:all |the |an? )?(\d[^;]{0,40})/i;
const OPEN_ENDED = /\+|\b(?:or|and) (?:more|over|above|longer)\b|\bminimum\b/i;

const ONE_THING = /\b(?:an?|one) ((?:(?!(?:of|for|with|and|at) )\S+ ?){1,4})/g;

/** Whether a sentence speaks of a single one of a thing, as "a deck oven" does of "Deck ovens". */
export function speaksOfOne(sentence: string, name: string): boolean {
  const wordsOf = (text: string): string[] => text.match(/[\p{L}\p{N}]+/gu) ?? [];
  const [head = ''] = fold(name).split(/[,(]| (?:for|with|of) /);
  const thing = singular(wordsOf(head).at(-1) ?? '');
  return [...fold(sentence).matchAll(ONE_THING)].some(([, words = '']) =>
    wordsOf(words).some((word) => singular(word) === thing && !/[^s]s$/.test(word)),
  );
}

/** `several`: the sentence counts things, so the price may be for them together. */
export type Coverage = 'each' | 'whole' | 'several' | 'unsaid';

/** What a price buys, as far as its sentence shows. `count` is how many the buyer needs. */
export function coverageOf(sentence: string, marked: Range, count: number): Coverage {
  const { before, leadIn, figure, after } = surroundingsOf(sentence, marked);
  if (EACH_AFTER.test(after) || EACH_AFTER.test(figure.replace(/^.*\d/, ''))) return 'each';
  const around = withNumberWordsAsDigits(`${leadIn} ${after}`);
  const isWhole = WHOLE.test(around);
  const isEach = EACH_BEFORE.test(before) || EACH_LATER.test(after);
  if (isWhole !== isEach) return isWhole ? 'whole' : 'each';
  const beside = wordsBeside(sentence, marked);
  // What opens a sentence may hold for all of its prices.
  const opening = sentence.slice(0, locatePrices(sentence)[0]?.start ?? 0);
  const isSeveral =
    isWhole || WHOLE.test(opening) || MAYBE_WHOLE.test(around) || SEVERAL.test(beside);
  const namesCount = countsIn(beside).some(({ value }) => value === count);
  return isSeveral || namesCount ? 'several' : 'unsaid';
}

/** The measure or the span that a price is given for in so many words: "$3,900 for 8 hours". */
export function measureBoughtBy(sentence: string, marked: Range): Quantity | undefined {
  const [, rest] = FOR_A_NUMBER.exec(inDigits(sentence.slice(marked.end))) ?? [];
  if (!rest || OPEN_ENDED.test(rest)) return undefined;
  const [amount] = findAmounts(rest);
  if (!amount) return undefined;
  const { value, end, opensRange } = amount;
  const measure = MEASURES.get(MEASURE_AFTER.exec(rest.slice(end))?.[1]?.toLowerCase() ?? '');
  const unit = timeUnitAt(rest, end)?.unit ?? measure;
  return unit && !opensRange ? { count: value, unit } : undefined;
}

/** What a price is said to be for, as in "$900 for a typical house". Otherwise ''. */
export function boughtBy(sentence: string, marked: Range): string {
  return (
    /^[^,;]*?\bfor (?!one\b)([^,;.]+)/i.exec(surroundingsOf(sentence, marked).after)?.[1] ?? ''
  );
}
