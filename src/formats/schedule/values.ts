import { grouped } from '../../common/text';
import { MINUTES_IN_DAY } from '../../schedule/instants';
import { isoDay } from '../../text/calendar';
import type { Moment, Shift } from '../../tree/timing';
import { LARGEST_LAG } from '../dependency-text';

const MOMENT =
  /^(\d{4})-(\d\d)-(\d\d)(?:[T ]([01]?\d|2[0-3]):([0-5]\d)(?::[\d.]+)?(?:Z|[+-][\d:]+)?)?$/;

function readMoment(text: string): Moment | undefined {
  const [, year, month, date, hours, minutes] = MOMENT.exec(text) ?? [];
  const day = isoDay(Number(year), Number(month), Number(date));
  if (!day) return undefined;
  return hours ? `${day}T${hours.padStart(2, '0')}:${minutes}` : day;
}

/** Primavera writes the decimal sign of the computer that it runs on. */
export function readNumber(text: string): number | undefined {
  const number = /^[-+]?[\d.,]+(?:e[-+]?\d+)?$/i.test(text) ? Number(text.replace(',', '.')) : NaN;
  return Math.abs(number) <= Number.MAX_SAFE_INTEGER ? number : undefined;
}

function minuteOfDay(time: string): number {
  const [, hours, minutes, half = ''] = /^(\d\d?):(\d\d)[\d:]* ?([ap])?/i.exec(time) ?? [];
  const afternoon = /p/i.test(half) ? 12 : 0;
  const hour = half ? (Number(hours) % 12) + afternoon : Number(hours);
  const minute = hour * 60 + Number(minutes);
  return minute <= MINUTES_IN_DAY ? minute : Number.NaN;
}

/** An end of 00:00 is midnight, and hours past it count in the same day's morning. */
export function readShift(start: string, end: string): Shift[] | undefined {
  const from = minuteOfDay(start);
  const stated = minuteOfDay(end);
  const to = stated === 0 ? MINUTES_IN_DAY : stated;
  if (from < to) return [[from, to]];
  if (from > to)
    return [
      [0, to],
      [from, MINUTES_IN_DAY],
    ];
  return undefined;
}

export const inOrder = (shifts: readonly Shift[]): Shift[] =>
  shifts.toSorted((a, b) => a[0] - b[0]);

/** Told of a value that is left out. Without a `cause`, it is not what the format says it must be. */
export type Report = (what: string, text: string, cause?: string) => void;

/** Reads the values of one record of a file, and reports those that are there and make no sense. */
export class Values {
  readonly #textOf: (key: string) => string | undefined;
  readonly #report: Report;

  constructor(textOf: (key: string) => string | undefined, report: Report) {
    this.#textOf = textOf;
    this.#report = report;
  }

  text(key: string): string {
    return this.#textOf(key)?.trim() ?? '';
  }

  read<Value>(key: string, parse: (text: string) => Value | undefined): Value | undefined {
    const text = this.text(key);
    if (text === '') return undefined;
    const value = parse(text);
    if (value === undefined) this.#report(key, text);
    return value;
  }

  number(key: string): number | undefined {
    return this.read(key, readNumber);
  }

  /** One outside the range is left out, and reported. */
  within(key: string, least: number, most = Number.POSITIVE_INFINITY): number | undefined {
    const number = this.number(key);
    if (number === undefined || (number >= least && number <= most)) return number;
    return this.refuse(key, number < least ? `under ${grouped(least)}` : `over ${grouped(most)}`);
  }

  /** Reports that a value is left out. */
  refuse(key: string, cause?: string, text = this.text(key)): undefined {
    this.#report(key, text, cause);
  }

  moment(key: string): Moment | undefined {
    return this.read(key, readMoment);
  }
}

/** The lag that a link holds under `key`, or 0 where it is longer than one may be typed. */
export function usableLag(link: Values, key: string, size: number): number {
  if (Math.abs(size) <= LARGEST_LAG) return size;
  link.refuse(key, 'too long a lag');
  return 0;
}
