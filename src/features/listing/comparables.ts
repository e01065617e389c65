import * as v from 'valibot';
import { clip } from '../../common/text';
import { publisherOf } from '../../evidence/links';
import { locatePrices } from '../../evidence/locate-figures';
import type { Sentence } from '../../evidence/numbered';
import type { Source } from '../../evidence/source';
import { isMoney } from '../../fields/money';
import { isCited, type NumberedAnswer } from '../../research/steps/numbered-answer';
import { isQuoted, quoteValue, type Unquoted } from '../../research/steps/quote-value';
import { described, valueReference } from '../../research/steps/selection';
import { currencyOfMarket } from '../../text/currencies';
import { type Codes, holdsBarcode, holdsName } from './codes';
import { asCondition, conditionFit, guessCondition } from './condition';
import { citationOf, citedWords, definitionOf, kindOf } from './fields';
import type { Comparable, Market } from './item';
import type { MatchType } from './pricing';
import { conditionAbout, textAbout } from './prompts';

/** The only kind of offer that prices an item. */
const WHOLE_ITEM = 'whole item';

const OTHER_KINDS = new Map([
  ['lot', 'The model read it as a lot, or a bundle with other things.'],
  ['part', 'The model read it as a part or an accessory, not the item.'],
  ['bid', 'The model read it as neither a final nor an asking price.'],
]);
const KIND_NOT_READ = 'The model did not say that it is one whole item at a final or asking price.';
const KINDS = `"${WHOLE_ITEM}": one of the product itself, at a final or asking price. "lot": several, or a bundle with other products. "part": only a part, accessory or packaging. "bid": a running or starting bid, a deposit or an instalment.`;

export const offersSchema = v.object({
  comparables: v.array(
    v.object({
      price: valueReference,
      kind: textAbout(`What the price is for. ${KINDS}`),
      sold: v.optional(described(v.boolean(), 'The answer says that the sale took place.'), false),
      condition: conditionAbout('The condition that the answer states for this listing.'),
    }),
  ),
});

/** Where an offer's price stands, and what a model makes of the offer. Not yet checked. */
export type Offer = v.InferOutput<typeof offersSchema>['comparables'][number];

/** What an offer is held against. */
export interface Product extends Codes {
  readonly name: string;
  readonly brand: string;
  readonly model: string;
}

const MOST_OFFERS = 30;
const LONGEST_TITLE = 120;
const SOLD = /\b(sold (for|at)|winning bid|hammer price|verkauft|vendu|vendido)\b/i;
const UNSOLD = /\b(asking|unsold|(not|never) (been |yet )?sold|offered|listed (at|for))\b/i;
const NOT_ONE_ITEM =
  /\b((lot|pack|bundle) of \d+|job lot|(current|starting|opening) bid|(bag|case|box|battery|charger|manual) only)\b/i;

function matchOf(text: string, { url }: Source, product: Product): MatchType {
  if (holdsBarcode(text, product)) return 'UPC_EXACT';
  if (holdsName(`${text}\n${url}`, product.asin)) return 'ASIN_EXACT';
  if (holdsName(`${text}\n${url}`, product.ebayItemId)) return 'EBAY_ITEM_ID';
  const namesModel = holdsName(text, product.model) || holdsName(text, product.mpn);
  return namesModel && holdsName(text, product.brand) ? 'BRAND_MODEL_KEYWORD' : 'GENERIC_KEYWORD';
}

/** A bare "$" is Canadian on ebay.ca, and American on ebay.com, wherever the user is. */
function currencyAt([source]: readonly Source[], { localCurrency }: Market): string {
  if (!source || kindOf(source) === 'web') return localCurrency;
  const ending = publisherOf(source).split('.').at(-1) ?? '';
  const region = { com: 'US', uk: 'GB' }[ending] ?? ending.toUpperCase();
  return currencyOfMarket(`en-${region}`) ?? localCurrency;
}

/** The first price of each cited sentence, for when no model has read the answer. */
export function offersIn({ sentences }: NumberedAnswer): Offer[] {
  return sentences.filter(isCited).flatMap(({ number, text }) => {
    const [price] = locatePrices(text);
    if (!price) return [];
    return {
      price: { sentence: number, words: text.slice(price.start, price.end) },
      kind: WHOLE_ITEM,
      sold: SOLD.test(text) && !UNSOLD.test(text),
      condition: guessCondition(text)?.condition ?? '',
    };
  });
}

/** What a page is cited for in the priced sentence, and in those beside it that price nothing else. */
function citedTextOf({ sentences }: NumberedAnswer, priced: Sentence, source: Source): string {
  const isAboutIt = (other: Sentence): boolean =>
    other.block === priced.block && locatePrices(other.text).length === 0;
  return sentences
    .filter((other) => other === priced || isAboutIt(other))
    .flatMap((other) => citedWords(other, source))
    .join('\n');
}

function doubtAboutKind(offer: Offer): string | undefined {
  const kind = offer.kind.trim().toLowerCase();
  return kind === WHOLE_ITEM ? undefined : (OTHER_KINDS.get(kind) ?? KIND_NOT_READ);
}

/** Where the offer's own words seem to say something else than the model read in them. */
function doubtAboutReading({ sold, condition }: Offer, text: string): string | undefined {
  const other = NOT_ONE_ITEM.exec(text)?.[0];
  if (other) return `This may not be the price of one whole item: it says “${other}”.`;
  const guess = guessCondition(text);
  const read = asCondition(condition) ?? 'Used';
  if (guess && conditionFit(read, guess.condition) !== 'same')
    return `Check its condition: it says “${guess.words}”.`;
  const unsold = sold ? UNSOLD.exec(text)?.[0] : undefined;
  return unsold && `This may not be a sale: it says “${unsold}”.`;
}

interface Search {
  readonly numbered: NumberedAnswer;
  readonly product: Product;
  readonly market: Market;
}

function readOffer(
  offer: Offer,
  { numbered, product, market }: Search,
): Omit<Comparable, 'id'> | Unquoted {
  const sentence = numbered.sentence(offer.price.sentence);
  if (!sentence) return { problem: 'The answer has no such sentence.' };
  // A lone price under a title is that listing's, and the match score says how like ours it is.
  const isTitled = sentence.lead && locatePrices(sentence.text).length <= 1;
  const name = (isTitled && sentence.lead) || product.name;
  const found = quoteValue(
    numbered,
    offer.price,
    { field: definitionOf('price'), name, question: '' },
    { today: market.today, marketCurrency: currencyAt(sentence.sources, market) },
  );
  if (!isQuoted(found)) return found;
  const { value, evidence, doubt } = found;
  if (!evidence) return { problem: 'No page is cited for its price.' };
  if (!isMoney(value) || value.per || value.amount <= 0) return { problem: 'It is no sale price.' };
  const text = citedTextOf(numbered, sentence, evidence.source);
  return {
    ...citationOf(evidence),
    title: clip(sentence.lead ?? sentence.text, LONGEST_TITLE),
    price: value.amount,
    currency: value.currency,
    isSold: offer.sold,
    condition: asCondition(offer.condition),
    matchType: matchOf(text, evidence.source, product),
    sharesName: [product.brand, product.model].some((one) => holdsName(text, one)),
    doubt: doubtAboutKind(offer) ?? doubt ?? doubtAboutReading(offer, text),
  };
}

/** One page at one price is one offer, unless its sentences give it two titles. */
export function isRepeat(a: Omit<Comparable, 'id'>, b: Omit<Comparable, 'id'>): boolean {
  const isUntitled = ({ title, quote }: typeof a): boolean => title === clip(quote, LONGEST_TITLE);
  const isSameTitle = a.title === b.title || isUntitled(a) || isUntitled(b);
  return a.source.url === b.source.url && a.price === b.price && isSameTitle;
}

/** Keeps the offers whose price stands in a cited sentence, and rates each by the cited text alone. */
export function checkOffers(
  offers: readonly Offer[],
  search: Search,
): { comparables: Comparable[]; dropped: { offer: Offer; problem: string }[] } {
  const comparables: Comparable[] = [];
  const dropped = [];
  for (const offer of offers.slice(0, MOST_OFFERS)) {
    const read = readOffer(offer, search);
    if ('problem' in read) dropped.push({ offer, problem: read.problem });
    else if (comparables.some((known) => isRepeat(known, read)))
      dropped.push({ offer, problem: 'It is a repeat.' });
    else {
      const stem = `${publisherOf(read.source)}|${read.title}|${read.price} ${read.currency}|`;
      const id = stem + comparables.filter((known) => known.id.startsWith(stem)).length;
      comparables.push({ id, ...read });
    }
  }
  return { comparables, dropped };
}
