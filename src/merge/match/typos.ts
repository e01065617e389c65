const SHORTEST_TYPO = 5;
/** In shorter words another letter mostly makes another word: "planning", "planting". */
const SHORTEST_WITH_ANY_LETTER = 9;
const SOUND_ALIKE = /^([aeiouy]{2}|[szc]{2}|[ck]{2})$/;

/** One letter missing, added, swapped with the next or mistaken, but never the first. */
export function isTypo(a: string, b: string): boolean {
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
