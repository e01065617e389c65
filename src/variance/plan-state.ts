// A plan at one moment, with its amounts and dates worked out.

import { oncePer } from '../common/remembered';
import type { Steps } from '../common/steps';
import { bottomLine } from '../estimate/counted';
import type { Totals } from '../estimate/totals';
import { totalsInSteps } from '../estimate/totals-in-steps';
import { Schedule } from '../schedule/schedule';

import type { Tree } from '../tree/tree';
import { CountedAmounts } from './amounts';

export interface PlanState {
  readonly tree: Tree;
  readonly totals: Totals;
  readonly schedule: Schedule;
  /** The figure that the budget counts, in the plan's currency. */
  readonly total: number;
  /** The own amounts that add up to it, by row. */
  readonly amounts: CountedAmounts;
}

/** From totals and a schedule that are at hand. The tree must not change meanwhile. */
export function* planStateFrom(tree: Tree, totals: Totals, schedule: Schedule): Steps<PlanState> {
  const amounts = yield* CountedAmounts.inSteps(tree, totals);
  const total = bottomLine(totals.of(tree.rootId), totals.currency).amount;
  return { tree, totals, schedule, total, amounts };
}

/** Of a tree that takes no patch. `day` is the start of a plan that names none. */
export function* planStateOf(tree: Tree, day: string): Steps<PlanState> {
  const totals = yield* totalsInSteps(tree);
  const schedule = new Schedule(tree, { today: day });
  yield* schedule.prepare();
  return yield* planStateFrom(tree, totals, schedule);
}

const recountsOf = oncePer((_: PlanState) => new Map<string, PlanState>());

/**
 * A start that merely follows today is no change. So an earlier state without one is counted from
 * the `assumedStart` of the later, if that has none either.
 */
export function* countedFrom(past: PlanState, day: string | undefined): Steps<PlanState> {
  if (day === undefined || (past.schedule.assumedStart ?? day) === day) return past;
  const known = recountsOf(past).get(day);
  if (known) return known;
  const state = { ...past, schedule: new Schedule(past.tree, { today: day }) };
  yield* state.schedule.prepare();
  recountsOf(past).set(day, state);
  return state;
}
