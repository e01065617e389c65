import { mean } from '../../common/numbers';
import type { FieldValue } from '../../fields/values';
import { isBlank, sameValue } from '../../fields/values';
import { type Correction, corrected, correctionsOf, staleNameIn } from './corrections';
import { COPY_FIELDS, definitionOf, FIELD_KEYS, type FieldKey } from './fields';
import { isBestGuess } from './identify';
import type { Dossier, ItemEdits, Revisions } from './item';
import { missingFields } from './metadata';
import { type Reading, readingOf } from './readings';
import { rounded } from './scores';
import type { ListingSettings } from './settings';
import { type Valuation, valuationOf } from './valuation';

export const QUEUE_NAMES = {
  ready: 'No review needed',
  spotCheck: 'Spot check',
  fullReview: 'Full review',
} as const;

export type Queue = keyof typeof QUEUE_NAMES;

export const QUEUES = Object.keys(QUEUE_NAMES) as Queue[];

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
  readonly corrections: readonly Correction[];
  /** What the marketplace still needs. */
  readonly missing: readonly FieldKey[];
  readonly isBestGuess: boolean;
  readonly confidence: number;
  readonly queue: Queue;
}

export const YOUR_EDIT = 'Your edit';
const SHARES = { identity: 0.4, price: 0.3, otherFields: 0.3 };

export function queueFor(confidence: number, settings: ListingSettings): Queue {
  if (confidence >= settings.noReviewFrom) return 'ready';
  return confidence >= settings.spotCheckFrom ? 'spotCheck' : 'fullReview';
}

/** A field in doubt keeps a draft out of the first queue, and one in dispute puts it in the last. */
function queueOf(
  confidence: number,
  fields: readonly DraftField[],
  settings: ListingSettings,
): Queue {
  if (fields.some(({ isDisputed }) => isDisputed)) return 'fullReview';
  const queue = queueFor(confidence, settings);
  return queue === 'ready' && fields.some(({ doubt }) => doubt) ? 'spotCheck' : queue;
}

function edited(
  key: FieldKey,
  value: FieldValue,
  reading: Reading,
  corrections: readonly Correction[],
): Reading {
  const doubt = COPY_FIELDS.includes(key) ? staleNameIn(String(value), corrections) : undefined;
  const final = { value, confidence: 1, doubt };
  return sameValue(value, reading.value)
    ? { ...final, citation: reading.citation, origin: 'Confirmed', why: 'You confirmed it.' }
    : { ...final, origin: YOUR_EDIT, why: 'Your edit is final.' };
}

function fieldsOf(
  dossier: Dossier,
  valuation: Valuation,
  edits: ItemEdits | undefined,
  corrections: readonly Correction[],
): Omit<DraftField, 'isFlagged'>[] {
  return FIELD_KEYS.map((key) => {
    const reading = corrected(key, readingOf(key, dossier, valuation), corrections);
    const value = edits?.fields?.[key];
    return {
      key,
      label: definitionOf(key).label,
      researched: reading.value,
      isEdited: value !== undefined,
      ...(value === undefined ? reading : edited(key, value, reading, corrections)),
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
  const corrections = correctionsOf(own, (key) => readingOf(key, dossier, valuation).value);
  const readings = fieldsOf(dossier, valuation, own, corrections);
  const missing = missingFields(dossier.item.marketplace, (field) =>
    readings.some(({ key, value }) => key === field && !isBlank(value)),
  );
  const fields = readings.map((field) => {
    const { key, value, confidence, doubt } = field;
    const isWeak = doubt !== undefined || confidence < settings.flagBelow;
    return { ...field, isFlagged: isBlank(value) ? missing.includes(key) : isWeak };
  });
  const confidence = overallOf(dossier, fields);
  const isGuess = !dossier.identity || isBestGuess(dossier.identity);
  return {
    dossier,
    fields,
    valuation,
    corrections,
    missing,
    isBestGuess: isGuess && !fields.some(confirmsIdentity),
    confidence,
    queue: queueOf(confidence, fields, settings),
  };
}

export function fieldIn({ fields }: ListingDraft, key: FieldKey): DraftField {
  return fields[FIELD_KEYS.indexOf(key)] as DraftField;
}
