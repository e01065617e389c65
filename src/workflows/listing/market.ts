import { groupBy } from '../../common/records';
import type { StepContext } from '../../research/context';
import { Ledger } from '../shared/ledger';
import { paragraphs, tagged } from '../shared/prompts';
import { type Verdict, verdictOf } from '../shared/verdict';
import type { Codes } from './codes';
import { checkOffers, offersIn, offersSchema, type Product } from './comparables';
import { compareImages } from './compare-images';
import { isBestGuess, type Subject, textOf } from './identify';
import type { Comparable, Identity, ItemEdits } from './item';
import { priceFrom } from './pricing';
import { instructions, searchFor } from './prompts';

const RULES = [
  'Find up to 15, sold ones first: eBay, then Amazon, Keepa and dealers. Leave out lots, accessories and rentals.',
  'Answer in prose, with one bullet of one sentence for each listing, starting with its own title in bold.',
  'Say "sold for" only of a completed sale, and otherwise "asking", then the price with its currency code.',
  'Add the UPC, EAN, ASIN or eBay item number only if that listing shows it.',
];

/** The codes of a guessed product would make exact matches out of a guess. */
function productOf({ clues }: Subject, identity: Identity): Product {
  const facts = [...identity.facts, ...clues.facts];
  const found: Codes = isBestGuess(identity)
    ? {}
    : {
        upc: textOf('upc', facts),
        ean: textOf('ean', facts),
        asin: textOf('asin', facts),
        mpn: textOf('mpn', facts),
      };
  return { ...found, ...clues.codes, brand: textOf('brand', facts), model: textOf('model', facts) };
}

/** The project's currency, unless another has more validated comparables. None is converted. */
export function currencyFor(comparables: readonly Comparable[], preferred: string): string {
  const groups = groupBy(comparables, ({ currency }) => currency);
  const validatedIn = (currency: string): number => priceFrom(groups.get(currency) ?? []).validated;
  const candidates = groups.has(preferred) ? [preferred, ...groups.keys()] : [...groups.keys()];
  return candidates.sort((a, b) => validatedIn(b) - validatedIn(a))[0] ?? preferred;
}

export async function researchMarket(
  step: StepContext,
  subject: Subject,
  identity: Identity,
  edits: ItemEdits | undefined,
): Promise<{ comparables: readonly Comparable[]; currency: string; verdict: Verdict }> {
  const { market, clues } = subject;
  const product = productOf(subject, identity);
  const { upc, ean, asin, mpn } = product;
  const details = Object.entries({
    upc,
    ean,
    asin,
    mpn,
    condition: textOf('condition', clues.facts),
  })
    .filter(([, value]) => value)
    .map(([name, value]) => `${name.toUpperCase()}: ${value}`);
  const about = tagged('product', [identity.name, ...details].join('\n'));
  const found = await step.search({
    query: `${identity.name} sold price`,
    instructions: searchFor('Find comparable listings of this product.', RULES, market),
    prompt: paragraphs(about, `Prefer listings priced in ${market.currency}.`),
  });
  const verdict = verdictOf(found);
  const ledger = new Ledger(found.answer);
  const request = {
    name: 'listing_comparables',
    schema: offersSchema,
    instructions: instructions('List the comparable listings that an answer describes.', [
      'One entry for each listing. Leave out averages, ranges, lots and accessories.',
    ]),
    prompt: paragraphs(about, ledger.forPrompt()),
  };
  const structured = verdict.status === 'complete' ? await step.structure(request) : null;
  const offers = structured?.value?.comparables ?? offersIn(ledger);
  const checked = checkOffers(ledger, offers, product, market.localCurrency);
  for (const offer of checked.dropped)
    step.note(
      `Dropped: "${offer.title}". It is a repeat, or no cited passage has its price.`,
      offer,
    );
  const comparables = await compareImages(step, subject, checked.comparables, edits);
  return { comparables, currency: currencyFor(comparables, market.currency), verdict };
}
