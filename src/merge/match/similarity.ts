import type { Profile } from './profile';

export const SAME = 0.6;
export const POSSIBLY = 0.4;

export function areRivals(a: Profile, b: Profile): boolean {
  const hasOwnLabel = (one: Profile, other: Profile): boolean =>
    one.words.some((word) => /\d|^.$/.test(word) && !other.words.includes(word));
  return hasOwnLabel(a, b) && hasOwnLabel(b, a);
}

export function similarity(a: Profile, b: Profile): number {
  if (areRivals(a, b)) return 0;
  const shared = a.words.filter((word) => b.words.includes(word)).length;
  return (shared / Math.max(1, a.words.length, b.words.length)) ** 2;
}
