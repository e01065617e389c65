import { counted } from '../../common/text';
import type { Money } from '../../fields/money';
import { formatMoney } from '../../fields/money';
import type { BudgetReading } from './budget';
import { budgetOf, type Corrections, corrected, idOf, readingsOf } from './corrections';
import type { Assessment, Offer, Readings, Recommendation, ShoppingDetail } from './detail';
import { expectedRange, formatRange, type PriceRange } from './intelligence';
import { outlayEach, outlayOf } from './outlay';
import { byMerit, doubtOf, isComparable, productsOf } from './products';
import { cheaperEach, describeBudget, whatWasCounted } from './reason';

const NEEDS_CHECKING = 'still to be checked';

/** The budget's currency, else the market's, else the one that the offers have. */
function comparisonCurrency(
  offers: readonly Offer[],
  budget: Money | null,
  market: string,
): string {
  if (budget) return budget.currency;
  return offers.some(({ price }) => price.currency === market)
    ? market
    : (offers[0]?.price.currency ?? market);
}

/** What keeps an offer from being recommended, worded to follow "is" or "are". */
function obstacleOf(offer: Offer): string | undefined {
  if (offer.priceChange === 'ruled out') return 'ruled out by you';
  if (offer.budget === 'over') return 'over budget';
  if (offer.stock === 'out of stock') return 'out of stock';
  if (offer.isUnsuitable) return 'not what you asked for';
  return doubtOf(offer) === undefined ? undefined : NEEDS_CHECKING;
}

/** Only a doubt keeps it from being recommended. */
export const awaitsCheck = (offer: Offer, currency: string): boolean =>
  isComparable(offer, currency) && obstacleOf(offer) === NEEDS_CHECKING;

/** So that "cheapest" is never read as more than it is. */
function passedOver(chosen: Offer, comparable: readonly Offer[], items?: number): string[] {
  const obstacles = comparable
    .filter((offer) => outlayOf(offer, items) < outlayOf(chosen, items))
    .flatMap((offer) => obstacleOf(offer) ?? []);
  return [...new Set(obstacles)].map((obstacle) => {
    const count = obstacles.filter((one) => one === obstacle).length;
    return `${counted(count, 'cheaper offer is', 'cheaper offers are')} ${obstacle}.`;
  });
}

function recommend(
  comparable: readonly Offer[],
  { groups, priority, isCompared }: Readings,
  { limit, items }: BudgetReading,
): Recommendation | undefined {
  const eligible = comparable.filter((offer) => !obstacleOf(offer));
  const ranked = groups.flatMap(({ ids }) => eligible.filter((one) => ids.includes(idOf(one))));
  const [bestFit] = priority === 'best fit' ? ranked : [];
  const isPerItem = priority === 'cheapest per item';
  const [cheapest] = isPerItem
    ? eligible.toSorted((a, b) => outlayEach(a, items) - outlayEach(b, items))
    : eligible;
  const offer = bestFit ?? cheapest;
  if (!offer) return undefined;
  const scope = limit ? ` within your budget of ${describeBudget(limit, items)}` : '';
  const among = `of ${eligible.length} suitable offers${scope}.`;
  const choice = bestFit
    ? `The model ranked it first ${among}`
    : `It is the cheapest ${isPerItem ? 'per item ' : ''}${among}`;
  const reason = [
    eligible.length === 1 ? `It is the only suitable offer${scope}.` : choice,
    whatWasCounted(offer, comparable, items),
    cheaperEach(offer, eligible, items),
    ...passedOver(offer, comparable, items),
    offer.stock === 'unknown' && 'Its stock is not known.',
    !isCompared && 'No model checked it against the rest of your request.',
  ];
  const advice = groups.find(({ ids }) => ids.includes(idOf(offer)))?.advice;
  return { offer, reason: reason.filter(Boolean).join(' '), advice };
}

function assess({ price }: Offer, expected: PriceRange | null): Assessment {
  if (!expected || expected.currency !== price.currency || price.per) {
    return {
      expected,
      verdict: 'No verdict',
      reason: `No expected price in ${price.currency} was read.`,
    };
  }
  const said = (place: string): string =>
    `${formatMoney(price)} is ${place} the expected ${formatRange(expected)}.`;
  if (price.amount < expected.low)
    return { expected, verdict: 'Good price', reason: said('below') };
  if (price.amount > expected.high)
    return { expected, verdict: 'High price', reason: said('above') };
  return { expected, verdict: 'Fair price', reason: said('within') };
}

/** The rows, the recommendation and the verdict, from what was read and what the user corrected. */
export function decided(
  detail: ShoppingDetail,
  corrections: Corrections,
  market: string,
): ShoppingDetail {
  const readings = readingsOf(detail);
  const { groups, listings } = readings;
  const terms = budgetOf(readings, corrections);
  const budget = terms.limit;
  const offers = listings.map((listing) => corrected(listing, corrections, terms));
  const currency = comparisonCurrency(offers, budget, market);
  const order = byMerit(currency, terms.items);
  const comparable = offers.filter((one) => isComparable(one, currency)).sort(order);
  const priority = corrections.priority ?? readings.priority;
  const recommendation = recommend(comparable, { ...readings, priority }, terms);
  const judged = recommendation?.offer ?? comparable.find((offer) => !doubtOf(offer));
  const expected = expectedRange(detail.intelligence.insights, currency, market);
  return {
    ...detail,
    readings,
    budget,
    budgetItems: terms.items,
    currency,
    products: productsOf(offers, groups, order),
    recommendation,
    assessment: judged && assess(judged, expected),
  };
}
