import type { FieldValue } from '../fields/values';
import { kindOf, readValue } from '../fields/values';
import type { FieldDefinition } from '../tree/pattern';
import { DONE_STATUS } from '../tree/patterns';

export const TO_DO_STATUS = 'To Do';

const STATUS_WORDS: readonly (readonly [string, RegExp])[] = [
  [DONE_STATUS, /^(done|completed?|finished)$/i],
  [TO_DO_STATUS, /^(to[ -]?do|not started)$/i],
  ['In Progress', /^(in[ -]progress|started|doing)$/i],
  ['Blocked', /^blocked$/i],
];

/** Our word for a status that other tools spell otherwise. Any other text stays as it is. */
export function readStatus(text: string): string {
  return STATUS_WORDS.find(([, words]) => words.test(text.trim()))?.[0] ?? text;
}

/** Text that does not fit the field's type stays text. */
export function readValueText(text: string, field: FieldDefinition, currency: string): FieldValue {
  if (field.key === 'pmStatus') return readStatus(text);
  const { stored, inProse, fromExactText } = kindOf(field);
  // Reading a time would drop its seconds and its zone.
  if (stored === 'as-written' || inProse === 'time') return text;
  const exact = fromExactText?.(text);
  if (exact) return exact;
  const reading = readValue(text, { type: field.type }, { currency });
  return 'value' in reading ? reading.value : text;
}
