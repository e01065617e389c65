// What a patch would do to the finish, found by scheduling the plan with and without it.
import { oncePer } from '../../common/remembered';
import type { Steps } from '../../common/steps';
import { counted } from '../../common/text';
import { withPatch } from '../../merge/outcome';
import { Schedule } from '../../schedule/schedule';
import { daysBetween, shortDay, today } from '../../text/calendar';
import { invert, type Patch } from '../../tree/patch';
import { mayHaveWork, saysHowLong } from '../../tree/timed';
import type { Tree, TreeReader } from '../../tree/tree';

/** Scheduling a larger plan twice is much work for each tick, so it waits to be asked for. */
const MOST_NODES_UNASKED = 20_000;
const MOST_NODES_AT_ONCE = 2000;

export const isSlowToSchedule = (tree: Tree): boolean =>
  tree.size > MOST_NODES_UNASKED && mayHaveWork(tree);

const finishOf = ({ hasWork, finishDay }: Schedule): string => (hasWork ? finishDay : '');

/** Its schedule is kept between calls, so a patch that has nothing to do with time costs nothing. */
const trialOf = oncePer((tree: Tree) => {
  let shown: TreeReader = tree;
  let present: string | undefined;
  const schedule = new Schedule(
    { rootId: tree.rootId, get: (id) => shown.get(id) },
    { today: today() },
  );
  tree.subscribe((patch) => {
    present = undefined;
    schedule.update(patch);
  });
  return (patch: Patch): [before: string, after: string] => {
    present ??= mayHaveWork(tree) ? finishOf(schedule) : '';
    shown = withPatch(tree, patch);
    try {
      schedule.update(patch);
      return [present, finishOf(schedule)];
    } finally {
      shown = tree;
      schedule.update(invert(patch));
    }
  };
});

const lacksDates = (tree: Tree, { changes }: Patch): boolean =>
  !mayHaveWork(tree) && !changes.some(([, is]) => is && saysHowLong(is));

function changeInWords(was: string, is: string): string {
  if (was === is) return was && `The finish stays ${shortDay(was)}`;
  if (!was || !is) return `Finish ${shortDay(was) || 'none'} → ${shortDay(is) || 'none'}`;
  const days = daysBetween(was, is);
  return `Finish ${shortDay(was)} → ${shortDay(is)}, ${counted(Math.abs(days), 'day')} ${days > 0 ? 'later' : 'earlier'}`;
}

/** "Finish 5 Mar 2027 → 2 Apr 2027, 28 days later". Empty for a plan that has and gets no dates. */
export function finishInWords(tree: Tree, patch: Patch): string {
  return lacksDates(tree, patch) ? '' : changeInWords(...trialOf(tree)(patch));
}

/** The same in slices. A large plan is copied first, since it may be edited between them. */
export function* finishInSteps(tree: Tree, patch: Patch): Steps<string> {
  const isSmall = tree.size + patch.changes.length <= MOST_NODES_AT_ONCE;
  if (isSmall || lacksDates(tree, patch)) return finishInWords(tree, patch);
  const copy = yield* tree.copy();
  const schedule = new Schedule(copy, { today: today() });
  yield* schedule.prepare();
  const was = finishOf(schedule);
  copy.apply(patch);
  schedule.update(patch);
  yield* schedule.prepare();
  return changeInWords(was, finishOf(schedule));
}
