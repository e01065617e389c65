import type { Prices } from '../../providers/models';
import { costOf } from '../../research/cost';
import type { Run } from '../../research/run';
import { isBlank, isMoney, sameValue } from '../../tree/node';
import { type DraftField, fieldIn, type ListingDraft } from './draft';
import type { FieldKey } from './fields';
import { draftsOf, revisionsOf } from './report';
import { mean, rounded, sum } from './scores';
import { isCounted } from './valuation';

export interface ListingMeasure {
  readonly label: string;
  /** A dash when there is nothing to measure. */
  readonly value: string;
  readonly goal?: string;
  readonly met?: boolean;
}

const IDENTIFYING: readonly FieldKey[] = ['brand', 'model', 'mpn', 'upc', 'ean', 'asin'];
const PRICE_TOLERANCE = 0.1;
const NOTHING = '–';

const isCorrected = ({ value, researched }: DraftField): boolean =>
  !isBlank(researched) && !sameValue(value, researched);

function keptPrice({ value, researched }: DraftField): boolean {
  if (!isMoney(value) || !isMoney(researched) || value.currency !== researched.currency)
    return false;
  return rounded(Math.abs(value.amount / researched.amount - 1)) <= PRICE_TOLERANCE;
}

function rate(
  label: string,
  hits: readonly boolean[],
  least?: number,
  most?: number,
): ListingMeasure {
  const share = rounded(mean(hits.map(Number)) * 100);
  const value = hits.length > 0 ? `${Math.round(share)}%` : NOTHING;
  if (least === undefined) return { label, value };
  const goal = most === undefined ? `${least}%` : `${least} to ${most}%`;
  const met = share >= least && share <= (most ?? 100);
  return { label, value, goal, ...(hits.length > 0 && { met }) };
}

function comparableScore(drafts: readonly ListingDraft[]): ListingMeasure {
  const scores = drafts.flatMap(({ valuation }) =>
    valuation.rows.filter(isCounted).map(({ score }) => score),
  );
  const measure = { label: 'Mean comparable score', value: NOTHING, goal: '0.80' };
  const score = rounded(mean(scores));
  return scores.length > 0 ? { ...measure, value: score.toFixed(2), met: score >= 0.8 } : measure;
}

/** Empty when no run has drafted a listing. */
export function listingMeasures(allRuns: readonly Run[], prices: Prices): ListingMeasure[] {
  const runs = allRuns.filter((run) => run.state === 'finished' && draftsOf(run).length > 0);
  if (runs.length === 0) return [];
  const drafts = runs.flatMap((run) => draftsOf(run));
  // Routing is judged on what research gave, before any edit raised it.
  const unedited = runs.flatMap((run) => draftsOf(run, { ...revisionsOf(run), edits: {} }));
  const fields = drafts.flatMap((draft) => draft.fields);
  const estimates = fields.filter(({ key, researched }) => key === 'price' && isMoney(researched));
  const filled = fields.filter(({ researched, isEdited }) => isEdited || !isBlank(researched));
  const isLeftAlone = (draft: ListingDraft): boolean =>
    !IDENTIFYING.some((key) => isCorrected(fieldIn(draft, key)));
  const costs = runs.map((run) => costOf(run, prices).total);
  const seconds = sum(costs.map(({ ms }) => ms)) / drafts.length / 1000;
  const isPriced = costs.every(
    ({ dollars, unpricedModels }) => dollars !== null && !unpricedModels[0],
  );
  const dollars = sum(costs.map((cost) => cost.dollars ?? 0)) / drafts.length;
  return [
    comparableScore(drafts),
    rate(
      'Auto-approve rate',
      unedited.map(({ queue }) => queue === 'ready'),
      30,
      50,
    ),
    rate('Identifications left uncorrected', drafts.map(isLeftAlone), 85),
    rate('Prices left within 10%', estimates.map(keptPrice), 80),
    rate(
      'Override rate',
      filled.map(({ isEdited }) => isEdited),
    ),
    { label: 'Time per item', value: `${seconds.toFixed(1)} s` },
    { label: 'Cost per item', value: isPriced ? `$${dollars.toFixed(4)}` : 'no price' },
  ];
}
