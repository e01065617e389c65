import { DAY_MS } from '../../common/numbers';
import { capitalised } from '../../common/text';
import { MONTH_NAMES, shortDay } from '../../text/calendar';

/** Days since 1970-01-01. A fraction is a share of that day. */
export type Day = number;

/** `to` is where it ends: a whole Friday runs to Saturday's number. */
export interface Span {
  readonly from: Day;
  readonly to: Day;
}

export const dayNumber = (iso: string): Day => Date.parse(iso.slice(0, 10)) / DAY_MS;
export const dateAt = (day: Day): Date => new Date(Math.floor(day) * DAY_MS);
export const isoAt = (day: Day): string => dateAt(day).toISOString().slice(0, 10);

export function union(one: Span | undefined, other: Span | undefined): Span | undefined {
  if (!one || !other) return one ?? other;
  return { from: Math.min(one.from, other.from), to: Math.max(one.to, other.to) };
}

export const monthName = (date: Date): string => capitalised(MONTH_NAMES[date.getUTCMonth()] ?? '');
export const shortMonth = (date: Date): string => monthName(date).slice(0, 3);

/** "3 Mar", of a YYYY-MM-DD. */
export function dayAndMonth(iso: string): string {
  const date = new Date(iso);
  return `${date.getUTCDate()} ${shortMonth(date)}`;
}

/** "3–7 Mar", "28 Feb – 7 Mar". Years are left to the axis, unless they differ. */
export function briefRange(first: string, last: string): string {
  if (first === last) return dayAndMonth(first);
  if (first.slice(0, 4) !== last.slice(0, 4)) return `${shortDay(first)} – ${shortDay(last)}`;
  if (first.slice(0, 7) !== last.slice(0, 7)) return `${dayAndMonth(first)} – ${dayAndMonth(last)}`;
  return `${Number(first.slice(8))}–${dayAndMonth(last)}`;
}

/** As `briefRange`, and always with the year. */
export function fullRange(first: string, last: string): string {
  const year = last.slice(0, 4);
  return first.startsWith(year) ? `${briefRange(first, last)} ${year}` : briefRange(first, last);
}
