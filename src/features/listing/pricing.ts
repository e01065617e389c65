import { clamp, sumOf } from '../../common/numbers';
import { counted } from '../../common/text';
import { rounded } from './scores';
import { DEFAULT_SETTINGS } from './settings';

const MATCH_SCORES = {
  UPC_EXACT: 0.95,
  ASIN_EXACT: 0.9,
  EBAY_ITEM_ID: 0.9,
  BRAND_MODEL_IMAGE: 0.85,
  IMAGE_SIMILARITY: 0.65,
  BRAND_MODEL_KEYWORD: 0.5,
  GENERIC_KEYWORD: 0.3,
} as const;

export type MatchType = keyof typeof MATCH_SCORES;
export type Tier = 'insufficient' | 'low' | 'recommended' | 'high';

export interface Comp {
  readonly price: number;
  readonly matchType: string;
  /** How alike the pictures are, from 0 to 1. Absent when unchecked. */
  readonly imageScore?: number;
  /** Scales its say in the estimate, beside its score. */
  readonly trust?: number;
  /** In a neighbouring condition, so it is no more than a looser match however exact. */
  readonly isNear?: boolean;
}

export interface RatedComp<Of extends Comp> {
  readonly comp: Of;
  readonly score: number;
  readonly isValidated: boolean;
  /** `half` counts at half its score. `dropped` matches too loosely, and `wild` lies too far out. */
  readonly use: 'full' | 'half' | 'dropped' | 'wild';
}

export interface Pricing<Of extends Comp> {
  readonly tier: Tier;
  /** The validated comparables that the estimate uses. */
  readonly validated: number;
  readonly comps: readonly RatedComp<Of>[];
  readonly estimate: {
    readonly amount: number;
    readonly low: number;
    readonly high: number;
  } | null;
}

export const SAME_IMAGE = 0.8;
const SIMILAR_IMAGE = 0.5;
const OTHER_IMAGE_SCORE = 0.2;
const VALIDATED = 0.6;
const MARGINAL = 0.25;
const ENOUGH_VALIDATED = 5;
const PLENTY_VALIDATED = 10;
/** Three standard deviations, in median absolute deviations. */
const FENCE_IN_DEVIATIONS = 4.45;
const FENCE_RATIOS = { least: 1.35, most: 3 };

export function scoreOf({ matchType, imageScore }: Omit<Comp, 'price'>): number {
  if (!Object.hasOwn(MATCH_SCORES, matchType)) return 0;
  const score = MATCH_SCORES[matchType as MatchType];
  const isChecked = typeof imageScore === 'number' && Number.isFinite(imageScore);
  if (matchType !== 'BRAND_MODEL_KEYWORD' || !isChecked) return score;
  if (imageScore >= SAME_IMAGE) return MATCH_SCORES.BRAND_MODEL_IMAGE;
  return imageScore >= SIMILAR_IMAGE ? rounded(score * imageScore) : OTHER_IMAGE_SCORE;
}

function tierOf(validated: number, leastComparables: number): Tier {
  if (validated < leastComparables) return 'insufficient';
  if (validated >= PLENTY_VALIDATED) return 'high';
  return validated >= ENOUGH_VALIDATED ? 'recommended' : 'low';
}

const median = (values: readonly number[]): number =>
  values.toSorted((a, b) => a - b)[(values.length - 1) >> 1] ?? 0;

/** Tells prices far from the validated ones. It goes by ratios, so $1 is as wild as $10,000. */
function wildnessAmong(prices: readonly number[]): (price: number) => boolean {
  const middle = median(prices);
  const distanceOf = (price: number): number => Math.abs(Math.log(price / middle));
  const spread = FENCE_IN_DEVIATIONS * median(prices.map(distanceOf));
  const { least, most } = FENCE_RATIOS;
  const fence = clamp(spread, Math.log(least), Math.log(most));
  return (price) => prices.length > 0 && distanceOf(price) > fence;
}

export const isCounted = ({ use }: { use: string }): boolean => use === 'full' || use === 'half';

function weightOf({ comp, score, use }: RatedComp<Comp>): number {
  return (use === 'half' ? score / 2 : score) * (comp.trust ?? 1);
}

function estimateOf(comps: readonly RatedComp<Comp>[]): Pricing<Comp>['estimate'] {
  const used = comps.filter(isCounted);
  const total = sumOf(used, weightOf);
  const amount = sumOf(used, (rated) => rated.comp.price * (weightOf(rated) / total));
  const sorted = used.map(({ comp }) => comp.price).sort((a, b) => a - b);
  return { amount: Number(amount.toFixed(2)), low: sorted[0] ?? 0, high: sorted.at(-1) ?? 0 };
}

/** The weighted mean of the comparables that count, all of one currency. */
export function priceFrom<Of extends Comp>(
  comps: readonly Of[],
  leastComparables: number = DEFAULT_SETTINGS.leastComparables,
): Pricing<Of> {
  const scored = comps
    .filter(({ price }) => Number.isFinite(price) && price > 0)
    .map((comp) => {
      const score = scoreOf(comp);
      return { comp, score, isValidated: score >= VALIDATED && !comp.isNear };
    });
  const prices = scored.filter(({ isValidated }) => isValidated).map(({ comp }) => comp.price);
  const isWild = wildnessAmong(prices);
  const validated = prices.filter((price) => !isWild(price)).length;
  const takesLooser = validated < ENOUGH_VALIDATED;
  const rated = scored.map((one): RatedComp<Of> => {
    const isWanted = one.isValidated || (takesLooser && one.score >= MARGINAL);
    if (!isWanted) return { ...one, use: 'dropped' };
    if (isWild(one.comp.price)) return { ...one, use: 'wild' };
    return { ...one, use: one.isValidated ? 'full' : 'half' };
  });
  const tier = tierOf(validated, leastComparables);
  const estimate = tier === 'insufficient' ? null : estimateOf(rated);
  return { tier, validated, comps: rated, estimate };
}

const TIER_NAMES: Record<Tier, string> = {
  insufficient: 'Insufficient Data',
  low: 'Low Confidence Estimate',
  recommended: 'Recommended',
  high: 'High Confidence',
};

export function tierLabel({ tier, validated }: Pick<Pricing<Comp>, 'tier' | 'validated'>): string {
  return `${TIER_NAMES[tier]} (${counted(validated, 'comp')})`;
}

/** For scripts, whose input may be anything. */
export function priceComps(comps: readonly Comp[]): {
  confidenceLevel: Tier;
  validatedCompCount: number;
  estimatedPrice: number | null;
} {
  const given: readonly Comp[] = Array.isArray(comps) ? comps.filter(Boolean) : [];
  const { tier, validated, estimate } = priceFrom(
    given.map(({ price, matchType, imageScore }) => ({ price, matchType, imageScore })),
  );
  const estimatedPrice = estimate?.amount ?? null;
  return { confidenceLevel: tier, validatedCompCount: validated, estimatedPrice };
}
