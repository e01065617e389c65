import {
  hasCode,
  occursIn,
  type Pair,
  type Side,
  sharedPart,
  unexplained,
  weightOf,
} from './align';
import { conflict, haveOpposites } from './conflicts';
import type { Profile } from './profile';
import { LONG_CODE, type Token } from './tokens';
import { EDITIONS } from './vocabulary';

/** Log-odds for each kind of evidence, the same for all data. bench/fit-duplicates.ts fits them. */
export const WEIGHTS = {
  prior: -6.8,
  /** How much of each name the other record holds, early words counting most. */
  betterFoundName: 4.4,
  worseFoundName: 2.1,
  /** The same for name and description together. */
  betterFoundRecord: 3.1,
  sharedCode: 3.6,
  ownCodeOnBoth: -2.5,
  ownNumberOnBoth: -1.4,
  ownWordOnBoth: -0.5,
  ownWordOnEither: -0.8,
  ownEdition: -1,
  oppositeWords: -1.3,
  otherYear: -3.7,
  priceGap: -1.1,
} as const;

export type Evidence = Record<keyof typeof WEIGHTS, number>;

/** Each word of a name counts this much of the one before. */
const DECAY = 0.75;

function nameFound({ profile }: Side, missing: readonly Token[]): number {
  const { tokens } = profile.name;
  let found = 0;
  let total = 0;
  for (const [at, token] of tokens.entries()) {
    const weight = token.weight * DECAY ** at;
    total += weight;
    if (!missing.includes(token)) found += weight;
  }
  return found / (total || 1);
}

function recordFound({ profile, other }: Side): number {
  const all = [...profile.name.tokens, ...profile.details.tokens];
  const tokens = [...new Map(all.map((token) => [token.term, token])).values()];
  const found = tokens.filter((one) => occursIn(other.name, one) || occursIn(other.details, one));
  return weightOf(found) / (weightOf(tokens) || 1);
}

/** Codes in a longer description are mostly those of parts and of other products. */
const MOST_ATTRIBUTE_TOKENS = 25;
/** A shared code of this length or more is no coincidence. */
const SURE_CODE = 8;

function codesOf({ name, details, isRecord }: Profile): string[] {
  const listed = isRecord && details.tokens.length < MOST_ATTRIBUTE_TOKENS ? details.codes : [];
  return [...name.codes, ...listed].filter((code) => code.length >= LONG_CODE);
}

function compareCodes(pair: Pair): Pick<Evidence, 'sharedCode' | 'ownCodeOnBoth'> {
  let longest = 0;
  let sidesWithOwn = 0;
  for (const { profile, other } of pair) {
    const codes = codesOf(profile);
    const shared = codes.filter(
      (code) => hasCode(other.name, code) || hasCode(other.details, code),
    );
    longest = Math.max(longest, ...shared.map((code) => code.length));
    if (shared.length < codes.length) sidesWithOwn++;
  }
  return {
    sharedCode: Math.min(1, longest / SURE_CODE),
    ownCodeOnBoth: Number(sidesWithOwn === 2),
  };
}

const YEAR = /^(19|20)\d\d(\.0)?$/;

/** Figures in the name count too, since attributes slide into it. */
const yearsOf = ({ values, name }: Profile): number[] =>
  [...values, ...name.tokens.map(({ text }) => text)].filter((text) => YEAR.test(text)).map(Number);

function haveOtherYears([a, b]: Pair): boolean {
  const [ofA, ofB] = [yearsOf(a.profile), yearsOf(b.profile)];
  return ofA.length > 0 && ofB.length > 0 && !ofA.some((year) => ofB.includes(year));
}

function priceOf({ values, name }: Profile): number {
  const decimals = [...values, name.tokens.at(-1)?.text ?? ''].filter((text) =>
    /\d\.\d/.test(text),
  );
  const amounts = decimals.map((text) => Number(text.replace(/[^\d.]/g, '')));
  return amounts.findLast((amount) => amount > 0) ?? 0;
}

/** As logarithms of a ratio: what two sellers usually differ by, and past which more says nothing. */
const USUAL_GAP = 0.3;
const WIDEST_GAP = 1.5;

function priceGap([a, b]: Pair): number {
  const gap = Math.abs(Math.log(priceOf(a.profile) / priceOf(b.profile)));
  return Number.isFinite(gap) ? Math.min(WIDEST_GAP, gap) - USUAL_GAP : 0;
}

const isPrice = ({ text }: Token): boolean => /\.\d\d$/.test(text);
const hasNumber = (tokens: Token[]): boolean =>
  tokens.some((token) => token.kind === 'number' && !isPrice(token));
const hasWord = (tokens: Token[]): boolean =>
  weightOf(tokens.filter(({ kind }) => kind === 'word')) > 0.5;

export function evidenceFor(pair: Pair): Evidence {
  const [a, b] = pair;
  const missing = [unexplained(a), unexplained(b)] as const;
  const names = [nameFound(a, missing[0]), nameFound(b, missing[1])];
  return {
    prior: 1,
    betterFoundName: Math.max(...names),
    worseFoundName: Math.min(...names),
    betterFoundRecord: Math.max(recordFound(a), recordFound(b)),
    ...compareCodes(pair),
    ownNumberOnBoth: Number(missing.every(hasNumber)),
    ownWordOnBoth: Number(missing.every(hasWord)),
    ownWordOnEither: Number(missing.some(hasWord)),
    ownEdition: Number(missing.flat().some(({ term }) => EDITIONS.has(term))),
    oppositeWords: Number(haveOpposites(...missing)),
    otherYear: Number(haveOtherYears(pair)),
    priceGap: priceGap(pair),
  };
}

const LEAST_SHARED_NAME = 0.4;

/** Names that hardly meet, or that are alike but for a number, label or opposite word. */
export function isRuledOut(pair: Pair, { sharedCode }: Evidence): boolean {
  if (sharedCode > 0) return false;
  if (pair.every((side) => sharedPart(side) < LEAST_SHARED_NAME)) return true;
  const pointed = (side: Side): Side => ({
    ...side,
    own: side.own.filter((token) => token.kind !== 'code' && !isPrice(token)),
  });
  const differsLittle = pair.every(({ own }) => own.length <= 2 && !own.some(isPrice));
  return differsLittle && conflict([pointed(pair[0]), pointed(pair[1])]);
}

/** Puts even odds at the default threshold of 0.6. */
const THRESHOLD_ODDS = 1.5;
const MOST_WHEN_RULED_OUT = 0.3;

export function scoreRecords(pair: Pair, weights: Evidence = WEIGHTS): number {
  const evidence = evidenceFor(pair);
  let logOdds = 0;
  for (const kind of Object.keys(weights) as (keyof Evidence)[]) {
    logOdds += weights[kind] * evidence[kind];
  }
  const odds = THRESHOLD_ODDS * Math.exp(logOdds);
  const score = odds / (1 + odds);
  return isRuledOut(pair, evidence) ? score * MOST_WHEN_RULED_OUT : score;
}
