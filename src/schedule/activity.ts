// What one row says about its own time, read from its fields. Links and branches are the network's.
import type { FieldValue } from '../fields/values';
import { fieldOf, type TreeNode } from '../tree/node';
import { DONE_STATUS, DUE_KEY, DURATION, ORDERED_ON, START_KEY } from '../tree/patterns';
import type { Constraint, Timing } from '../tree/timing';
import type { Basis } from './basis';
import type { Driver, Instant } from './dates';
import { eventDays } from './event-days';
import { dayNumberOf, MINUTES_IN_DAY } from './instants';
import type { Length } from './lengths';
import { ALL_HOURS, type WorkingTime } from './working-time';

const STATUS = 'pmStatus';
const EVENT_DATE = 'eventDate';
export const TIMING_KEYS = [DURATION.key, START_KEY, DUE_KEY, EVENT_DATE];

/** A thousand years. */
export const LONGEST_MINUTES = 365_000 * MINUTES_IN_DAY;

/** How much a row says about its time. Of a row and those under it, the highest role decides. */
export const ROLE = {
  untimed: 0,
  /** One date. */
  marker: 1,
  /** A first and a last day. */
  span: 2,
  /** A lead time, and no work. */
  arrival: 3,
  work: 4,
} as const;
export type Role = (typeof ROLE)[keyof typeof ROLE];

/** A constraint, or a typed Start. */
export interface Limit {
  readonly type: Constraint['type'];
  readonly at: Instant;
  readonly yieldsToLinks: boolean;
  readonly driver: Driver;
}

/** Dates that links do not move. Without a finish, the row's duration gives it. */
export interface Pin {
  readonly start?: Instant;
  readonly finish?: Instant;
  readonly driver: Driver;
}

export interface Activity {
  readonly role: Role;
  readonly duration: Length | undefined;
  readonly leadTime: Length | undefined;
  /** The row's own calendar, or the project's. */
  readonly calendar: WorkingTime;
  /** What its duration runs on: the calendar, or all hours. */
  readonly clock: WorkingTime;
  readonly typedStart: Instant | undefined;
  readonly due: Instant | undefined;
  readonly orderedOn: Instant | undefined;
  readonly limits: readonly Limit[];
  readonly pin: Pin | undefined;
  readonly progress: 'unstarted' | 'started' | 'finished';
  readonly timing: Timing;
  /** Values that look like timing and cannot count, or only in part. */
  readonly unread: readonly Unread[];
}

export interface Unread {
  readonly what: 'duration' | 'lead time';
  readonly text: string;
  /** `null` where it is no length of time. */
  readonly length: Length | null;
}

/** A plain `[]` is a list of numbers to the engine, and loops that meet both kinds run slowly. */
export const emptyList = (): never[] => [null].slice(1) as never[];

const NONE: readonly never[] = emptyList();
const NO_TIMING: Timing = {};
const TYPED_START: Driver = { kind: 'typedStart' };
const ACTUAL: Driver = { kind: 'actual' };
const HOLD: Driver = { kind: 'hold' };
const DATES_ONLY: Driver = { kind: 'datesOnly' };

/** A quick look, which lets a plan without dates go unread. */
export function mayBeTimed({ fields, timing }: TreeNode, basis: Basis): boolean {
  if (timing) return true;
  for (const key in fields) {
    if (TIMING_KEYS.includes(key) || basis.leadTimeKeys.includes(key)) return true;
  }
  return false;
}

const keysRead = (basis: Basis): string[] => [
  ...TIMING_KEYS,
  STATUS,
  ORDERED_ON.key,
  ...basis.leadTimeKeys,
];

/** Whether two states of a row give the same activity. */
export function sameActivity(a: TreeNode, b: TreeNode, basis: Basis): boolean {
  if (a.timing !== b.timing) return false;
  if (a.fields === b.fields) return true;
  return keysRead(basis).every((key) => fieldOf(a, key) === fieldOf(b, key));
}

function textOf(value: FieldValue | undefined): string | undefined {
  if (typeof value === 'number') return String(value);
  return typeof value === 'string' && value.trim() ? value : undefined;
}

function leadTimeText(node: TreeNode, basis: Basis): string | undefined {
  for (const key of basis.leadTimeKeys) {
    const text = textOf(fieldOf(node, key));
    if (text) return text;
  }
  return undefined;
}

const usable = (length: Length | null): Length | undefined =>
  length && length.high <= LONGEST_MINUTES ? length : undefined;

function limitsOf(timing: Timing, start: Instant | undefined, calendar: WorkingTime): Limit[] {
  const limits: Limit[] = [];
  if (start !== undefined) {
    limits.push({ type: 'startNoEarlier', at: start, yieldsToLinks: true, driver: TYPED_START });
  }
  for (const constraint of timing.constraints ?? NONE) {
    const { type, yieldsToLinks = false } = constraint;
    const edge = type.startsWith('start') ? 'opening' : 'closing';
    const at = type === 'asLateAsPossible' ? 0 : calendar.read(constraint.at, edge);
    if (at === undefined) continue;
    limits.push({ type, at, yieldsToLinks, driver: { kind: 'constraint', constraint } });
  }
  return limits;
}

function progressOf(timing: Timing, status: FieldValue | undefined): Activity['progress'] {
  const { actualStart, actualFinish, percentComplete = 0 } = timing;
  if (actualFinish || percentComplete >= 100 || status === DONE_STATUS) return 'finished';
  return actualStart || percentComplete > 0 || status === 'In Progress' ? 'started' : 'unstarted';
}

export const hasFinished = ({ fields, timing = NO_TIMING }: TreeNode): boolean =>
  progressOf(timing, fields[STATUS]) === 'finished';

function pinOfTiming(timing: Timing, calendar: WorkingTime): Pin | undefined {
  const { hold, actualStart, actualFinish } = timing;
  const start = calendar.read(hold ? hold.start : actualStart, 'opening');
  const finish = calendar.read(hold ? hold.finish : actualFinish, 'closing');
  if (start === undefined && finish === undefined) return undefined;
  return { start, finish, driver: hold ? HOLD : ACTUAL };
}

function pinOfDates(
  node: TreeNode,
  start: Instant | undefined,
  due: Instant | undefined,
  calendar: WorkingTime,
): Pin | undefined {
  const only = start ?? due;
  if (only !== undefined) {
    return { start: only, finish: Math.max(only, due ?? only), driver: DATES_ONLY };
  }
  const text = textOf(fieldOf(node, EVENT_DATE));
  const [from, to] = (text && eventDays(text)) || [];
  const first = calendar.read(from, 'opening');
  const last = calendar.read(to, 'closing');
  if (first === undefined || last === undefined) return undefined;
  const isOneDay = dayNumberOf(first) === dayNumberOf(last - 1);
  return { start: first, finish: isOneDay ? first : last, driver: DATES_ONLY };
}

export function activityOf(node: TreeNode, basis: Basis): Activity {
  const { fields, timing = NO_TIMING } = node;
  const calendar = (timing.calendar && basis.calendars.get(timing.calendar)) || basis.time;
  const typedStart = calendar.read(textOf(fields[START_KEY]), 'opening');
  const due = calendar.read(textOf(fields[DUE_KEY]), 'closing');
  const progress = progressOf(timing, fields[STATUS]);

  let unread: readonly Unread[] = NONE;
  const durationText = textOf(fields[DURATION.key]);
  const writtenDuration = durationText ? basis.durationOf(durationText) : null;
  const duration = usable(writtenDuration);
  if (durationText && (!duration || duration.doubt)) {
    unread = [{ what: 'duration', text: durationText, length: writtenDuration }];
  }
  const leadText = leadTimeText(node, basis);
  const writtenLead = leadText ? basis.leadTimeOf(leadText) : null;
  const leadTime = usable(writtenLead);
  if (leadText && (!leadTime || leadTime.doubt)) {
    unread = [...unread, { what: 'lead time', text: leadText, length: writtenLead }];
  }

  let pin = pinOfTiming(timing, calendar);
  let role: Role = ROLE.untimed;
  if (duration || pin) {
    role = ROLE.work;
    const hasBegun = progress !== 'unstarted' && typedStart !== undefined;
    if (!pin && hasBegun) pin = { start: typedStart, driver: ACTUAL };
  } else if (leadTime && (typedStart === undefined || due === undefined)) {
    role = ROLE.arrival;
  } else {
    pin = pinOfDates(node, typedStart, due, calendar);
    if (pin) role = pin.start === pin.finish ? ROLE.marker : ROLE.span;
  }

  const hasLimits = typedStart !== undefined || timing.constraints !== undefined;
  return {
    role,
    duration,
    leadTime,
    calendar,
    clock: duration?.isElapsed ? ALL_HOURS : calendar,
    typedStart,
    due,
    orderedOn: basis.time.read(textOf(fields[ORDERED_ON.key]), 'opening'),
    limits: hasLimits ? limitsOf(timing, typedStart, calendar) : NONE,
    pin,
    progress,
    timing,
    unread,
  };
}

/** A risk has its lengths, for when it happens, and no dates or role that would move the plan. */
export function riskActivityOf(node: TreeNode, basis: Basis): Activity {
  const keys = [DURATION.key, ...basis.leadTimeKeys];
  const fields = Object.fromEntries(
    Object.entries(node.fields).filter(([key]) => keys.includes(key)),
  );
  const timing = { calendar: node.timing?.calendar };
  return { ...activityOf({ ...node, fields, timing }, basis), role: ROLE.untimed };
}

/** Rows that say no more than how long they take share one activity, which keeps large plans small. */
export function activityReader(basis: Basis): (node: TreeNode) => Activity {
  const byDuration = new Map<unknown, Activity>();
  const otherKeys = new Set(keysRead(basis));
  otherKeys.delete(DURATION.key);
  return (node) => {
    if (node.timing) return activityOf(node, basis);
    for (const key in node.fields) if (otherKeys.has(key)) return activityOf(node, basis);
    const duration = node.fields[DURATION.key];
    const known = byDuration.get(duration);
    if (known) return known;
    const activity = activityOf(node, basis);
    byDuration.set(duration, activity);
    return activity;
  };
}
