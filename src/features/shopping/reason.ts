// What a recommendation counted and what it did not, so that "cheapest" is never read as more than it is.

import type { Money } from '../../fields/money';
import { formatMoney } from '../../fields/money';
import type { Offer } from './detail';
import { outlayEach } from './outlay';

export function describeBudget(limit: Money, items = 1): string {
  return items > 1 ? `${formatMoney(limit)} for ${items} items` : formatMoney(limit);
}

export function whatWasCounted(chosen: Offer, offers: readonly Offer[], items = 1): string {
  const price = `The price of ${items > 1 ? `${items} items` : 'one purchase'} is counted`;
  if (!offers.some(({ delivery }) => delivery?.amount)) return `${price}, without delivery or tax.`;
  const own = chosen.delivery ? formatMoney(chosen.delivery) : 'none';
  return `${price}, with delivery where a charge is stated (${own} for this offer), and without tax.`;
}

export function cheaperEach(
  chosen: Offer,
  eligible: readonly Offer[],
  items?: number,
): string | undefined {
  const costOf = (offer: Offer): number => outlayEach(offer, items);
  const [best] = eligible
    .filter((offer) => offer.pack !== chosen.pack && costOf(offer) < costOf(chosen))
    .sort((a, b) => costOf(a) - costOf(b));
  if (!best) return undefined;
  const amount = Math.round(Number((costOf(best) * 100).toPrecision(15))) / 100;
  const each = formatMoney({ amount, currency: best.price.currency });
  const how = best.pack ? `in a pack of ${best.pack}` : 'singly';
  return `${best.name} at ${best.vendor} costs less per item: ${each}, ${how}.`;
}

/** Why offers could not be held against the budget. */
export function currencyMismatch(
  offers: readonly Offer[],
  budget: Money | null,
): string | undefined {
  const foreign = offers.filter((offer) => offer.budget === 'other currency');
  if (!budget || foreign.length === 0) return undefined;
  const codes = [...new Set(foreign.map(({ price }) => price.currency))].join(' or ');
  const some = foreign.length === 1 ? 'one offer is' : `${foreign.length} offers are`;
  const which = foreign.length === offers.length ? 'every offer is' : some;
  return `Your budget is in ${budget.currency}, but ${which} in ${codes}, and currencies are not converted.`;
}
