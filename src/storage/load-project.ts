import type { BaselineLink } from '../tree/baseline';
import { createNode, type NodeId, type TreeNode } from '../tree/node';
import { DEFAULT_PROJECT, Tree } from '../tree/tree';
import { isWholeTree } from '../tree/whole-tree';
import type { Head } from './head';
import { readProject, readRemains } from './read-project';

/** A tree of all the nodes. Those that have lost their place go under the root. */
function salvage(nodes: ReadonlyMap<NodeId, TreeNode>): Tree {
  const found = [...nodes.values()].find((node) => node.parent === null);
  const root = found ?? createNode({ name: 'Plan', project: DEFAULT_PROJECT });
  const placed = new Map<NodeId, TreeNode & { children: NodeId[] }>();

  function placeBranch(top: TreeNode, topParent: NodeId | null): void {
    const waiting: [TreeNode | undefined, NodeId | null][] = [[top, topParent]];
    for (const [node, parent] of waiting) {
      if (!node || placed.has(node.id)) continue;
      placed.set(node.id, { ...node, parent, children: [] });
      if (parent !== null) placed.get(parent)?.children.push(node.id);
      for (const child of node.children) waiting.push([nodes.get(child), node.id]);
    }
  }

  placeBranch({ ...root, name: `${root.name} (recovered)` }, null);
  const listed = new Set([...nodes.values()].flatMap((node) => node.children));
  const tops = [...nodes.values()].filter((node) => !listed.has(node.id));
  for (const node of [...tops, ...nodes.values()]) {
    placeBranch(node, node.parent !== null && placed.has(node.parent) ? node.parent : root.id);
  }
  return new Tree(root.id, new Map([...placed].map(([id, node]) => [id, Object.freeze(node)])));
}

type LoadedProject =
  | {
      readonly state: 'whole';
      readonly tree: Tree;
      readonly head: Head;
      readonly baselines: readonly BaselineLink[];
    }
  /** The tree is what could be saved from it. The stored data is left as it is. */
  | { readonly state: 'damaged'; readonly tree: Tree }
  | { readonly state: 'missing' };

/** Rejects when the store fails, or with a `SaveError` when a newer version wrote the project. */
export async function loadProject(projectId: string): Promise<LoadedProject> {
  const found = await readProject(projectId, null);
  if (found && !found.isDamaged) {
    const tree = new Tree(found.head.rootId, found.nodes);
    const { head, baselines } = found;
    if (await isWholeTree(tree)) return { state: 'whole', tree, head, baselines };
  }
  const remains = found?.nodes ?? (await readRemains(projectId));
  return remains.size > 0 ? { state: 'damaged', tree: salvage(remains) } : { state: 'missing' };
}
