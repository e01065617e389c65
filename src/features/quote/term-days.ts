// A quote's date and its last day, as its own words give them.
import { clip } from '../../common/text';
import { locateDurations } from '../../evidence/locate-figures';
import { addDays, MONTHS, WEEKDAY_NAMES } from '../../text/calendar';
import { findDates } from '../../text/dates';
import { durationInDays, readDuration } from '../../text/durations';
import { withNumberWordsAsDigits } from '../../text/number-words';
import { daysMeant } from '../../text/typed-day';
import type { Passage } from './passages';

export interface Found {
  readonly value: string;
  /** Where it was read. */
  readonly remark: string;
  /** What was assumed, for the user to check. */
  readonly doubt?: string;
}

type Day = Omit<Found, 'remark'>;

export interface Calendar {
  /** The quote's own, or ''. */
  readonly date: string;
  readonly today: string;
  readonly dayFirst: boolean;
}

export const LINES_OF_HEAD = 12;
const LONGEST_REMARK = 120;
const MOST_LOOKED_AT = 50;
const MOST_WORDS_OF_DAY = 5;
const LONGEST_VALIDITY = 3660;
/** Without a date to go by, a day without a year is the nearest, past or to come. */
const DAYS_LOOKED_BACK = 150;

const DATE_LABEL =
  /(?<!(?:due|delivery|start|expiry|expiration) )\b(?:dated?|datum|issued|sent|fecha)\b/i;
const VALIDITY =
  /\b(?:valid(?:ity)?|expir\w+|(?:good|held|holds?|firm|fixed|open|stands?)(?= (?:for|until|till|through|thru)\b)|(?:hold|honou?r|keep)(?= (?:\w+ ){1,2}(?:prices?|pricing|rates?|quote|quotation|offer) (?:for|until|till|through|thru)\b)|accept(?:ed|ance)?(?= (?:\w+ ){0,2}(?:by|before|within)\b)|gültig\w*|bindefrist|halten wir uns(?=.*gebunden)|geldig|giltig|ważna|valable|validité|válid[oa]|validez)/gi;
const OTHER_DAY = new RegExp(`${VALIDITY.source}|deliver|liefer|\\bdue\\b`, 'i');
/** The last of these before "valid" is what is valid. */
const SUBJECT =
  /(?<other>warrant|guarantee\b|garantie|insur|versicherung|licen[cs]e|certificat|registration|\byour (?:\w+ ){0,3}(?:contract|subscription|lease|agreement|membership) (?:is |will )?$)|quot|offer|price|estimate|angebot|preis/gi;
const NEXT_MATTER =
  /[;,] (?:and |but )?(?=deliver|payment|lead time|liefer|zahl)| (?:and|but) (?=deliver|payment)/i;
const BEFORE_DAY =
  /\b(?:until|till?|through|thru|to|by|before|on|bis(?: zum)?|au|t\/m|tot|do|hasta(?: el)?) |: |^/gi;
const FIRST_DAY = /\b(?:from|dated|ab|vom|du|desde) (?:the |dem )?$/i;
/** The date that follows it decides. */
const WEEKDAY = new RegExp(
  `^(?:(?:${WEEKDAY_NAMES.map((name) => name.slice(0, 3)).join('|')})[a-z]*[.,]? )?(?:the )?(?=(?:\\p{L}+\\.? )?\\d)`,
  'iu',
);

export const readIn = ({ text }: Passage): string => `Read in “${clip(text, LONGEST_REMARK)}”`;

/** The days that are written with their year, each once. */
function fullDaysIn(words: string, dayFirst: boolean): (Day & { start: number })[] {
  const readings = findDates(words);
  return findDates(words, dayFirst)
    .filter(({ precision }) => precision === 'day')
    .map(({ from, start, end }) => {
      if (readings.filter((one) => one.start === start).length < 2) return { value: from, start };
      const order = dayFirst ? 'day' : 'month';
      const doubt = `${words.slice(start, end)} was read with the ${order} first.`;
      return { value: from, start, doubt };
    });
}

/** Without a label, a day to come is that of an event or a delivery. The vendor's clock may be a day ahead. */
export function dateIn(
  passages: readonly Passage[],
  { today, dayFirst }: Omit<Calendar, 'date'>,
): Found | undefined {
  const labelled = passages.filter(({ text }) => DATE_LABEL.test(text)).slice(0, MOST_LOOKED_AT);
  for (const passage of [...labelled, ...passages.slice(0, LINES_OF_HEAD)]) {
    const [own = ''] = passage.text.split(OTHER_DAY);
    const label = passage.text.search(DATE_LABEL);
    const [day] = fullDaysIn(own.slice(Math.max(0, label)), dayFirst);
    if (!day || (label < 0 && day.value > addDays(today, 1))) continue;
    const isInProse = label < 0 && /\p{Ll}{2} \p{Ll}{2}.*\.$/u.test(passage.text);
    const guess = isInProse ? 'The date is a guess from a sentence.' : undefined;
    return { ...day, doubt: day.doubt ?? guess, remark: readIn(passage) };
  }
  return undefined;
}

/** "15 January", "Friday 8th Jan" or "end of the month", at the start of the words. */
function looseDayAt(text: string, { date, today, dayFirst }: Calendar): Day | undefined {
  const words = text.split(' ').slice(0, MOST_WORDS_OF_DAY);
  for (let count = words.length; count > 0; count--) {
    const written = words
      .slice(0, count)
      .join(' ')
      .replace(/[.,;!)]+$/, '');
    // More likely an amount, or "valid today".
    if (/^(?:\d+[.-]\d+|today|now|may)$/.test(written)) continue;
    if (locateDurations(written).length > 0) continue;
    const meant = daysMeant(written, date || addDays(today, -DAYS_LOOKED_BACK));
    const day = meant.at(dayFirst ? 0 : -1);
    if (!day) continue;
    if (/\d{4}/.test(written)) return { value: day.to };
    const namesMonth = written
      .toLowerCase()
      .split(/\P{L}+/u)
      .some((word) => MONTHS.has(word));
    if (!date && !namesMonth && !written.includes('/')) return uncounted();
    return { value: day.to, doubt: `“${written}” was taken to mean ${day.to}.` };
  }
  return undefined;
}

const uncounted = (): Day => ({
  value: '',
  doubt: 'The last day counts from the quote’s date, which was not found.',
});

function afterWorkingDays(date: string, count: number): string {
  let day = date;
  for (let left = count; left > 0; ) {
    day = addDays(day, 1);
    if (new Date(day).getUTCDay() % 6 !== 0) left--;
  }
  return day;
}

function dayAfter(date: string, length: string): Day | undefined {
  const days = Math.round(durationInDays(length) ?? 0);
  if (days === 0 || days > LONGEST_VALIDITY) return undefined;
  if (!date) return uncounted();
  const written = readDuration(length);
  if (written?.clock !== 'working' || written.high.some(({ unit }) => unit !== 'day'))
    return { value: addDays(date, days) };
  const doubt = 'Working days were counted from Monday to Friday, with no holidays.';
  return { value: afterWorkingDays(date, days), doubt };
}

/** From the words on either side of "valid", of which the nearest day or length counts. */
function lastDayIn(before: string, after: string, calendar: Calendar): Day | undefined {
  const counting = (words: string): string =>
    withNumberWordsAsDigits(
      words.replace(/[\p{L}-]+ \((\d+)\)/gu, '$1').replace(/\b(?:a|one) fortnight/i, '14 days'),
    );
  const [span] = locateDurations(counting(after));
  const length = span && counting(after).slice(span.start, span.end);
  const days = fullDaysIn(after, calendar.dayFirst);
  const first = days.find(({ start }) => FIRST_DAY.test(after.slice(0, start)));
  const full = days.find((day) => day !== first);
  const loose = [...after.matchAll(BEFORE_DAY)].flatMap(({ index, 0: word }) => {
    const [weekday = ''] = WEEKDAY.exec(after.slice(index + word.length)) ?? [];
    const start = index + word.length + weekday.length;
    const day = looseDayAt(after.slice(start), calendar);
    return day ? { ...day, start } : [];
  });
  const [day] = [...(full ? [full] : []), ...loose].sort((a, b) => a.start - b.start);
  if (day && (!span || counting(after.slice(0, day.start)).length < span.start)) return day;
  if (length) return dayAfter(first?.value ?? calendar.date, length);
  // German puts the length first: "30 Tage gültig".
  const lead = counting(before).trimEnd();
  const leading = locateDurations(lead).find(({ end }) => end === lead.length);
  return leading && dayAfter(calendar.date, lead.slice(leading.start));
}

function lastDaysIn(passage: Passage, calendar: Calendar): Found[] {
  const text = passage.text.replaceAll(' | ', ' ');
  return [...text.matchAll(VALIDITY)].slice(0, 3).flatMap(({ index, 0: word }) => {
    const before = text.slice(0, index);
    if ([...before.matchAll(SUBJECT)].at(-1)?.groups?.other) return [];
    const [after = ''] = text
      .slice(index + word.length)
      .trimStart()
      .split(NEXT_MATTER);
    const day = lastDayIn(before, after, calendar);
    return day ? { ...day, remark: readIn(passage) } : [];
  });
}

/** Of several, the earliest: an expired quote must not look valid. */
export function validityIn(passages: readonly Passage[], calendar: Calendar): Found | undefined {
  const found = passages
    .filter(({ text }) => text.search(VALIDITY) >= 0)
    .slice(0, MOST_LOOKED_AT)
    .flatMap((passage) => lastDaysIn(passage, calendar));
  const [earliest] = found
    .filter(({ value }) => value)
    .sort((a, b) => a.value.localeCompare(b.value));
  const other = found.find(({ value }) => value !== earliest?.value);
  if (!earliest || !other) return earliest ?? other;
  const several = other.value
    ? `The text also gives ${other.value} as a last day. The earliest was taken.`
    : other.doubt;
  return { ...earliest, doubt: [earliest.doubt, several].filter(Boolean).join(' ') };
}
