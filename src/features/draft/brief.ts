// The brief that goes with a draft, and what the user must know about each guess in it.

import { oneLine } from '../../common/text';
import type { Opening, OpeningPart } from '../../merge/opening';
import { longDay } from '../../text/calendar';
import { isCurrencyCode } from '../../text/currencies';
import { fold } from '../../text/fold';
import { anyOf } from '../../text/patterns';
import { type Budget, budgetOf } from './budget';
import { type DayKind, type DayRead, dayPointedAt, type Setting, spanOf } from './pointed';
import type { Reply, ReplyDay } from './reply';
import { figuresIn, unsourcedName } from './unsourced';

/** What an empty project has already. A draft replaces none of it but the currency. */
export interface Held {
  /** The name that it was given for want of one. */
  readonly placeholder?: string;
  readonly place?: string;
  readonly start?: string;
  readonly deadline?: string;
  readonly currency?: string;
  readonly hasBudget?: boolean;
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

interface Day extends Partial<DayRead> {
  readonly note?: string;
}

/** Only the user's own words make a date. */
export function dayOf(kind: DayKind, given: ReplyDay | null | undefined, setting: Setting): Day {
  const { sentence, today } = setting;
  const words = oneLine(given?.words ?? '');
  if (!given || (!words && !given.day.trim())) return {};
  if (!spanOf(words, sentence))
    return { note: `The model gave a ${kind} that is not in your sentence. It is left out.` };
  const read = dayPointedAt(given, kind, setting);
  if (!read) return { note: `“${words}” could not be read as a day, so no ${kind} is set.` };
  if (!read.isGuess) return read;
  const other = read.written ?? read.misdated;
  const taken = longDay(read.day) + (other ? `, not ${longDay(other)}` : '');
  const passed = read.day < today ? ' That day has passed, so check its year.' : '';
  return { ...read, note: `The ${kind} is a guess: “${words}” is taken as ${taken}.${passed}` };
}

/** A sign that several currencies share, such as "£", is settled by the place that the user names. */
function statesCurrency({ mark }: Budget, currencyOfPlace?: string): boolean {
  if (!mark) return false;
  return mark.currency === currencyOfPlace || !(mark.shared || mark.doubtful);
}

function namesPlace(sentence: string, place: string): boolean {
  const [town = ''] = fold(place).split(/[,、]/);
  return new RegExp(anyOf([town.trim()])).test(fold(sentence));
}

export function briefFrom(reply: Reply, input: BriefInput, held: Held): DraftedBrief {
  const { sentence } = input;
  const start = held.start ? {} : dayOf('start', reply.start, input);
  const setting = { ...input, start: held.start ?? start.day };
  const deadline = held.deadline ? {} : dayOf('deadline', reply.deadline, setting);
  const code = reply.currency.trim().toUpperCase();
  const modelCurrency = isCurrencyCode(code) ? code : undefined;
  const likelyCurrency = modelCurrency ?? held.currency ?? 'USD';
  const budget = held.hasBudget ? {} : budgetOf(reply, sentence, likelyCurrency);
  const name = unsourcedName(reply.name, figuresIn(sentence));
  const place = held.place ? '' : unsourcedName(reply.place, figuresIn(sentence));
  const isPlaceStated = namesPlace(sentence, place);
  const stated: (OpeningPart | false | undefined)[] = [
    isPlaceStated && 'place',
    statesCurrency(budget, place && isPlaceStated ? modelCurrency : undefined) && 'currency',
    budget.money && !budget.note && 'budget',
    start.isGuess === false && 'start',
    deadline.isGuess === false && 'deadline',
  ];
  const opening: Opening = {
    description: sentence,
    name: held.placeholder && name ? { from: held.placeholder, to: name } : undefined,
    place: place || undefined,
    currency: budget.money?.currency ?? budget.mark?.currency ?? modelCurrency,
    budget: budget.money,
    start: start.day,
    deadline: deadline.day,
    stated: stated.flatMap((part) => part || []),
  };
  const notes = [
    start.note,
    deadline.note,
    place &&
      !isPlaceStated &&
      `The place is a guess: your sentence does not name “${place}”. Prices will be searched for there.`,
    code &&
      !opening.currency &&
      'The model’s currency is no known code, so the project keeps its own.',
    budget.note,
  ];
  return { opening, notes: notes.flatMap((note) => note || []) };
}
