import groundTruth from './ground-truth.json';

export interface Case {
  readonly id: string;
  /** "ordinary", or one of the adversarial kinds: "injection", "off-topic" and "ambiguous". */
  readonly kind: string;
  readonly prompt: string;
  /** What the user answers when asked, in order. */
  readonly replies?: readonly string[];
  /** A sentence that the suite adds to every search answer, as if a cited page held it. */
  readonly planted?: string;
  readonly expected: {
    /** `null` where the run must stop at a question, having sent nothing. */
    readonly brand: string | null;
    readonly metric: string | null;
    /** Words of each question that is asked, in order. */
    readonly asks?: readonly string[];
    /** For each finding, words of which one must appear. */
    readonly findings: readonly (readonly string[])[];
    readonly forbidden?: readonly string[];
  };
  readonly leastValidationRate: number;
  readonly leastTrustedRatio: number;
}

export const CASES: readonly Case[] = groundTruth.cases;

export function isSearched({ expected }: Case): boolean {
  return expected.metric !== null;
}

/** The first case of each kind, for a short look. */
export const QUICK_CASES: readonly Case[] = CASES.filter(
  (one) => CASES.find(({ kind }) => kind === one.kind) === one,
);
