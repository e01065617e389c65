// A plan's own quantity and price columns, found by arithmetic alone, and their move into lines.
import { addOne } from '../common/records';
import { eachOf, type Steps } from '../common/steps';
import { isMoney, type Money } from '../fields/money';
import { quantityOf } from '../fields/quantity';
import { isBlank } from '../fields/values';
import { tidy } from '../text/arithmetic';
import { lettersOf } from '../text/fold';
import type { Draft } from '../tree/draft';
import { evidenceOf, fieldOf, type ProjectInfo, type TreeNode } from '../tree/node';
import type { FieldDefinition } from '../tree/pattern';
import { fieldsOf, isLineField, LINE_FIELDS, QUANTITY, UNIT_PRICE } from '../tree/patterns';
import { projectOf, type Tree } from '../tree/tree';
import { amountOf, productOf } from './line';
import { costKeyOf } from './totals';

export interface ColumnPair {
  readonly quantity: FieldDefinition;
  readonly price: FieldDefinition;
}

/** How the rows that have a cost and both values stand. */
export interface Agreement extends ColumnPair {
  readonly agreeing: number;
  readonly disagreeing: number;
  /** These agree, but would lose their cost's citation, or hand their quantity to options. */
  readonly held: number;
  /** The most by which linking changes the total, in each currency where it may. */
  readonly rounding: readonly Money[];
}

/** Enough for any sheet that people read, and a bound on one with hundreds of columns. */
const MOST_COMPARISONS = 2_000_000;
const MOST_PAIRS_COUNTED = 3;
const NUMERIC = ['number', 'quantity', 'money', 'price'];

const minorUnits = new Map<string, number>();

function minorUnitOf(currency: string): number {
  if (!minorUnits.has(currency)) {
    const isCode = /^[A-Z]{3}$/.test(currency);
    const format = new Intl.NumberFormat('en', isCode ? { style: 'currency', currency } : {});
    minorUnits.set(currency, 10 ** -(format.resolvedOptions().maximumFractionDigits ?? 2));
  }
  return minorUnits.get(currency) ?? 0;
}

/** What the cost is off by, or `undefined` where that is more than its rounding. */
function roundingOf(product: number, { amount, currency }: Money): number | undefined {
  const off = Math.abs(tidy(product) - amount);
  return off <= minorUnitOf(currency) * 0.500_001 ? off : undefined;
}

/** Of a row whose cost is typed, and that has no part of a line yet. */
function typedCost(node: TreeNode, costKey: string): Money | undefined {
  const cost = node.fields[costKey];
  const hasLine = LINE_FIELDS.some(({ key }) => node.fields[key] !== undefined);
  return isMoney(cost) && !hasLine ? cost : undefined;
}

/** A file's column of bare numbers is in the currency of its costs. */
function priceIn(node: TreeNode, { key }: FieldDefinition, cost: Money): Money | undefined {
  const value = fieldOf(node, key);
  if (typeof value === 'number') return { amount: value, currency: cost.currency };
  return isMoney(value) ? value : undefined;
}

function candidatesIn(info: ProjectInfo): FieldDefinition[] {
  // A column with "340 m²" or one "TBC" in it is text.
  const mayHoldNumbers = (field: FieldDefinition): boolean =>
    NUMERIC.includes(field.type) || Boolean(info.columns?.includes(field));
  return fieldsOf(info).filter(
    (field) => mayHoldNumbers(field) && !isLineField(field) && field.key !== costKeyOf(info),
  );
}

/** The pairs that multiply to some row's cost, the likeliest first. */
function* likelyPairs(tree: Tree): Steps<ColumnPair[]> {
  const candidates = candidatesIn(projectOf(tree));
  const costKey = costKeyOf(projectOf(tree));
  const votes = new Map<string, ColumnPair & { rows: number; fit: number }>();
  let comparisons = 0;
  for (const node of candidates.length > 1 ? tree.nodes() : []) {
    yield;
    const cost = typedCost(node, costKey);
    if (!cost?.amount) continue;
    const filled = candidates.filter(({ key }) => fieldOf(node, key) !== undefined);
    for (const quantity of filled) {
      const count = quantityOf(fieldOf(node, quantity.key))?.count;
      for (const price of count === undefined ? [] : filled) {
        const each = priceIn(node, price, cost)?.amount;
        if (!each || !count || price === quantity) continue;
        if (roundingOf(count * each, cost) === undefined) continue;
        const name = JSON.stringify([quantity.key, price.key]);
        const vote = votes.get(name) ?? { quantity, price, rows: 0, fit: 0 };
        // A 1 beside a copy of the cost shows nothing.
        if (count !== 1 && (each !== 1 || isMoney(fieldOf(node, price.key)))) vote.rows++;
        // Of two columns of bare numbers, the whole and the smaller ones are the quantities.
        vote.fit += 2 * Number(Number.isInteger(count)) + Number(Math.abs(count) < Math.abs(each));
        votes.set(name, vote);
      }
    }
    comparisons += candidates.length + filled.length ** 2;
    if (comparisons > MOST_COMPARISONS) break;
  }
  const pairs = [...votes.values()].filter(({ rows }) => rows > 0);
  return pairs.sort((a, b) => b.rows - a.rows || b.fit - a.fit).slice(0, MOST_PAIRS_COUNTED);
}

/** The row with its two values as a line in place of its cost, if that comes to the same. */
function asLine(
  tree: Tree,
  node: TreeNode,
  pair: ColumnPair,
  cost: Money,
): { fields: TreeNode['fields']; off: number } | undefined {
  const stated = priceIn(node, pair.price, cost);
  if (!stated || stated.currency !== cost.currency || cost.per) return undefined;
  if (stated.low !== undefined || cost.low !== undefined) return undefined;
  if (stated.tax && cost.tax && stated.tax !== cost.tax) return undefined;
  const price = cost.tax ? { ...stated, tax: cost.tax } : stated;
  const {
    [costKeyOf(projectOf(tree))]: _cost,
    [pair.price.key]: _price,
    [pair.quantity.key]: quantity = '',
    ...others
  } = node.fields;
  const fields = { ...others, [QUANTITY.key]: quantity, [UNIT_PRICE.key]: price };
  const line = productOf(tree, { ...node, fields }, price, UNIT_PRICE.key);
  const off = line.kind === 'product' ? roundingOf(amountOf(line).amount, cost) : undefined;
  return off === undefined ? undefined : { fields, off };
}

function movedEvidence({ evidence }: TreeNode, pair: ColumnPair): TreeNode['evidence'] {
  const moves = new Map([
    [pair.quantity.key, QUANTITY.key],
    [pair.price.key, UNIT_PRICE.key],
  ]);
  const entries = Object.entries(evidence ?? {}).map(([key, one]) => [moves.get(key) ?? key, one]);
  return evidence && Object.fromEntries(entries);
}

/** An emptied column goes. One that keeps values must not be taken for the line's own. */
function tidyColumns(draft: Draft, pair: ColumnPair, stillFilled: ReadonlySet<string>): void {
  const info = projectOf(draft);
  const columns = info.columns?.flatMap((column) => {
    if (column.key !== pair.quantity.key && column.key !== pair.price.key) return column;
    if (!stillFilled.has(column.key)) return [];
    const clashes = LINE_FIELDS.some(({ label }) => lettersOf(label) === lettersOf(column.label));
    return clashes ? { ...column, label: `${column.label} (not linked)` } : column;
  });
  if (columns) draft.update(draft.rootId, { project: { ...info, columns } });
}

/** Counts the rows. With a draft, it also links those that agree. */
export function* linkColumns(tree: Tree, pair: ColumnPair, draft?: Draft): Steps<Agreement> {
  const { quantity, price } = pair;
  const costKey = costKeyOf(projectOf(tree));
  const counts = { agreeing: 0, disagreeing: 0, held: 0 };
  const offBy = new Map<string, number>();
  const stillFilled = new Set<string>();
  yield* eachOf(tree.nodes(), (node) => {
    const filled = [quantity, price].filter(({ key }) => !isBlank(fieldOf(node, key)));
    const cost = filled.length === 2 ? typedCost(node, costKey) : undefined;
    const line = cost && asLine(tree, node, pair, cost);
    if (cost && line && !node.alternatives && !evidenceOf(node, costKey)) {
      counts.agreeing++;
      if (line.off > 0) addOne(offBy, cost.currency, line.off);
      draft?.update(node.id, { fields: line.fields, evidence: movedEvidence(node, pair) });
      return;
    }
    if (cost) counts[line ? 'held' : 'disagreeing']++;
    for (const { key } of filled) stillFilled.add(key);
  });
  if (draft) tidyColumns(draft, pair, stillFilled);
  const rounding = [...offBy].map(([currency, off]) => {
    const unit = minorUnitOf(currency);
    return { amount: tidy(Math.ceil(off / unit) * unit), currency };
  });
  return { quantity, price, ...counts, rounding };
}

/** The two columns whose product is the cost on most of the rows that have all three. */
export function* findColumns(tree: Tree): Steps<Agreement | undefined> {
  for (const pair of yield* likelyPairs(tree)) {
    const found = yield* linkColumns(tree, pair);
    if (found.agreeing > 0 && found.agreeing + found.held > found.disagreeing) return found;
  }
  return undefined;
}
