import * as v from 'valibot';
import type { StepContext } from '../../research/context';
import { splitLocally } from '../../research/steps/local-split';
import type { NumberedAnswer } from '../../research/steps/numbered-answer';
import type { PlanContext } from '../../research/steps/plan-context';
import { bullets, paragraphs } from '../../research/steps/prompts';
import {
  described,
  SELECT_RULES,
  sentenceNumbers,
  valueReference,
} from '../../research/steps/selection';
import { describeWish, type Wish } from './brief';
import { CONDITIONS, STOCKS } from './detail';
import { PRICE_FIELD, TEMPERATURES } from './settings';

const NOT_STATED = { sentence: 0, words: '' };
const UNKNOWN = { status: 'unknown', ...NOT_STATED } as const;

const offerSchema = v.object({
  name: described(v.string(), 'The make and model, without specs.'),
  sentences: described(sentenceNumbers, 'The sentences about this very offer.'),
  price: v.optional(valueReference, NOT_STATED),
  delivery: v.optional(valueReference, NOT_STATED),
  pack: v.optional(valueReference, NOT_STATED),
  stock: v.optional(v.object({ status: v.picklist(STOCKS), ...valueReference.entries }), UNKNOWN),
  condition: v.optional(
    v.object({ status: v.picklist(CONDITIONS), ...valueReference.entries }),
    UNKNOWN,
  ),
  specs: v.optional(v.array(valueReference), []),
});

/** An offer, by where its parts stand in an answer. */
export type SelectedOffer = v.InferOutput<typeof offerSchema>;

const INSTRUCTIONS = paragraphs(
  'List the offers in the answer that are the kind of product that the user asks for, whatever their price and stock. ' +
    'Leave out accessories, and what has no price of its own. Each variant and condition is an offer by itself.',
  bullets([
    'price: the whole price that anyone pays now: not an instalment, nor one that needs a trade-in or a contract.',
    'delivery: the amount that is charged for delivery on top of the price. Sentence 0 and no words where it is free or not stated.',
    'pack: how many items the price buys, such as "2-pack". Sentence 0 and no words for a single item.',
    'stock: "in stock" if it can be had now in any one way, by delivery or by pickup. "out of stock" if it is sold out, backordered, discontinued or only to be preordered.',
    'stock and condition: "unknown", with sentence 0 and no words, where no sentence says.',
    'specs: the few that tell it from other variants, such as memory, size, colour or quantity, each in a few words.',
    ...SELECT_RULES,
  ]),
);

/** The second call. `null` when it failed, and an empty list is final. */
export async function selectOffers(
  step: StepContext,
  numbered: NumberedAnswer,
  wish: Wish,
  hasPrice: (offer: SelectedOffer) => boolean,
): Promise<SelectedOffer[] | null> {
  const pointsAtPrices = v.check(({ offers }: { offers: SelectedOffer[] }) => {
    const priced = offers.filter(({ price }) => price.words.trim() !== '');
    return priced.length === 0 || priced.some(hasPrice);
  }, 'None of its prices stands in the sentence that it names.');
  const { value } = await step.structure({
    name: 'offers',
    schema: v.pipe(v.object({ offers: v.array(offerSchema) }), pointsAtPrices),
    temperature: TEMPERATURES.extractor,
    instructions: INSTRUCTIONS,
    prompt: paragraphs(describeWish(wish), numbered.forPrompt()),
  });
  return value?.offers ?? null;
}

/** Without a model, only names and prices are guessed. Stock, condition and specs stay unknown. */
export async function guessOffers(
  numbered: NumberedAnswer,
  context: PlanContext,
): Promise<SelectedOffer[]> {
  const priceOnly = { ...context, fields: [PRICE_FIELD], totalField: PRICE_FIELD.key };
  const { suggestedNodes } = await splitLocally(numbered, priceOnly);
  return suggestedNodes.map(({ name, sentences, values }) => ({
    name,
    sentences: [...sentences],
    price: values[0] ?? NOT_STATED,
    delivery: NOT_STATED,
    pack: NOT_STATED,
    stock: UNKNOWN,
    condition: UNKNOWN,
    specs: [],
  }));
}
