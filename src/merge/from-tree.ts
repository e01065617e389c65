import type { NodeId } from '../tree/node';
import { rootOf, type TreeReader } from '../tree/tree';
import { walk } from '../tree/walk';
import { contentOf } from './merge-rule';
import type { Suggestion } from './proposal';

/** The branches of an opened file, to append to a plan. A file of one node gives that node. */
export function suggestionsFromTree(tree: TreeReader): Suggestion[] {
  const top: Suggestion[] = [];
  const childLists = new Map<NodeId | null, Suggestion[]>();
  const skipsRoot = rootOf(tree).children.length > 0;
  walk(tree, tree.rootId, (node) => {
    if (node.parent === null && skipsRoot) return;
    const { id, name, alternatives, dependencies, percentOf } = node;
    const children: Suggestion[] | undefined = node.children.length > 0 ? [] : undefined;
    if (children) childLists.set(id, children);
    (childLists.get(node.parent) ?? top).push({
      key: id,
      name,
      distinct: true,
      ...contentOf(node),
      ...(alternatives && { alternatives }),
      ...(dependencies && { dependencies }),
      ...(percentOf && { percentOf }),
      ...(children && { children }),
    });
  });
  return top;
}
