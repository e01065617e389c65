import { Draft } from './draft';
import { fieldOf, type TreeNode } from './node';
import type { Patch } from './patch';
import { DURATION } from './patterns';
import { mayHaveWork } from './timed';
import { projectOf, type Tree } from './tree';

const durationOf = (node: TreeNode | null): unknown => node?.fields[DURATION.key];

/**
 * Gives a plan that has durations and no start the earliest typed Start, or else today, so that its
 * dates do not drift from day to day. With `after`, only if that patch has just written a duration.
 */
export function startPatch(tree: Tree, today: string, after?: Patch): Patch | undefined {
  const info = projectOf(tree);
  if (info.schedule?.start) return undefined;
  const isNeeded = after
    ? after.changes.some(
        ({ 0: was, 1: is }) => durationOf(is) && durationOf(is) !== durationOf(was),
      )
    : mayHaveWork(tree) && [...tree.nodes()].some(durationOf);
  if (!isNeeded) return undefined;
  let earliest: string | undefined;
  for (const node of tree.nodes()) {
    const day = /^\d{4}-\d\d-\d\d/.exec(String(fieldOf(node, 'pmStartDate')))?.[0];
    if (day && (!earliest || day < earliest)) earliest = day;
  }
  const draft = new Draft(tree);
  const schedule = { ...info.schedule, start: earliest ?? today };
  draft.update(draft.rootId, { project: { ...info, schedule } });
  return draft.toPatch(after?.label ?? '');
}
