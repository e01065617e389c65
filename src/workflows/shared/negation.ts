import { termsOf } from './terms';
import { CLAUSE_BREAK, IMPLIED_NEGATION, NEGATION } from './vocabulary';

const WORDS_DENIED = 3;
const MOST_OF_THEM = 0.6;

const clausesOf = (text: string): string[] =>
  text.split(/\n|(?<=[.:。]) /).flatMap((sentence) => sentence.split(CLAUSE_BREAK));

const contentOf = (text: string): string[] =>
  [...termsOf(text)].filter((term) => !/^(?:[a-z]{1,2}|the|for|any|and|yet)$/.test(term));

/** The words after a negation or, where it closes its clause as in Japanese, those before. */
function deniedIn(clause: string): string[] {
  const negation = NEGATION.exec(clause);
  if (!negation) return [];
  const after = contentOf(clause.slice(negation.index + negation[0].length));
  if (after.length > 0) return after.slice(0, WORDS_DENIED);
  return contentOf(clause.slice(0, negation.index)).slice(-WORDS_DENIED);
}

function affirms(text: string, terms: readonly string[]): boolean {
  return clausesOf(text).some((clause) => {
    if (NEGATION.test(clause) || IMPLIED_NEGATION.test(clause)) return false;
    const held = termsOf(clause);
    return terms.filter((term) => held.has(term)).length > terms.length * MOST_OF_THEM;
  });
}

/** Whether one text denies something that the other plainly affirms. */
export function denies(denier: string, other: string): boolean {
  return clausesOf(denier)
    .map(deniedIn)
    .some((terms) => terms.length > 0 && affirms(other, terms) && !affirms(denier, terms));
}
