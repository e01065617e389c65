import * as v from 'valibot';
import { unsupportedFigures } from '../../evidence/figures';
import { findSemanticDuplicate } from '../../merge/items';
import type { StepContext } from '../../research/context';
import { formatMoney } from '../../tree/format-value';
import type { Money } from '../../tree/node';
import { cleaned } from '../shared/names';
import { bullets, DATA_RULE, LANGUAGE_RULE, paragraphs, tagged } from '../shared/prompts';
import { isSentence } from '../shared/terms';
import { describeWish } from './brief';
import type { Assessment, Offer, Product, ShoppingDetail } from './detail';
import type { Errand } from './find';
import { formatRange, type PriceRange } from './intelligence';
import { TEMPERATURES } from './limits';

const pickSchema = v.object({ offer: v.number(), reason: v.string() });

/** The budget's currency, else the market's, else the one that the offers have. */
export function comparisonCurrency(
  offers: readonly Offer[],
  budget: Money | null,
  market: string,
): string {
  if (budget) return budget.currency;
  return offers.some(({ price }) => price.currency === market)
    ? market
    : (offers[0]?.price.currency ?? market);
}

const isComparable = ({ price }: Offer, currency: string): boolean =>
  price.currency === currency && !price.per;

/** Offers that can be bought and compared come first. Amounts order only one currency's offers. */
function byMerit(currency: string): (a: Offer, b: Offer) => number {
  const rank = (offer: Offer): number =>
    Number(!isComparable(offer, currency)) * 2 + Number(offer.stock === 'out of stock');
  return (a, b) =>
    rank(a) - rank(b) ||
    a.price.currency.localeCompare(b.price.currency) ||
    a.price.amount - b.price.amount;
}

/** One product from two vendors is one row. Two entries of one vendor are two products. */
export function productsOf(offers: readonly Offer[], currency: string): Product[] {
  const products: { name: string; offers: [Offer, ...Offer[]] }[] = [];
  for (const offer of offers.toSorted(byMerit(currency))) {
    const elsewhere = products.filter((product) =>
      product.offers.every(({ vendor }) => vendor !== offer.vendor),
    );
    const same = findSemanticDuplicate(
      elsewhere.map((product) => ({ name: product.name, product })),
      { name: offer.name },
    );
    if (same) same.product.offers.push(offer);
    else products.push({ name: offer.name, offers: [offer] });
  }
  return products;
}

/** Each product's best offer, where it is within the budget and not sold out. Cheapest first. */
export function eligibleOffers(products: readonly Product[], currency: string): Offer[] {
  return products
    .map(({ offers: [best] }) => best)
    .filter(
      (offer) =>
        isComparable(offer, currency) && offer.budget !== 'over' && offer.stock !== 'out of stock',
    );
}

/** The model picks by the user's own words, and only among the eligible offers. */
export async function recommend(
  step: StepContext,
  eligible: readonly [Offer, ...Offer[]],
  { wish, advice, brief }: Errand,
): Promise<ShoppingDetail['recommendation']> {
  const [cheapest] = eligible;
  const scope = brief.budget ? 'within your budget' : 'that was found';
  const fallback = {
    offer: cheapest,
    reason: `It is the ${eligible.length > 1 ? 'cheapest' : 'only'} available offer ${scope}.`,
  };
  if (eligible.length === 1) return fallback;
  const lines = eligible.map(
    ({ name, price, vendor, specs }, index) =>
      `[${index + 1}] ${[name, formatMoney(price), vendor, ...specs].join('; ')}`,
  );
  const prompt = paragraphs(describeWish(wish), advice, tagged('offers', lines.join('\n')));
  const { value } = await step.structure({
    name: 'recommendation',
    schema: pickSchema,
    temperature: TEMPERATURES.planner,
    instructions: bullets([
      "Pick the offer that best meets the user's own words, such as cheapest or best. Give its number, and one sentence of reason.",
      'Use only what is given. Copy figures exactly, and work out none.',
      LANGUAGE_RULE,
      DATA_RULE,
    ]),
    prompt,
  });
  step.conclude({ status: 'completed', message: undefined });
  const offer = eligible[(value?.offer ?? 0) - 1];
  if (!value || !offer) return fallback;
  const reason = cleaned(value.reason);
  const isSupported = isSentence(reason) && unsupportedFigures(reason, prompt).length === 0;
  if (isSupported) return { offer, reason };
  step.note('The reason was dropped, because the offers do not bear it out.', reason);
  return offer === cheapest
    ? fallback
    : { offer, reason: `It was judged the best fit among the offers ${scope}.` };
}

export function assess({ price }: Offer, expected: PriceRange | null): Assessment {
  if (!expected || expected.currency !== price.currency || price.per) {
    return {
      expected,
      verdict: 'No verdict',
      reason: `No source gave an expected price in ${price.currency}.`,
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
