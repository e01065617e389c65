import { align, type Pair } from './align';
import { conflict } from './conflicts';
import { scorePlainNames } from './plain-names';
import { hasModelCode, type Profile, plainName } from './profile';
import { type Evidence, scoreRecords } from './records';

/** From this score up, two things are one. */
export const SAME = 0.6;
/** From this score up, the user is asked. */
export const POSSIBLY = 0.36;

const LONGEST_PLAIN_NAME = 9;

/** Catalogue entries are wordy and noisy, so their evidence is weighed; plain names go by rule. */
export function areRecords(pair: Pair): boolean {
  const profiles = pair.map(({ profile }) => profile);
  if (profiles.some(({ values }) => values.length > 0)) return true;
  if (profiles.every(({ isRecord }) => isRecord)) return true;
  if (profiles.every(({ name }) => name.tokens.length <= LONGEST_PLAIN_NAME)) return false;
  return profiles.some(hasModelCode) || pair.some(({ own }) => own.length > 1);
}

/** Two of one family, such as "Building A" and "Building B". */
export const areRivals = (a: Profile, b: Profile): boolean => conflict(align(a, b));

/** How surely two things are one, from 0 to 1. */
export function similarity(a: Profile, b: Profile, weights?: Evidence): number {
  const name = plainName(a.writtenName);
  const isSameName = name === plainName(b.writtenName);
  if (isSameName && name === '') return 0;
  if (isSameName && a.description === b.description) return 1;
  const pair = align(a, b);
  if (areRecords(pair)) return scoreRecords(pair, weights);
  return isSameName ? 1 : scorePlainNames(pair);
}
