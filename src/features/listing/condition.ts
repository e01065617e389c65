/** Best first, as in patterns/listing.json. */
export const CONDITIONS = ['New', 'Open box', 'Refurbished', 'Used', 'For parts'] as const;

export type Condition = (typeof CONDITIONS)[number];

/** What a model may answer when it reads a condition. */
export const CONDITION_READINGS: readonly string[] = [...CONDITIONS, 'Not stated'];

export function asCondition(value: unknown): Condition | undefined {
  const text = String(value).trim().toLowerCase();
  return CONDITIONS.find((condition) => condition.toLowerCase() === text);
}

/** 0 for new. */
export const wearOf = (value: unknown): number => (CONDITIONS as readonly unknown[]).indexOf(value);

/**
 * How well an offer's condition prices ours. A broken thing prices no working one, and an offer
 * that states no condition is taken to work.
 */
export function conditionFit(
  ours: Condition | undefined,
  theirs: Condition | undefined,
): 'same' | 'near' | 'other' {
  if ((ours === 'For parts') !== (theirs === 'For parts')) return 'other';
  if (!ours || !theirs || ours === theirs) return 'same';
  return Math.abs(wearOf(ours) - wearOf(theirs)) === 1 ? 'near' : 'other';
}

const CONDITION_WORDS: readonly (readonly [Condition, RegExp])[] = [
  ['For parts', /\b(for parts|not working|broken|spares or repair)\b/i],
  ['Refurbished', /\brefurbished\b/i],
  ['Open box', /\bopen[- ]box\b/i],
  ['New', /\b(brand[- ]new|new in box|never used|unused|(?:factory|new,?) sealed)\b/i],
  ['Used', /\b(used|second[- ]hand|pre-?owned)\b/i],
];

/** A rule of thumb, which only raises doubts: "not broken" fools it. */
export function guessCondition(text: string): { condition: Condition; words: string } | undefined {
  const guesses = CONDITION_WORDS.flatMap(([condition, pattern]) => {
    const words = pattern.exec(text)?.[0];
    return words ? [{ condition, words }] : [];
  });
  return guesses[0];
}
