// How cost and time are each put into words, for the parts of the pane that serve both.
import { formatRounded } from '../../../fields/money';
import type { Outcome } from '../result';
import { dayCount, roughAmount, shortDay } from '../wording';

export interface Measure {
  readonly outcome: Outcome;
  readonly title: string;
  readonly driversTitle: string;
  /** Over the column of figures. */
  readonly limitHeading: string;
  readonly plannedLabel: string;
  readonly targetLabel: string;
  readonly marginLabel: string;
  /** A margin is also given as a share of the plan. */
  readonly showsShare?: boolean;
  /** A figure that the runs gave, one that the plan states, and the size of a difference. */
  rough(figure: number): string;
  exact(figure: number): string;
  gap(size: number, isLimit?: boolean): string;
}

export const costMeasure = (outcome: Outcome, currency: string): Measure => ({
  outcome,
  title: 'Cost',
  driversTitle: 'What drives the cost',
  limitHeading: 'Costs at most',
  plannedLabel: 'Plan’s total',
  targetLabel: 'Budget',
  marginLabel: 'Contingency',
  showsShare: true,
  rough: (figure) => roughAmount(figure, outcome, currency, true),
  exact: (figure) => formatRounded(figure, currency),
  gap: (size, isLimit) => roughAmount(size, outcome, currency, isLimit),
});

export const timeMeasure = (outcome: Outcome): Measure => ({
  outcome,
  title: 'Finish',
  driversTitle: 'What drives the finish',
  limitHeading: 'Finishes by',
  plannedLabel: 'Scheduled finish',
  targetLabel: 'Deadline',
  marginLabel: 'Time in reserve',
  rough: shortDay,
  exact: shortDay,
  gap: dayCount,
});
