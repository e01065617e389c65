// The percentage rows that add tax, and the rows that they add it to.
import { MENTIONS_TAX } from '../evidence/tax-basis';
import { type NodeId, nameOf, type TreeNode } from '../tree/node';
import { nodeAt, type TreeReader } from '../tree/tree';
import { isWithin, pathTo } from '../tree/walk';
import { hasPercentage, indexForNewRows } from './percentages';
import type { Totals } from './totals';

export const isTaxRow = (node: TreeNode): boolean =>
  hasPercentage(node) && MENTIONS_TAX.test(nameOf(node));

/** Whether a percentage row of the plan is taken of this row. */
export function covers(
  tree: TreeReader,
  { id, parent, percentOf }: TreeNode,
  row: NodeId,
): boolean {
  if (percentOf) return percentOf.some((base) => isWithin(tree, row, base));
  const siblings = nodeAt(tree, parent ?? id).children;
  const below = siblings.slice(siblings.lastIndexOf(id));
  const branch = pathTo(tree, row).find((one) => one.parent === parent);
  return branch !== undefined && !below.includes(branch.id);
}

function taxRowsAround(totals: Totals, id: NodeId): TreeNode[] {
  return totals
    .percentagesAround(id)
    .map((row) => nodeAt(totals.tree, row))
    .filter(isTaxRow);
}

/** The row that adds tax to this one. */
export const taxRowOver = (totals: Totals, id: NodeId): TreeNode | undefined =>
  taxRowsAround(totals, id).find((row) => covers(totals.tree, row, id));

/** The row that would add tax to a new row of this branch. */
export function taxRowOverNew(totals: Totals, parent: NodeId): TreeNode | undefined {
  const { tree } = totals;
  const closing = nodeAt(tree, parent).children.slice(indexForNewRows(tree, parent));
  return taxRowsAround(totals, parent).find(
    (row) => (!row.percentOf && closing.includes(row.id)) || covers(tree, row, parent),
  );
}
