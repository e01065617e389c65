import { counted } from '../../common/text';
import { formatMoney } from '../../tree/format-value';
import type { Money } from '../../tree/node';
import { budgetOf, type Corrections, corrected, idOf, readingsOf } from './corrections';
import type { Assessment, Offer, Readings, Recommendation, ShoppingDetail } from './detail';
import { expectedRange, formatRange, type PriceRange } from './intelligence';
import { byMerit, doubtOf, isComparable, productsOf } from './products';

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
  if (offer.budget === 'over') return 'over budget';
  if (offer.stock === 'out of stock') return 'out of stock';
  if (offer.isUnsuitable) return 'not what you asked for';
  return doubtOf(offer) === undefined ? undefined : NEEDS_CHECKING;
}

/** Only a doubt keeps it from being recommended. */
export const awaitsCheck = (offer: Offer, currency: string): boolean =>
  isComparable(offer, currency) && obstacleOf(offer) === NEEDS_CHECKING;

/** So that "cheapest" is never read as more than it is. */
function passedOver(chosen: Offer, comparable: readonly Offer[]): string[] {
  const obstacles = comparable
    .filter(({ price }) => price.amount < chosen.price.amount)
    .flatMap((offer) => obstacleOf(offer) ?? []);
  return [...new Set(obstacles)].map((obstacle) => {
    const count = obstacles.filter((one) => one === obstacle).length;
    return `${counted(count, 'cheaper offer is', 'cheaper offers are')} ${obstacle}.`;
  });
}

function recommend(
  comparable: readonly Offer[],
  { groups, priority, isCompared }: Readings,
  budget: Money | null,
): Recommendation | undefined {
  const eligible = comparable.filter((offer) => !obstacleOf(offer));
  const ranked = groups.flatMap(({ ids }) => eligible.filter((one) => ids.includes(idOf(one))));
  const [bestFit] = priority === 'best fit' ? ranked : [];
  const offer = bestFit ?? eligible[0];
  if (!offer) return undefined;
  const scope = budget ? ` within your budget of ${formatMoney(budget)}` : '';
  const among = `of ${eligible.length} suitable offers${scope}.`;
  const choice = bestFit ? `The model ranked it first ${among}` : `It is the cheapest ${among}`;
  const reason = [
    eligible.length === 1 ? `It is the only suitable offer${scope}.` : choice,
    ...passedOver(offer, comparable),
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
  const budget = budgetOf(readings, corrections).limit;
  const offers = listings.map((listing) => corrected(listing, corrections, budget));
  const currency = comparisonCurrency(offers, budget, market);
  const comparable = offers.filter((one) => isComparable(one, currency)).sort(byMerit(currency));
  const priority = corrections.priority ?? readings.priority;
  const recommendation = recommend(comparable, { ...readings, priority }, budget);
  const judged = recommendation?.offer ?? comparable.find((offer) => !doubtOf(offer));
  const expected = expectedRange(detail.intelligence.insights, currency, market);
  return {
    ...detail,
    readings,
    budget,
    currency,
    products: productsOf(offers, groups, currency),
    recommendation,
    assessment: judged && assess(judged, expected),
  };
}
