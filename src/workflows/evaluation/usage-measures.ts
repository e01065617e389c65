import { costOf } from '../../research/cost';
import type { Measure } from './measure';

export const FIRST_RESULT: Measure = {
  label: 'Time to first result',
  unit: 'seconds',
  goal: { most: 10 },
  of: ({ firstResultMs }) => (firstResultMs === undefined ? null : firstResultMs / 1000),
};

/** Suggestions that still wait for review count neither way. */
export const ACCEPTED: Measure = {
  label: 'Suggestions accepted',
  unit: 'share',
  goal: { least: 0.8 },
  of({ review }) {
    if (review?.accepted?.offered) return review.accepted.taken / review.accepted.offered;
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
  of: (run, prices) => costOf(run, prices).total.dollars,
};
