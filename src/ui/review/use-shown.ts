import { hedgeOfPrice } from '../../evidence/hedges';
import { besideCurrency } from '../../fields/money';
import { type FieldValue, shownValueIn } from '../../fields/values';
import type { ValueChange } from '../../merge/preview-types';
import { projectOf } from '../../tree/tree';
import { useApp } from '../use-app';

export interface Shown {
  readonly value: (value: FieldValue) => string;
  /** What a change would write, as "from £149" where its sentence says so. */
  readonly after: (change: ValueChange) => string;
  readonly sum: (working: string) => string;
}

/** Writes found amounts so that none passes for the plan's own currency. */
export function useShown(): Shown {
  const { currency } = projectOf(useApp().project.value.tree);
  const sum = (working: string): string => besideCurrency(working, currency);
  const value = (one: FieldValue): string => shownValueIn(one, currency);
  const after = ({ after: found, quote = '', marked }: ValueChange): string => {
    const isLowest = hedgeOfPrice({ value: found, quote, marked }) === 'lowest';
    return `${isLowest ? 'from ' : ''}${value(found)}`;
  };
  return { sum, value, after };
}
