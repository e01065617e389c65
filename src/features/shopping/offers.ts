import type { Answer } from '../../evidence/source';
import type { Money } from '../../fields/money';
import { formatMoney, isMoney, isZeroAmount } from '../../fields/money';
import type { StepContext } from '../../research/context';
import { nameDoubt, shortName } from '../../research/steps/names';
import { isCited, NumberedAnswer } from '../../research/steps/numbered-answer';
import type { PlanContext } from '../../research/steps/plan-context';
import {
  asUnread,
  isQuoted,
  type QuotedValue,
  quoteValue,
  type Unquoted,
} from '../../research/steps/quote-value';
import type { Owner } from '../../research/steps/whose';
import { parsePrice } from '../../text/price';
import type { Quotation } from '../../tree/node';
import type { Wish } from './brief';
import type { Listing } from './detail';
import { guessOffers, type SelectedOffer, selectOffers } from './offer-selection';
import { conditionOf, deliveryOf, packOf, stockOf, wordsAt } from './offer-terms';
import { citedTo } from './pages';
import { quote } from './quoted';
import { PRICE_FIELD } from './settings';
import type { Vendor } from './vendors';

/** One vendor's answer, and how it was come by. */
interface Shelf {
  readonly numbered: NumberedAnswer;
  readonly vendor: Vendor;
  readonly context: PlanContext;
  readonly confidence: number;
  readonly isUnread: boolean;
}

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
  const found = quoteValue(numbered, price, { ...owner, field: PRICE_FIELD, question }, context);
  return 'value' in found && isZeroAmount(found.value) ? { problem: 'No shop sells at 0.' } : found;
}

/** A cell's "42" says nothing without the currency and the scale of its heading. */
function asWritten({ quote: text, marked }: Quotation, price: Money): string {
  const words = text.slice(marked?.start, marked?.end);
  const alone = parsePrice(words, { defaultCurrency: price.currency });
  const isWhole =
    alone?.amount === price.amount && alone.currency === price.currency && alone.per === price.per;
  return isWhole ? words : formatMoney(price);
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
  const { condition, doubt: conditionDoubt } = conditionOf(numbered, selected.condition);
  const { delivery, doubt: deliveryDoubt } = deliveryOf(numbered, selected, price, shelf.context);
  const pack = packOf(numbered, selected);
  const read = [
    selected.price,
    ...(stock.stockEvidence ? [selected.stock] : []),
    ...(condition === 'unknown' ? [] : [selected.condition]),
    ...(delivery || deliveryDoubt ? [selected.delivery] : []),
    ...(pack ? [selected.pack] : []),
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
    priceAsWritten: asWritten(evidence, price),
    delivery,
    pack,
    vendor: vendor.name,
    source: evidence.source,
    evidence,
    ...stock,
    condition,
    specs: [...new Set(specs.flatMap((spec) => wordsAt(numbered, spec) ?? []))],
    sentences: numbered.pick(numbers).map((sentence) => quote(numbered, sentence)),
    confidence: isUnread ? Math.round((confidence - LOST_WITHOUT_MODEL) * 100) / 100 : confidence,
    doubts: {
      price: doubt,
      name: numbered.writes(name) ? undefined : nameDoubt(name),
      stock: stockDoubt,
      condition: conditionDoubt,
      delivery: deliveryDoubt,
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
