// A comparison as a whole, in words: the total, the finish, and what changed for the whole project.
import { counted } from '../../common/text';
import { exchangeOf, formatRate } from '../../estimate/rates';
import { formatMoney, formatRounded, roundedAmount } from '../../fields/money';
import { dayOf } from '../../schedule/instants';
import { dayInWords, today } from '../../text/calendar';
import type { Baseline } from '../../tree/baseline';
import type { FieldEvidence } from '../../tree/node';
import { patternFor } from '../../tree/patterns';
import { sameData } from '../../tree/three-way';
import { DEFAULT_CALENDAR, type ScheduleSettings } from '../../tree/timing';
import { projectOf } from '../../tree/tree';
import type { Difference } from '../../variance/compare';
import type { PlanState } from '../../variance/plan-state';
import { type Comparison, dayOfBaseline } from './compare';

/** An old value and a new one. Either may stand alone. */
export interface ValueChange {
  readonly label: string;
  readonly before?: string;
  readonly after?: string;
  /** The sentence and source behind the new value, if it was researched. */
  readonly evidence?: FieldEvidence;
  /** It quotes the user's notes. */
  readonly isPrivate?: boolean;
}

export interface ComparisonInWords {
  /** "Since Approved (3 March): +$12,400, and 9 days later". */
  readonly headline: string;
  /** The total and the finish, where the plan has or had them. */
  readonly figures: readonly ValueChange[];
  /** The start, calendars, rates, budget and the like. */
  readonly project: readonly ValueChange[];
  /** What the figures do not cover. */
  readonly cautions: readonly string[];
}

/** "Amount: $900 → $1,200". */
export const valueChangeText = ({ label, before, after }: ValueChange): string =>
  `${label}: ${[before, after].filter(Boolean).join(' → ')}`;

/** "+$1,200" or "−$40". */
export function signedAmount(amount: number, currency: string): string {
  const size = formatRounded(Math.abs(amount), currency);
  if (roundedAmount(amount, currency) === 0) return size;
  return `${amount < 0 ? '−' : '+'}${size}`;
}

/** "9 days later". */
export const shiftInWords = (days: number): string =>
  `${counted(Math.abs(days), 'day')} ${days > 0 ? 'later' : 'earlier'}`;

/** "+9d". */
export const signedDays = (days: number): string =>
  days === 0 ? '0d' : `${days < 0 ? '−' : '+'}${Math.abs(days)}d`;

/** "3 March 2027". */
export const dateInWords = (day: string): string => dayInWords(day).replace(/^\S+ /, '');

/** "3 March", with the year unless it is this one. */
export function savedOn(baseline: Baseline): string {
  return dateInWords(dayOfBaseline(baseline)).replace(` ${today().slice(0, 4)}`, '');
}

/** With the time, where another was saved on the same day. */
export function savedAmong(list: readonly Baseline[], baseline: Baseline): string {
  const day = dayOfBaseline(baseline);
  const sharesDay = list.some((one) => one.id !== baseline.id && dayOfBaseline(one) === day);
  const time = new Date(baseline.savedAt).toTimeString().slice(0, 5);
  return sharesDay ? `${savedOn(baseline)}, ${time}` : savedOn(baseline);
}

const hasTotal = ({ totals, tree }: PlanState): boolean => totals.of(tree.rootId).length > 0;

function outcomeOf(comparison: Comparison, hasProjectChanges: boolean): string {
  const { past, now, cost, finishDays, changes } = comparison;
  if (changes.length === 0 && !hasProjectChanges && finishDays === 0) return 'nothing has changed';
  const parts: string[] = [];
  if (hasTotal(past) || hasTotal(now)) {
    if (cost === undefined) parts.push('the totals are in different currencies');
    else parts.push(cost === 0 ? 'the same total' : signedAmount(cost, now.totals.currency));
  }
  if (!past.schedule.isEmpty && !now.schedule.isEmpty) {
    const alone = parts.length === 0 ? 'the finish is ' : '';
    parts.push(finishDays === 0 ? 'the same finish' : alone + shiftInWords(finishDays));
  }
  if (parts.length > 0) return parts.join(', and ');
  return changes.length > 0 ? `${counted(changes.length, 'row')} changed` : 'only settings changed';
}

function figuresOf({ past, now }: Difference): ValueChange[] {
  const figure = (label: string, read: (state: PlanState) => string): ValueChange[] => {
    const [before, after] = [read(past), read(now)];
    if (before === after) return after ? [{ label, after }] : [];
    return [{ label, before: before || 'none', after: after || 'none' }];
  };
  return [
    ...figure('Total', (one) =>
      hasTotal(one) ? formatRounded(one.total, one.totals.currency) : '',
    ),
    ...figure('Finish', ({ schedule }) =>
      schedule.isEmpty ? '' : dateInWords(schedule.finishDay),
    ),
  ];
}

function rateChanges({ past, now }: Difference): ValueChange[] {
  const [was, is] = [projectOf(past.tree), projectOf(now.tree)];
  if (sameData(was.rates, is.rates)) return [];
  const codes = new Set([was, is].flatMap(({ rates = {} }) => Object.keys(rates)));
  return [...codes].map((code) => {
    const [before, after] = [was, is].map((info) => {
      const rate = code === info.currency ? undefined : exchangeOf(info).get(code);
      return rate === undefined ? 'none' : formatRate(code, rate, info.currency);
    });
    return { label: `Rate for ${code}`, before, after };
  });
}

function calendarChanges(was: ScheduleSettings = {}, is: ScheduleSettings = {}): ValueChange[] {
  const [before = [DEFAULT_CALENDAR], after = [DEFAULT_CALENDAR]] = [was.calendars, is.calendars];
  const changes = after.flatMap(({ id, name, week, exceptions = [] }, at): ValueChange[] => {
    const old = at === 0 ? before[0] : before.find((one) => one.id === id);
    const label = at === 0 ? 'Calendar' : `Calendar “${name}”`;
    if (!old) return [{ label, after: 'added' }];
    const parts = [
      !sameData(old.week, week) && 'another working week',
      !sameData(old.exceptions ?? [], exceptions) && 'other holidays',
    ].filter(Boolean);
    return parts.length > 0 ? [{ label, after: parts.join(', and ') }] : [];
  });
  const gone = before.slice(1).filter(({ id }) => !after.some((one) => one.id === id));
  const rulesOf = (settings: ScheduleSettings): ScheduleSettings => ({
    ...settings,
    start: undefined,
    statusDate: undefined,
    calendars: undefined,
  });
  const hasSameRules = sameData(rulesOf(was), rulesOf(is));
  return [
    ...changes,
    ...gone.map(({ name }) => ({ label: `Calendar “${name}”`, after: 'removed' })),
    ...(hasSameRules ? [] : [{ label: 'Scheduling rules', after: 'changed' }]),
  ];
}

function settingsOf({ tree, schedule }: PlanState): Record<string, string> {
  const { currency, budget, pattern, schedule: { start, statusDate } = {} } = projectOf(tree);
  const first = schedule.hasWork ? dayOf(schedule.projectStart) : start;
  return {
    Currency: currency,
    Budget: budget ? formatMoney(budget) : 'none',
    'Project start': first ? dateInWords(first.slice(0, 10)) : 'none',
    'Status date': statusDate ? dateInWords(statusDate.slice(0, 10)) : 'none',
    Pattern: patternFor(pattern).name,
  };
}

function projectChanges(difference: Difference): ValueChange[] {
  const { past, now } = difference;
  const was = settingsOf(past);
  return [
    ...Object.entries(settingsOf(now)).map(([label, after]) => ({
      label,
      before: was[label],
      after,
    })),
    ...rateChanges(difference),
    ...calendarChanges(projectOf(past.tree).schedule, projectOf(now.tree).schedule),
  ].filter(({ before, after }: ValueChange) => before !== after);
}

/** Where the project's currency is not the baseline's, what was done about that. */
export function currencyCaution(was: string, is: string, rate: number | undefined): string {
  if (was === is) return '';
  const fact = `The baseline is in ${was}, and the plan is now in ${is}.`;
  if (!rate) return `${fact} Give a rate for ${was} to compare their amounts.`;
  return `${fact} Its amounts are converted at ${formatRate(was, rate, is)}.`;
}

/** Only where the baseline's dates are not those that it showed when it was saved. */
function startCaution({ past: { schedule }, baseline }: Comparison): string {
  const day = schedule.assumedStart;
  if (!schedule.hasWork || day === undefined || day === dayOfBaseline(baseline)) return '';
  return `No start is set, so both plans are counted from ${dateInWords(day)}.`;
}

function cautionsOf(comparison: Comparison): string[] {
  const { past, now, rate, until } = comparison;
  const [later, earlier] = until ? ['at the end', 'at the beginning'] : ['now', 'in the baseline'];
  const [was = 0, is = 0] = [past, now].map(({ totals, tree }) => totals.leftOut(tree.rootId));
  return [
    currencyCaution(past.totals.currency, now.totals.currency, rate),
    was + is > 0 &&
      `Amounts that cannot count yet are left out of the totals: ${counted(is, 'row')} ${later}, and ${counted(was, 'row')} ${earlier}.`,
    startCaution(comparison),
  ].flatMap((caution) => caution || []);
}

export function comparisonInWords(comparison: Comparison): ComparisonInWords {
  const { baseline, until } = comparison;
  const dated = (one: Baseline): string => `${one.name} (${savedOn(one)})`;
  const span = until ? `From ${dated(baseline)} to ${dated(until)}` : `Since ${dated(baseline)}`;
  const project = projectChanges(comparison);
  const outcome = outcomeOf(comparison, project.length > 0);
  return {
    headline: `${span}: ${outcome}`,
    figures: figuresOf(comparison),
    project,
    cautions: cautionsOf(comparison),
  };
}
