import type { NodeId, TreeNode } from './node';

/** `[null, node]` adds, `[node, null]` removes, and two records replace one with the other. */
export type Change = readonly [before: TreeNode | null, after: TreeNode | null];

/** The only way to write to a tree. It holds at most one change per node. */
export interface Patch {
  /** Names the step for undo and redo, such as "Rename". */
  readonly label: string;
  readonly changes: readonly Change[];
}

export function invert({ label, changes }: Patch): Patch {
  return { label, changes: changes.map(([before, after]) => [after, before]) };
}

export function changedId([before, after]: Change): NodeId {
  const node = after ?? before;
  if (!node) throw new Error('A change needs a node before or after it.');
  return node.id;
}
