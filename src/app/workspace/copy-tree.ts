import type { NodeId, TreeNode } from '../../tree/node';
import { Tree } from '../../tree/tree';

/** Shares the records, which never change, so it costs only the map. */
export function copyTree(tree: Tree): Tree {
  const nodes = new Map<NodeId, TreeNode>();
  for (const node of tree.nodes()) nodes.set(node.id, node);
  return new Tree(tree.rootId, nodes);
}
