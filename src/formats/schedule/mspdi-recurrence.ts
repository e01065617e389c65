// The days on which a recurring calendar exception falls, as days since 1970.
import { dayNumber, dayOf, MINUTES_IN_DAY, weekdayOf } from '../../schedule/instants';
import { daysOfMonths, monthOf } from '../../text/calendar';
import type { Element } from './mspdi-elements';

const TYPE = {
  daily: 1,
  yearlyByDate: 2,
  yearlyByPosition: 3,
  monthlyByDate: 4,
  monthlyByPosition: 5,
  weekly: 6,
  everyFewDays: 7,
} as const;
const LAST_POSITION = 4;

export const dayText = (day: number): string => dayOf(day * MINUTES_IN_DAY);

const periodOf = (exception: Element): number =>
  Math.max(1, Math.round(exception.within('Period', 0) ?? 1));

/** Otherwise it covers every day of its period. */
export function recurs(exception: Element): boolean {
  const type = exception.number('Type') ?? TYPE.daily;
  if (type === TYPE.daily || type === TYPE.everyFewDays) return periodOf(exception) > 1;
  return type >= TYPE.yearlyByDate && type <= TYPE.weekly;
}

/** `item` is 0 for any day, 1 for a weekday, 2 for a weekend day, and 3 to 9 from Sunday. */
function isItem(day: number, item: number): boolean {
  const isWeekend = weekdayOf(day) % 6 === 0;
  return [true, !isWeekend, isWeekend][item] ?? weekdayOf(day) === item - 3;
}

function dayInMonth(exception: Element, month: number, isByDate: boolean): number | undefined {
  const [first = 0, last = 0] = daysOfMonths(month).map(dayNumber);
  if (isByDate) return Math.min(last, first + (exception.within('MonthDay', 1, 31) ?? 1) - 1);
  const item = exception.within('MonthItem', 0, 9) ?? 0;
  const position = exception.within('MonthPosition', 0, LAST_POSITION) ?? 0;
  const days = Array.from({ length: last - first + 1 }, (_, index) => first + index);
  return days.filter((day) => isItem(day, item)).at(position === LAST_POSITION ? -1 : position);
}

function* candidates(exception: Element, from: number, to: number): Generator<number> {
  const type = exception.number('Type');
  const period = periodOf(exception);
  if (type === TYPE.daily || type === TYPE.everyFewDays) {
    for (let day = from; day <= to; day += period) yield day;
  } else if (type === TYPE.weekly) {
    const bits = exception.number('DaysOfWeek') ?? 0;
    const weekdays = [0, 1, 2, 3, 4, 5, 6].filter((weekday) => bits & (1 << weekday));
    for (let sunday = from - weekdayOf(from); sunday <= to; sunday += 7 * period) {
      yield* weekdays.map((weekday) => sunday + weekday);
    }
  } else {
    const isYearly = type === TYPE.yearlyByDate || type === TYPE.yearlyByPosition;
    const isByDate = type === TYPE.yearlyByDate || type === TYPE.monthlyByDate;
    let month = monthOf(dayText(from));
    if (isYearly) month += (exception.within('Month', 0, 11) ?? 0) - (month % 12);
    else if ((dayInMonth(exception, month, isByDate) ?? from) < from) month++;
    for (const last = monthOf(dayText(to)); month <= last; month += isYearly ? 12 : period) {
      yield dayInMonth(exception, month, isByDate) ?? Number.NaN;
    }
  }
}

export function occurrences(exception: Element, from: number, to: number): number[] {
  const days = [...candidates(exception, from, to)].filter((day) => day >= from && day <= to);
  const count = exception.flag('EnteredByOccurrences') && exception.number('Occurrences');
  return count ? days.slice(0, count) : days;
}
