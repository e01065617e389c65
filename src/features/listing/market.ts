import { groupBy } from '../../common/records';
import type { StepContext } from '../../research/context';
import { NumberedAnswer } from '../../research/steps/numbered-answer';
import { paragraphs, tagged } from '../../research/steps/prompts';
import { type Verdict, verdictOf } from '../../research/steps/verdict';
import type { Codes } from './codes';
import { checkOffers, isRepeat, offersIn, offersSchema, type Product } from './comparables';
import { compareListedImages, comparePastedImages } from './compare-images';
import { isBestGuess, type Subject, textOf } from './identify';
import type { Comparable, Identity, ItemEdits } from './item';
import { priceFrom } from './pricing';
import { searchFor } from './prompts';
import { selectFrom } from './read-answer';

const RULES = [
  'Find up to 15, sold ones first: eBay, then Amazon, Keepa and dealers. Leave out lots, accessories and rentals.',
  'Answer in prose, with one bullet of one sentence for each listing, starting with its own title in bold.',
  'Say "sold for" only of a completed sale, and otherwise "asking", then the price with its currency code.',
  "Prefer the product's own condition, and state each listing's.",
  'Add the UPC, EAN, ASIN or eBay item number only if that listing shows it.',
];

/** The codes of a guessed product would make exact matches out of a guess. */
function productOf({ clues }: Subject, identity: Identity): Product {
  const facts = [...identity.facts, ...clues.facts];
  const sure = facts.filter(({ doubt }) => !doubt);
  const found: Codes = isBestGuess(identity)
    ? {}
    : {
        upc: textOf('upc', sure),
        ean: textOf('ean', sure),
        asin: textOf('asin', sure),
        mpn: textOf('mpn', sure),
      };
  const names = {
    name: identity.name,
    brand: textOf('brand', facts),
    model: textOf('model', facts),
  };
  return { ...found, ...clues.codes, ...names };
}

/** The project's currency, unless another has more validated comparables. None is converted. */
export function currencyFor(comparables: readonly Comparable[], preferred: string): string {
  const groups = groupBy(comparables, ({ currency }) => currency);
  const validatedIn = (currency: string): number => priceFrom(groups.get(currency) ?? []).validated;
  const candidates = groups.has(preferred) ? [preferred, ...groups.keys()] : [...groups.keys()];
  return candidates.sort((a, b) => validatedIn(b) - validatedIn(a))[0] ?? preferred;
}

async function searchOffers(
  step: StepContext,
  subject: Subject,
  identity: Identity,
): Promise<{ comparables: Comparable[]; verdict: Verdict }> {
  const { item, market, clues } = subject;
  const product = productOf(subject, identity);
  const { upc, ean, asin, mpn } = product;
  const condition = textOf('condition', clues.facts);
  const details = Object.entries({ upc, ean, asin, mpn, condition })
    .filter(([, value]) => value)
    .map(([name, value]) => `${name.toUpperCase()}: ${value}`);
  const about = tagged('product', [identity.name, ...details].join('\n'));
  const known = item.followUp?.comparables.map(({ quote }) => quote) ?? [];
  const found = await step.search({
    query: `${identity.name} sold price`,
    instructions: searchFor('Find comparable listings of this product.', RULES, market),
    prompt: paragraphs(
      about,
      `Prefer listings priced in ${market.currency}.`,
      known.length > 0 && `Find others than these:\n${tagged('known', known.join('\n'))}`,
    ),
  });
  const numbered = new NumberedAnswer(found.answer);
  const { selection, isUnread } = await selectFrom(step, numbered, {
    name: 'listing_comparables',
    schema: offersSchema,
    task: 'Point out the price of each comparable listing that an answer describes.',
    rules: [
      'One entry for each listing, whatever its kind. Leave out shipping, averages and ranges.',
    ],
    about,
    readLocally: (answer) => ({ comparables: offersIn(answer) }),
  });
  const checked = checkOffers(selection.comparables, { numbered, product, market });
  for (const { offer, problem } of checked.dropped)
    step.note(`Dropped an offer. ${problem}`, offer);
  const comparables = checked.comparables.map((one) => (isUnread ? { ...one, isUnread } : one));
  return { comparables, verdict: verdictOf(found) };
}

/** A follow-up adds to the comparables that it has, and searches only if the price is wanted. */
export async function researchMarket(
  step: StepContext,
  subject: Subject,
  identity: Identity,
  edits: ItemEdits | undefined,
): Promise<{ comparables: readonly Comparable[]; currency: string; verdict?: Verdict }> {
  const { wanted = ['price'], comparables: earlier = [] } = subject.item.followUp ?? {};
  const search = wanted.includes('price') ? await searchOffers(step, subject, identity) : undefined;
  const fresh = search?.comparables ?? [];
  const isSame = (a: Comparable, b: Comparable): boolean => a.id === b.id || isRepeat(a, b);
  const kept = earlier.filter((old) => !old.isUnread || !fresh.some((one) => isSame(old, one)));
  const added = fresh.filter((one) => !kept.some((old) => isSame(old, one)));
  const pictured = await compareListedImages(step, subject, added);
  const comparables = await comparePastedImages(step, subject, [...kept, ...pictured], edits);
  const currency = currencyFor(comparables, subject.market.currency);
  return { comparables, currency, verdict: search?.verdict };
}
