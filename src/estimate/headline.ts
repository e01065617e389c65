// The project's one figure, and what must be said beside it.
import { formatRounded, type Money } from '../fields/money';
import { tidy } from '../text/arithmetic';
import { projectOf } from '../tree/tree';
import { exchangeOf } from './rates';
import { addsUp, countedLine, formatSpread, type Total } from './total';
import type { Totals } from './totals';

export interface Headline {
  /** '' while nothing counts, which is not the same as a total of 0. */
  readonly figure: string;
  /** "$5,500–$9,000", or '' where the low and the high are one figure. */
  readonly spread: string;
  readonly leftOut: number;
  /** What is left out, as far as it adds up: other currencies and running costs. */
  readonly apart: Total;
  /** The currencies, of those and of the approved budget, that have no rate. */
  readonly unrated: readonly string[];
  readonly margin?: Margin;
}

/** How the total stands to the approved budget. */
interface Margin {
  readonly text: string;
  readonly isOver: boolean;
  /** By how much the high end exceeds the budget, where only that does. */
  readonly overAtHigh?: string;
}

/** A difference that rounds to nothing is none. */
const shows = (amount: number, currency: string): boolean =>
  /[1-9]/.test(formatRounded(amount, currency));

function marginOf({ amount: budget, currency }: Money, amount: number, high: number): Margin {
  const exceeds = (figure: number): boolean => figure > budget && shows(figure - budget, currency);
  const gap = (figure: number): string => formatRounded(tidy(Math.abs(budget - figure)), currency);
  if (exceeds(amount)) return { text: `${gap(amount)} over budget`, isOver: true };
  const text = shows(budget - amount, currency) ? `${gap(amount)} headroom` : 'On budget';
  return { text, isOver: false, ...(exceeds(high) && { overAtHigh: gap(high) }) };
}

/** `undefined` for a plan without amounts. It visits no row. */
export function headlineOf(totals: Totals): Headline | undefined {
  const { rootId } = totals.tree;
  const total = totals.of(rootId);
  const leftOut = totals.leftOut(rootId);
  if (total.length === 0 && leftOut === 0) return undefined;

  const info = projectOf(totals.tree);
  const { currency, budget } = info;
  const exchange = exchangeOf(info);
  const line = countedLine(total, currency);
  const apart = total.filter((other) => other !== line && addsUp(other));
  const named = new Set([...apart, ...(budget ? [budget] : [])].map((one) => one.currency));
  const unrated = [...named].filter((code) => !exchange.has(code));
  // A percentage of rows that cannot count is 0, which says nothing of what the project costs.
  if (!line || (leftOut > 0 && !line.low && !line.high))
    return { figure: '', spread: '', leftOut, apart, unrated };

  const rate = budget && exchange.get(budget.currency);
  const approved = budget && rate ? { amount: tidy(budget.amount * rate), currency } : undefined;
  const margin = approved && marginOf(approved, line.max, Math.max(line.low, line.high));
  const figure = formatRounded(line.max, currency);
  return { figure, spread: formatSpread(line), leftOut, apart, unrated, margin };
}
