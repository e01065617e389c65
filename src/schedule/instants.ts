import { clamp, DAY_MS } from '../common/numbers';
import type { Moment } from '../tree/timing';
import type { Instant } from './dates';

export const MINUTES_IN_DAY = 1440;
const MINUTE_MS = 60_000;
const MOMENT = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d):(\d\d))?/;

/** The years 1 to 9999, which YYYY-MM-DD can write. */
const FIRST_INSTANT: Instant = Date.parse('0001-01-01') / MINUTE_MS;
export const LAST_INSTANT: Instant = Date.parse('9999-12-31') / MINUTE_MS;

/** A day without a time is its first minute. NaN for text that is no moment. */
export function instantOf(moment: Moment): Instant {
  const [, day = '', hours = 0, minutes = 0] = MOMENT.exec(moment) ?? [];
  return Date.parse(day) / MINUTE_MS + Number(hours) * 60 + Number(minutes);
}

export const hasTimeOfDay = (moment: Moment): boolean => /^.{10}[T ]\d/.test(moment);

/** Days since 1970-01-01. */
export const dayNumberOf = (instant: Instant): number => Math.floor(instant / MINUTES_IN_DAY);

/** 0 is Sunday. */
export const weekdayOf = (dayNumber: number): number => (((dayNumber + 4) % 7) + 7) % 7;

const MOST_DAYS_KEPT = 50_000;
const dayTexts = new Map<number, string>();

/** YYYY-MM-DD. */
export function dayOf(instant: Instant): string {
  const number = dayNumberOf(clamp(instant, FIRST_INSTANT, LAST_INSTANT));
  let text = dayTexts.get(number);
  if (text === undefined) {
    if (dayTexts.size >= MOST_DAYS_KEPT) dayTexts.clear();
    text = new Date(number * DAY_MS).toISOString().slice(0, 10);
    dayTexts.set(number, text);
  }
  return text;
}

/** The day on which something ends: work that stops at midnight belongs to the day before. */
export function finishDayOf(start: Instant, finish: Instant): string {
  return dayOf(finish > start ? finish - 1 : finish);
}

/** YYYY-MM-DDTHH:MM. */
export function momentOf(instant: Instant): Moment {
  const minutes = Math.floor(instant - dayNumberOf(instant) * MINUTES_IN_DAY);
  const pad = (part: number): string => String(part).padStart(2, '0');
  return `${dayOf(instant)}T${pad(Math.floor(minutes / 60))}:${pad(minutes % 60)}`;
}

/** The number of a day that is written YYYY-MM-DD. */
export const dayNumber = (day: string): number => dayNumberOf(instantOf(day));
