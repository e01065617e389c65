import { words } from './patterns';

/** From one up. */
export const COUNTING_WORDS: readonly string[] = words(
  'one two three four five six seven eight nine ten eleven twelve',
);
export const ORDINAL_WORDS: readonly string[] = words(
  'first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth',
);

/** A small count in digits or in words, for a regular expression. */
export const SMALL_NUMBER = `(\\d\\d?|${COUNTING_WORDS.join('|')})`;

const OTHER_WORDS = new Map(Object.entries({ a: 1, an: 1, twice: 2 }));

/** Reads "3", "three" or "third". NaN where the word is no number. */
export function numberOf(word: string): number {
  const text = word.toLowerCase();
  const counted = COUNTING_WORDS.indexOf(text) + 1 || ORDINAL_WORDS.indexOf(text) + 1;
  return OTHER_WORDS.get(text) ?? (counted || Number(text));
}
