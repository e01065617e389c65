import { readValue } from '../../fields/values';
import type { Run } from '../../research/run';
import { isMoney, type Money } from '../../tree/node';
import type { Priority } from '../../workflows/shopping/brief';
import type { BudgetReading } from '../../workflows/shopping/budget';
import {
  budgetOf,
  type Corrections,
  correctionsOf,
  idOf,
  type OfferCorrection,
  readingsOf,
} from '../../workflows/shopping/corrections';
import type { Offer, ShoppingDetail } from '../../workflows/shopping/detail';
import { withCorrections } from '../../workflows/shopping/report';
import { updateRun } from '../runs/store';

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
  runId: string,
  terms: Pick<Corrections, 'budget' | 'items' | 'priority'>,
): void {
  updateRun(runId, (run) => withCorrections(run, { ...correctionsOf(run), ...terms }));
}

/** Adds to the offer's earlier corrections. `null` goes back to what was read. */
export function correctOffer(runId: string, offer: Offer, changes: OfferCorrection | null): void {
  updateRun(runId, (run) => {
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
