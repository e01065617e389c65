import { groupBy } from '../common/records';
import type { NodeId, TreeNode } from './node';
import { nodeAt, type TreeReader } from './tree';

/**
 * Visits a branch in outline order, without recursion; `depth` is 0 at `start`.
 * Returning `false` skips the node's children.
 */
export function walk(
  tree: TreeReader,
  start: NodeId,
  visit: (node: TreeNode, depth: number) => unknown,
): void {
  const ids = [start];
  const depths = [0];
  for (let id = ids.pop(); id !== undefined; id = ids.pop()) {
    const depth = depths.pop() ?? 0;
    const node = nodeAt(tree, id);
    if (visit(node, depth) === false) continue;
    for (let index = node.children.length - 1; index >= 0; index--) {
      ids.push(node.children[index] as NodeId);
      depths.push(depth + 1);
    }
  }
}

/** As `walk`, for a caller that pauses. Only for a tree that takes no patch meanwhile. */
export function* inOutlineOrder(tree: TreeReader): Generator<{ node: TreeNode; depth: number }> {
  const levels: Iterator<NodeId>[] = [[tree.rootId].values()];
  for (let level = levels.at(-1); level; level = levels.at(-1)) {
    const next = level.next();
    if (next.done) {
      levels.pop();
      continue;
    }
    const node = nodeAt(tree, next.value);
    yield { node, depth: levels.length - 1 };
    if (node.children.length > 0) levels.push(node.children.values());
  }
}

/** A node and everything under it, in outline order. */
export function branchOf(tree: TreeReader, start: NodeId): TreeNode[] {
  const nodes: TreeNode[] = [];
  walk(tree, start, (node) => nodes.push(node));
  return nodes;
}

export function childrenOf(tree: TreeReader, id: NodeId): TreeNode[] {
  return nodeAt(tree, id).children.map((child) => nodeAt(tree, child));
}

/** From the root down to the node itself. Empty when the node is gone. */
export function pathTo(tree: TreeReader, id: NodeId): TreeNode[] {
  const path: TreeNode[] = [];
  let node = tree.get(id);
  while (node) {
    path.push(node);
    node = node.parent === null ? undefined : tree.get(node.parent);
  }
  return path.reverse();
}

/** True for the branch's own top node too. */
export function isWithin(tree: TreeReader, id: NodeId, branch: NodeId): boolean {
  return pathTo(tree, id).some((node) => node.id === branch);
}

/** The ids under each one's parent, in the order given. */
export function byParent(tree: TreeReader, ids: readonly NodeId[]): Map<NodeId | null, NodeId[]> {
  return groupBy(ids, (id) => nodeAt(tree, id).parent);
}

/** Everything above any of the nodes. */
export function ancestorsOf(tree: TreeReader, ids: Iterable<NodeId>): Set<NodeId> {
  const ancestors = new Set<NodeId>();
  for (const id of ids) {
    let parent = tree.get(id)?.parent ?? null;
    while (parent !== null && !ancestors.has(parent)) {
      ancestors.add(parent);
      parent = nodeAt(tree, parent).parent;
    }
  }
  return ancestors;
}

/** Those of the nodes that lie under no other of them, in outline order. */
export function topmostOf(tree: TreeReader, ids: readonly NodeId[]): NodeId[] {
  if (ids.length <= 1) return [...ids];
  const wanted = new Set(ids);
  const ancestors = ancestorsOf(tree, ids);
  const tops: NodeId[] = [];
  walk(tree, tree.rootId, ({ id }) => {
    if (wanted.has(id)) tops.push(id);
    return ancestors.has(id) && !wanted.has(id);
  });
  return tops;
}
