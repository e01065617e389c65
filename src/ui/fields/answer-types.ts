import type { FieldType } from '../../tree/pattern';

/** What a column that the user adds can hold. */
export const ANSWER_TYPES: readonly { value: FieldType; label: string }[] = [
  { value: 'select', label: 'Yes or no' },
  { value: 'text', label: 'Text' },
  { value: 'money', label: 'Amount of money' },
  { value: 'number', label: 'Number' },
  { value: 'duration', label: 'Duration' },
  { value: 'date', label: 'Date' },
];
