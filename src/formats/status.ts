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
