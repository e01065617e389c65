import { clamp } from '../../common/numbers';

/** To four places, so that binary fractions never put a score on the wrong side of a threshold. */
export const rounded = (score: number): number => Math.round(score * 1e4) / 1e4;

/** Rounded down, so that 0.699 never reads as the 70% that it misses. */
export const percentDown = (share: number): string => `${Math.floor(rounded(share * 100))}%`;

/** A model's rating, which now and then comes as a percentage. */
export function asShare(rating: number): number {
  return clamp(rating > 1 ? rating / 100 : rating, 0, 1);
}
