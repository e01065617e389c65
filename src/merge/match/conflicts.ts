import type { Pair } from './align';
import type { Passage } from './profile';
import type { Token } from './tokens';
import { CONTRASTS } from './vocabulary';

/** North and south, red and blue, kW and MW. */
export function haveOpposites(a: readonly Token[], b: readonly Token[]): boolean {
  const groups = a.flatMap(({ term }) => CONTRASTS.get(term) ?? []);
  return b.some(({ term }) => CONTRASTS.get(term)?.some((group) => groups.includes(group)));
}

const isMark = ({ kind }: Token): boolean => kind !== 'word' && kind !== 'stop';

/** The numbers and labels that follow each word. */
function marksByWord({ all }: Passage): Map<string, string> {
  const marks = new Map<string, string>();
  for (const [at, token] of all.entries()) {
    const before = all[at - 1];
    const isFixed = token.kind === 'number' || (token.kind === 'label' && token.text !== 'a');
    if (!before || before.kind === 'stop' || !isFixed) continue;
    marks.set(before.term, `${marks.get(before.term) ?? ''} ${token.term}`);
  }
  return marks;
}

/** "Block 1 floor 2" and "Block 2 floor 1" have the same numbers, on other words. */
function haveMovedMarks([a, b]: Pair): boolean {
  const [ofA, ofB] = [marksByWord(a.profile.name), marksByWord(b.profile.name)];
  return [...ofA].some(([word, marks]) => (ofB.get(word) ?? marks) !== marks);
}

/** "Oslo to Lima" and "Lima to Oslo". */
function areReversed([a, b]: Pair): boolean {
  const ends = ({ all }: Passage): (string | undefined)[] => {
    const at = all.findIndex(({ text }) => text === 'to');
    return at < 1 ? [] : [all[at - 1]?.term, all[at + 1]?.term];
  };
  const [from, to] = ends(a.profile.name);
  const [otherFrom, otherTo] = ends(b.profile.name);
  return from !== to && from === otherTo && to === otherFrom;
}

/** "Flight to Paris" and "Flight from Paris". */
function goOppositeWays([a, b]: Pair): boolean {
  const after = ({ all }: Passage, word: string): string | undefined => {
    const at = all.findIndex(({ text }) => text === word);
    return at < 0 ? undefined : all[at + 1]?.term;
  };
  const turns = (one: Passage, other: Passage): boolean => {
    const goal = after(one, 'to');
    return goal !== undefined && goal === after(other, 'from');
  };
  return turns(a.profile.name, b.profile.name) || turns(b.profile.name, a.profile.name);
}

const NEGATION = /^(un|non|de|dis|in|im|ir|il|re|anti|pre|post|sub)$/;

/** "Commissioning" and "decommissioning". */
function haveNegation(a: readonly Token[], b: readonly Token[]): boolean {
  return a.some(({ term }) =>
    b.some(
      (other) => other.term.endsWith(term) && NEGATION.test(other.term.slice(0, -term.length)),
    ),
  );
}

/** The names differ in a model, number, label or opposite word: two things of one family. */
export function conflict(pair: Pair): boolean {
  const [{ own: ofA }, { own: ofB }] = pair;
  const bothHave = (test: (token: Token) => boolean): boolean => ofA.some(test) && ofB.some(test);
  return (
    bothHave(isMark) ||
    haveOpposites(ofA, ofB) ||
    haveNegation(ofA, ofB) ||
    haveNegation(ofB, ofA) ||
    haveMovedMarks(pair) ||
    areReversed(pair) ||
    goOppositeWays(pair)
  );
}
