import { sumOf } from '../../common/numbers';
import type { Passage, Profile } from './profile';
import type { Token } from './tokens';
import { isKnown } from './vocabulary';

const SHORTEST_TYPO = 5;
/** In shorter words another letter mostly makes another word: "planning", "planting". */
const SHORTEST_WITH_ANY_LETTER = 9;
const SOUND_ALIKE = /^([aeiouy]{2}|[szc]{2}|[ck]{2})$/;

/** One letter missing, added, swapped with the next or mistaken, but never the first. */
function isTypo(a: string, b: string): boolean {
  const [short, long] = a.length <= b.length ? [a, b] : [b, a];
  if (a[0] !== b[0] || long.length - short.length > 1 || short.length < SHORTEST_TYPO) return false;
  let at = 0;
  while (at < short.length && short[at] === long[at]) at++;
  if (short.length < long.length) return short.slice(at) === long.slice(at + 1);
  const isSwap = a[at] === b[at + 1] && a[at + 1] === b[at];
  if (isSwap) return a.slice(at + 2) === b.slice(at + 2);
  // The second letter alone tells "micro" from "macro".
  if (at < 2 || a.slice(at + 1) !== b.slice(at + 1)) return false;
  if (a.length >= SHORTEST_WITH_ANY_LETTER) return !(a.endsWith('ee') || b.endsWith('ee'));
  return a.length > SHORTEST_TYPO + 1 && SOUND_ALIKE.test(`${a[at]}${b[at]}`);
}

/** One name of a pair, read against the other. */
export interface Side {
  readonly profile: Profile;
  readonly other: Profile;
  /** Tokens that the other name has too, in some spelling. */
  readonly shared: readonly Token[];
  /** Tokens that it lacks. */
  readonly own: readonly Token[];
}

export type Pair = readonly [Side, Side];

/** Whether the code occurs, and not as the start or end of a longer number. */
export function hasCode({ compact, codes }: Passage, code: string): boolean {
  if (!compact.includes(code)) return false;
  const runsOn = (longer: string): boolean => {
    const at = longer.indexOf(code);
    const seams = [
      longer.slice(Math.max(0, at - 1), at + 1),
      longer.substr(at + code.length - 1, 2),
    ];
    return at >= 0 && seams.some((seam) => /\d\d/.test(seam));
  };
  return codes.includes(code) || !codes.some(runsOn);
}

export function occursIn(passage: Passage, token: Token): boolean {
  const { kind, term, text } = token;
  if (passage.terms.has(term)) return true;
  if (kind === 'code') return hasCode(passage, term);
  if (kind !== 'word') return false;
  return passage.tokens.some(
    (other) =>
      other.kind === 'word' && isTypo(text, other.text) && !(isKnown(term) && isKnown(other.term)),
  );
}

const MOST_JOINED = 4;

/** The run of tokens that spells `text`, whole ("back pack") or by its initials. */
function runSpelling(text: string, name: Passage, own: ReadonlySet<Token>): Token[] | undefined {
  const { all } = name;
  for (const [start, first] of all.entries()) {
    if (first.text[0] !== text[0]) continue;
    let joined = '';
    let initials = '';
    let allInitials = '';
    for (let end = start; end < all.length && initials.length < text.length; end++) {
      const token = all[end] as Token;
      joined += token.text;
      allInitials += token.kind === 'word' || token.kind === 'stop' ? token.text[0] : '#';
      if (token.kind !== 'stop') initials += allInitials.at(-1);
      const isJoin = joined === text && end - start < MOST_JOINED;
      if (end === start || !(isJoin || initials === text || allInitials === text)) continue;
      const run = all.slice(start, end + 1);
      if (isJoin || text.length > 2 || run.every((part) => part.kind === 'stop' || own.has(part)))
        return run;
    }
  }
  return undefined;
}

/** Strikes out words that the other name splits or spells out, together with their parts. */
function settleRuns(own: Set<Token>, other: Passage, otherOwn: Set<Token>): void {
  for (const token of own) {
    const run = token.text.length > 1 && runSpelling(token.text, other, otherOwn);
    if (!run || token.kind === 'number') continue;
    own.delete(token);
    for (const part of run) otherOwn.delete(part);
  }
}

const LONGEST_ACRONYM = 6;

/** "Power purchase agreement (PPA)" says one thing twice, and either half will do. */
function settleRestatements(own: Set<Token>, name: Passage): void {
  for (const token of name.tokens) {
    if (token.kind !== 'word' || token.text.length > LONGEST_ACRONYM) continue;
    const run = runSpelling(token.text, name, own);
    if (!run || run.includes(token)) continue;
    if (!own.has(token)) for (const part of run) own.delete(part);
    else if (!run.some((part) => own.has(part))) own.delete(token);
  }
}

export function align(a: Profile, b: Profile): Pair {
  const ownOfA = new Set(a.name.tokens.filter((token) => !occursIn(b.name, token)));
  const ownOfB = new Set(b.name.tokens.filter((token) => !occursIn(a.name, token)));
  settleRuns(ownOfA, b.name, ownOfB);
  settleRuns(ownOfB, a.name, ownOfA);
  const side = (profile: Profile, other: Profile, own: Set<Token>): Side => {
    settleRestatements(own, profile.name);
    const { tokens } = profile.name;
    const shared = tokens.filter((token) => !own.has(token));
    return { profile, other, shared, own: tokens.filter((token) => own.has(token)) };
  };
  return [side(a, b, ownOfA), side(b, a, ownOfB)];
}

export const weightOf = (tokens: readonly Token[]): number => sumOf(tokens, ({ weight }) => weight);

/** The part of a name, by weight, that the other name has too. */
export const sharedPart = ({ shared, own }: Side): number =>
  weightOf(shared) / (weightOf(shared) + weightOf(own) || 1);

/** A name's own tokens that the other's description does not mention either. */
export const unexplained = ({ own, other }: Side): Token[] =>
  own.filter((token) => !occursIn(other.details, token));

/** The part of one description, by weight, that the other thing mentions anywhere. */
export function detailsFound({ profile, other }: Side): number {
  const words = profile.details.tokens.filter(({ kind }) => kind !== 'number');
  const found = words.filter(
    ({ term }) => other.details.terms.has(term) || other.name.terms.has(term),
  );
  return weightOf(found) / (weightOf(words) || 1);
}
