import { getDomainWithoutSuffix } from 'tldts';
import { mergeRanges } from '../../evidence/claims';
import { publisherOf } from '../../evidence/links';
import type { Sentence } from '../../evidence/numbered';
import type { Source } from '../../evidence/source';
import type { FieldValue } from '../../fields/values';
import type { FieldEvidence } from '../../tree/node';
import type { FieldDefinition } from '../../tree/pattern';
import { patternFor } from '../../tree/patterns';
import { wearOf } from './condition';
import { percentDown, rounded } from './scores';

export const SOURCE_NAMES = {
  upcLookup: 'UPC lookup',
  amazon: 'Amazon catalogue',
  keepa: 'Keepa',
  ebay: 'eBay',
  web: 'Web search',
  vision: 'Vision',
  ocr: 'OCR',
  barcode: 'Barcode scan',
  user: 'User input',
  generated: 'Generated',
} as const;

export type SourceKind = keyof typeof SOURCE_NAMES;

/** For each field, in display order, the sources that speak for it, best first. */
const PRIORITIES = {
  listingTitle: ['generated', 'amazon'],
  price: ['ebay', 'amazon', 'keepa'],
  priceRange: ['ebay', 'amazon', 'keepa'],
  condition: ['vision', 'user'],
  brand: ['amazon', 'upcLookup', 'vision', 'web'],
  model: ['amazon', 'upcLookup', 'vision', 'web'],
  mpn: ['amazon', 'web'],
  upc: ['upcLookup', 'amazon', 'keepa'],
  ean: ['upcLookup', 'amazon'],
  asin: ['amazon', 'keepa'],
  category: ['ebay', 'amazon', 'vision'],
  colour: ['vision', 'amazon'],
  size: ['vision', 'amazon', 'ocr'],
  listingDescription: ['generated', 'amazon'],
} as const satisfies Record<string, readonly SourceKind[]>;

export type FieldKey = keyof typeof PRIORITIES;

export const FIELD_KEYS = Object.keys(PRIORITIES) as FieldKey[];

/** A model's draft, which no source stands behind. */
export const COPY_FIELDS: readonly FieldKey[] = ['listingTitle', 'listingDescription'];
export const STATED_IN_COPY: readonly FieldKey[] = [
  'brand',
  'model',
  'mpn',
  'condition',
  'colour',
  'size',
];

export function definitionOf(key: FieldKey): FieldDefinition {
  const definition = patternFor('listing').fields.find((field) => field.key === key);
  if (!definition) throw new Error(`patterns/listing.json has no field "${key}".`);
  return definition;
}

export const labelsOf = (fields: readonly FieldKey[]): string =>
  fields.map((field) => definitionOf(field).label).join(', ');

/** A whole sentence that the provider cites, with a value's words marked. */
export type Citation = Pick<FieldEvidence, 'quote' | 'marked' | 'source' | 'passage'>;

export function citationOf({ quote, marked, source, passage }: Citation): Citation {
  return { quote, marked, source, ...(passage && { passage }) };
}

/** The stretches of a sentence that the provider cites: to one page, or to any. */
export function citedWords({ text, cited }: Sentence, source?: Source): string[] {
  const stretches = cited.filter(({ sources }) => !source || sources.includes(source));
  return mergeRanges(stretches).map(({ start, end }) => text.slice(start, end));
}

/** What one source says a field is. */
export interface Fact {
  readonly field: FieldKey;
  readonly value: FieldValue;
  readonly kind: SourceKind;
  /** How sure that source is, before its weight for the field. */
  readonly certainty: number;
  readonly citation?: Citation;
  /** Why it starts unticked. */
  readonly doubt?: string;
  /** Who put it so, where it ranks as the seller's but is not what they wrote. */
  readonly via?: keyof typeof GO_BETWEENS;
}

const GO_BETWEENS = {
  model: 'Read by the model',
  rule: 'A guess',
  research: 'Earlier research',
} as const;

export const originOf = ({ kind, via }: Fact): string =>
  via ? GO_BETWEENS[via] : SOURCE_NAMES[kind];

const WEIGHTS_BY_RANK = [1, 0.9, 0.75];
const LATER_WEIGHT = 0.6;
const UNLISTED_WEIGHT = 0.5;

const rankOf = (field: FieldKey, kind: SourceKind): number =>
  (PRIORITIES[field] as readonly SourceKind[]).indexOf(kind);

export function weightOf(field: FieldKey, kind: SourceKind): number {
  const rank = rankOf(field, kind);
  return rank < 0 ? UNLISTED_WEIGHT : (WEIGHTS_BY_RANK[rank] ?? LATER_WEIGHT);
}

export const confidenceOf = ({ field, kind, certainty }: Fact): number =>
  rounded(certainty * weightOf(field, kind));

/** The surest that nothing doubts. Of two conditions the worse wins: a photo shows no hidden fault. */
export function winnerOf(field: FieldKey, facts: readonly Fact[]): Fact | undefined {
  const rivals = facts.filter((fact) => fact.field === field);
  const wear = ({ value }: Fact): number => (field === 'condition' ? wearOf(value) : 0);
  // A doubt about the copy must be seen, so no catalogue title slips into its place.
  const yields = ({ doubt, kind }: Fact): number => Number(Boolean(doubt) && kind !== 'generated');
  const byMerit = (a: Fact, b: Fact): number =>
    yields(a) - yields(b) || wear(b) - wear(a) || confidenceOf(b) - confidenceOf(a);
  return rivals.sort(byMerit)[0];
}

export function explain({ field, kind, certainty, via }: Fact): string {
  if (via)
    return `${GO_BETWEENS[via]}. It counts ${percentDown(weightOf(field, kind))}, as your own word would.`;
  const place = ['its first', 'its second', 'its third', 'a later'][rankOf(field, kind)];
  const standing = place ? `${place} choice of source` : 'not among its preferred sources';
  const weight = percentDown(weightOf(field, kind));
  return `${SOURCE_NAMES[kind]} is ${percentDown(certainty)} sure, and counts ${weight} for this field as ${standing}.`;
}

const BARCODE_DATABASES = new Set([
  'upcitemdb.com',
  'barcodelookup.com',
  'barcodespider.com',
  'go-upc.com',
  'upcdatabase.org',
  'ean-search.org',
  'eandata.com',
  'buycott.com',
  'gs1.org',
]);
/** Anyone may register "ebay.shop", so only the shops' own endings count. */
const SHOP_ENDING =
  /\.(com(\.(au|be|br|hk|mx|my|sg|tr))?|co\.(uk|jp|za)|ae|at|be|ca|ch|de|eg|es|fr|ie|in|it|nl|ph|pl|sa|se|sg)$/;

/** By the domain that the provider cited, whatever the model says it read. */
export function kindOf(source: Source): SourceKind {
  const host = publisherOf(source);
  const site = host.split('.').slice(-2).join('.');
  if (BARCODE_DATABASES.has(site)) return 'upcLookup';
  if (site === 'keepa.com') return 'keepa';
  const name = getDomainWithoutSuffix(host);
  return (name === 'ebay' || name === 'amazon') && SHOP_ENDING.test(host) ? name : 'web';
}
