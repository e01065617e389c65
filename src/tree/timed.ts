// What follows from typing one of the fields that time a row.
import { sameJson } from '../common/records';
import { oncePer } from '../common/remembered';
import type { Draft } from './draft';
import { fieldOf, type NodeId, shortNameOf, type TreeNode } from './node';
import { DURATION, LEAD_TIME, ORDERED_ON, START_KEY } from './patterns';
import type { Timing } from './timing';
import { nodeAt, type Tree } from './tree';

export const isTimed = ({ key }: { key: string }): boolean =>
  key === DURATION.key || key === START_KEY || key === LEAD_TIME.key || key === ORDERED_ON.key;

/** A key set to `undefined` is removed. */
export function writeTiming(draft: Draft, id: NodeId, change: Timing): void {
  const before = nodeAt(draft, id).timing;
  const kept = Object.entries({ ...before, ...change }).filter(([, value]) => value !== undefined);
  const timing = kept.length > 0 ? Object.fromEntries(kept) : undefined;
  if (!sameJson(timing, before)) draft.update(id, { timing });
}

/**
 * Lets a value that has just been written take effect: a held row is released, and keeps its first
 * day as its Start. Returns a sentence for the user where that happens, or where it has no effect.
 */
export function followTyped(draft: Draft, id: NodeId, key: string): string | undefined {
  const node = nodeAt(draft, id);
  const { hold, actualStart, actualFinish } = node.timing ?? {};
  const name = `“${shortNameOf(node)}”`;
  if (actualFinish) return `${name} has finished, so it keeps its dates.`;
  if (actualStart && key !== DURATION.key) return `${name} has started, so it keeps its start.`;
  writeTiming(draft, id, { hold: undefined, remaining: undefined });
  if (!hold) return undefined;
  if (key !== START_KEY && !fieldOf(node, START_KEY)) {
    draft.setField(id, START_KEY, hold.start.slice(0, 10));
  }
  return `${name} is no longer held at its file’s dates.`;
}

/** Takes back what has been typed into a field since the row was as `before`, and what followed. */
export function restoreTimed(draft: Draft, before: TreeNode, key: string): void {
  const { id, timing } = before;
  draft.setField(id, key, fieldOf(before, key));
  if (timing?.hold) draft.setField(id, START_KEY, fieldOf(before, START_KEY));
  draft.update(id, { timing });
}

/** Research and files may keep lead times in a column of their own. */
export const saysHowLong = ({
  fields,
  timing,
  project,
}: Pick<TreeNode, 'fields' | 'timing' | 'project'>): boolean =>
  timing !== undefined ||
  fields[DURATION.key] !== undefined ||
  fields[LEAD_TIME.key] !== undefined ||
  (project?.columns?.some(({ label }) => /time/i.test(label)) ?? false);

const workIn = oncePer((tree: Tree) => {
  const seen = { isThere: false };
  for (const node of tree.nodesWithValues()) seen.isThere ||= saysHowLong(node);
  tree.subscribe(({ changes }) => {
    seen.isThere ||= changes.some(({ 1: after }) => after && saysHowLong(after));
  });
  return seen;
});

/** A quick look, which spares a plan that has never had a duration or a lead time the scheduler. */
export const mayHaveWork = (tree: Tree): boolean => workIn(tree).isThere;
