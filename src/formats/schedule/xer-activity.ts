// One row of TASK as a duration, constraints and progress.
import { clamp } from '../../common/numbers';
import { getOwn } from '../../common/records';
import type { Constraint, Moment, Timing } from '../../tree/timing';
import type { Values } from './values';

/** Only a mandatory date overrules links. */
const CONSTRAINTS: Readonly<Record<string, Constraint>> = {
  CS_ALAP: { type: 'asLateAsPossible', yieldsToLinks: true },
  CS_MSO: { type: 'startOn', yieldsToLinks: true },
  CS_MSOA: { type: 'startNoEarlier' },
  CS_MSOB: { type: 'startNoLater', yieldsToLinks: true },
  CS_MEO: { type: 'finishOn', yieldsToLinks: true },
  CS_MEOA: { type: 'finishNoEarlier' },
  CS_MEOB: { type: 'finishNoLater', yieldsToLinks: true },
  CS_MANDSTART: { type: 'startOn' },
  CS_MANDFIN: { type: 'finishOn' },
};

const isStartMilestone = (task: Values): boolean => task.text('task_type') === 'TT_Mile';
const isFinishMilestone = (task: Values): boolean => task.text('task_type') === 'TT_FinMile';
const isMilestone = (task: Values): boolean => isStartMilestone(task) || isFinishMilestone(task);

function minutesOf(task: Values, key: string): number | undefined {
  const hours = task.within(key, 0);
  return hours === undefined ? undefined : Math.round(hours * 60);
}

export function constraintsOf(task: Values): Constraint[] {
  const constraints = ['', '2'].flatMap((suffix): Constraint[] => {
    const constraint = task.read(`cstr_type${suffix}`, (code) => getOwn(CONSTRAINTS, code));
    if (constraint?.type === 'asLateAsPossible') return [constraint];
    const at = task.moment(`cstr_date${suffix}`);
    if (constraint && !at) task.refuse(`cstr_type${suffix}`, 'it has no date');
    return constraint && at ? [{ ...constraint, at }] : [];
  });
  // What links from projects outside the file last asked of it.
  const external = task.moment('external_early_start_date');
  return external ? [...constraints, { type: 'startNoEarlier', at: external }] : constraints;
}

/** A milestone has one date, whichever of the two the file gives. */
function datesOf(task: Values, start?: Moment, finish?: Moment): [Moment?, Moment?] {
  if (!isMilestone(task)) return [start, finish];
  const only = isStartMilestone(task) ? (start ?? finish) : (finish ?? start);
  return [only, only];
}

const actualDates = (task: Values): [Moment?, Moment?] =>
  datesOf(task, task.moment('act_start_date'), task.moment('act_end_date'));

/** The dates that Primavera shows. */
export function statedDates(task: Values): [Moment?, Moment?] {
  const [start, finish] = actualDates(task);
  const early = datesOf(task, task.moment('early_start_date'), task.moment('early_end_date'));
  return [start ?? early[0], finish ?? early[1]];
}

/** Primavera schedules an unstarted activity by its remaining duration. */
export function durationOf(task: Values): number {
  if (isMilestone(task)) return 0;
  const planned = minutesOf(task, 'target_drtn_hr_cnt');
  const remaining = minutesOf(task, 'remain_drtn_hr_cnt');
  return (actualDates(task)[0] ? (planned ?? remaining) : (remaining ?? planned)) ?? 0;
}

const isPhysical = (task: Values): boolean => task.text('complete_pct_type') === 'CP_Phys';

function percentOf(task: Values, remaining: number): number {
  if (isPhysical(task)) return task.within('phys_complete_pct', 0, 100) ?? 0;
  const planned = durationOf(task);
  return planned > 0 ? Math.round((1 - remaining / planned) * 100) : 0;
}

export function timingOf(task: Values): Timing {
  const [actualStart, actualFinish] = actualDates(task);
  const kind = isStartMilestone(task) ? { isStartMilestone: true } : {};
  if (actualFinish) return { ...kind, actualStart, actualFinish, percentComplete: 100 };
  if (!actualStart) return kind;
  const remaining = minutesOf(task, 'remain_drtn_hr_cnt') ?? 0;
  const percent = percentOf(task, remaining);
  if (percent === 100 && isPhysical(task)) {
    task.refuse('phys_complete_pct', 'it has no actual finish, so it is 99% complete');
  }
  // At 100 it would count as finished.
  const percentComplete = clamp(percent, 0, 99) || undefined;
  return { actualStart, remaining, percentComplete };
}
