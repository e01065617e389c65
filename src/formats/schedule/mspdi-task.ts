// One <Task> as a row's duration, links, constraint and progress.
import { instantOf, MINUTES_IN_DAY } from '../../schedule/instants';
import { type LengthUnit, lengthText, type WorkUnits } from '../../schedule/lengths';
import { workingTimeOf } from '../../schedule/working-time';
import type { Dependency } from '../../tree/node';
import type { Calendar, Constraint, Hold, Timing } from '../../tree/timing';
import type { Element } from './mspdi-elements';
import { usableLag } from './values';

const LINK_TYPES = ['FF', 'FS', 'SF', 'SS'] as const;
const CONSTRAINT_TYPES: readonly (Constraint['type'] | null)[] = [
  null,
  'asLateAsPossible',
  'startOn',
  'finishOn',
  'startNoEarlier',
  'startNoLater',
  'finishNoEarlier',
  'finishNoLater',
];
const UNITS: Readonly<Record<number, LengthUnit>> = { 3: 'min', 5: 'hr', 9: 'wk', 11: 'mo' };
const PERCENT_FORMAT = 19;
const ESTIMATED = 32;
/** Lags and delays are in tenths of a minute. */
const TENTHS = 10;

/** An even format is the elapsed form of the odd one before it. */
function formatOf(format: number | undefined): { code: number; isElapsed: boolean } {
  const plain = (format || 7) % ESTIMATED;
  const isElapsed = plain % 2 === 0;
  return { code: isElapsed ? plain - 1 : plain, isElapsed };
}

export function linkTerms(link: Element, units: WorkUnits): Omit<Dependency, 'on'> {
  const type = link.read('Type', (text) => LINK_TYPES[Number(text)]) ?? 'FS';
  const stated = link.number('LinkLag') ?? 0;
  const { code, isElapsed } = formatOf(link.number('LagFormat'));
  const isPercent = code === PERCENT_FORMAT;
  const days = stated / TENTHS / (isElapsed ? MINUTES_IN_DAY : units.day);
  const lag = usableLag(link, 'LinkLag', isPercent ? stated : days);
  return {
    ...(type !== 'FS' && { type }),
    ...(lag !== 0 && (isPercent ? { lagPercent: lag } : { lagDays: lag })),
    ...(lag !== 0 && isElapsed && { isElapsed }),
  };
}

/** When a delayed resource is done, counted from the task's start. Duration leaves out the wait. */
function delayedFinish(assignment: Element): number {
  const delay = (assignment.number('LevelingDelay') ?? 0) + (assignment.number('Delay') ?? 0);
  if (delay <= 0) return 0;
  return delay / TENTHS + (assignment.minutes('Work') ?? 0) / (assignment.number('Units') || 1);
}

/** `work` are the task's assignments to people. */
export function durationText(
  task: Element,
  work: readonly Element[],
  units: WorkUnits,
): string | undefined {
  const stated = task.minutes('Duration') ?? (task.flag('Milestone') ? 0 : undefined);
  if (stated === undefined) return undefined;
  const { code, isElapsed } = formatOf(task.number('DurationFormat'));
  const minutes = work.reduce((most, each) => Math.max(most, delayedFinish(each)), stated);
  return lengthText(minutes, units, { isElapsed, unit: UNITS[code] ?? 'day' });
}

/** `linksWin` is the file's choice not to honour constraint dates. */
export function constraintOf(task: Element, linksWin: boolean): Constraint | undefined {
  const type = task.read('ConstraintType', (text) => CONSTRAINT_TYPES[Number(text)]);
  if (!type) return undefined;
  if (type === 'asLateAsPossible') return { type };
  const at = task.moment('ConstraintDate');
  if (!at) return task.refuse('ConstraintType', 'it has no date');
  const yieldsToLinks = linksWin && !type.endsWith('NoEarlier');
  return { type, at, ...(yieldsToLinks && { yieldsToLinks }) };
}

/** "Start no earlier than" a morning is what a typed Start means. */
export function typedStartOf({ type, at }: Constraint, calendar: Calendar): string | undefined {
  if (type !== 'startNoEarlier' || !at) return undefined;
  const instant = instantOf(at);
  return instant <= workingTimeOf(calendar).opening(instant) ? at.slice(0, 10) : undefined;
}

/** A task of another project, or with dates alone, is as fixed as one scheduled by hand. */
export function manualHold(task: Element, lacksDuration: boolean): Hold | undefined {
  if (!lacksDuration && !task.flag('Manual') && !task.flag('ExternalTask')) return undefined;
  const start = task.moment('Start') ?? task.moment('ManualStart');
  const finish = task.moment('Finish') ?? task.moment('ManualFinish');
  return start && finish && start <= finish ? { start, finish, reason: 'manual' } : undefined;
}

export function progressOf(task: Element): Timing {
  return {
    actualStart: task.moment('ActualStart'),
    actualFinish: task.moment('ActualFinish'),
    percentComplete: task.within('PercentComplete', 0, 100) || undefined,
  };
}

export function levellingDelayOf(task: Element): number | undefined {
  return (task.within('LevelingDelay', 0) ?? 0) / TENTHS || undefined;
}
