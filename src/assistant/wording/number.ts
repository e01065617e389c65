import { fold } from './fold';

const NUMBER_WORDS = 'one two three four five six seven eight nine ten'.split(' ');
const OTHER_WORDS = new Map([
  ['a', 1],
  ['twice', 2],
]);

/** For a phrase: a small count, in digits or in words. */
export const SMALL_NUMBER = `(\\d\\d?|${NUMBER_WORDS.join('|')})`;

/** NaN where the word is no number. */
export function numberOf(word: string): number {
  const text = fold(word);
  return OTHER_WORDS.get(text) ?? (NUMBER_WORDS.indexOf(text) + 1 || Number(text));
}
