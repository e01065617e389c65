// The model points at the user's words for a day or a budget. Our parsers check its reading there.
import { oneLine } from '../../common/text';
import { type Amount, findAmounts, type PriceOptions } from '../../text/amounts';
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

/** The model's day always stands. Ours confirms it, or fills in where it gave none. */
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
  // The first word may be a preposition of any language.
  const [meant] = [words, words.replace(/^\p{L}+ /u, '')].flatMap((one) => daysMeant(one, today));
  const day = modelDay ?? meant?.[end];
  return day ? { day, isGuess: true, isPeriod: meant && meant.from !== meant.to } : undefined;
}
