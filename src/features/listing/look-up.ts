import * as v from 'valibot';
import { groupBy } from '../../common/records';
import { clip } from '../../common/text';
import type { Sentence } from '../../evidence/numbered';
import { formatValue } from '../../fields/values';
import type { SearchPrompt, StepContext } from '../../research/context';
import { shortName } from '../../research/steps/names';
import { NumberedAnswer } from '../../research/steps/numbered-answer';
import { tagged } from '../../research/steps/prompts';
import { asUnread, isQuoted, type QuotedValue, quoteValue } from '../../research/steps/quote-value';
import { described, valueReference } from '../../research/steps/selection';
import { type Verdict, verdictOf } from '../../research/steps/verdict';
import { findCodes } from './codes';
import { type Citation, citationOf, citedWords, definitionOf, type Fact, kindOf } from './fields';
import type { Market } from './item';
import { selectFrom } from './read-answer';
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
  'Answer in prose about one product: a sentence that names it, then a bullet for each fact, starting with one of these in bold: Brand, Model, MPN, UPC, EAN, ASIN, Category, Colour, Size.',
];

/** What a search says of a product. Every fact stands in a sentence that the provider cites. */
export interface LookUp {
  readonly verdict: Verdict;
  /** In the answer's words, or empty. */
  readonly name: string;
  /** The model's own view of whether this is the seller's item. `null` when none read the answer. */
  readonly confidence: number | null;
  readonly facts: readonly Fact[];
  readonly citedText: string;
}

const LONGEST_VALUE = 120;
const MOST_FACTS = 40;

const productSchema = v.object({
  name: described(v.string(), 'The product, or empty if the answer settles on none.'),
  confidence: described(v.number(), "That it is the seller's item, from 0 to 1."),
  facts: v.array(v.object({ field: v.picklist(CATALOGUE_FIELDS), value: valueReference })),
});

type Product = v.InferOutput<typeof productSchema>;

/** Reads the bullets that the search was asked for, with no model. */
function readLocally({ sentences }: NumberedAnswer): Product {
  const facts = sentences.flatMap(({ number, text }) => {
    const [, label = '', words = ''] = /^([^:]{1,20}): (.+?)\.?$/.exec(text) ?? [];
    const field = CATALOGUE_FIELDS.find(
      (key) => key === label.toLowerCase().replace('color', 'colour'),
    );
    return field ? [{ field, value: { sentence: number, words } }] : [];
  });
  return { name: '', confidence: 0, facts };
}

/** A code comes back in its plain form, or not at all when it is malformed. */
function tidied(field: CatalogueField, text: string): string | undefined {
  if (field === 'upc' || field === 'asin') return findCodes(text)[field];
  if (field === 'ean') return findCodes(`EAN ${text}`).ean;
  return clip(text, LONGEST_VALUE);
}

/** A citation for each kind of site that is cited for the words, since kinds differ in weight. */
function citationsOf({ evidence }: QuotedValue, sentence: Sentence | undefined): Citation[] {
  const marked = evidence?.marked;
  if (!evidence || !marked) return [];
  const others = (sentence?.cited ?? [])
    .filter(({ start, end }) => start <= marked.start && marked.end <= end)
    .flatMap(({ sources }) => sources.map((source) => ({ quote: evidence.quote, marked, source })));
  const byKind = groupBy([citationOf(evidence), ...others], ({ source }) => kindOf(source));
  return [...byKind.values()].flatMap((same) => same.slice(0, 1));
}

/** A search in prose, then a second call that points at each fact's words. */
export async function lookUp(
  step: StepContext,
  search: SearchPrompt,
  { today, localCurrency }: Market,
): Promise<LookUp> {
  const found = await step.search(search);
  const numbered = new NumberedAnswer(found.answer);
  const { selection, isUnread } = await selectFrom(step, numbered, {
    name: 'listing_product',
    schema: productSchema,
    task: 'Point out the facts about one product in an answer.',
    rules: ['Leave out facts about any other product.'],
    about: tagged('question', search.prompt),
    readLocally,
  });
  const given = shortName(selection.name);
  const name = numbered.writes(given) ? given : '';

  function factsFor({ field, value: reference }: Product['facts'][number]): Fact[] {
    const wanted = { field: definitionOf(field), name, question: '' };
    const read = quoteValue(numbered, reference, wanted, { today, marketCurrency: localCurrency });
    const value = isQuoted(read) && read.evidence && tidied(field, formatValue(read.value));
    if (!isQuoted(read) || !value) {
      const problem = isQuoted(read) ? 'It is uncited or malformed.' : read.problem;
      step.note(`Dropped: ${wanted.field.label}. ${problem}`, reference);
      return [];
    }
    const { doubt } = isUnread ? asUnread(read) : read;
    return citationsOf(read, numbered.sentence(reference.sentence)).map((citation) => {
      return { field, value, kind: kindOf(citation.source), certainty: 1, citation, doubt };
    });
  }
  return {
    verdict: verdictOf(found),
    name,
    confidence: isUnread ? null : asShare(selection.confidence),
    facts: selection.facts.slice(0, MOST_FACTS).flatMap(factsFor),
    citedText: numbered.sentences.flatMap((sentence) => citedWords(sentence)).join('\n'),
  };
}

/** A fact about a product is no surer than the item's being that product. */
export function withCertainty(facts: readonly Fact[], certainty: number): Fact[] {
  return facts.map((fact) => ({ ...fact, certainty }));
}
