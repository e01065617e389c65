import type { App } from '../../../app/app';
import type { Money } from '../../../fields/money';
import { isMoney } from '../../../fields/money';
import { readValue } from '../../../fields/values';
import type { Run } from '../../../research/run';
import type { Priority } from '../brief';
import type { BudgetReading } from '../budget';
import {
  budgetOf,
  type Corrections,
  correctionsOf,
  idOf,
  type OfferCorrection,
  readingsOf,
} from '../corrections';
import type { Offer, ShoppingDetail } from '../detail';
import { withCorrections } from '../report';

const MONEY_FIELD = { type: 'money' } as const;

/** While a run is going, the engine would write over any change. */
export const canCorrect = ({ state }: Run): boolean => state === 'finished';

/** The budget and the priority that apply, as they were read or corrected. */
export function termsOf(
  run: Run,
  detail: ShoppingDetail,
): { budget: BudgetReading; priority: Priority } {
  const readings = readingsOf(detail);
  const corrections = correctionsOf(run);
  return {
    budget: budgetOf(readings, corrections),
    priority: corrections.priority ?? readings.priority,
  };
}

export function correctTerms(
  app: App,
  runId: string,
  terms: Pick<Corrections, 'budget' | 'items' | 'priority'>,
): void {
  app.runs.get(runId)?.update((run) => withCorrections(run, { ...correctionsOf(run), ...terms }));
}

/** Adds to the offer's earlier corrections. `null` goes back to what was read. */
export function correctOffer(
  app: App,
  runId: string,
  offer: Offer,
  changes: OfferCorrection | null,
): void {
  app.runs.get(runId)?.update((run) => {
    const corrections = correctionsOf(run);
    const { [idOf(offer)]: earlier, ...others } = corrections.offers ?? {};
    const offers = changes ? { ...others, [idOf(offer)]: { ...earlier, ...changes } } : others;
    return withCorrections(run, { ...corrections, offers });
  });
}

/** Nothing typed is no amount. */
export function typedMoney(
  text: string,
  currency: string,
): { value: Money | null } | { problem: string } {
  if (text.trim() === '') return { value: null };
  const reading = readValue(text, MONEY_FIELD, { currency });
  if ('problem' in reading) return reading;
  const { value } = reading;
  return isMoney(value) && value.amount > 0
    ? { value }
    : { problem: 'An amount must be above zero. Leave it empty for none.' };
}

/** Nothing typed is one. */
export function typedCount(text: string): { value: number } | { problem: string } {
  const value = Number(text.trim() || 1);
  return Number.isSafeInteger(value) && value > 0
    ? { value }
    : { problem: 'Enter a whole number, 1 or more.' };
}
