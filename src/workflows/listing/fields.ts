import { getDomainWithoutSuffix } from 'tldts';
import { publisherOf } from '../../evidence/links';
import type { Source } from '../../evidence/source';
import type { FieldValue } from '../../tree/node';
import type { FieldDefinition } from '../../tree/pattern';
import { patternFor } from '../../tree/patterns';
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

export function definitionOf(key: FieldKey): FieldDefinition {
  const definition = patternFor('listing').fields.find((field) => field.key === key);
  if (!definition) throw new Error(`patterns/listing.json has no field "${key}".`);
  return definition;
}

/** What one source says a field is. */
export interface Fact {
  readonly field: FieldKey;
  readonly value: FieldValue;
  readonly kind: SourceKind;
  /** How sure that source is, before its weight for the field. */
  readonly certainty: number;
  readonly citation?: { readonly source: Source; readonly quote: string };
}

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

export function winnerOf(field: FieldKey, facts: readonly Fact[]): Fact | undefined {
  const rivals = facts.filter((fact) => fact.field === field);
  return rivals.sort((a, b) => confidenceOf(b) - confidenceOf(a))[0];
}

export function explain({ field, kind, certainty }: Fact): string {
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
