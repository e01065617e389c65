// The rows that make up the total, under the branches that they lie in.
import type { PackedPlan } from '../../../app/pack-part';
import { eachOf, type Steps } from '../../../common/steps';
import { bottomLine, type CountedRow, countedRows } from '../../../estimate/counted';
import { roundedAmount } from '../../../fields/money';
import type { NodeId, TreeNode } from '../../../tree/node';

export interface BudgetLine {
  readonly node: TreeNode;
  readonly depth: number;
  /** Its own amount, where that counts. */
  readonly amount: number | undefined;
  /** Of a branch with lines beneath it, its own among them. */
  readonly subtotal: number | undefined;
  /** What its lines come to as they are printed. */
  readonly printedSum: number;
}

export interface BudgetLines {
  /** From the root, which is always there. */
  readonly lines: readonly BudgetLine[];
  readonly leftOut: readonly CountedRow[];
}

export function* budgetLinesOf({ tree, rows, totals, amounts }: PackedPlan): Steps<BudgetLines> {
  const { currency } = totals;
  // Rounding is slow, and most amounts are whole cents already.
  const hasCents = roundedAmount(0.01, currency) === 0.01;
  const printed = (amount: number): number =>
    hasCents && Math.round(amount * 100) / 100 === amount
      ? amount
      : roundedAmount(amount, currency);
  const leftOut: CountedRow[] = [];
  yield* eachOf(totals.leftOut(tree.rootId) > 0 ? countedRows(totals, tree.rootId) : [], (row) => {
    if (row.own.problem) leftOut.push(row);
  });
  const lines: BudgetLine[] = [];
  /** By branch, of the lines beneath it so far. Backwards, they all come before it. */
  const printedUnder = new Map<NodeId | null, number>([[tree.rootId, 0]]);
  yield* eachOf(rows.toReversed(), ({ node, depth }) => {
    const amount = amounts.of(node);
    const beneath = printedUnder.get(node.id);
    if (amount === undefined && beneath === undefined) return;
    const subtotal =
      beneath === undefined ? undefined : bottomLine(totals.of(node.id), currency).amount;
    const printedSum = printed(amount ?? 0) + (beneath ?? 0);
    lines.push({ node, depth, amount, subtotal, printedSum });
    printedUnder.set(node.parent, (printedUnder.get(node.parent) ?? 0) + printedSum);
  });
  return { lines: lines.reverse(), leftOut };
}
