import type { Money } from '../fields/money';
import type { Draft } from '../tree/draft';
import {
  DRAFTED_BUDGET,
  DRAFTED_CURRENCY,
  DRAFTED_PLACE,
  DRAFTED_START,
  marksAfter,
} from '../tree/drafted';
import { fieldOf, type TreeNode } from '../tree/node';
import { DUE_KEY } from '../tree/patterns';
import { type Calendar, DEFAULT_CALENDAR, type ScheduleSettings } from '../tree/timing';
import { projectOf, rootOf } from '../tree/tree';

export type OpeningPart = 'place' | 'currency' | 'budget' | 'start' | 'deadline';

/** What a model's draft gives a project that has just been begun. */
export interface Opening {
  /** `from` is the name that it replaces, unless the user has typed another since. */
  readonly name?: { readonly from: string; readonly to: string };
  /** The user's own sentence. */
  readonly description: string;
  readonly place?: string;
  readonly currency?: string;
  /** Read from the user's sentence. */
  readonly budget?: Money;
  /** YYYY-MM-DD. */
  readonly start?: string;
  readonly deadline?: string;
  /** One that a drafted row works by. */
  readonly calendar?: Calendar;
  /** What the user's own words settle, and so is no guess. */
  readonly stated?: readonly OpeningPart[];
}

function scheduleWith({ start, calendar }: Opening, held: ScheduleSettings = {}): ScheduleSettings {
  const calendars = held.calendars?.length ? held.calendars : [DEFAULT_CALENDAR];
  const isMissing = calendar && !calendars.some(({ id }) => id === calendar.id);
  return {
    ...(start && { start }),
    ...held,
    ...(isMissing && { calendars: [...calendars, calendar] }),
  };
}

/** Fills what the project lacks, and marks it as drafted. `before` is the root without the new rows. */
export function openProject(draft: Draft, before: TreeNode, opening: Opening): void {
  const { name, description, place, currency, budget, start, deadline, stated } = opening;
  const held = projectOf(draft);
  // Amounts that were entered in the project's currency keep their meaning.
  const isBudgetInIt = !held.budget || held.budget.currency === currency;
  const mayChangeCurrency = before.children.length === 0 && isBudgetInIt && !held.rates;
  const project = {
    ...held,
    ...(currency && mayChangeCurrency && { currency }),
    ...(budget && !held.budget && { budget }),
    ...((start || opening.calendar) && { schedule: scheduleWith(opening, held.schedule) }),
    brief: { description, ...(place && { place }), ...held.brief },
  };
  draft.update(draft.rootId, { project, ...(name?.from === before.name && { name: name.to }) });
  if (deadline && !fieldOf(before, DUE_KEY)) draft.setField(draft.rootId, DUE_KEY, deadline);
  const guessed = (part: OpeningPart): string | Money =>
    stated?.includes(part) ? '' : (opening[part] ?? '');
  const offered = {
    name: name?.to ?? '',
    [DRAFTED_PLACE]: guessed('place'),
    [DRAFTED_CURRENCY]: guessed('currency'),
    [DRAFTED_BUDGET]: guessed('budget'),
    [DRAFTED_START]: guessed('start'),
    [DUE_KEY]: guessed('deadline'),
  };
  draft.update(draft.rootId, { drafted: marksAfter(before, rootOf(draft), offered) });
}
