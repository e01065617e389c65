// The brief that goes with a draft, and what the user must know about each guess in it.
import { oneLine } from '../../common/text';
import { longDay } from '../../formats/html/blocks';
import type { Opening } from '../../merge/opening';
import { isCurrencyCode } from '../../text/currencies';
import { parseDate } from '../../text/dates';
import { fold } from '../../text/fold';
import { findPrices } from '../../text/price';
import { daysMeant } from '../../text/typed-day';
import type { Reply, ReplyDay } from './reply';
import { nameFrom } from './rows';

/** What an empty project has already. A draft replaces none of it but the currency. */
export interface Held {
  /** The name that it was given for want of one. */
  readonly placeholder?: string;
  readonly place?: string;
  readonly start?: string;
  readonly deadline?: string;
}

export interface BriefInput {
  readonly sentence: string;
  /** YYYY-MM-DD. */
  readonly today: string;
}

export interface DraftedBrief {
  readonly opening: Opening;
  readonly notes: readonly string[];
}

interface Day {
  readonly day?: string;
  readonly note?: string;
}

/** Only the user's own words make a date. The model's reading counts where ours has none. */
function dayOf(
  kind: 'start' | 'deadline',
  given: ReplyDay | null | undefined,
  input: BriefInput,
): Day {
  const words = oneLine(given?.words ?? '');
  if (!given || (!words && !given.day.trim())) return {};
  if (!words || !fold(oneLine(input.sentence)).includes(fold(words)))
    return { note: `The model gave a ${kind} that is not in your sentence. It is left out.` };
  const [meant] = daysMeant(words, input.today);
  const day = meant?.[kind === 'start' ? 'from' : 'to'] ?? parseDate(given.day);
  if (!day) return { note: `“${words}” could not be read as a day, so no ${kind} is set.` };
  return { day, note: `The ${kind} is a guess: “${words}” is taken as ${longDay(day)}.` };
}

export function briefFrom(reply: Reply, input: BriefInput, held: Held): DraftedBrief {
  const { sentence } = input;
  const start = held.start ? {} : dayOf('start', reply.start, input);
  const deadline = held.deadline ? {} : dayOf('deadline', reply.deadline, input);
  const code = reply.currency.trim().toUpperCase();
  const name = nameFrom(reply.name);
  const opening: Opening = {
    description: sentence,
    name: held.placeholder && name ? { from: held.placeholder, to: name } : undefined,
    place: held.place ? undefined : nameFrom(reply.place) || undefined,
    currency: isCurrencyCode(code) ? code : undefined,
    start: start.day,
    deadline: deadline.day,
  };
  const notes = [
    start.note,
    deadline.note,
    code &&
      !opening.currency &&
      'The model’s currency is no known code, so the project keeps its own.',
    findPrices(sentence).length > 0 &&
      'Your sentence names an amount. If that is the budget, enter it under “Budget and brief”.',
  ];
  return { opening, notes: notes.flatMap((note) => note || []) };
}
