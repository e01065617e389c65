// A branch's total, split by the values of one field.
import { eachOf, runAtOnce, type Steps } from '../common/steps';
import { oneLine } from '../common/text';
import { fold } from '../text/fold';
import { fieldText, type NodeId, type TreeNode } from '../tree/node';
import type { FieldDefinition } from '../tree/pattern';
import type { TreeReader } from '../tree/tree';
import { type CountedRow, countedRows } from './counted';
import { Adder, countedLine, type Total } from './total';
import type { Totals } from './totals';

type GroupField = Pick<FieldDefinition, 'key' | 'label'>;

/** What some rows add to the budget. */
export interface Subtotal {
  /** In the project's currency. */
  readonly amount: number;
  /** The same, with the amounts that stand apart, for `formatTotal`. */
  readonly total: Total;
  /** The rows that count or are left out, in outline order. Of an open choice, the dearest counts. */
  readonly ids: readonly NodeId[];
  readonly count: number;
  /** How many of them cannot count yet. */
  readonly leftOut: number;
}

export interface TotalGroup extends Subtotal {
  /** The `groupKey` of its value: '' for the rows that have none. */
  readonly key: string;
  /** The first spelling met, or such as "No owner". */
  readonly label: string;
}

/** Whether it is part of the figure that the budget counts, or is left out of that for now. */
export const isInBudget = ({ own, inDearest }: CountedRow): boolean =>
  inDearest || own.problem !== undefined;

export class SubtotalAdder {
  readonly #adder = new Adder();
  readonly #ids: NodeId[] = [];
  #leftOut = 0;

  add(row: CountedRow): void {
    if (!isInBudget(row)) return;
    const { node, own, inDearest } = row;
    this.#ids.push(node.id);
    this.#leftOut += own.leftOut;
    if (inDearest) this.#adder.add(own.total);
  }

  subtotalIn(currency: string): Subtotal {
    // A percentage of an open choice has two ends, and the budget counts the dearer.
    const total = this.#adder.total.map((line) => ({ ...line, min: line.max }));
    const amount = countedLine(total, currency)?.max ?? 0;
    return { amount, total, ids: this.#ids, count: this.#ids.length, leftOut: this.#leftOut };
  }
}

/** Spellings that differ only by case, accents or spacing share one. */
export const groupKey = (text: string): string => oneLine(fold(text));

/** Names the rows that have no value: "No owner", "No PO number". */
export function noValueLabel({ label }: GroupField): string {
  if (label.endsWith('?')) return 'No answer';
  return `No ${label.replace(/^\p{Lu}(?=\p{Ll})/u, (first) => first.toLowerCase())}`;
}

/** Reads a row's value as text, or else its nearest ancestor's, or ''. Good until the next edit. */
export function inheritedText(tree: TreeReader, key: string): (node: TreeNode) => string {
  const ofBranch = new Map<NodeId, string>();
  return (start) => {
    const passed: NodeId[] = [];
    let text = '';
    for (let node = tree.get(start.id); node; node = tree.get(node.parent ?? '')) {
      const known = ofBranch.get(node.id);
      if (node.children.length > 0) passed.push(node.id);
      text = known ?? fieldText(node, key).trim();
      if (known !== undefined || text !== '' || node.parent === null) break;
    }
    for (const id of passed) ofBranch.set(id, text);
    return text;
  };
}

/** `totalsBy` for a caller that must not hold the page. An edit in between spoils it. */
export function* totalsByInSteps(
  totals: Totals,
  top: NodeId,
  field: GroupField,
): Steps<TotalGroup[]> {
  const textOf = inheritedText(totals.tree, field.key);
  const adders = new Map<string, { label: string; adder: SubtotalAdder }>();
  yield* eachOf(countedRows(totals, top), (row) => {
    const text = textOf(row.node);
    const key = groupKey(text);
    const label = key ? text : noValueLabel(field);
    const group = adders.get(key) ?? { label: oneLine(label), adder: new SubtotalAdder() };
    adders.set(key, group);
    group.adder.add(row);
  });
  const groups: TotalGroup[] = [];
  yield* eachOf(adders, ([key, { label, adder }]) => {
    const subtotal = adder.subtotalIn(totals.currency);
    if (subtotal.count > 0) groups.push({ key, label, ...subtotal });
  });
  return groups.sort((a, b) => Number(a.key === '') - Number(b.key === '') || b.amount - a.amount);
}

/**
 * The largest first, and the rows without a value last. The amounts add up to the branch's
 * `bottomLine`, and the rows left out to its `leftOut`.
 */
export function totalsBy(totals: Totals, top: NodeId, field: GroupField): TotalGroup[] {
  return runAtOnce(totalsByInSteps(totals, top, field));
}
