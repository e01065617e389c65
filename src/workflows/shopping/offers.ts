import { findWords } from '../../evidence/find-words';
import type { Answer } from '../../evidence/source';
import type { StepContext } from '../../research/context';
import { isMoney } from '../../tree/node';
import { doubtAbout } from '../shared/guards';
import { nameDoubt, shortName } from '../shared/names';
import { isCited, NumberedAnswer, withTitles } from '../shared/numbered-answer';
import type { PlanContext } from '../shared/plan-context';
import {
  asUnread,
  isQuoted,
  type QuotedValue,
  quoteValue,
  type Unquoted,
} from '../shared/quote-value';
import type { ValueReference } from '../shared/selection';
import { standsIn } from '../shared/stands-in';
import type { Owner } from '../shared/whose';
import type { Wish } from './brief';
import type { Listing } from './detail';
import { PRICE_FIELD } from './limits';
import { guessOffers, type SelectedOffer, selectOffers } from './offer-selection';
import { citedTo } from './pages';
import { quote } from './quoted';
import type { Vendor } from './vendors';

/** One vendor's answer, and how it was come by. */
interface Shelf {
  readonly numbered: NumberedAnswer;
  readonly vendor: Vendor;
  readonly context: PlanContext;
  readonly confidence: number;
  readonly isUnread: boolean;
}

const STOCK_FIELD = { key: 'stock', label: 'Stock', type: 'text' } as const;
const LOST_WITHOUT_MODEL = 0.2;
const MOST_OFFERS = 10;
const MOST_SENTENCES = 6;
const MOST_SPECS = 6;
const LONGEST_SPEC = 60;

function priceOf(
  { numbered, vendor, context }: Pick<Shelf, 'numbered' | 'vendor' | 'context'>,
  { price }: SelectedOffer,
  owner: Owner,
): QuotedValue | Unquoted {
  const question = `Price of ${owner.name} at ${vendor.name}`;
  return quoteValue(numbered, price, { ...owner, field: PRICE_FIELD, question }, context);
}

/** The words as their sentence or its titles have them, unless it denies them. */
function wordsAt(
  numbered: NumberedAnswer,
  { sentence, words }: ValueReference,
): string | undefined {
  const found = numbered.sentence(sentence);
  const text = found ? withTitles(found) : '';
  const [place] = findWords(text, words);
  return place && standsIn(words, text) ? text.slice(place.start, place.end) : undefined;
}

/** The model's reading stands where its words do. A guard may only ask the user to look. */
function stockOf(
  numbered: NumberedAnswer,
  { status, sentence: number, words }: SelectedOffer['stock'],
  owner: Owner,
): Pick<Listing, 'stock' | 'stockEvidence'> & { doubt?: string } {
  if (status === 'unknown') return { stock: status };
  const sentence = numbered.sentence(number);
  const [marked] = findWords(sentence?.text ?? '', words);
  if (!sentence || !marked) {
    const doubt = 'The model took it for out of stock, in words that the answer does not have.';
    return { stock: 'unknown', doubt: status === 'out of stock' ? doubt : undefined };
  }
  const stockEvidence = { quote: sentence.text, marked, source: sentence.sources[0] };
  const guarded =
    status === 'in stock' && doubtAbout({ numbered, sentence, marked, field: STOCK_FIELD, owner });
  return {
    stock: status,
    stockEvidence,
    doubt: guarded ? `Check its stock. ${guarded}` : undefined,
  };
}

/** An offer stands only if a sentence cited to the vendor holds its price. */
function listingOf(shelf: Shelf, selected: SelectedOffer, owner: Owner): Listing | Unquoted {
  const { numbered, vendor, confidence, isUnread } = shelf;
  const found = priceOf(shelf, selected, owner);
  if (!isQuoted(found)) return found;
  const { value: price, evidence, doubt } = isUnread ? asUnread(found) : found;
  if (!evidence || !isMoney(price))
    return { problem: `Its price is not cited to ${vendor.domain}.` };
  const { name } = owner;
  const { doubt: stockDoubt, ...stock } = stockOf(numbered, selected.stock, owner);
  const specs = selected.specs
    .filter((spec) => (wordsAt(numbered, spec)?.length ?? Infinity) <= LONGEST_SPEC)
    .slice(0, MOST_SPECS);
  const condition = wordsAt(numbered, selected.condition) ? [selected.condition] : [];
  const read = [
    selected.price,
    ...(stock.stockEvidence ? [selected.stock] : []),
    ...condition,
    ...specs,
  ];
  const numbers = [
    ...read.map(({ sentence }) => sentence),
    ...selected.sentences.slice(0, MOST_SENTENCES),
  ];
  return {
    id: `${vendor.domain}/${name}/${price.amount}/${selected.price.sentence}`,
    name,
    price,
    priceAsWritten: evidence.quote.slice(evidence.marked?.start, evidence.marked?.end),
    vendor: vendor.name,
    source: evidence.source,
    evidence,
    ...stock,
    condition: condition[0]?.status ?? 'unknown',
    specs: [...new Set(specs.flatMap((spec) => wordsAt(numbered, spec) ?? []))],
    sentences: numbered.pick(numbers).map((sentence) => quote(numbered, sentence)),
    confidence: isUnread ? Math.round((confidence - LOST_WITHOUT_MODEL) * 100) / 100 : confidence,
    doubts: {
      price: doubt,
      name: numbered.writes(name) ? undefined : nameDoubt(name),
      stock: stockDoubt,
    },
  };
}

/** The offers in one answer, as far as it is cited to the vendor. */
export async function offersIn(
  step: StepContext,
  answer: Answer,
  source: Pick<Shelf, 'vendor' | 'context' | 'confidence'> & { wish: Wish },
): Promise<Listing[]> {
  const numbered = new NumberedAnswer(citedTo(answer, source.vendor));
  if (!numbered.sentences.some(isCited)) return [];
  const hasPrice = (offer: SelectedOffer): boolean =>
    isQuoted(priceOf({ ...source, numbered }, offer, { name: '' }));
  const byModel = await selectOffers(step, numbered, source.wish, hasPrice);
  const shelf = { ...source, numbered, isUnread: byModel === null };
  const selection = (byModel ?? (await guessOffers(numbered, source.context)))
    .filter(({ name, price }) => shortName(name) !== '' && price.words.trim() !== '')
    .slice(0, MOST_OFFERS);
  const names = selection.map(({ name }) => shortName(name));
  const listings = new Map<string | undefined, Listing>();
  for (const selected of selection) {
    const name = shortName(selected.name);
    const listing = listingOf(shelf, selected, {
      name,
      others: names.filter((one) => one !== name),
    });
    if ('problem' in listing) step.note(`Dropped "${name}". ${listing.problem}`);
    else if (!listings.has(listing.id)) listings.set(listing.id, listing);
  }
  return [...listings.values()];
}
