import * as v from 'valibot';
import { clip } from '../../common/text';
import { publisherOf } from '../../evidence/links';
import { currencyOfMarket, type FoundPrice, findPrices, parsePrice } from '../../evidence/price';
import type { Source } from '../../evidence/source';
import { described } from '../shared/described';
import { sourceNumbers } from '../shared/digest';
import type { Entry, Ledger } from '../shared/ledger';
import { cleaned } from '../shared/names';
import { type Codes, holdsBarcode, holdsName } from './codes';
import { kindOf } from './fields';
import type { Comparable } from './item';
import type { MatchType } from './pricing';

export const offersSchema = v.object({
  comparables: v.array(
    v.object({
      title: v.string(),
      price: described(v.string(), 'With its currency, without shipping.'),
      sold: v.optional(v.boolean(), false),
      sources: sourceNumbers,
    }),
  ),
});

/** An offer as a model read it, not yet checked. */
export type Offer = v.InferOutput<typeof offersSchema>['comparables'][number];

/** What an offer is held against. */
export interface Product extends Codes {
  readonly brand: string;
  readonly model: string;
}

const MOST_OFFERS = 30;
const LONGEST_TITLE = 120;
const SOLD =
  /(?<!\b(not|never) (been |yet )?)\b(sold(?! (by|out|as|separately)\b)|winning bid|hammer price|verkauft|vendu|vendido)\b/i;

function matchOf(text: string, { url }: Source, product: Product): MatchType {
  if (holdsBarcode(text, product)) return 'UPC_EXACT';
  if (holdsName(`${text}\n${url}`, product.asin)) return 'ASIN_EXACT';
  if (holdsName(`${text}\n${url}`, product.ebayItemId)) return 'EBAY_ITEM_ID';
  const namesModel = holdsName(text, product.model) || holdsName(text, product.mpn);
  return namesModel && holdsName(text, product.brand) ? 'BRAND_MODEL_KEYWORD' : 'GENERIC_KEYWORD';
}

/** A bare "$" is Canadian on a Canadian site, and American on ebay.com, wherever the user is. */
function currencyAt(source: Source, localCurrency: string): string {
  const ending = publisherOf(source).split('.').at(-1) ?? '';
  if (ending === 'com' && kindOf(source) !== 'web') return 'USD';
  const region = ending === 'uk' ? 'GB' : ending.toUpperCase();
  return (region.length === 2 && currencyOfMarket(`en-${region}`)) || localCurrency;
}

/** The first price of each cited sentence, for when no model has read the answer. */
export function offersIn({ entries }: Ledger): Offer[] {
  return entries.flatMap(({ claim, cited }) => {
    const [price] = findPrices(cited);
    if (!price) return [];
    const sources = claim.sources.map((index) => index + 1);
    const title = claim.lead ?? claim.text;
    return [{ title, price: cited.slice(price.start, price.end), sold: true, sources }];
  });
}

interface Mention {
  readonly entry: Entry;
  readonly source: Source;
  readonly price: FoundPrice;
}

/** The cited sentences that state an offer's price, likeliest first. */
function mentionsOf(ledger: Ledger, offer: Offer, localCurrency: string): Mention[] {
  const amount = parsePrice(offer.price)?.amount;
  const fitOf = ({ entry }: Mention): number =>
    ledger.closeness(offer.title, entry) +
    Number(entry.claim.sources.some((index) => offer.sources.includes(index + 1)));
  const mentions = ledger.entries.flatMap((entry) => {
    const [source] = ledger.sourcesOf(entry, offer.sources);
    if (!source) return [];
    const price = findPrices(entry.cited, {
      defaultCurrency: currencyAt(source, localCurrency),
    }).find((found) => found.amount === amount && found.amount > 0 && !found.per);
    return price ? [{ entry, source, price }] : [];
  });
  return mentions.sort((a, b) => fitOf(b) - fitOf(a));
}

/** The priced sentence, and those beside it that cite the same page and price nothing else. */
function citedTextOf(ledger: Ledger, { entry, source }: Mention): string {
  const isAboutIt = (other: Entry): boolean =>
    other.claim.block === entry.claim.block &&
    ledger.sourcesOf(other).includes(source) &&
    findPrices(other.cited).length === 0;
  return ledger.entries
    .filter((other) => other === entry || isAboutIt(other))
    .map(({ cited }) => cited)
    .join('\n');
}

/** Keeps the offers whose price a cited passage states, and rates each by that passage alone. */
export function checkOffers(
  ledger: Ledger,
  offers: readonly Offer[],
  product: Product,
  localCurrency: string,
): { comparables: Comparable[]; dropped: Offer[] } {
  const comparables: Comparable[] = [];
  const dropped: Offer[] = [];
  const isNew = ({ entry, source, price }: Mention): boolean =>
    !comparables.some(
      (known) =>
        known.price === price.amount &&
        known.quote === entry.claim.text &&
        (known.source === source || entry.claim.sources.length > 1),
    );
  for (const offer of offers.slice(0, MOST_OFFERS)) {
    const mention = mentionsOf(ledger, offer, localCurrency).find(isNew);
    if (!mention) {
      dropped.push(offer);
      continue;
    }
    const { entry, source, price } = mention;
    const text = citedTextOf(ledger, mention);
    const title = clip(entry.claim.lead ?? cleaned(offer.title), LONGEST_TITLE);
    const stem = `${publisherOf(source)}|${title}|${price.amount} ${price.currency}|`;
    comparables.push({
      id: stem + comparables.filter(({ id }) => id.startsWith(stem)).length,
      title,
      price: price.amount,
      currency: price.currency,
      isSold: offer.sold && SOLD.test(text),
      matchType: matchOf(text, source, product),
      sharesName: [product.brand, product.model].some((name) => holdsName(text, name)),
      source,
      quote: entry.claim.text,
    });
  }
  return { comparables, dropped };
}
