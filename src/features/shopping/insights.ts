import * as v from 'valibot';
import { findWords } from '../../evidence/find-words';
import { hostOf, matchesDomain, publisherOf } from '../../evidence/links';
import { locatePrices } from '../../evidence/locate-figures';
import { overlaps } from '../../evidence/markdown';
import type { Sentence } from '../../evidence/numbered';
import type { Answer } from '../../evidence/source';
import type { Money } from '../../fields/money';
import { isMoney } from '../../fields/money';
import { shortName } from '../../research/steps/names';
import { isCited, NumberedAnswer, withTitles } from '../../research/steps/numbered-answer';
import type { PlanContext } from '../../research/steps/plan-context';
import { bullets, paragraphs } from '../../research/steps/prompts';
import { isQuoted, type QuotedValue, quoteValue } from '../../research/steps/quote-value';
import {
  SELECT_RULES,
  sentenceNumbers,
  type ValueReference,
  valueReference,
} from '../../research/steps/selection';
import { tokensOf } from '../../research/steps/stands-in';
import { sharesTerm } from '../../research/steps/terms';
import { findPrices } from '../../text/price';
import { describeWish, type Wish } from './brief';
import type { Insight } from './intelligence';
import { quote } from './quoted';
import type { TimedStep } from './roles';
import { PRICE_FIELD, TEMPERATURES } from './settings';

const insightsSchema = v.object({
  lookFor: sentenceNumbers,
  models: v.optional(sentenceNumbers, []),
  warnings: v.optional(sentenceNumbers, []),
  prices: v.optional(v.array(valueReference), []),
  shops: v.optional(v.array(v.string()), []),
  searchTerms: v.optional(v.array(v.string()), []),
});

type Selection = v.InferOutput<typeof insightsSchema>;

/** The plan's market, and the product that is being learned about. */
type Subject = PlanContext & { readonly topic: string };

const FAR_APART = 2;
const MOST_OF_A_KIND = 4;
const MOST_UNREAD = 10;

const INSTRUCTIONS = paragraphs(
  `Select the sentences that teach the most to someone with this goal, at most ${MOST_OF_A_KIND} of each kind.`,
  bullets([
    'lookFor: a feature that matters. models: a recommended model. warnings: something to avoid.',
    'prices: what this kind of product usually costs, a range whole, and no other amount.',
    "shops: the web domains of shops that the answer recommends. searchTerms: words of the answer for a shop's search box.",
    ...SELECT_RULES,
  ]),
);

/** Each price or range that the words touch, read by itself. */
function pricesAt(
  numbered: NumberedAnswer,
  { text }: Sentence,
  reference: ValueReference,
  plan: Subject,
): QuotedValue[] {
  const places = findWords(text, reference.words);
  const figures = locatePrices(text, plan.marketCurrency)
    .filter((figure) => places.some((place) => overlaps(place, figure)))
    .map(({ start, end }) => ({ ...reference, words: text.slice(start, end) }));
  const wanted = { field: PRICE_FIELD, name: plan.topic, question: '' };
  return (figures.length > 0 ? figures : [reference])
    .map((one) => quoteValue(numbered, one, wanted, plan))
    .filter(isQuoted);
}

/** A range is read as its top, so its low end is added. */
function bothEnds({ value, quotation: { quote: text, marked } }: QuotedValue): Money[] {
  if (!isMoney(value)) return [];
  const [low, high] = findPrices(text.slice(marked?.start, marked?.end));
  return low && high?.amount === value.amount ? [{ ...value, amount: low.amount }, value] : [value];
}

/** Whether some amounts are all far below, or all far above, the usual ones of their currency. */
function isFarFrom(amounts: readonly Money[], usual: readonly Money[]): boolean {
  const ratios = amounts.flatMap((one) =>
    usual
      .filter(({ currency }) => currency === one.currency)
      .map(({ amount }) => one.amount / amount),
  );
  if (ratios.length === 0) return false;
  return Math.max(...ratios) < 1 / FAR_APART || Math.min(...ratios) > FAR_APART;
}

function priceInsights(
  numbered: NumberedAnswer,
  references: readonly ValueReference[],
  plan: Subject,
): Insight[] {
  const sentences = numbered.all(references.map(({ sentence }) => sentence)).filter(isCited);
  const readings = sentences.slice(0, MOST_OF_A_KIND).map((sentence) => {
    const prices = references
      .filter((reference) => reference.sentence === sentence.number)
      .flatMap((reference) => pricesAt(numbered, sentence, reference, plan));
    const guarded = prices.find((price) => price.doubt)?.doubt;
    const isNamed = sharesTerm(withTitles(sentence), plan.topic);
    return { sentence, amounts: prices.flatMap(bothEnds), guarded, isNamed };
  });
  const usual = readings.flatMap((one) => (one.isNamed && !one.guarded ? one.amounts : []));
  return readings.map(({ sentence, amounts, guarded, isNamed }) => {
    const isStray = !isNamed && isFarFrom(amounts, usual);
    const doubt = guarded ?? (isStray && 'The sentence may give this for something else.');
    return {
      ...quote(numbered, sentence),
      kind: 'price',
      origin: 'selected',
      amounts: doubt ? [] : amounts,
      ...(doubt && { doubt: `${doubt} It does not count toward the expected range.` }),
    };
  });
}

/** "microcenter.com" stands in an answer that says "Micro Center", or that cites that site. */
function isNamedShop(domain: string, { answer }: NumberedAnswer): boolean {
  const label = tokensOf(domain.split('.')[0] ?? '').join('');
  if (label === '' || !domain.includes('.')) return false;
  const isSource = answer.sources.some((source) => matchesDomain(publisherOf(source), domain));
  return isSource || tokensOf(answer.text).join('').includes(label);
}

/** A hint only steers the vendors' searches. It is never shown as a finding. */
function hintsIn(numbered: NumberedAnswer, { shops, searchTerms }: Selection): Insight[] {
  const hints = (kind: Insight['kind'], texts: readonly string[]): Insight[] =>
    texts.slice(0, MOST_OF_A_KIND).map((text) => ({ kind, text, sources: [], origin: 'selected' }));
  const domains = shops.map((shop) => hostOf(shop));
  return [
    ...hints(
      'vendor',
      domains.filter((domain) => isNamedShop(domain, numbered)),
    ),
    ...hints(
      'searchTerm',
      searchTerms.map(shortName).filter((term) => numbered.writes(term)),
    ),
  ];
}

function insightsOf(numbered: NumberedAnswer, selection: Selection, plan: Subject): Insight[] {
  const selected = (kind: Insight['kind'], numbers: readonly number[]): Insight[] =>
    numbered
      .all(numbers)
      .filter(isCited)
      .slice(0, MOST_OF_A_KIND)
      .map((sentence) => ({ ...quote(numbered, sentence), kind, origin: 'selected' }));
  return [
    ...selected('lookFor', selection.lookFor),
    ...priceInsights(numbered, selection.prices, plan),
    ...selected('model', selection.models),
    ...selected('warning', selection.warnings),
    ...hintsIn(numbered, selection),
  ];
}

/** The extractor: the cited sentences that teach something. Without a model, they stay unsorted. */
export async function extractInsights(
  step: TimedStep,
  wish: Wish,
  answer: Answer,
  plan: Subject,
): Promise<Insight[]> {
  const numbered = new NumberedAnswer(answer);
  const cited = numbered.sentences.filter(isCited);
  if (cited.length === 0) return [];
  const { value } = await step.structure({
    name: 'shopping_insights',
    schema: insightsSchema,
    temperature: TEMPERATURES.extractor,
    instructions: INSTRUCTIONS,
    prompt: paragraphs(describeWish(wish), numbered.forPrompt()),
  });
  if (value) return insightsOf(numbered, value, plan);
  return cited
    .slice(0, MOST_UNREAD)
    .map((sentence) => ({ ...quote(numbered, sentence), kind: 'lookFor', origin: 'unread' }));
}
