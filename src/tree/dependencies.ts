import { linkProblem } from './cycles';
import type { Draft } from './draft';
import type { Dependency, NodeId, TreeNode } from './node';
import { nodeAt, type Tree, type TreeReader } from './tree';

/** A node's dependencies, without those on nodes that have been deleted. */
export function dependenciesOf(tree: TreeReader, node: TreeNode): Dependency[] {
  return (node.dependencies ?? []).filter(({ on }) => tree.get(on));
}

const linkedByTree = new WeakMap<Tree, Map<NodeId, TreeNode>>();

/** The nodes that have dependencies. The tree is read once, and its patches keep the list true. */
function linkedNodes(tree: Tree): Iterable<TreeNode> {
  const known = linkedByTree.get(tree);
  if (known) return known.values();
  const linked = new Map<NodeId, TreeNode>();
  for (const node of tree.nodes()) {
    if (node.dependencies?.length) linked.set(node.id, node);
  }
  tree.subscribe(({ changes }) => {
    for (const { 0: before, 1: after } of changes) {
      if (after?.dependencies?.length) linked.set(after.id, after);
      else if (before) linked.delete(before.id);
    }
  });
  linkedByTree.set(tree, linked);
  return linked.values();
}

export function hasLinks(tree: Tree): boolean {
  for (const node of linkedNodes(tree)) if (dependenciesOf(tree, node).length > 0) return true;
  return false;
}

/** The nodes that wait for this one. */
export function dependentsOf(tree: Tree, id: NodeId): TreeNode[] {
  return [...linkedNodes(tree)].filter((node) => node.dependencies?.some(({ on }) => on === id));
}

/** A lag is in days or a percentage, so a new one takes the place of either. */
function changed(link: Dependency | undefined, change: Dependency): Dependency {
  const hasLag = change.lagDays !== undefined || change.lagPercent !== undefined;
  const otherLag = change.lagDays === undefined ? 'lagDays' : 'lagPercent';
  const merged = { ...link, ...change, ...(hasLag && { [otherLag]: undefined }) };
  const kept = Object.entries(merged).filter(([, value]) => value !== undefined);
  return { on: change.on, ...Object.fromEntries(kept) };
}

/**
 * Makes a node wait for another, or changes how it does: keys that are not given stay as they are.
 * Where that would close a cycle it changes nothing, and returns the reason for the user.
 */
export function addDependency(draft: Draft, id: NodeId, dependency: Dependency): string | null {
  const existing = nodeAt(draft, id).dependencies ?? [];
  const index = existing.findIndex(({ on }) => on === dependency.on);
  if (index >= 0) {
    draft.update(id, { dependencies: existing.with(index, changed(existing[index], dependency)) });
    return null;
  }
  const problem = linkProblem(draft, id, dependency.on);
  if (problem) return problem;
  draft.update(id, { dependencies: [...existing, dependency] });
  return null;
}

export function removeDependency(draft: Draft, id: NodeId, on: NodeId): void {
  const existing = nodeAt(draft, id).dependencies ?? [];
  const kept = existing.filter((dependency) => dependency.on !== on);
  if (kept.length === existing.length) return;
  draft.update(id, { dependencies: kept.length > 0 ? kept : undefined });
}
