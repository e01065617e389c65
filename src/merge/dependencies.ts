import type { Draft } from '../tree/draft';
import type { Dependency, NodeId } from '../tree/node';
import { nodeAt, type TreeReader } from '../tree/tree';
import { union } from './merge-rule';

function leadsTo(tree: TreeReader, start: NodeId, goal: NodeId): boolean {
  const reached = new Set([start]);
  for (const id of reached) {
    if (id === goal) return true;
    for (const { on } of tree.get(id)?.dependencies ?? []) reached.add(on);
  }
  return false;
}

/** Adds those that the node lacks and that close no cycle. Returns whether there were any. */
export function addDependencies(draft: Draft, id: NodeId, offered: readonly Dependency[]): boolean {
  const present = nodeAt(draft, id).dependencies ?? [];
  const lacking = union(present, offered, ({ on }) => on).slice(present.length);
  const added = lacking.filter(({ on }) => !leadsTo(draft, on, id));
  if (added.length > 0) draft.update(id, { dependencies: [...present, ...added] });
  return added.length > 0;
}
