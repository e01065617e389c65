import { eachOf, type Steps } from '../common/steps';
import type { Total } from '../estimate/total';
import { costKeyOf, type Totals } from '../estimate/totals';
import type { NodeId, TreeNode } from '../tree/node';
import { projectOf, rootOf, type TreeReader } from '../tree/tree';
import { inOutlineOrder } from '../tree/walk';
import { amountKeysOf, contentOf, isAmount } from './merge-rule';
import type { Suggestion } from './proposal';
import { codeOf } from './revision/origin';

/** The branches of an opened file, to append to a plan. A file of one node gives that node. */
export function* suggestionsFromTree(tree: TreeReader, totals?: Totals): Steps<Suggestion[]> {
  const top: Suggestion[] = [];
  const childLists = new Map<NodeId | null, Suggestion[]>();
  const skipsRoot = rootOf(tree).children.length > 0;
  const keys = amountKeysOf(costKeyOf(projectOf(tree)));
  const hasAmount = ({ fields }: TreeNode): boolean => keys.some((key) => isAmount(fields[key]));
  const nodes: TreeNode[] = [];
  yield* eachOf(inOutlineOrder(tree), ({ node }) => nodes.push(node));
  const overAmounts = new Set<NodeId | null>();
  yield* eachOf(nodes.toReversed(), (node) => {
    if (hasAmount(node) || overAmounts.has(node.id)) overAmounts.add(node.parent);
  });
  const isSum = (node: TreeNode): boolean =>
    overAmounts.has(node.id) && !node.alternatives && !hasAmount(node);
  /** Groups of options count as one, and risks not at all, so the rows in them add nothing. */
  const closed = new Set<NodeId | null>();
  function worthOf(node: TreeNode): Total | undefined {
    const isAside = closed.has(node.parent) || totals?.risks.has(node.id);
    if (isAside || node.alternatives) closed.add(node.id);
    if (isAside) return undefined;
    const total = node.alternatives ? totals?.of(node.id) : totals?.ownOf(node).total;
    return total?.some(({ max }) => max !== 0) ? total : undefined;
  }
  yield* eachOf(nodes, (node) => {
    if (node.parent === null && skipsRoot) return;
    const worth = worthOf(node);
    const { id, name, alternatives, dependencies, percentOf, timing } = node;
    const children: Suggestion[] | undefined = node.children.length > 0 ? [] : undefined;
    if (children) childLists.set(id, children);
    (childLists.get(node.parent) ?? top).push({
      key: id,
      name,
      distinct: true,
      fileKey: codeOf(node),
      ...contentOf(node),
      ...(alternatives && { alternatives }),
      ...(dependencies && { dependencies }),
      ...(percentOf && { percentOf }),
      ...(worth && { worth }),
      ...(timing && { timing }),
      ...(node.drafted && { drafted: node.drafted }),
      ...(children && { children }),
      ...(children && isSum(node) && { isSum: true }),
    });
  });
  return top;
}
