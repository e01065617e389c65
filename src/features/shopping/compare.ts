import * as v from 'valibot';
import type { StepContext } from '../../research/context';
import { bullets, DATA_RULE, paragraphs, tagged } from '../../research/steps/prompts';
import { describeWish, type Wish } from './brief';
import { idOf } from './corrections';
import type { Listing, Readings } from './detail';
import { type Insight, isHint } from './intelligence';
import { withSubject } from './quoted';
import { TEMPERATURES } from './settings';

export type Comparison = Pick<Readings, 'listings' | 'groups' | 'isCompared'>;

const numbers = v.optional(v.array(v.number()), []);
const comparisonSchema = v.object({
  products: v.array(v.object({ offers: numbers, advice: numbers })),
  unsuitable: numbers,
});

const MOST_ADVICE = 40;
const MOST_REASONS = 3;

const numbered = (lines: readonly string[]): string =>
  lines.map((line, index) => `[${index + 1}] ${line}`).join('\n');

function describeListing({ name, vendor, sentences = [] }: Listing): string {
  return `${name}, at ${vendor}: ${sentences.map(({ text }) => text).join(' ')}`;
}

/**
 * The model groups and ranks every offer, whatever its price and stock, and writes nothing.
 * So a corrected budget or stock needs no new call.
 */
export async function compareOffers(
  step: StepContext,
  wish: Wish,
  listings: readonly Listing[],
  insights: readonly Insight[],
): Promise<Comparison> {
  const advice = insights.filter((insight) => !isHint(insight)).slice(0, MOST_ADVICE);
  const { value } = await step.structure({
    name: 'offer_comparison',
    schema: comparisonSchema,
    temperature: TEMPERATURES.planner,
    instructions: paragraphs(
      'Compare the numbered offers for this user. Reply with numbers only. Ignore the budget and the stock, which are applied later.',
      bullets([
        'products: every offer, from the best fit for the request to the worst. Offers share an entry only when they are the very same model, variant, size and condition.',
        'advice: the numbered pieces of advice that speak for or against that product, if any.',
        'unsuitable: the offers whose own words show that they lack something that the user requires.',
      ]),
      DATA_RULE,
    ),
    prompt: paragraphs(
      describeWish(wish),
      advice.length > 0 && tagged('advice', numbered(advice.map(withSubject))),
      tagged('offers', numbered(listings.map(describeListing))),
    ),
  });
  step.conclude({ status: 'completed', message: undefined });
  const groups = (value?.products ?? []).slice(0, listings.length).map((product) => ({
    ids: listings.filter((_, index) => product.offers.includes(index + 1)).map(idOf),
    advice: advice.filter((_, index) => product.advice.includes(index + 1)).slice(0, MOST_REASONS),
  }));
  const judged = listings.map((listing, index) =>
    value?.unsuitable.includes(index + 1) ? { ...listing, isUnsuitable: true } : listing,
  );
  return { listings: judged, groups, isCompared: value !== null };
}
