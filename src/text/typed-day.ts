import {
  addDays,
  daysBetween,
  daysInMonth,
  daysOfMonths,
  isoDay,
  MONTHS,
  monthOf,
  WEEKDAY_NAMES,
  yearOf,
} from './calendar';
import { dateReadings, findDates } from './dates';
import { withNumberWordsAsDigits } from './number-words';
import { foldSigns } from './patterns';

/** One thing that words can mean. Both ends count, and they are the same for a single day. */
export interface DaysMeant {
  readonly from: string;
  readonly to: string;
  /** The words leave something open, such as the year. */
  readonly isGuess: boolean;
}

/** Gives nothing for words that are not its kind, and two readings for ambiguous ones. */
type Reader = (words: string, today: string) => DaysMeant[];

/** A day without a year is the next such day, unless it has only just passed. */
const RECENT_DAYS = 30;
const NEAR_DAYS = new Map([
  ['yesterday', -1],
  ['today', 0],
  ['tonight', 0],
  ['now', 0],
  ['tomorrow', 1],
  ['day after tomorrow', 2],
]);
const STEPS = new Map(Object.entries({ last: -1, this: 0, next: 1 }));
const MONTHS_IN = new Map(Object.entries({ month: 1, quarter: 3, year: 12 }));

const oneDay = (day: string, isGuess: boolean): DaysMeant => ({ from: day, to: day, isGuess });
const span = ([from, to]: readonly [string, string]): DaysMeant => ({ from, to, isGuess: true });
const weekdayOf = (day: string): number => new Date(day).getUTCDay();
const mondayOf = (day: string): string => addDays(day, -((weekdayOf(day) + 6) % 7));
const weekdayNamed = (word: string): number =>
  WEEKDAY_NAMES.findIndex((name) => word.length >= 3 && name.startsWith(word));

function comingDay(month: number, day: number, today: string): DaysMeant[] {
  const year = yearOf(monthOf(today));
  const days = [year - 1, year, year + 1].flatMap((each) => isoDay(each, month, day) ?? []);
  const coming = days.find((each) => each >= addDays(today, -RECENT_DAYS));
  return coming ? [oneDay(coming, true)] : [];
}

/** The 31st goes to the last day of a shorter month. */
export function addMonths(day: string, months: number): string {
  const month = monthOf(day) + months;
  const [year, inYear] = [yearOf(month), (month % 12) + 1];
  return isoDay(year, inYear, Math.min(Number(day.slice(8)), daysInMonth(year, inYear))) ?? day;
}

const DISTANCE =
  /^(?:in |within |(?:today ?)?(?<sign>[+-]) ?)?(?<count>\d{1,3}) ?(?<unit>d|days?|w|wks?|weeks?|mo|months?|y|years?)(?<ago> ago)?(?: from (?:now|today))?$/;

/** "tomorrow", "in two weeks", "+3d". A bare "3 weeks" is a length of time, and no day. */
const fromToday: Reader = (words, today) => {
  const near = NEAR_DAYS.get(words);
  if (near !== undefined) return [oneDay(addDays(today, near), false)];
  const inDigits = withNumberWordsAsDigits(words);
  const { sign, count, unit, ago } = DISTANCE.exec(inDigits)?.groups ?? {};
  if (!unit || /^\d+ ?[a-z]+$/.test(inDigits)) return [];
  const steps = Number(count) * (ago || sign === '-' ? -1 : 1);
  const day = /^[dw]/.test(unit)
    ? addDays(today, steps * (unit.startsWith('w') ? 7 : 1))
    : addMonths(today, steps * (unit.startsWith('y') ? 12 : 1));
  return [oneDay(day, false)];
};

/** "Friday", "next Fri", "Friday next week". */
const weekday: Reader = (words, today) => {
  const [, which, name = '', week] =
    /^(?:(last|this|next) )?([a-z]+)(?: (last|this|next) week)?$/.exec(words) ?? [];
  const wanted = weekdayNamed(name);
  if (wanted < 0) return [];
  const ahead = (wanted - weekdayOf(today) + 7) % 7;
  if (week) {
    const monday = addDays(mondayOf(today), 7 * (STEPS.get(week) ?? 0));
    return [oneDay(addDays(monday, (wanted + 6) % 7), false)];
  }
  if (which === 'last') return [oneDay(addDays(today, ahead - 7), true)];
  return [oneDay(addDays(today, which === 'next' ? ahead || 7 : ahead), true)];
};

const DAY_THEN_NAME =
  /^(?<day>\d\d?)(?:st|nd|rd|th|er|\.)?[ /-]?(?:of |de )?(?<name>\p{L}+)\.?(?:[ /-]'?(?<year>\d\d))?$/u;
const NAME_THEN_DAY =
  /^(?<name>\p{L}+)\.?[ /-]?(?:the )?(?<day>\d\d?)(?:st|nd|rd|th)?(?: '?(?<year>\d\d))?$/u;

/** "15 Jan", "January 15th", "15 Jan 27". */
const dayOfNamedMonth: Reader = (words, today) => {
  const parts = (DAY_THEN_NAME.exec(words) ?? NAME_THEN_DAY.exec(words))?.groups ?? {};
  const { day, name = '', year } = parts;
  const month = MONTHS.get(name);
  if (!month) return [];
  if (year) return dateReadings(`${day}-${name}-${year}`).map((each) => oneDay(each, true));
  const days = comingDay(month, Number(day), today);
  // Spreadsheets show March 2027 as "Mar-27".
  const asYear = 2000 + Number(day);
  const mayBeYear = /\D-\d\d$/.test(words) && asYear >= yearOf(monthOf(today));
  return mayBeYear ? [...days, span(daysOfMonths(asYear * 12 + month - 1))] : days;
};

/** "15/1" and "1/15". Nobody writes the month first with dots. */
const dayInDigits: Reader = (words, today) => {
  const [, first, sign, second] = /^(\d\d?)([-/.])(\d\d?)\.?$/.exec(words) ?? [];
  if (!sign) return [];
  const dayFirst = comingDay(Number(second), Number(first), today);
  if (sign === '.' || Number(first) === Number(second)) return dayFirst;
  return [...dayFirst, ...comingDay(Number(first), Number(second), today)];
};

/** "March 2027", "Q2 2027", "March", "Q2". A bare year is as likely an amount in the wrong cell. */
const namedPeriod: Reader = (words, today) => {
  const year = yearOf(monthOf(today));
  const wordings = [
    words.replace(/ '(?=\d\d$)/, ' 20'),
    `${words} ${year}`,
    `${words} ${year + 1}`,
  ];
  for (const wording of wordings) {
    const [found] = findDates(wording);
    if (found?.start !== 0 || found.end !== wording.length) continue;
    if (found.precision === 'year' || found.precision === 'day') return [];
    if (wording === wordings[0] || found.to >= today) return [span([found.from, found.to])];
  }
  return [];
};

/** "next month". A week is its working days. */
const nearPeriod: Reader = (words, today) => {
  const [, which = '', unit = ''] = /^(last|this|next) ([a-z]+)$/.exec(words) ?? [];
  const steps = STEPS.get(which) ?? 0;
  const monday = addDays(mondayOf(today), 7 * steps);
  if (unit === 'week') return [span([monday, addDays(monday, 4)])];
  const length = MONTHS_IN.get(unit);
  if (!length) return [];
  return [span(daysOfMonths((Math.floor(monthOf(today) / length) + steps) * length, length))];
};

const PART = /^(start|beginning|early|mid|middle|end|late)(?: of)?(?: the)?[ -](.+)$/;

/** "end of March", "mid-Jan", "start of next month", "end of the year". */
const partOfPeriod: Reader = (words, today) => {
  const [, part = '', rest = ''] = PART.exec(words) ?? [];
  const [period] = [
    ...namedPeriod(rest, today),
    ...nearPeriod(rest, today),
    ...nearPeriod(`this ${rest}`, today),
    ...(/^\d{4}$/.test(rest) ? [span(daysOfMonths(Number(rest) * 12, 12))] : []),
  ];
  if (!period) return [];
  const { from, to } = period;
  if (!part.startsWith('mid')) return [oneDay(['end', 'late'].includes(part) ? to : from, true)];
  const isMonth = from.endsWith('-01') && monthOf(from) === monthOf(to) && to.slice(8) >= '28';
  return [oneDay(addDays(from, isMonth ? 14 : Math.floor(daysBetween(from, to) / 2)), true)];
};

/** "Fri 15 Jan", if that day is a Friday. */
const afterWeekday: Reader = (words, today) => {
  const [, name = '', rest = ''] = /^([a-z]+)\.? (?:the )?(.+)$/.exec(words) ?? [];
  const days = [...dayOfNamedMonth(rest, today), ...dayInDigits(rest, today)];
  return days.filter(({ from }) => weekdayOf(from) === weekdayNamed(name));
};

const READERS = [
  fromToday,
  weekday,
  dayOfNamedMonth,
  dayInDigits,
  namedPeriod,
  nearPeriod,
  partOfPeriod,
  afterWeekday,
];
const LONGEST = 60;

/** What a person means by a date that is not written in full. All of the text must be read. */
export function daysMeant(text: string, today: string): DaysMeant[] {
  if (text.length > LONGEST) return [];
  const words = foldSigns(text)
    .toLowerCase()
    .replace(/[\s,]+/g, ' ')
    .trim();
  for (const wording of new Set([words, words.replace(/^(?:(?:by|on|in) )?(?:the )?/, '')])) {
    for (const read of READERS) {
      const days = read(wording, today);
      if (days.length > 0) return days;
    }
  }
  return [];
}
