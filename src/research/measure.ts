import { mean } from '../common/numbers';
import { percent } from '../common/text';
import type { Prices } from '../providers/models';
import type { Run } from './run';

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
