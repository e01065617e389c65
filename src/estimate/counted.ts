// Which rows make up a total, and which are left out of it.

import type { NodeId, TreeNode } from '../tree/node';
import { isRisk } from '../tree/risk';
import { nodeAt } from '../tree/tree';
import { candidatesOf } from './options';
import type { Own } from './own-amount';
import { countedLine, isSameUnit, type Total, type TotalLine } from './total';
import type { Totals } from './totals';

export interface CountedRow {
  readonly node: TreeNode;
  readonly own: Own;
  /** Whether it counts with the cheapest of each open choice, and with the dearest. */
  readonly inCheapest: boolean;
  readonly inDearest: boolean;
}

type Visit = Pick<CountedRow, 'node' | 'inCheapest' | 'inDearest'>;

function optionVisits(totals: Totals, group: Visit, options: readonly NodeId[]): Visit[] {
  const whole = totals.of(group.node.id);
  const unit = countedLine(whole, totals.currency) ?? whole[0];
  const figure = (id: NodeId, end: 'min' | 'max'): number =>
    totals.of(id).find((line) => unit && isSameUnit(line, unit))?.[end] ?? 0;
  const cheapest = options.find((id) => figure(id, 'min') === unit?.min) ?? options[0];
  const dearest = options.find((id) => figure(id, 'max') === unit?.max) ?? options[0];
  return candidatesOf(group.node).map((id) => ({
    node: nodeAt(totals.tree, id),
    inCheapest: group.inCheapest && id === cheapest,
    inDearest: group.inDearest && id === dearest,
  }));
}

/** One at a time, so that a caller can pause within a long list. */
function* childVisits(totals: Totals, { node, inCheapest, inDearest }: Visit): Generator<Visit> {
  for (const id of node.children) yield { node: nodeAt(totals.tree, id), inCheapest, inDearest };
}

/**
 * The rows of a branch that have an amount of their own, in outline order: not the options that
 * were passed over, nor an estimate that options replace, nor the risks beneath it. The own amounts of those `inDearest` add
 * up to the figure that the budget counts.
 */
export function* countedRows(totals: Totals, top: NodeId): Generator<CountedRow> {
  const first: Visit = { node: nodeAt(totals.tree, top), inCheapest: true, inDearest: true };
  const pending: Iterator<Visit>[] = [[first].values()];
  for (let level = pending.at(-1); level; level = pending.at(-1)) {
    const next = level.next();
    if (next.done) {
      pending.pop();
      continue;
    }
    const visit = next.value;
    const { node, inCheapest, inDearest } = visit;
    if (visit !== first && isRisk(node)) continue;
    const own = totals.ownOf(node);
    const options = node.alternatives && totals.optionsOf(node);
    const hasAmount = own.total.length > 0 || own.problem;
    if (hasAmount && !options?.length) yield { node, own, inCheapest, inDearest };
    if (node.children.length === 0) continue;
    if (totals.of(node.id).length === 0 && totals.leftOut(node.id) === 0) continue;
    pending.push(
      options ? optionVisits(totals, visit, options).values() : childVisits(totals, visit),
    );
  }
}

/** The rows whose amounts cannot count yet, each with the cause. */
export function rowsLeftOut(totals: Totals, top: NodeId): { id: NodeId; problem: string }[] {
  const rows: { id: NodeId; problem: string }[] = [];
  if (totals.leftOut(top) === 0) return rows;
  for (const { node, own } of countedRows(totals, top)) {
    if (own.problem) rows.push({ id: node.id, problem: own.problem });
  }
  return rows;
}

/** One figure in the project's currency, with the least and the most that it may come to. */
export interface BottomLine {
  readonly amount: number;
  readonly low: number;
  readonly high: number;
  readonly currency: string;
}

export function bottomLine(total: Total, currency: string): BottomLine {
  const { max = 0, low = 0, high = 0 }: Partial<TotalLine> = countedLine(total, currency) ?? {};
  return { amount: max, low: Math.min(low, high), high: Math.max(low, high), currency };
}
