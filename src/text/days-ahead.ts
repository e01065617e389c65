import { addDays, daysOfMonths, MONTH_NAMES, monthOf, WEEKDAY_NAMES, yearOf } from './calendar';
import { numberOf } from './counting';

const DAYS_IN = { day: 1, week: 7, month: 30 } as const;

/** Both ends count. Dates are YYYY-MM-DD, so they compare as text. */
type DaySpan = readonly [from: string, to: string];

/** The days that words such as "next week" or "by Friday" mean. Weeks start on Monday. */
export function periodOf(words: string, today: string): DaySpan | undefined {
  const weekday = new Date(today).getUTCDay();
  const inDays = (days: number): string => addDays(today, days);
  const [, bound, rest = ''] = /^(?:(by|before|after) |in |on |within )?(.*)$/.exec(words) ?? [];
  if (bound) {
    const [from, to] = periodOf(rest, today) ?? [];
    if (!from || !to) return undefined;
    if (bound === 'after') return [addDays(to, 1), '9999'];
    return ['', bound === 'by' ? to : addDays(from, -1)];
  }
  const sinceMonday = (weekday + 6) % 7;
  const month = monthOf(today);
  const january = yearOf(month) * 12;
  const periods = new Map<string, DaySpan>([
    ['overdue', ['', inDays(-1)]],
    ['today', [today, today]],
    ['tomorrow', [inDays(1), inDays(1)]],
    ['soon', [today, inDays(14)]],
    ['next', [today, '9999']],
    ['this week', [inDays(-sinceMonday), inDays(6 - sinceMonday)]],
    ['next week', [inDays(7 - sinceMonday), inDays(13 - sinceMonday)]],
    ['this month', daysOfMonths(month)],
    ['next month', daysOfMonths(month + 1)],
    ['this year', daysOfMonths(january, 12)],
    ['next year', daysOfMonths(january + 12, 12)],
  ]);
  for (const [index, name] of MONTH_NAMES.entries()) {
    const days = daysOfMonths(january + index + (january + index < month ? 12 : 0));
    periods.set(name, days).set(name.slice(0, 3), days);
  }
  for (const [index, name] of WEEKDAY_NAMES.entries()) {
    const day = inDays((index - weekday + 7) % 7);
    periods.set(name, [day, day]);
  }
  const [, number, unit] = /^(?:the next )?(\d{1,3}) (day|week|month)s?$/.exec(rest) ?? [];
  if (unit) return [today, inDays(Number(number) * DAYS_IN[unit as keyof typeof DAYS_IN])];
  const isDate = /^\d{4}-\d\d-\d\d$/.test(rest) && !Number.isNaN(Date.parse(rest));
  return isDate ? [rest, rest] : periods.get(rest);
}

/** `delay` is words such as "two weeks". */
export function dayAfter(day: string, delay: string, direction: 1 | -1 = 1): string {
  const [count = '', unit = ''] = delay.split(' ');
  const days = numberOf(count) * (unit.startsWith('week') ? DAYS_IN.week : DAYS_IN.day);
  return addDays(day, days * direction);
}
