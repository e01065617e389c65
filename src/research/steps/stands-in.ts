// Whether a model's name for something is in a text's own words.
import { remembered } from '../../common/remembered';
import { withoutAccents } from '../../text/fold';
import { foldSigns } from '../../text/patterns';

const UNSPACED = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Hangul}]`;
/** A word or number. In scripts without spaces, each character. */
const TOKEN = new RegExp(
  String.raw`${UNSPACED}|\d+(?:[.,]\d+)*|(?:(?!${UNSPACED})[\p{L}\p{M}])+`,
  'gu',
);
const DENIALS = new Set(['not', 'no', 'never', 'non', 'cannot', 'without', 'nicht', 'kein', 'pas']);
const MOST_SKIPPED = 3;

interface Token {
  readonly word: string;
  /** A capital or a digit: it may name another thing. */
  readonly isName: boolean;
  readonly opensClause: boolean;
}

// Each name is held against each sentence, so the same texts come again and again.
const tokensIn = remembered((written): readonly Token[] => {
  const text = withoutAccents(foldSigns(written)).replace(/n't\b/g, ' not').replace(/'s\b/g, '');
  return [...text.matchAll(TOKEN)].map(({ 0: token, index }) => ({
    word: token.toLowerCase().replace(/(?<=\p{L}{3})s$/u, ''),
    isName: /^[\p{Lu}\d]/u.test(token),
    opensClause: /[,;.!?] $/.test(text.slice(Math.max(0, index - 2), index)),
  }));
});

/** Without case, accents or a plural's "s". */
export const tokensOf = remembered((text): readonly string[] =>
  tokensIn(text).map(({ word }) => word),
);

/** How many of the wanted words follow from a place in a line, past only a few small words. */
function runFrom(line: readonly Token[], start: number, wanted: readonly string[]): number {
  if (line[start]?.word !== wanted[0]) return 0;
  const isDenied = line.slice(Math.max(0, start - 2), start).some(({ word }) => DENIALS.has(word));
  if (isDenied && !line[start]?.opensClause) return 0;
  let found = 0;
  let skipped: Token[] = [];
  for (const token of line.slice(start)) {
    if (found === wanted.length) break;
    if (token.word === wanted[found]) {
      if (token.opensClause && skipped.length > 0) break;
      [found, skipped] = [found + 1, []];
      continue;
    }
    // "Halden HP-250" may leave out "Power", but "Alder fell" may not leave out "rose as Birch".
    const namesAnother = token.isName && skipped.some(({ isName }) => !isName);
    if (namesAnother || token.opensClause || DENIALS.has(token.word)) break;
    if (skipped.push(token) > MOST_SKIPPED) break;
  }
  return found;
}

/** A name may run on from one line to a later one, as from a heading to a bullet under it. */
export function standsIn(name: string, text: string): boolean {
  const all = tokensOf(name.replace(/ (?:and|&) /g, ' '));
  let wanted = all;
  for (const line of all.length > 0 ? text.split('\n').map((one) => tokensIn(one)) : []) {
    const longest = (words: readonly string[]): number =>
      line.reduce((most, _, start) => Math.max(most, runFrom(line, start, words)), 0);
    if (longest(all) === all.length) return true;
    wanted = wanted.slice(longest(wanted));
    if (wanted.length === 0) return true;
  }
  return false;
}
