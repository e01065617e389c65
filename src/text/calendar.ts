import { DAY_MS } from '../common/numbers';
import { remembered } from '../common/remembered';
import { lexicon, words } from './patterns';

/** English, German, French, Spanish, Portuguese, Italian, Dutch, Nordic, Polish and Russian. */
const NAMES_BY_MONTH = [
  'january jan januar jänner janvier janv enero ene janeiro gennaio januari stycznia styczeń января январь',
  'february feb februar février fevrier févr fév febrero fevereiro fev febbraio februari lutego luty февраля февраль',
  'march mar märz maerz mär mrz mars marzo março maart mrt marts marca marzec марта март',
  'april apr avril avr abril abr aprile kwietnia kwiecień апреля апрель',
  'may mai mayo maio maggio mei maj maja мая май',
  'june jun juni juin junio junho giugno giu czerwca czerwiec июня июнь',
  'july jul juli juillet juil julio julho luglio lug lipca lipiec июля июль',
  'august aug août aout agosto ago augustus augusti sierpnia sierpień августа август',
  'september sep sept septembre septiembre setembro settembre września wrzesień сентября сентябрь',
  'october oct oktober okt octobre octubre outubro ottobre ott października październik октября октябрь',
  'november nov novembre noviembre novembro listopada listopad ноября ноябрь',
  'december dec dezember dez décembre decembre déc diciembre dic dezembro dicembre desember grudnia grudzień декабря декабрь',
];
export const MONTHS = lexicon(NAMES_BY_MONTH.map((names, index) => [index + 1, names] as const));

/** In English and in lower case, from January and from Sunday. */
export const MONTH_NAMES: readonly string[] = NAMES_BY_MONTH.map((names) =>
  names.slice(0, names.indexOf(' ')),
);
export const WEEKDAY_NAMES: readonly string[] = words(
  'sunday monday tuesday wednesday thursday friday saturday',
);

const pad = (part: number, width = 2): string => String(part).padStart(width, '0');

export function daysInMonth(year: number, month: number): number {
  return new Date(Date.UTC(year, month, 0)).getUTCDate();
}

/** YYYY-MM-DD, or null for a day that the calendar lacks. */
export function isoDay(year: number, month: number, day: number): string | null {
  const exists = month >= 1 && month <= 12 && day >= 1 && day <= daysInMonth(year, month);
  return exists ? `${pad(year, 4)}-${pad(month)}-${pad(day)}` : null;
}

/** The date on the user's own clock, as YYYY-MM-DD. */
export function today(now: Date = new Date()): string {
  return `${pad(now.getFullYear(), 4)}-${pad(now.getMonth() + 1)}-${pad(now.getDate())}`;
}

/** "Friday 15 January 2027". */
export function dayInWords(day: string): string {
  const date = new Date(day);
  const weekday = WEEKDAY_NAMES[date.getUTCDay()];
  const words = `${weekday} ${date.getUTCDate()} ${MONTH_NAMES[date.getUTCMonth()]}`;
  return `${words.replace(/\b[a-z]/g, (letter) => letter.toUpperCase())} ${date.getUTCFullYear()}`;
}

/** "3 March 2027", of a YYYY-MM-DD. A file may have left any text in its place. */
export const longDay: (day: string) => string = remembered((day) =>
  /^\d{4}-\d\d-\d\d$/.test(day) && !Number.isNaN(Date.parse(day))
    ? dayInWords(day).replace(/^\S+ /, '')
    : day,
);

/** "3 Mar 2027", where room is short. */
export const shortDay: (day: string) => string = remembered((day) =>
  longDay(day).replace(/(?<=^\d+ \D{3})\D+(?= )/, ''),
);

/** "3 Mar 2027, 14:05", on the user's own clock. */
export function dayAndTime(moment: Date): string {
  return `${shortDay(today(moment))}, ${pad(moment.getHours())}:${pad(moment.getMinutes())}`;
}

/** Whole days from one YYYY-MM-DD to another; negative when `to` is earlier. */
export function daysBetween(from: string, to: string): number {
  return Math.round((Date.parse(to.slice(0, 10)) - Date.parse(from.slice(0, 10))) / DAY_MS);
}

export function addDays(day: string, days: number): string {
  return new Date(Date.parse(day) + days * DAY_MS).toISOString().slice(0, 10);
}

/** Months are counted from January of the year 0. */
export const monthOf = (day: string): number =>
  Number(day.slice(0, 4)) * 12 + Number(day.slice(5, 7)) - 1;
export const yearOf = (month: number): number => Math.floor(month / 12);

/** The first and last day of some months in a row. */
export function daysOfMonths(first: number, length: number = 1): [from: string, to: string] {
  const last = first + length - 1;
  const [year, month] = [yearOf(last), (last % 12) + 1];
  const from = isoDay(yearOf(first), (first % 12) + 1, 1);
  return [from ?? '', isoDay(year, month, daysInMonth(year, month)) ?? ''];
}
