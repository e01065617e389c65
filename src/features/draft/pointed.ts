// The model points at the user's words for a day or a budget, and our own parsers read them there.
import { oneLine } from '../../common/text';
import { type Amount, findAmounts } from '../../text/amounts';
import { findDates, parseDate } from '../../text/dates';
import { withoutAccentsInPlace } from '../../text/fold';
import { foldSigns } from '../../text/patterns';
import { daysMeant } from '../../text/typed-day';
import type { ReplyDay } from './reply';

interface Span {
  readonly start: number;
  readonly end: number;
}

export interface DayRead {
  readonly day: string;
  readonly isGuess: boolean;
  /** The words name a month or the like, and no one day. */
  readonly isPeriod?: boolean;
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

export function amountsAt(words: string, sentence: string, defaultCurrency: string): Amount[] {
  return touching(findAmounts(levelled(sentence), { defaultCurrency }), words, sentence);
}

function writtenDay(words: string, sentence: string, modelDay: string | null): DayRead | undefined {
  const dates = findDates(levelled(sentence)).filter(({ precision }) => precision === 'day');
  const found = touching(dates, words, sentence);
  const date = found.find(({ from }) => from === modelDay) ?? found[0];
  if (!date) return undefined;
  if (date.from === modelDay) return { day: date.from, isGuess: found.length > 1 };
  const text = comparable(sentence);
  const { start, end } = spanOf(words, sentence) ?? date;
  const rest = text.slice(start, date.start) + text.slice(date.end, end);
  // Of "12–13 June 2027" only the second day is read.
  const isOtherEnd =
    modelDay?.startsWith(date.from.slice(0, 8)) &&
    rest
      .match(/\d+/g)
      ?.map(Number)
      .includes(Number(modelDay.slice(8)));
  if (modelDay && isOtherEnd) return { day: modelDay, isGuess: true };
  // One word is an "on" or a "by". More may be "a week before".
  return { day: date.from, isGuess: found.length > 1 || rest.trim().includes(' ') };
}

/** The model's reading counts only as far as ours leaves the day open. */
export function dayPointedAt(
  given: ReplyDay,
  end: 'from' | 'to',
  sentence: string,
  today: string,
): DayRead | undefined {
  const modelDay = parseDate(given.day);
  const written = writtenDay(given.words, sentence, modelDay);
  if (written) return written;
  const words = oneLine(given.words);
  const whole = daysMeant(words, today);
  // The first word may be a preposition of any language, or an "early" that narrows the rest.
  const readings = whole.length > 0 ? whole : daysMeant(words.replace(/^\p{L}+ /u, ''), today);
  const agreed = readings.find(({ from, to }) => modelDay && from <= modelDay && modelDay <= to);
  const meant = agreed ?? readings[0];
  if (!meant) return modelDay ? { day: modelDay, isGuess: true } : undefined;
  const day = whole.length === 0 && agreed && modelDay ? modelDay : meant[end];
  return { day, isGuess: true, isPeriod: meant.from !== meant.to };
}
