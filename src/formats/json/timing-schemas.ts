import * as v from 'valibot';
import { CONSTRAINT_LABELS, type Constraint } from '../../tree/timing';
import { number } from './number-schema';

const MINUTES_IN_DAY = 1440;

/** `Date` would take 30 February for 2 March. */
function isRealDay(moment: string): boolean {
  const day = moment.slice(0, 10);
  return new Date(day).toJSON()?.startsWith(day) === true;
}

const day = v.pipe(v.string(), v.regex(/^\d{4}-\d\d-\d\d$/), v.check(isRealDay));
const moment = v.pipe(
  v.string(),
  v.regex(/^\d{4}-\d\d-\d\d(T(([01]\d|2[0-3]):[0-5]\d|24:00))?$/),
  v.check(isRealDay),
);

const positive = v.pipe(number, v.gtValue(0));
const notNegative = v.pipe(number, v.minValue(0));
const minuteOfDay = v.pipe(notNegative, v.maxValue(MINUTES_IN_DAY));

const shifts = v.pipe(
  v.array(
    v.pipe(
      v.strictTuple([minuteOfDay, minuteOfDay]),
      v.check(([from, to]) => from <= to),
      v.readonly(),
    ),
  ),
  v.readonly(),
);

const exception = v.object({
  from: day,
  to: v.optional(day),
  shifts: v.optional(shifts),
  name: v.optional(v.string()),
});

const calendar = v.object({
  id: v.string(),
  name: v.string(),
  week: v.pipe(v.array(shifts), v.length(7), v.readonly()),
  exceptions: v.optional(v.pipe(v.array(exception), v.readonly())),
});

export const scheduleSchema = v.object({
  start: v.optional(moment),
  statusDate: v.optional(moment),
  calendars: v.optional(v.pipe(v.array(calendar), v.readonly())),
  minutesPerDay: v.optional(positive),
  minutesPerWeek: v.optional(positive),
  daysPerMonth: v.optional(positive),
  criticalFloatDays: v.optional(number),
  lagCalendar: v.optional(v.picklist(['predecessor', 'successor', 'project', 'elapsed'])),
  rules: v.optional(v.picklist(['msProject', 'primavera'])),
});

const constraint = v.pipe(
  v.object({
    type: v.picklist(Object.keys(CONSTRAINT_LABELS) as Constraint['type'][]),
    at: v.optional(moment),
    yieldsToLinks: v.optional(v.boolean()),
  }),
  v.check(({ type, at }) => type === 'asLateAsPossible' || at !== undefined),
);

export const timingSchema = v.object({
  calendar: v.optional(v.string()),
  constraints: v.optional(v.pipe(v.array(constraint), v.readonly())),
  levellingDelay: v.optional(number),
  actualStart: v.optional(moment),
  actualFinish: v.optional(moment),
  percentComplete: v.optional(v.pipe(notNegative, v.maxValue(100))),
  remaining: v.optional(notNegative),
  hold: v.optional(
    v.object({ start: moment, finish: moment, reason: v.picklist(['manual', 'differs']) }),
  ),
  isStartMilestone: v.optional(v.boolean()),
});
