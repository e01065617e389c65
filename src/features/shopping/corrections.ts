import { getOwn } from '../../common/records';
import type { Money } from '../../fields/money';
import { formatMoney } from '../../fields/money';
import type { Run } from '../../research/run';
import type { Priority } from './brief';
import type { BudgetReading } from './budget';
import type { Listing, Offer, Readings, ShoppingDetail } from './detail';
import { outlayOf } from './outlay';

export interface OfferCorrection
  extends Partial<
    Pick<Listing, 'stock' | 'condition' | 'specs' | 'isUnsuitable' | 'delivery' | 'pack'>
  > {
  /** The user's own, which no sentence backs. `null` rules out the one that was read. */
  readonly price?: Money | null;
  /** The user has held it against its sentences, which settles its doubts. */
  readonly isChecked?: boolean;
}

/** Kept among a run's replies, so that they outlast a reload and a retry. */
export interface Corrections {
  /** `null` is no budget. Absent, the budget is as it was read. */
  readonly budget?: Money | null;
  /** How many items the budget must pay for together. */
  readonly items?: number;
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
  const { budget: limit, items = budget.items } = corrections;
  return limit === undefined ? budget : { limit, ...(limit && { items }) };
}

function againstBudget(listing: Listing, { limit, items }: BudgetReading): Offer['budget'] {
  const { price } = listing;
  if (!limit) return 'none';
  if (price.currency !== limit.currency) return 'other currency';
  if (price.per && price.per !== limit.per) return 'none';
  return outlayOf(listing, items) > limit.amount ? 'over' : 'within';
}

function withPrice(listing: Listing, price: Money | null): Omit<Offer, 'budget'> {
  const evidence = { ...listing.evidence, marked: undefined, passage: undefined };
  if (!price) {
    const doubts = { ...listing.doubts, price: 'You ruled this price out.' };
    return { ...listing, evidence, doubts, priceChange: 'ruled out' };
  }
  return {
    ...listing,
    price,
    priceAsWritten: `${formatMoney(price)} (typed by you)`,
    delivery: listing.delivery?.currency === price.currency ? listing.delivery : undefined,
    evidence,
    doubts: { ...listing.doubts, price: undefined },
    priceChange: 'typed',
  };
}

export function corrected(
  listing: Listing,
  corrections: Corrections,
  budget: BudgetReading,
): Offer {
  const id = idOf(listing);
  const correction = getOwn(corrections.offers, id);
  if (!correction) return { ...listing, budget: againstBudget(listing, budget) };
  const { isChecked, price, ...changes } = correction;
  const open = Object.entries(listing.doubts ?? {}).filter(([about]) => !(about in changes));
  const doubts = isChecked ? {} : Object.fromEntries(open);
  const isStockAsRead = (changes.stock ?? listing.stock) === listing.stock;
  const stockEvidence = isStockAsRead ? listing.stockEvidence : undefined;
  const changed = { ...listing, ...changes, id, doubts, stockEvidence };
  const offer = price === undefined ? changed : withPrice(changed, price);
  const standing = price === null ? 'none' : againstBudget(offer, budget);
  return { ...offer, budget: standing, isCorrected: true };
}
