// The model points at the user's words for a day or a budget. Our parsers check its reading there.
import { oneLine } from '../../common/text';
import { type Amount, findAmounts, type PriceOptions } from '../../text/amounts';
import { addDays, daysBetween } from '../../text/calendar';
import { findDates, parseDate } from '../../text/dates';
import { withoutAccentsInPlace } from '../../text/fold';
import { foldSigns } from '../../text/patterns';
import { addMonths, type DaysMeant, daysMeant } from '../../text/typed-day';
import { TIME_UNITS } from '../../text/unit-names';
import type { ReplyDay } from './reply';

interface Span {
  readonly start: number;
  readonly end: number;
}

export type DayKind = 'start' | 'deadline' | 'date';

export interface Setting {
  readonly sentence: string;
  /** YYYY-MM-DD. */
  readonly today: string;
  /** The project's, once it is known. A month without a year comes after it. */
  readonly start?: string;
}

export interface DayRead {
  readonly day: string;
  readonly isGuess: boolean;
  /** The words name a month or the like, and no one day. */
  readonly isPeriod?: boolean;
  /** The model's day, where the words mean another year. */
  readonly misdated?: string;
  /** The full date that stands in the words, where the model means another. */
  readonly written?: string;
}

const levelled = (text: string): string => foldSigns(oneLine(text));
const comparable = (text: string): string => withoutAccentsInPlace(levelled(text)).toLowerCase();

export function spanOf(words: string, sentence: string): Span | undefined {
  const wanted = comparable(words);
  const start = wanted ? comparable(sentence).indexOf(wanted) : -1;
  return start < 0 ? undefined : { start, end: start + wanted.length };
}

/** They are found in the whole sentence, since a model may point at the "$45" of "$45k". */
function touching<Found extends Span>(found: Found[], words: string, sentence: string): Found[] {
  const span = spanOf(words, sentence);
  return found.filter(({ start, end }) => span && start < span.end && end > span.start);
}

export function amountsAt(words: string, sentence: string, options: PriceOptions): Amount[] {
  return touching(findAmounts(levelled(sentence), options), words, sentence);
}

/** Whether the words go on after an amount, as those of "$60k each" do. */
export function goesOnAfter({ end }: Amount, words: string, sentence: string): boolean {
  return /[\p{L}\p{N}]/u.test(levelled(sentence).slice(end, spanOf(words, sentence)?.end));
}

function writtenDay(words: string, sentence: string, modelDay: string | null): DayRead | undefined {
  const dates = findDates(levelled(sentence)).filter(({ precision }) => precision === 'day');
  const found = touching(dates, words, sentence);
  const date = found.find(({ from }) => from === modelDay) ?? found[0];
  if (!date) return undefined;
  if (modelDay === date.from) return { day: modelDay, isGuess: found.length > 1 };
  if (modelDay) return { day: modelDay, isGuess: true, written: date.from };
  const text = comparable(sentence);
  const { start, end } = spanOf(words, sentence) ?? date;
  // We read only the date, and a word beside it may be a "before".
  const rest = text.slice(start, date.start) + text.slice(date.end, end);
  return { day: date.from, isGuess: found.length > 1 || rest.trim() !== '' };
}

/** A "before June" or "early June" lies no further from its month. */
const NEAR_DAYS = 45;
/** Something that began no longer ago may be under way. */
const UNDER_WAY_DAYS = 183;
const DAYS_IN_YEAR = 365.25;

/** The "June" of "opening in June". That of "a year after June" says nothing of the day's year. */
function periodNamed(words: string, today: string): DaysMeant | undefined {
  const all = words.toLowerCase().split(' ');
  for (const [index, word] of all.entries()) {
    const [meant] = daysMeant(all.slice(index).join(' '), today);
    if (meant) return meant;
    if (word === 'last' || (word.length > 2 && TIME_UNITS.has(word))) return undefined;
  }
  return undefined;
}

/** A model is unsure what year it is. Words without a year mean the next such day. */
function inYearMeant(
  day: string,
  words: string,
  { sentence, today, start }: Setting,
  isStart: boolean,
): string {
  const meant = periodNamed(words, today);
  if (!meant) return day;
  const years = Math.round(daysBetween(day, meant.to) / DAYS_IN_YEAR);
  const moved = addMonths(day, years * 12);
  const isNear = moved >= addDays(meant.from, -NEAR_DAYS) && moved <= addDays(meant.to, NEAR_DAYS);
  if (years === 0 || !isNear) return day;
  if (/\b\d{4}\b/.test(words)) return moved;
  const age = daysBetween(day, today);
  const isUnderWay = isStart && age > 0 && age <= UNDER_WAY_DAYS;
  // The sentence may give the year apart from the words that the model pointed at.
  const hasYear =
    sentence.includes(day.slice(0, 4)) ||
    (age < 0 && /\b(?:next|following) year\b/i.test(sentence));
  if (isUnderWay || hasYear) return day;
  return start && moved < start ? addMonths(moved, 12) : moved;
}

/** The model's day stands, in the year that the words mean. Ours fills in where it gave none. */
export function dayPointedAt(
  given: ReplyDay,
  kind: DayKind,
  setting: Setting,
): DayRead | undefined {
  const { sentence, today } = setting;
  const modelDay = parseDate(given.day);
  const written = writtenDay(given.words, sentence, modelDay);
  if (written) return written;
  const words = oneLine(given.words);
  // The first word may be a preposition of any language.
  const [meant] = [words, words.replace(/^\p{L}+ /u, '')].flatMap((one) => daysMeant(one, today));
  const end = kind === 'deadline' ? 'to' : 'from';
  const day = modelDay ? inYearMeant(modelDay, words, setting, kind === 'start') : meant?.[end];
  if (!day) return undefined;
  const misdated = modelDay && modelDay !== day ? modelDay : undefined;
  return { day, isGuess: true, isPeriod: meant && meant.from !== meant.to, misdated };
}
