// The percentage rows that add tax, and the rows that they add it to.
import { MENTIONS_TAX } from '../evidence/tax-basis';
import { type NodeId, nameOf, type TreeNode } from '../tree/node';
import { nodeAt, type TreeReader } from '../tree/tree';
import { isWithin, pathTo } from '../tree/walk';
import { hasPercentage } from './percentages';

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
