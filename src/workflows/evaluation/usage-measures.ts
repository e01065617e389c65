import { costOf } from '../../research/cost';
import type { Measure } from '../../research/measure';
import { countOf } from '../../research/tally';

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
