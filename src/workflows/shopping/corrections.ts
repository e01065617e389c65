import { getOwn } from '../../common/records';
import type { Run } from '../../research/run';
import type { Money } from '../../tree/node';
import type { Priority } from './brief';
import type { BudgetReading } from './budget';
import type { Listing, Offer, Readings, ShoppingDetail } from './detail';

export interface OfferCorrection
  extends Partial<Pick<Listing, 'stock' | 'condition' | 'specs' | 'isUnsuitable'>> {
  /** The user has held it against its sentences, which settles its doubts. */
  readonly isChecked?: boolean;
}

/** Kept among a run's replies, so that they outlast a reload and a retry. */
export interface Corrections {
  /** `null` is no budget. Absent, the budget is as it was read. */
  readonly budget?: Money | null;
  readonly priority?: Priority;
  /** By the offer's id. */
  readonly offers?: Readonly<Record<string, OfferCorrection | undefined>>;
}

export const CORRECTIONS_KEY = 'corrections';

export function correctionsOf({ replies }: Run): Corrections {
  return (replies[CORRECTIONS_KEY] as Corrections | undefined) ?? {};
}

export const idOf = ({ id, vendor, name, price }: Listing): string =>
  id ?? `${vendor}/${name}/${price.amount}`;

/** A run that was saved without its readings has them in its products. */
export function readingsOf({
  readings,
  products,
  budget,
  recommendation,
}: ShoppingDetail): Readings {
  if (readings) return readings;
  const picked = recommendation && idOf(recommendation.offer);
  const groups = products.map(({ offers }) => ({ ids: offers.map(idOf), advice: [] }));
  const place = groups.findIndex(({ ids }) => ids.some((id) => id === picked));
  return {
    budget: { limit: budget },
    priority: place > 0 ? 'best fit' : 'cheapest',
    listings: products.flatMap(({ offers }) => offers),
    groups: place > 0 ? [...groups.slice(place, place + 1), ...groups.toSpliced(place, 1)] : groups,
  };
}

export function budgetOf({ budget }: Readings, corrections: Corrections): BudgetReading {
  return corrections.budget === undefined ? budget : { limit: corrections.budget };
}

function againstBudget(price: Money, budget: Money | null): Offer['budget'] {
  if (!budget) return 'none';
  if (price.currency !== budget.currency) return 'other currency';
  if (price.per && price.per !== budget.per) return 'none';
  return price.amount > budget.amount ? 'over' : 'within';
}

export function corrected(listing: Listing, corrections: Corrections, budget: Money | null): Offer {
  const standing = againstBudget(listing.price, budget);
  const correction = getOwn(corrections.offers, idOf(listing));
  if (!correction) return { ...listing, budget: standing };
  const { isChecked, ...changes } = correction;
  const doubts = { ...listing.doubts, ...(changes.stock && { stock: undefined }) };
  return {
    ...listing,
    ...changes,
    doubts: isChecked ? {} : doubts,
    budget: standing,
    isCorrected: true,
  };
}
