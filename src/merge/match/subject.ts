// What a need, a question or a row is about: "oven" in "Best oven suppliers in Leeds".
import { remembered } from '../../common/remembered';
import { LONGEST_NAME, Passage } from './profile';
import { FILLERS, PRICE_WORDS, SEEKING_WORDS } from './vocabulary';

/** What follows one of these only qualifies the subject: "filters for the espresso machine". */
const QUALIFIER = /\s(?:for|in|with|without|under|near|at|to|of|from|on|that|by)\s|[(,:]/i;

export const termsOf = (text: string): string[] =>
  new Passage(text.slice(0, LONGEST_NAME)).tokens
    .filter(({ kind, text: word }) => kind !== 'label' || !['a', 'i'].includes(word))
    .map(({ term }) => term);

const isIdle = (term: string): boolean =>
  SEEKING_WORDS.has(term) || PRICE_WORDS.has(term) || FILLERS.has(term);

/** Its terms in order. Empty for words such as "Quotes" or "find suppliers for this". */
export const subjectOf = remembered((text): readonly string[] => {
  const phrases = text.slice(0, LONGEST_NAME).split(QUALIFIER);
  const subjects = phrases.map((phrase) => termsOf(phrase).filter((term) => !isIdle(term)));
  return subjects.find((terms) => terms.length > 0) ?? [];
});

/** The terms of each phrase that follows the first: "shop york" in "Flooring for Shop York". */
export const qualifiersOf = (text: string): string[][] =>
  text.slice(0, LONGEST_NAME).split(QUALIFIER).slice(1).map(termsOf);

/** What it is for: "van" in "Insurance for the van". */
export const purposeOf = (text: string): readonly string[] =>
  subjectOf(/\sfor\s(.+)/i.exec(text)?.[1] ?? '');

/** Whether a text has every word of a name. */
export function mentions(text: string, name: string): boolean {
  const terms = termsOf(name);
  return terms.length > 0 && isWithin(terms, termsOf(text));
}

/** The initials of each run of two to five words: "pos" for "point of sale systems". */
export function acronymsOf(text: string): string[] {
  const words = new Passage(text.slice(0, LONGEST_NAME)).all;
  const initials = words.map((word) => word.text[0]).join('');
  const runs = words.flatMap((_, at) => [2, 3, 4, 5].map((size) => initials.slice(at, at + size)));
  return [...new Set(runs)].filter((run) => run.length > 1);
}

/** Whether the first has an acronym for some words of the second. */
export function abbreviates(short: string, long: string): boolean {
  const acronyms = acronymsOf(long);
  const { tokens } = new Passage(short.slice(0, LONGEST_NAME));
  return tokens.some(({ text }) => acronyms.includes(text));
}

const isWithin = (part: readonly string[], whole: readonly string[]): boolean =>
  part.every((term) => whole.includes(term));

/** The last word says what kind of thing it is: a coffee grinder is no coffee. */
const kindOf = (subject: readonly string[]): string | undefined =>
  subject.findLast((term) => !/\d/.test(term) && term.length > 1) ?? subject.at(-1);

/**
 * "Oven" and "Ovens" are the same subject, and "Convection oven" is a narrower one. "Pizza oven"
 * is akin to that, and "Oven gloves" only shares a word.
 */
export function relationOf(a: string, b: string): 'same' | 'narrower' | 'akin' | 'word' | 'none' {
  const [first, second] = [subjectOf(a), subjectOf(b)];
  if (!first.some((term) => second.includes(term))) return 'none';
  const nested = [isWithin(first, second), isWithin(second, first)];
  if (nested.every(Boolean)) return 'same';
  if (kindOf(first) !== kindOf(second)) return 'word';
  return nested.some(Boolean) ? 'narrower' : 'akin';
}

export const isOneSubject = (a: string, b: string): boolean =>
  ['same', 'narrower'].includes(relationOf(a, b));

/** "Typical cost" or "Oven price range" under "Oven": the thing's own price, and no part of it. */
export function namesPriceOf(name: string, owner: string): boolean {
  const [terms, ownTerms] = [termsOf(name), termsOf(owner)];
  const rest = terms.filter((term) => !PRICE_WORDS.has(term));
  if (rest.length === terms.length) return false;
  return isWithin(rest, ownTerms) || relationOf(name, owner) === 'narrower';
}
