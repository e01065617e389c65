import { pause } from '../../../common/pause';
import { groupBy } from '../../../common/records';
import type { Prices } from '../../../providers/prices';
import type { MeasuredPoint, MeasureGroup, ScoreRow } from '../../../research/measure';
import { COST, FIRST_RESULT, meanOfKnown, shareOf } from '../../../research/measure';
import type { Run } from '../../../research/run';
import { questionOf } from '../subject';
import { brandWorkflow, isBrandRun } from '../workflow';
import { type Check, checksOf } from './accuracy';
import { type Case, isSearched } from './cases';
import { consistencyOf, REPEATS } from './consistency';
import { breachesOf, RECENCY, RULE_ADHERENCE, TRUSTED_RATIO, VALIDATION_RATE } from './measures';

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

const RUN_MEASURES = [TRUSTED_RATIO, RULE_ADHERENCE, RECENCY, VALIDATION_RATE, FIRST_RESULT, COST];
const ACCURACY = { label: 'Accuracy', unit: 'share' } as const;
const CONSISTENCY = { label: 'Consistency', unit: 'share' } as const;

const sharePassed = (checks: readonly Check[]): number | null =>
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

/** One point for each question that has been researched three times. */
async function consistencyPoints(runs: readonly Run[]): Promise<MeasuredPoint[]> {
  const byQuestion = groupBy(runs, (run) => {
    const subject =
      isBrandRun(run) && run.report?.status === 'complete' && run.report.detail?.subject;
    return subject ? questionOf(subject) : '';
  });
  const points = [];
  for (const [title, same] of byQuestion) {
    if (!title || same.length < REPEATS) continue;
    await pause();
    points.push({ title, value: sharePassed(consistencyOf(same.slice(-REPEATS))) });
  }
  return points;
}

export const BRAND_MEASURES: MeasureGroup = {
  title: 'Brand research',
  workflow: brandWorkflow.id,
  measures: [TRUSTED_RATIO, RULE_ADHERENCE, RECENCY, VALIDATION_RATE],
  across: { ...CONSISTENCY, label: 'Consistency over three runs', points: consistencyPoints },
  byModel: RUN_MEASURES,
};
