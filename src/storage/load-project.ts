import { TimeSlice } from '../common/pause';
import { createNode, type NodeId, type TreeNode } from '../tree/node';
import { DEFAULT_PROJECT, Tree } from '../tree/tree';
import type { Head } from './head';
import { readProject, readRemains } from './read-project';

/** Whether every node hangs from the root exactly once, and names its parent. */
export async function isWholeTree(tree: Tree): Promise<boolean> {
  const root = tree.get(tree.rootId);
  if (root?.parent !== null) return false;
  const slice = new TimeSlice();
  const waiting = [root];
  let visited = 0;
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    if (++visited > tree.size) return false;
    for (const id of node.children) {
      const child = tree.get(id);
      if (child?.parent !== node.id) return false;
      waiting.push(child);
    }
    if (visited % 1024 === 0 && slice.isOver()) await slice.next();
  }
  return visited === tree.size;
}

/** A tree of all the nodes. Those that have lost their place go under the root. */
export function salvage(nodes: ReadonlyMap<NodeId, TreeNode>): Tree {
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
  | { readonly state: 'whole'; readonly tree: Tree; readonly head: Head }
  /** The tree is what could be saved from it. The stored data is left as it is. */
  | { readonly state: 'damaged'; readonly tree: Tree }
  | { readonly state: 'missing' };

/** Rejects when the store fails, or with a `SaveError` when a newer version wrote the project. */
export async function loadProject(projectId: string): Promise<LoadedProject> {
  const found = await readProject(projectId, null);
  if (found && !found.isDamaged) {
    const tree = new Tree(found.head.rootId, found.nodes);
    if (await isWholeTree(tree)) return { state: 'whole', tree, head: found.head };
  }
  const remains = found?.nodes ?? (await readRemains(projectId));
  return remains.size > 0 ? { state: 'damaged', tree: salvage(remains) } : { state: 'missing' };
}
