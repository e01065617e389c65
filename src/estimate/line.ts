// What one row's own fields come to: a typed cost, quantity × unit price, or a percentage.
import { formatMoney, isMoney, type Money } from '../fields/money';
import { formatQuantity, type Quantity, quantityOf, shownQuantity } from '../fields/quantity';
import { formatValue, isBlank } from '../fields/values';
import { tidy } from '../text/arithmetic';
import type { NodeContent, TreeNode } from '../tree/node';
import { PERCENT, QUANTITY, TERM, UNIT_PRICE } from '../tree/patterns';
import type { TreeReader } from '../tree/tree';
import defer * as units from './units';

export type Line =
  | { readonly kind: 'typed'; readonly price: Money }
  | { readonly kind: 'percent'; readonly percent: number }
  | Product
  | Misfit;

interface Priced {
  readonly price: Money;
  /** The field that holds the price, and so its evidence. */
  readonly key: string;
}

export interface Product extends Priced {
  readonly kind: 'product';
  readonly quantity?: Quantity;
  /** Only where the price uses it. */
  readonly term?: Quantity;
  readonly times: number;
  /** Whether `times` is in other units than were typed. */
  readonly converts: boolean;
}

/** A price that cannot count yet. */
interface Misfit extends Priced {
  readonly kind: 'misfit';
  readonly problem: string;
}

/** A unit such as "a day" or "per m", which no quantity has. */
export const RATE: RegExp = /\/|(?:^| )(?:per|an?) /;

const TERMS = new Map([
  ['hr', '8 hours'],
  ['day', '5 days'],
  ['night', '3 nights'],
  ['wk', '4 weeks'],
]);

type Fields = NodeContent['fields'];

/** The row whose quantity or term counts for this one: itself, or the group that it is an option of. */
export function holderOf(tree: TreeReader, start: TreeNode, key: string): TreeNode | undefined {
  let node = start;
  while (isBlank(node.fields[key])) {
    const parent = node.parent === null ? undefined : tree.get(node.parent);
    if (!parent?.alternatives) return undefined;
    node = parent;
  }
  return node;
}

/** A row's own quantity or term, or that of the group which it is an option of. */
export function measureOf(
  tree: TreeReader,
  node: TreeNode,
  key: string,
): Fields[string] | undefined {
  return holderOf(tree, node, key)?.fields[key];
}

function problemOf(lacks: string, per: string, quantity: string, term: string): string {
  if (lacks === 'quantity') return 'It has a unit price and no quantity.';
  if (lacks === 'term') {
    const example = TERMS.get(units.periodIn(per) ?? '') ?? '12 months';
    return `Its price is per ${per}, so it needs a term, such as ${example}.`;
  }
  const [what, given] = lacks === 'fitting-term' ? ['term', term] : ['quantity', quantity];
  return `Its price is per ${per}, and its ${what} is ${given}. Give both in the same unit.`;
}

/** Quantity × the price under `key`. */
export function productOf(tree: TreeReader, node: TreeNode, price: Money, key: string): Line {
  const stated = measureOf(tree, node, QUANTITY.key);
  const quantity = quantityOf(stated);
  if (stated !== undefined && !quantity) {
    return { kind: 'misfit', price, key, problem: `Its quantity, “${stated}”, is no number.` };
  }
  if (quantity && RATE.test(quantity.unit)) {
    const problem = `Its quantity, ${stated}, is a rate. Give the whole quantity.`;
    return { kind: 'misfit', price, key, problem };
  }
  if (!price.per) {
    if (!quantity)
      return { kind: 'misfit', price, key, problem: problemOf('quantity', '', '', '') };
    return { kind: 'product', price, key, quantity, times: quantity.count, converts: false };
  }
  const statedTerm = measureOf(tree, node, TERM.key);
  const term = quantityOf(statedTerm);
  const fit = units.fit(price.per, quantity, term);
  if ('lacks' in fit) {
    const problem = problemOf(fit.lacks, price.per, formatValue(stated), formatValue(statedTerm));
    return { kind: 'misfit', price, key, problem };
  }
  const used = fit.usesTerm ? term : undefined;
  const times = (quantity?.count ?? 1) * (used?.count ?? 1) * fit.scale;
  return { kind: 'product', price, key, quantity, term: used, times, converts: fit.scale !== 1 };
}

/** A typed cost comes first, then a percentage, then a unit price. `costKey` names the cost. */
export function lineOf(tree: TreeReader, node: TreeNode, costKey: string): Line | undefined {
  const cost = node.fields[costKey];
  if (isMoney(cost)) {
    return cost.per ? productOf(tree, node, cost, costKey) : { kind: 'typed', price: cost };
  }
  const percent = node.fields[PERCENT.key];
  if (typeof percent === 'number') return { kind: 'percent', percent };
  const price = node.fields[UNIT_PRICE.key];
  return isMoney(price) ? productOf(tree, node, price, UNIT_PRICE.key) : undefined;
}

/** Whether `lineOf` gives one, without working it out. */
export const hasLine = ({ fields }: TreeNode, costKey: string): boolean =>
  isMoney(fields[costKey]) ||
  typeof fields[PERCENT.key] === 'number' ||
  isMoney(fields[UNIT_PRICE.key]);

/** In the price's own currency, with the ends of its range. */
export function amountOf({ price, times }: Pick<Product, 'price' | 'times'>): Money {
  const { amount, currency, low, high, tax } = price;
  const whole = { amount: tidy(amount * times), currency, ...(tax && { tax }) };
  if (low === undefined) return whole;
  if (times < 0) return { ...whole, low: tidy((high ?? amount) * times), high: tidy(low * times) };
  return {
    ...whole,
    low: tidy(low * times),
    ...(high !== undefined && { high: tidy(high * times) }),
  };
}

/** "340 m² × $62.50", which reads back as the same line. */
function formatProduct(
  { quantity, term, price }: Product,
  write: (measure: Quantity) => string = formatQuantity,
): string {
  const measures = [quantity, term].flatMap((measure) => (measure ? write(measure) : []));
  return [...measures, formatMoney(price)].join(' × ');
}

/** For people, with "1 3/7 weeks" where a file has the decimals. */
export const shownProduct = (line: Product): string => formatProduct(line, shownQuantity);

/** "3 × $1,250" or "10%", or '' where the cost is not worked out. */
export function formulaOf(line: Line | undefined): string {
  if (line?.kind === 'percent') return `${line.percent}%`;
  return line?.kind === 'product' ? formatProduct(line) : '';
}

/** What the row would come to without its typed cost. */
export function lineBehind(tree: TreeReader, node: TreeNode, costKey: string): Line | undefined {
  if (!(PERCENT.key in node.fields || UNIT_PRICE.key in node.fields)) return undefined;
  const { [costKey]: _, ...fields } = node.fields;
  return lineOf(tree, { ...node, fields }, costKey);
}
