// The sums that a researched price may stand for, where it does not plainly fit its row's quantity.
import { amountOf, type Line, type Product, productOf, shownProduct } from '../estimate/line';
import { conversionsOf, spanKeyOf } from '../estimate/periods';
import { isBareCount, isMeasure, isTime, recurs } from '../estimate/units';
import type { PackSize } from '../evidence/price-terms';
import { formatMoney, formatSum, type Money } from '../fields/money';
import { formatQuantity, type Quantity, quantityOf, quantityValue } from '../fields/quantity';
import { tidy } from '../text/arithmetic';
import { inTimeWords, readDuration } from '../text/durations';
import { createNode, type NodeContent, type TreeNode } from '../tree/node';
import { DURATION, QUANTITY, TERM, UNIT_PRICE } from '../tree/patterns';
import type { TreeReader } from '../tree/tree';

/** Beside a price for several, a bare 12 could be things or packs. */
const PIECES = 'pcs';
const MOST_OFFERED = 3;
/** A sentence may list hundreds of numbers. */
const MOST_TRIED = 20;

/** A row's quantity and term, its own or its group's. */
export type Measures = NodeContent['fields'];

export interface Reading {
  /** It tells the readings of one price apart. */
  readonly name: string;
  /** Its unit may be a pack, so that the figure stays the sentence's. */
  readonly price: Money;
  /** What the row is given with the price. */
  readonly measures: Measures;
  /** "For 4 pcs: 3 × $199 = $597" */
  readonly working: string;
}

export const lineWith = (tree: TreeReader, fields: Measures, price: Money): Line =>
  productOf(tree, createNode({ fields }), price, UNIT_PRICE.key);

export const workingOf = (line: Product): string =>
  `${shownProduct(line)} = ${formatSum(amountOf(line))}`;

export const distinct = (readings: readonly Reading[]): Reading[] => [
  ...new Map(readings.map((one) => [one.name, one])).values(),
];

const unitOf = ({ unit }: Quantity): string => (isBareCount(unit) ? PIECES : unit);

export const perPack = ({ count, unit }: Quantity): string =>
  formatQuantity({ count, unit: unit || PIECES });

/** How many of a size make up what is needed, or `undefined` where they are not of one kind. */
export function packsIn(tree: TreeReader, needed: Quantity, size: Quantity): number | undefined {
  const unit = unitOf(needed);
  if (Boolean(size.unit) !== isMeasure(unit)) return undefined;
  const fields = { [QUANTITY.key]: quantityValue({ ...needed, unit }) };
  const line = lineWith(tree, fields, { amount: 1, currency: '', per: perPack(size) });
  return line.kind === 'product' ? line.times : undefined;
}

/** Only whole packs can be bought, so each rounds the quantity up. */
export function inPacks(
  tree: TreeReader,
  price: Money,
  needed: Quantity,
  sizes: readonly PackSize[],
): Reading[] {
  const packs = sizes.slice(0, MOST_TRIED).flatMap((size): Reading[] => {
    const share = packsIn(tree, needed, size);
    if (!share || share < 0) return [];
    const per = perPack(size);
    const buying = (times: number, name: string): Reading => {
      const bought = { count: tidy((needed.count * times) / share), unit: unitOf(needed) };
      const sum = `${tidy(times)} × ${formatMoney({ ...price, per: undefined })} = ${formatSum(amountOf({ price, times }))}`;
      const spare = bought.count > needed.count ? `, which buys ${formatQuantity(bought)}` : '';
      const measures = { [QUANTITY.key]: quantityValue(bought) };
      return { name, price: { ...price, per }, measures, working: `For ${name}: ${sum}${spare}` };
    };
    const whole = Math.ceil(tidy(share));
    // A single pack is the price for all, which is on offer anyway unless a measure rules it out.
    const rounded = whole > 1 || (price.per && size.unit) ? [buying(whole, per)] : [];
    const isPart = size.isRate && whole !== tidy(share);
    return isPart ? [buying(share, `${per}, in proportion`), ...rounded] : rounded;
  });
  return packs.slice(0, MOST_OFFERED);
}

/** Of a range, its likely value or else its upper end, as the total counts a price's. */
export function lengthOf(row: TreeNode | undefined): Quantity | undefined {
  const text = row?.fields[DURATION.key];
  const written = typeof text === 'string' ? readDuration(text) : null;
  const [part, ...others] = written?.likely ?? written?.high ?? [];
  return part?.value && others.length === 0 ? { count: part.value, unit: part.unit } : undefined;
}

function withMeasure(
  tree: TreeReader,
  price: Money,
  present: Measures,
  key: string,
  measure: Quantity,
): Reading[] {
  const name = inTimeWords(measure.count, measure.unit) ?? formatQuantity(measure);
  const measures = { [key]: name };
  const line = lineWith(tree, { ...present, ...measures }, price);
  if (line.kind !== 'product' || (key === TERM.key && !line.term)) return [];
  const lead = key === TERM.key ? 'Over' : 'As';
  return [
    { name: `${lead} ${name}`, price, measures, working: `${lead} ${name}: ${workingOf(line)}` },
  ];
}

function converted(
  tree: TreeReader,
  price: Money,
  present: Measures,
  key: string,
  given: Quantity,
): Reading[] {
  const length = inTimeWords(given.count, given.unit) ?? formatQuantity(given);
  return conversionsOf(given, price.per ?? '').flatMap(({ span, assumption }) => {
    const measures = { [key]: span };
    const line = lineWith(tree, { ...present, ...measures }, price);
    if (line.kind !== 'product' || (key === TERM.key && !line.term)) return [];
    const name = `${length} in ${assumption}`;
    return { name, price, measures, working: `${name}: ${workingOf(line)}` };
  });
}

/** A price that recurs, over each of these spans that converts to its period. */
export function overSpans(
  tree: TreeReader,
  price: Money,
  present: Measures,
  spans: readonly Quantity[],
): Reading[] {
  if (!recurs(price.per) || present[TERM.key] !== undefined) return [];
  const all = spans.flatMap((span) => withMeasure(tree, price, present, TERM.key, span));
  // The last is the row's own, where it has one.
  const last = spans.at(-1);
  if (last && all.length === 0) return converted(tree, price, present, TERM.key, last);
  return distinct(all).slice(0, MOST_OFFERED);
}

/** The row's days for a price by the week, or its weeks for a price by the day. */
export function inPeriodOfPrice(tree: TreeReader, price: Money, present: Measures): Reading[] {
  const key = spanKeyOf(present);
  const span = quantityOf(present[key]);
  return span ? converted(tree, price, present, key, span) : [];
}

/** A bare count taken in the price's unit: 25 as 25 m. One thing stays one, for one period. */
export function inUnitOfPrice(tree: TreeReader, price: Money, present: Measures): Reading[] {
  const { count = 1 } = quantityOf(present[QUANTITY.key]) ?? {};
  const { per = '' } = price;
  if (isTime(per) && count === 1) return overSpans(tree, price, present, [{ count, unit: per }]);
  const unit = isTime(per) ? per : (per.split('/')[0] ?? '');
  return withMeasure(tree, price, present, QUANTITY.key, { count, unit });
}
