import { mean } from '../common/numbers';
import { percent } from '../common/text';
import type { Prices } from '../providers/prices';
import { costOf } from './cost';
import type { Run } from './run';
import { countOf } from './tally';

/** One number about a finished run, which the Evaluation pane charts over all of them. */
export interface Measure {
  readonly label: string;
  /** A share and a score both run from 0 to 1; a share is shown as a percentage. */
  readonly unit: 'share' | 'score' | 'seconds' | 'dollars' | 'count';
  readonly goal?: { readonly least?: number; readonly most?: number };
  /** `null` for a run that it says nothing about. */
  of(run: Run, prices: Prices): number | null;
}

export interface MeasureGroup {
  readonly title: string;
  /** The id of the one workflow whose runs it measures. Without it, all are. */
  readonly workflow?: string;
  readonly measures: readonly Measure[];
  /** A chart whose points each stand for several runs. */
  readonly across?: Omit<Measure, 'of'> & {
    points(runs: readonly Run[]): Promise<MeasuredPoint[]>;
  };
  /** The measures on which the models that did its runs are compared. */
  readonly byModel?: readonly Measure[];
}

export interface MeasuredPoint {
  readonly title: string;
  readonly value: number | null;
}

export function meanOfKnown(values: readonly (number | null)[]): number | null {
  return mean(values.filter((value) => value !== null));
}

/** The share of the items that pass, or `null` when there are none. */
export function shareOf<Item>(
  items: readonly Item[],
  passes: (item: Item) => boolean,
): number | null {
  return items.length === 0 ? null : items.filter(passes).length / items.length;
}

export function meetsGoal({ goal = {} }: Pick<Measure, 'goal'>, value: number): boolean {
  return value >= (goal.least ?? -Infinity) && value <= (goal.most ?? Infinity);
}

export function formatMeasure(value: number | null, unit: Measure['unit']): string {
  if (value === null) return '–';
  const formats: Record<Measure['unit'], string> = {
    share: percent(value),
    score: value.toFixed(2),
    seconds: `${Number(value.toFixed(1))} s`,
    dollars: `$${value.toFixed(value > 0 && value < 0.1 ? 3 : 2)}`,
    count: String(Number(value.toFixed(1))),
  };
  return formats[unit];
}

/** A row of a table with a column for each model. */
export interface ScoreRow extends Pick<Measure, 'label' | 'unit'> {
  readonly values: readonly (number | null)[];
}

export const FIRST_RESULT: Measure = {
  label: 'Time to first result',
  unit: 'seconds',
  goal: { most: 10 },
  of: ({ firstResultMs }) => (firstResultMs === undefined ? null : firstResultMs / 1000),
};

/** A result that still waits for its review counts neither way. */
export const ACCEPTED: Measure = {
  label: 'Suggestions accepted',
  unit: 'share',
  goal: { least: 0.8 },
  of({ review, report }) {
    const count =
      review?.tally && report?.proposal ? countOf(review.tally, report.proposal) : review?.accepted;
    if (count?.offered) return count.taken / count.offered;
    return review?.dismissed ? 0 : null;
  },
};

export const OVERRIDES: Measure = {
  label: 'Overrides',
  unit: 'count',
  of: ({ review }) => (review ? (review.overrides ?? 0) : null),
};

export const COST: Measure = {
  label: 'Cost',
  unit: 'dollars',
  of: (run, prices) => costOf(run, prices).dollars,
};
