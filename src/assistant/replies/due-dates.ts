import { DAY_MS } from '../../common/numbers';
import { numberOf } from '../wording/number';

const MONTHS = `january february march april may june july august september october november
  december`.split(/\s+/);
const WEEKDAYS = 'sunday monday tuesday wednesday thursday friday saturday'.split(' ');
const DAYS_IN = { day: 1, week: 7, month: 30 } as const;

/** Both ends count. Dates are YYYY-MM-DD, so they compare as text. */
export type Period = readonly [from: string, to: string];

const iso = (time: number): string => new Date(time).toISOString().slice(0, 10);

function month(year: number, index: number): Period {
  return [iso(Date.UTC(year, index, 1)), iso(Date.UTC(year, index + 1, 0))];
}

/** The days that words such as "next week" or "by Friday" mean. Weeks start on Monday. */
export function periodOf(words: string, today: string): Period | undefined {
  const now = new Date(today);
  const inDays = (days: number): string => iso(now.getTime() + days * DAY_MS);
  const [, bound, rest = ''] = /^(?:(by|before|after) |in |on |within )?(.*)$/.exec(words) ?? [];
  if (bound) {
    const [from, to] = periodOf(rest, today) ?? [];
    if (!from || !to) return undefined;
    if (bound === 'after') return [iso(Date.parse(to) + DAY_MS), '9999'];
    return ['', bound === 'by' ? to : iso(Date.parse(from) - DAY_MS)];
  }
  const sinceMonday = (now.getUTCDay() + 6) % 7;
  const [year, thisMonth] = [now.getUTCFullYear(), now.getUTCMonth()];
  const periods = new Map<string, Period>([
    ['overdue', ['', inDays(-1)]],
    ['today', [today, today]],
    ['tomorrow', [inDays(1), inDays(1)]],
    ['soon', [today, inDays(14)]],
    ['next', [today, '9999']],
    ['this week', [inDays(-sinceMonday), inDays(6 - sinceMonday)]],
    ['next week', [inDays(7 - sinceMonday), inDays(13 - sinceMonday)]],
    ['this month', month(year, thisMonth)],
    ['next month', month(year, thisMonth + 1)],
    ['this year', [`${year}-01-01`, `${year}-12-31`]],
    ['next year', [`${year + 1}-01-01`, `${year + 1}-12-31`]],
  ]);
  for (const [index, name] of MONTHS.entries()) {
    periods.set(name, month(year + Number(index < thisMonth), index));
  }
  for (const [index, name] of WEEKDAYS.entries()) {
    const day = inDays((index - now.getUTCDay() + 7) % 7);
    periods.set(name, [day, day]);
  }
  const [, number, unit] = /^(?:the next )?(\d{1,3}) (day|week|month)s?$/.exec(rest) ?? [];
  if (unit) return [today, inDays(Number(number) * DAYS_IN[unit as keyof typeof DAYS_IN])];
  const isDate = /^\d{4}-\d\d-\d\d$/.test(rest) && !Number.isNaN(Date.parse(rest));
  return isDate ? [rest, rest] : periods.get(rest);
}

const DAY_AND_MONTH =
  /^(?:(\d\d?)(?:st|nd|rd|th)? (?:of )?)?([a-z]{3,})(?: (\d\d?)(?:st|nd|rd|th)?)?$/;

/** The one day that words such as "tomorrow" or "15 March" mean: the next such day. */
export function dayOf(words: string, today: string): string | undefined {
  const [, before, name = '', after] = DAY_AND_MONTH.exec(words) ?? [];
  const day = Number(before ?? after);
  const monthNumber = MONTHS.findIndex((each) => each.startsWith(name)) + 1;
  if (day && monthNumber) {
    const year = Number(today.slice(0, 4));
    const days = [year, year + 1].map((each) => iso(Date.UTC(each, monthNumber - 1, day)));
    // A day past the month's end runs over into the next month.
    return days.find((each) => each >= today && Number(each.slice(-2)) === day);
  }
  const [from, to] = periodOf(words.replace(/^next (?=\w+day$)/, ''), today) ?? [];
  if (from !== to) return undefined;
  return from === today && words.startsWith('next ') ? dayAfter(today, 'a week') : from;
}

/** `delay` is words such as "two weeks". */
export function dayAfter(day: string, delay: string): string {
  const [count = '', unit = ''] = delay.split(' ');
  const days = numberOf(count) * (unit.startsWith('week') ? DAYS_IN.week : DAYS_IN.day);
  return iso(Date.parse(day) + days * DAY_MS);
}
