import type { NodeId, TreeNode } from './node';
import { mergeContent, sameData } from './three-way';

/** `[null, node]` adds, `[node, null]` removes, and two records replace one with the other. */
export type Change = readonly [before: TreeNode | null, after: TreeNode | null];

/** The only way to write to a tree. It holds at most one change per node. */
export interface Patch {
  /** Names the step for undo and redo, such as "Rename". */
  readonly label: string;
  readonly changes: readonly Change[];
}

const MANY_CHANGES = 1000;

/** Applying it deserves a task of its own. */
export const isLarge = ({ changes }: Patch): boolean => changes.length >= MANY_CHANGES;

// Loops over changes index them: a first large patch meets cold code, where `[a, b] =` is slow.
export function invert({ label, changes }: Patch): Patch {
  return { label, changes: changes.map((change) => [change[1], change[0]]) };
}

export function changedId(change: Change): NodeId {
  const node = change[1] ?? change[0];
  if (!node) throw new Error('A change needs a node before or after it.');
  return node.id;
}

/** One patch that does both, or `null` when something else changed their nodes in between. */
export function compose(first: Patch, second: Patch): Patch | null {
  const changes = new Map(first.changes.map((change) => [changedId(change), change]));
  for (const change of second.changes) {
    const id = changedId(change);
    const earlier = changes.get(id);
    if (!earlier) changes.set(id, change);
    else if (earlier[1] !== change[0]) return null;
    else if (sameData(earlier[0], change[1])) changes.delete(id);
    else changes.set(id, [earlier[0], change[1]]);
  }
  return { label: first.label, changes: [...changes.values()] };
}

/**
 * The patch as if it had been made on what `next` found, where another tab has since changed the
 * content of its nodes. So a spell of typing stays one undo step, and holds none of theirs.
 */
export function leadingTo(patch: Patch, next: Patch): Patch {
  const found = new Map(next.changes.map((change) => [changedId(change), change[0]]));
  const changes = patch.changes.map((change): Change => {
    const [before, after] = change;
    const now = found.get(changedId(change));
    if (!before || !after || !now || now === after) return change;
    if (before.parent !== after.parent || before.children !== after.children) return change;
    const { id, parent, children } = now;
    return [Object.freeze({ ...mergeContent(after, before, now), id, parent, children }), now];
  });
  return { label: patch.label, changes };
}

/** How many entries two lists share at their start, and how many more at their end. */
export function sharedEnds(a: readonly NodeId[], b: readonly NodeId[]): [number, number] {
  const shortest = Math.min(a.length, b.length);
  let head = 0;
  while (head < shortest && a[head] === b[head]) head++;
  let tail = 0;
  while (head + tail < shortest && a[a.length - 1 - tail] === b[b.length - 1 - tail]) tail++;
  return [head, tail];
}
