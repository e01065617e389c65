import { besideCurrency, isMoney } from '../../fields/money';
import { type FieldValue, formatValue } from '../../fields/values';
import { projectOf } from '../../tree/tree';
import { useApp } from '../use-app';

interface Shown {
  readonly value: (value: FieldValue) => string;
  readonly sum: (working: string) => string;
}

/** Writes found amounts so that none passes for the plan's own currency. */
export function useShown(): Shown {
  const { currency } = projectOf(useApp().project.value.tree);
  const sum = (working: string): string => besideCurrency(working, currency);
  return { sum, value: (value) => (isMoney(value) ? sum(formatValue(value)) : formatValue(value)) };
}
