// What a researched price buys: one of a row's things, all of them, or somebody else's job.

import { getOwn } from '../common/records';
import { amountOf, lineOf, type Product } from '../estimate/line';
import { costKeyOf } from '../estimate/totals';
import { areEqualUnits, countsAs, isBareCount, isMeasure, isTime, recurs } from '../estimate/units';
import { locateDurations } from '../evidence/locate-figures';
import type { Range } from '../evidence/markdown';
import {
  boughtBy,
  type Coverage,
  coverageOf,
  hasCount,
  measureBoughtBy,
  type PackSize,
  packSizesIn,
  packSizesOfRate,
  spansIn,
} from '../evidence/price-terms';
import { pricedPack } from '../evidence/priced-pack';
import type { Money } from '../fields/money';
import { formatQuantity, type Quantity } from '../fields/quantity';
import { tidy } from '../text/arithmetic';
import { fold } from '../text/fold';
import { singular } from '../text/stem';
import { LINKING_WORDS, STOP_WORDS } from '../text/stop-words';
import { isCounted, splitRate } from '../text/units';
import type { TreeNode } from '../tree/node';
import { QUANTITY } from '../tree/patterns';
import { projectOf, type TreeReader } from '../tree/tree';
import { countsPricedThing, isCountedBy, nounsOf } from './counted-things';
import type { Suggestion } from './proposal';
import { packsIn } from './readings';

/** What a price's sentence says that it may buy at once, and for how long. */
export interface Said {
  readonly sizes: readonly PackSize[];
  /** Those that the price's own unit names. */
  readonly ofRate: readonly PackSize[];
  readonly spans: readonly Quantity[];
}

export const NOTHING_SAID: Said = { sizes: [], ofRate: [], spans: [] };

const namesOf = ({ suggestion, rows }: Offer): string[] =>
  [suggestion, ...rows].flatMap((one) => one?.name ?? []);

/** "Three courses" and "a three-tier cake" are no packs of guests. */
function mayBePack({ of, isPack, describes }: PackSize, offer: Offer): boolean {
  if (describes && !isBareCount(nounsOf(of ?? '')[0] ?? 'name')) return false;
  if (!of || isPack) return true;
  const { unit = '' } = offer.quantity ?? {};
  const [next = '', ...others] = nounsOf(of);
  if (isBareCount(next) || LINKING_WORDS.includes(next) || countsAs(unit, next)) return true;
  if (of.startsWith('-')) return false;
  return (
    isBareCount(unit) ||
    sharesAWord([next, ...others].join(' '), `${unit} ${namesOf(offer).join(' ')}`)
  );
}

export function saidOf(offer: Offer): Said {
  const { quote, at, price } = offer;
  const ofRate = packSizesOfRate(quote, at, price.per ?? '');
  const sizes =
    ofRate.length > 0 ? ofRate : packSizesIn(quote, at).filter((size) => mayBePack(size, offer));
  return { sizes, ofRate, spans: spansIn(quote, at) };
}

/**
 * `some-job`: a total that may be for another quantity than the row's.
 * `each-other`: the price of one thing, where the quantity counts something else.
 */
export type Covers = Coverage | 'some-job' | 'each-other';

/** A price in its sentence, and the row that it is offered for. */
export interface Offer {
  readonly suggestion: Suggestion;
  readonly price: Money;
  readonly quote: string;
  readonly at: Range;
  readonly quantity: Quantity | undefined;
  /** The row that it lands on, and the one that it is an option or a part of. */
  readonly rows: readonly (TreeNode | undefined)[];
  /** A refresh renews a value whose meaning the user has settled. */
  readonly renews: boolean;
  /** A vendor gave it for this very job. */
  readonly isQuoted: boolean;
}

/** Amounts within this factor of each other are of one size. */
const SAME_SIZE = 3;
/** "$64, sold in packs of 2" may be the price of one. */
const SOLD_SO =
  /\b(?:sold|supplied|comes?|available|ordered|only) (?:\w+ )?(?:in|as)\b|\bminimum\b/i;

/** A page's total is that of the page's own job, unless it names the row's quantity and no other. */
function isTotalOfRow(
  tree: TreeReader,
  { quote, at, isQuoted }: Offer,
  quantity: Quantity,
): boolean {
  const sizes = isTime(quantity.unit) ? spansIn(quote, at) : packSizesIn(quote, at);
  const shares = sizes.flatMap((size) => packsIn(tree, quantity, size) ?? []);
  return shares.length > 0 ? shares.every((share) => tidy(share) === 1) : isQuoted;
}

function isForQuantity(tree: TreeReader, { quote, at }: Offer, quantity: Quantity): boolean {
  const bought = measureBoughtBy(quote, at);
  return bought !== undefined && tidy(packsIn(tree, quantity, bought) ?? 0) === 1;
}

function namesNoThing(per: string): boolean {
  const { counted } = splitRate(per);
  return counted !== '' && isBareCount(counted);
}

/** Whether a price is like what the plan has for all of a row, and unlike what it has for one. */
function isSizeOfWhole(tree: TreeReader, price: Money, row: TreeNode, count: number): boolean {
  const line = lineOf(tree, row, costKeyOf(projectOf(tree)));
  const whole = line?.kind === 'product' ? amountOf(line) : line?.kind === 'typed' && line.price;
  if (!whole || price.per || whole.currency !== price.currency) return false;
  const share = price.amount / whole.amount;
  return share * count > Math.max(SAME_SIZE, Math.sqrt(count)) && share < SAME_SIZE;
}

/** Whether the quantity is known to count something that the price may not be for. */
function countsOtherThings(offer: Offer): boolean {
  const { quantity, quote, at, renews, suggestion } = offer;
  if (!quantity || renews || getOwn(suggestion.fields, QUANTITY.key)) return false;
  return !countsPricedThing(quantity.unit, namesOf(offer), quote, at);
}

/**
 * The pack that the price is given for in so many words, where it is of the very things or the
 * very unit that the row counts, no other size rivals it, and whole packs make up the quantity.
 */
export function plainPackOf(
  tree: TreeReader,
  offer: Offer,
  coverage: Covers,
  { sizes }: Said,
): Quantity | undefined {
  const { quantity, price, quote, at, suggestion } = offer;
  const pack = quantity && !recurs(price.per) && pricedPack(quote, at, price.per ?? '');
  if (!pack || !Number.isInteger(tidy(packsIn(tree, quantity, pack) ?? Number.NaN)))
    return undefined;
  if (!price.per && (coverage !== 'several' || SOLD_SO.test(quote))) return undefined;
  // Beside a price per 1,000, other counts are no rivals. Beside a roll's width, its length is.
  const others = pack.unit ? packSizesIn(quote, at) : sizes;
  if (others.some(({ count, unit }) => unit === pack.unit && count !== pack.count))
    return undefined;
  if (pack.unit) return areEqualUnits(quantity.unit, pack.unit) ? pack : undefined;
  const isOfRow = pack.thing
    ? isCountedBy(quantity.unit, namesOf(offer), pack.thing)
    : !isBareCount(quantity.unit) && sharesAWord(quantity.unit, quote);
  // Beside a bare 1,000, only a rate shows that things are counted, and not packs.
  const isCertain = price.per || (suggestion.isPricedForAll && !isBareCount(quantity.unit));
  return isOfRow && isCertain ? pack : undefined;
}

/** A price that its sentence does not give for one is in question at any sign that it buys more. */
export function whatItCovers(tree: TreeReader, offer: Offer): Covers {
  const { suggestion, price, quote, at, quantity, rows, renews } = offer;
  const { count = Number.NaN, unit = '' } = quantity ?? {};
  const stated = coverageOf(quote, at, count);
  if (stated === 'whole' && quantity && !price.per && !renews) {
    return isTotalOfRow(tree, offer, quantity) ? 'whole' : 'some-job';
  }
  // "£95 each" and "$42 per dozen" do not say of what.
  const isOfAnything = price.per ? namesNoThing(price.per) : stated === 'each';
  if (isOfAnything && countsOtherThings(offer)) return 'each-other';
  if (stated === 'each' || stated === 'whole') return stated;
  if (quantity && !price.per && isForQuantity(tree, offer, quantity)) return 'whole';
  if (stated === 'several') return stated;
  // One skip "for 14 days" is still one skip.
  const isForATime = !isTime(unit) && locateDurations(boughtBy(quote, at)).length > 0;
  const bought = isForATime ? '' : boughtBy(quote, at);
  const names = namesOf(offer).join(' ');
  // "300 attendees" are not 300 of an insurance.
  const isOfOthers = !isMeasure(unit) && countsOtherThings(offer);
  const mayBuyMore =
    suggestion.isPricedForAll ||
    (!price.per && (isOfOthers || hasCount(quote, at, names))) ||
    (!price.per && bought !== '' && !sharesAWord(bought, names)) ||
    rows.some((row) => row && isSizeOfWhole(tree, price, row, count));
  return mayBuyMore ? 'several' : 'unsaid';
}

/** Why a price with no unit of its own cannot be placed without the user's word. */
export function doubtOver(coverage: Covers, quantity: Quantity): string | undefined {
  if (coverage === 'several')
    return 'The sentence may give this price for one or for all. Choose which.';
  if (coverage === 'each-other' && !isMeasure(quantity.unit))
    return `The price does not say that it is for one of the ${formatQuantity(quantity)}. Choose how it counts, or give the row the number that you need.`;
  if (coverage === 'some-job')
    return `This total may be for another quantity than the row’s ${formatQuantity(quantity)}. Choose how it counts.`;
  if (coverage === 'whole' || !isMeasure(quantity.unit)) return undefined;
  return `The sentence gives no price by the unit of ${formatQuantity(quantity)}. Choose which it is.`;
}

const isNamed = (thing: string, names: string): boolean =>
  fold(names).includes(singular(fold(thing)));

/** Whether a bare count stands in for a time or a measure. A 1 may also be one lot of anything. */
export function takesCountAsUnit(
  { price: { per = '' }, quantity, term }: Product,
  names: string,
): boolean {
  if (!quantity || !isBareCount(quantity.unit)) return false;
  if (isTime(per)) return !term;
  const { counted } = splitRate(per);
  if (isMeasure(counted)) return true;
  return quantity.count === 1 && !isBareCount(counted) && !isNamed(counted, names);
}

/** A bare 30 is seldom 30 cases or projects, unless that is what the row is called. */
export function mayCountOtherwise(per: string, names: string): boolean {
  const { counted } = splitRate(per);
  return !isMeasure(counted) && !isCounted(counted) && !isNamed(counted, names);
}

function contentWords(text: string): string[] {
  const words = fold(text).match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.filter((word) => !STOP_WORDS.get('en')?.has(word)).map(singular);
}

function sharesAWord(text: string, names: string): boolean {
  const named = new Set(contentWords(names));
  return contentWords(text).some((word) => named.has(word));
}
