import type { FieldValue } from '../../fields/values';
import { conflictOver } from './conflicts';
import { type Citation, confidenceOf, explain, type FieldKey, originOf, winnerOf } from './fields';
import type { Dossier } from './item';
import { tierLabel } from './pricing';
import { rangeOf, type Valuation } from './valuation';

/** What research makes of one field. */
export interface Reading {
  /** Empty when nothing was found. */
  readonly value: FieldValue;
  readonly confidence: number;
  readonly origin: string;
  /** Why the confidence is what it is. */
  readonly why: string;
  readonly citation?: Citation;
  /** Why it must be looked at, however confident it is. */
  readonly doubt?: string;
  /** The doubt is that the seller and another witness disagree. */
  readonly isDisputed?: boolean;
}

const NOT_FOUND: Reading = { value: '', confidence: 0, origin: '', why: 'Nothing was found.' };

function priceReading(key: FieldKey, { identity }: Dossier, valuation: Valuation): Reading {
  const { estimate, currency, origin, reasoning, doubt } = valuation;
  if (!estimate) return { ...NOT_FOUND, why: reasoning };
  const value = key === 'price' ? { amount: estimate.amount, currency } : rangeOf(valuation);
  const identified = identity?.confidence ?? 0;
  const caveat =
    identified < valuation.confidence ? ' It is no surer than the identification.' : '';
  const confidence = Math.min(valuation.confidence, identified);
  const why = `${tierLabel(valuation)}, from ${origin}. ${reasoning}${caveat}`;
  return { value, confidence, origin: 'Our estimate', why, doubt };
}

export function readingOf(key: FieldKey, dossier: Dossier, valuation: Valuation): Reading {
  if (key === 'price' || key === 'priceRange') return priceReading(key, dossier, valuation);
  const fact = winnerOf(key, dossier.facts);
  if (!fact) return NOT_FOUND;
  const { value } = fact;
  const agreeing = dossier.facts.filter(
    (other) => other.field === key && other.value === value && !other.doubt,
  );
  const conflict = conflictOver(key, dossier.facts);
  return {
    value,
    confidence: confidenceOf(fact),
    origin: originOf(fact),
    why: explain(fact),
    citation: fact.citation ?? agreeing.find((other) => other.citation)?.citation,
    doubt: conflict ?? fact.doubt,
    isDisputed: conflict !== undefined,
  };
}
