import { mean } from '../../common/numbers';
import { type FieldValue, isBlank, sameValue } from '../../tree/node';
import {
  confidenceOf,
  definitionOf,
  explain,
  type Fact,
  FIELD_KEYS,
  type FieldKey,
  SOURCE_NAMES,
  winnerOf,
} from './fields';
import { isBestGuess } from './identify';
import type { Dossier, ItemEdits, Revisions } from './item';
import { missingFields } from './metadata';
import { tierLabel } from './pricing';
import { rounded } from './scores';
import type { ListingSettings } from './settings';
import { rangeOf, type Valuation, valuationOf } from './valuation';

export const QUEUE_NAMES = {
  ready: 'No review needed',
  spotCheck: 'Spot check',
  fullReview: 'Full review',
} as const;

export type Queue = keyof typeof QUEUE_NAMES;

export const QUEUES = Object.keys(QUEUE_NAMES) as Queue[];

interface Reading {
  /** Empty when nothing was found. */
  readonly value: FieldValue;
  readonly confidence: number;
  readonly origin: string;
  /** Why the confidence is what it is. */
  readonly why: string;
  readonly citation?: Fact['citation'];
}

export interface DraftField extends Reading {
  readonly key: FieldKey;
  readonly label: string;
  /** What research gave, whatever the user made of it. */
  readonly researched: FieldValue;
  /** The user typed the value, or confirmed it. */
  readonly isEdited: boolean;
  readonly isFlagged: boolean;
}

export interface ListingDraft {
  readonly dossier: Dossier;
  readonly fields: readonly DraftField[];
  readonly valuation: Valuation;
  /** What the marketplace still needs. */
  readonly missing: readonly FieldKey[];
  readonly isBestGuess: boolean;
  readonly confidence: number;
  readonly queue: Queue;
}

const NOT_FOUND: Reading = { value: '', confidence: 0, origin: '', why: 'Nothing was found.' };
const SHARES = { identity: 0.4, price: 0.3, otherFields: 0.3 };

export function queueFor(confidence: number, settings: ListingSettings): Queue {
  if (confidence >= settings.noReviewFrom) return 'ready';
  return confidence >= settings.spotCheckFrom ? 'spotCheck' : 'fullReview';
}

function readingOf(key: FieldKey, dossier: Dossier, valuation: Valuation): Reading {
  if (key === 'price' || key === 'priceRange') {
    const { estimate, currency, origin, reasoning } = valuation;
    if (!estimate) return { ...NOT_FOUND, why: reasoning };
    const value = key === 'price' ? { amount: estimate.amount, currency } : rangeOf(valuation);
    const identified = dossier.identity?.confidence ?? 0;
    const caveat =
      identified < valuation.confidence ? ' It is no surer than the identification.' : '';
    const confidence = Math.min(valuation.confidence, identified);
    return { value, confidence, origin, why: `${tierLabel(valuation)}. ${reasoning}${caveat}` };
  }
  const fact = winnerOf(key, dossier.facts);
  if (!fact) return NOT_FOUND;
  const { value, kind } = fact;
  const agreeing = dossier.facts.filter((other) => other.field === key && other.value === value);
  const citation = fact.citation ?? agreeing.find((other) => other.citation)?.citation;
  const origin = SOURCE_NAMES[kind];
  return { value, confidence: confidenceOf(fact), origin, why: explain(fact), citation };
}

function fieldsOf(
  dossier: Dossier,
  valuation: Valuation,
  edits: ItemEdits | undefined,
): Omit<DraftField, 'isFlagged'>[] {
  return FIELD_KEYS.map((key) => {
    const reading = readingOf(key, dossier, valuation);
    const value = edits?.fields?.[key];
    const edited = sameValue(value, reading.value)
      ? { ...reading, confidence: 1, origin: 'Confirmed', why: 'You confirmed it.' }
      : { confidence: 1, origin: 'Your edit', why: 'Your edit is final.' };
    return {
      key,
      label: definitionOf(key).label,
      researched: reading.value,
      isEdited: value !== undefined,
      ...(value === undefined ? reading : { ...edited, value }),
    };
  });
}

export const isOverride = ({ value, researched }: DraftField): boolean =>
  !sameValue(value, researched);

/** To confirm the model is to confirm the identification. */
const confirmsIdentity = (field: DraftField): boolean =>
  field.key === 'model' && field.isEdited && !isOverride(field) && !isBlank(field.value);

/** Never above the identification's: a fine listing of the wrong product is worth nothing. */
function overallOf(dossier: Dossier, fields: readonly DraftField[]): number {
  const identity = fields.some(confirmsIdentity) ? 1 : (dossier.identity?.confidence ?? 0);
  const sureness = ({ value, confidence }: DraftField): number => (isBlank(value) ? 0 : confidence);
  const price = mean(fields.filter(({ key }) => key === 'price').map(sureness)) ?? 0;
  const others = fields.filter(
    ({ key, value, isFlagged }) => !key.startsWith('price') && (isFlagged || !isBlank(value)),
  );
  const blend =
    SHARES.identity * identity +
    SHARES.price * price +
    SHARES.otherFields * (mean(others.map(sureness)) ?? 0);
  return rounded(Math.min(identity, blend));
}

export function draftOf(dossier: Dossier, { edits, settings }: Revisions): ListingDraft {
  const own = edits[dossier.item.id];
  const valuation = valuationOf(dossier, own, settings);
  const readings = fieldsOf(dossier, valuation, own);
  const missing = missingFields(dossier.item.marketplace, (field) =>
    readings.some(({ key, value }) => key === field && !isBlank(value)),
  );
  const fields = readings.map((field) => {
    const { key, value, confidence } = field;
    const isFlagged = isBlank(value) ? missing.includes(key) : confidence < settings.flagBelow;
    return { ...field, isFlagged };
  });
  const confidence = overallOf(dossier, fields);
  const isGuess = !dossier.identity || isBestGuess(dossier.identity);
  return {
    dossier,
    fields,
    valuation,
    missing,
    isBestGuess: isGuess && !fields.some(confirmsIdentity),
    confidence,
    queue: queueFor(confidence, settings),
  };
}

export function fieldIn({ fields }: ListingDraft, key: FieldKey): DraftField {
  return fields[FIELD_KEYS.indexOf(key)] as DraftField;
}
