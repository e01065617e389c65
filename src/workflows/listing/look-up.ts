import * as v from 'valibot';
import { clip } from '../../common/text';
import type { SearchPrompt, StepContext } from '../../research/context';
import { described } from '../shared/described';
import { sourceNumbers } from '../shared/digest';
import { type Entry, Ledger } from '../shared/ledger';
import { cleaned } from '../shared/names';
import { paragraphs, tagged } from '../shared/prompts';
import { type Verdict, verdictOf } from '../shared/verdict';
import { findCodes, holdsBarcode, holdsName } from './codes';
import { definitionOf, type Fact, kindOf } from './fields';
import { instructions } from './prompts';
import { asShare } from './scores';

export const CATALOGUE_FIELDS = [
  'brand',
  'model',
  'mpn',
  'upc',
  'ean',
  'asin',
  'category',
  'colour',
  'size',
] as const;

type CatalogueField = (typeof CATALOGUE_FIELDS)[number];

export const CATALOGUE_RULES = [
  'Prefer UPC databases, the Amazon catalogue, Keepa, eBay and the maker.',
  'Answer in prose about one product: a sentence that names it, then a bullet for each fact, starting with its name in bold, such as "**Brand**:".',
];

/** What a search says of a product. Every fact is in a passage that the provider cites. */
export interface LookUp {
  readonly verdict: Verdict;
  readonly name: string;
  /** The model's own view of whether this is the seller's item. */
  readonly confidence: number;
  readonly facts: readonly Fact[];
  readonly ledger: Ledger;
}

const LONGEST_VALUE = 120;
const MOST_FACTS = 40;

const productSchema = v.object({
  name: described(v.string(), 'The product, or empty if the answer settles on none.'),
  confidence: described(v.number(), "That it is the seller's item, from 0 to 1."),
  facts: v.array(
    v.object({ field: v.picklist(CATALOGUE_FIELDS), value: v.string(), sources: sourceNumbers }),
  ),
});

type Product = v.InferOutput<typeof productSchema>;

/** Reads the bullets that the search was asked for, with no model. */
function readLocally({ entries }: Ledger): Product {
  const facts = entries.flatMap(({ claim }) => {
    const [, label = '', value = ''] = /^([^:]{1,20}): (.+?)\.?$/.exec(claim.text) ?? [];
    const field = CATALOGUE_FIELDS.find(
      (key) => key === label.toLowerCase().replace('color', 'colour'),
    );
    return field ? [{ field, value, sources: [] }] : [];
  });
  return { name: '', confidence: 1, facts };
}

/** A code comes back in its plain form, or not at all when it is malformed. */
function tidied(field: CatalogueField, text: string): string | undefined {
  if (field === 'upc' || field === 'asin') return findCodes(text)[field];
  if (field === 'ean') return findCodes(`EAN ${text}`).ean;
  return clip(cleaned(text), LONGEST_VALUE);
}

function holds({ cited }: Entry, field: CatalogueField, value: string): boolean {
  if (field === 'upc' || field === 'ean') return holdsBarcode(cited, { upc: value });
  return holdsName(cited, value);
}

function citedFacts(step: StepContext, ledger: Ledger, product: Product): Fact[] {
  return product.facts.slice(0, MOST_FACTS).flatMap(({ field, value: text, sources }) => {
    const value = tidied(field, text);
    const entries = value ? ledger.entries.filter((entry) => holds(entry, field, value)) : [];
    if (!value || entries.length === 0) {
      step.note(`Dropped: ${definitionOf(field).label}. No cited passage holds it.`, text);
      return [];
    }
    const facts = entries.flatMap((entry) =>
      ledger.sourcesOf(entry, sources).map((source) => {
        const citation = { source, quote: entry.claim.text };
        return { field, value, kind: kindOf(source), certainty: 1, citation };
      }),
    );
    return facts.filter((fact) => fact === facts.find(({ kind }) => kind === fact.kind));
  });
}

/** A search in prose, then its facts by source number, then each held against the cited text. */
export async function lookUp(step: StepContext, search: SearchPrompt): Promise<LookUp> {
  const found = await step.search(search);
  const verdict = verdictOf(found);
  const ledger = new Ledger(found.answer);
  const request = {
    name: 'listing_product',
    schema: productSchema,
    instructions: instructions('Take the facts about one product out of an answer.', [
      "Copy each value in the answer's words. Leave out facts about any other product.",
    ]),
    prompt: paragraphs(tagged('question', search.prompt), ledger.forPrompt()),
  };
  const structured = verdict.status === 'complete' ? await step.structure(request) : null;
  const product = structured?.value ?? readLocally(ledger);
  return {
    verdict,
    name: clip(cleaned(product.name), LONGEST_VALUE),
    confidence: asShare(product.confidence),
    facts: citedFacts(step, ledger, product),
    ledger,
  };
}

/** A fact about a product is no surer than the item's being that product. */
export function withCertainty(facts: readonly Fact[], certainty: number): Fact[] {
  return facts.map((fact) => ({ ...fact, certainty }));
}
