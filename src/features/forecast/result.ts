// What a forecast gives. It is plain data, since it comes from a worker.
import { addOne } from '../../common/records';
import type { NodeId } from '../../tree/node';
import type { Assumptions, Known } from './assumptions';

/** The chance that the plain words speak of. */
export const CONFIDENCE = 80;

/** The row's own range, the default for how well its value is known, a risk, or an open choice. */
export type RestsOn = 'range' | Known | 'risk' | 'choice';

/** One cause of doubt. A row may have several: a likelihood, a duration and a lead time. */
export interface Driver {
  readonly id: NodeId;
  /** The field that holds the value. A risk and a choice have none. */
  readonly key?: string;
  readonly restsOn: RestsOn;
  /** What stands behind the value, also where it has a range of its own. */
  readonly known?: Known;
  /** Of the outcome's variance, from 0 to 1. */
  readonly share: number;
  /** How far it alone moves the outcome from its mean, in money or in calendar days. */
  readonly down: number;
  readonly up: number;
}

/** A cost in the project's currency, or a last day of work in days since 1970. */
export interface Outcome {
  /** What the budget or the plain schedule says. A plan of risks alone has no such day. */
  readonly planned: number | undefined;
  /** The approved budget, or the project's Due date. */
  readonly target: number | undefined;
  /** The share of runs that stay within each. */
  readonly chanceOfPlanned: number | undefined;
  readonly chanceOfTarget: number | undefined;
  /** From the least at 0 to the most at 100. */
  readonly percentiles: readonly number[];
  readonly mean: number;
  /** Of a cost: the figure at `CONFIDENCE`, had no single figure been given a spread. */
  readonly withoutSpreads?: number;
  /** Largest first. The shares add up to 1, unless nothing varies. */
  readonly drivers: readonly Driver[];
  /** How many causes of each kind there are, and their share of the variance. */
  readonly restsOn: Readonly<Record<RestsOn, { readonly count: number; readonly share: number }>>;
}

export interface Forecast {
  readonly runs: number;
  /** Below 1 while the figures are provisional. Those name only the largest drivers. */
  readonly progress: number;
  readonly assumptions: Assumptions;
  readonly currency: string;
  /** `null` for a plan without amounts, or without time. */
  readonly cost: Outcome | null;
  readonly finish: Outcome | null;
  /** Rows with an amount that cannot count yet. */
  readonly leftOut: readonly NodeId[];
  /** Rows that wait for a price. */
  readonly unpriced: readonly NodeId[];
  /** Risks that are Done, or lie under a row that is, and still happen by chance. */
  readonly pastRisks: readonly NodeId[];
  /** Rows whose fixed dates overruled a link or an order, and the share of runs in which one did. */
  readonly overruling: { readonly ids: readonly NodeId[]; readonly share: number };
  /** Risks that take time, but have no link and lie under no task. */
  readonly looseRisks: readonly NodeId[];
  /** Risks whose likelihood is yet to be given. They happen in no run. */
  readonly unratedRisks: readonly NodeId[];
  /** Rows with a duration or a link that the schedule could not honour. */
  readonly unscheduled: readonly NodeId[];
}

export const percentile = ({ percentiles }: Outcome, percent: number): number =>
  percentiles[percent] as number;

/** Each row's causes added up, largest first. */
export function sharesByRow(drivers: readonly Driver[]): { id: NodeId; share: number }[] {
  const shares = new Map<NodeId, number>();
  for (const { id, share } of drivers) addOne(shares, id, share);
  return [...shares].map(([id, share]) => ({ id, share })).sort((a, b) => b.share - a.share);
}
