// What one row comes to by itself, whatever stands around it.
import { signLike } from '../fields/money';
import type { ProjectInfo, TreeNode } from '../tree/node';
import { isUnrated, likelihoodOf } from '../tree/risk';
import type { Line } from './line';
import type { Tally } from './parts';
import { EACH, meanAmount, NO_TOTAL, type Total, totalOfMoney } from './total';

/** A row's own amount, without its children's. */
export interface Own extends Tally {
  /** Why it cannot count yet. */
  readonly problem?: string;
  /** What a percentage is taken of. */
  readonly base?: Total;
}

export const NOTHING: Own = { total: NO_TOTAL, leftOut: 0 };
export const apart = (problem: string, total: Total = NO_TOTAL): Own => ({
  total,
  leftOut: 1,
  problem,
});

/** In the project's currency, where there is a rate. A percentage has none without its base. */
export function ownAmount(
  line: Line | undefined,
  project: ProjectInfo,
  exchange: ReadonlyMap<string, number>,
): Own {
  if (!line || line.kind === 'percent') return NOTHING;
  const { price } = line;
  const { currency } = price;
  const isAlike = currency !== project.currency && signLike(project.currency)?.owner === currency;
  const unit = isAlike ? { currency, beside: project.currency } : { currency };
  if (line.kind === 'misfit') {
    return apart(line.problem, totalOfMoney(price, 1, { ...unit, per: price.per || EACH }));
  }
  const times = line.kind === 'product' ? line.times : 1;
  const rate = exchange.get(currency);
  if (rate === undefined) {
    const total = totalOfMoney(price, times, unit);
    return { ...apart(`There is no rate for ${currency}.`, total), isForeign: true };
  }
  const total = totalOfMoney(price, times * rate, project);
  return { total, leftOut: 0, isForeign: currency !== project.currency };
}

/** What a risk with this tally adds to the branch above. Any other row gives `undefined`. */
export function tallyAsRisk(
  node: TreeNode,
  { total, leftOut, exposure, isForeign }: Tally,
  currency: string,
): Tally | undefined {
  const likelihood = likelihoodOf(node);
  if (likelihood === undefined) return undefined;
  const amount = meanAmount(total, currency) + (exposure?.expected ?? 0);
  const risks = 1 + (exposure?.risks ?? 0);
  const unrated = Number(isUnrated(node)) + (exposure?.unrated ?? 0);
  const uncounted = Number(leftOut > 0 && !isUnrated(node)) + (exposure?.uncounted ?? 0);
  const expected = likelihood * amount;
  return { ...NOTHING, isForeign, exposure: { risks, expected, unrated, uncounted } };
}
