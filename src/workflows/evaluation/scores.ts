import type { Prices } from '../../providers/models';
import { type Measure, meanOfKnown, shareOf } from '../../research/measure';
import type { Run } from '../../research/run';
import { type Check, checksOf } from './accuracy';
import {
  breachesOf,
  RECENCY,
  RULE_ADHERENCE,
  TRUSTED_RATIO,
  VALIDATION_RATE,
} from './brand-measures';
import { type Case, isSearched } from './cases';
import { consistencyOf } from './consistency';
import { COST, FIRST_RESULT } from './usage-measures';

export interface Trial {
  readonly run: Run;
  readonly asked: readonly string[];
}

export interface CaseResult {
  readonly id: string;
  /** By the label of a measure. */
  readonly values: Readonly<Record<string, number | null>>;
  /** Each expectation that was missed, and each rule that was broken. */
  readonly misses: readonly string[];
}

export interface ModelResult {
  readonly model: string;
  readonly cases: readonly CaseResult[];
  /** Why the rest of its cases were not run. */
  readonly problem?: string;
}

/** A row of a table with a column for each model. */
export interface ScoreRow extends Pick<Measure, 'label' | 'unit'> {
  readonly values: readonly (number | null)[];
}

export const RUN_MEASURES = [
  TRUSTED_RATIO,
  RULE_ADHERENCE,
  RECENCY,
  VALIDATION_RATE,
  FIRST_RESULT,
  COST,
];
const ACCURACY = { label: 'Accuracy', unit: 'share' } as const;
export const CONSISTENCY = { label: 'Consistency', unit: 'share' } as const;

export const sharePassed = (checks: readonly Check[]): number | null =>
  shareOf(checks, ({ passed }) => passed);

export function resultOf(testCase: Case, trials: readonly Trial[], prices: Prices): CaseResult {
  const runs = trials.map(({ run }) => run);
  const accuracy = trials.flatMap(({ run, asked }) => checksOf(run, asked, testCase));
  const consistency = runs.length > 1 && isSearched(testCase) ? consistencyOf(runs) : [];
  const searched = isSearched(testCase) ? runs : [];
  const means = RUN_MEASURES.map(({ label, of }) => [
    label,
    meanOfKnown(searched.map((run) => of(run, prices))),
  ]);
  const missed = [...accuracy, ...consistency].filter(({ passed }) => !passed);
  const unfinished = runs.flatMap(
    ({ report }) => (report?.status === 'partial' && report.message) || [],
  );
  return {
    id: testCase.id,
    values: {
      ...Object.fromEntries(means),
      [ACCURACY.label]: sharePassed(accuracy),
      [CONSISTENCY.label]: sharePassed(consistency),
    },
    misses: [
      ...new Set([
        ...missed.map(({ label }) => `Expected: ${label}`),
        ...runs.flatMap(breachesOf),
        ...unfinished,
      ]),
    ],
  };
}

/** The models side by side: each measure's mean over the cases. */
export function sideBySide(results: readonly ModelResult[]): ScoreRow[] {
  return [ACCURACY, CONSISTENCY, ...RUN_MEASURES].map(({ label, unit }) => ({
    label,
    unit,
    values: results.map(({ cases }) =>
      meanOfKnown(cases.map(({ values }) => values[label] ?? null)),
    ),
  }));
}
