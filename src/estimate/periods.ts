// A week of hire may be 5 days or 7, and a day 8 hours or 24, so the user chooses how they convert.
import { formatQuantity, type Quantity, quantityOf } from '../fields/quantity';
import { tidy } from '../text/arithmetic';
import { inTimeWords } from '../text/durations';
import type { NodeContent } from '../tree/node';
import { QUANTITY, TERM } from '../tree/patterns';
import { isTime, periodIn } from './units';

/** How many of a short period may make a long one: at work, and by the clock. */
const LENGTHS = [
  { short: 'hr', long: 'day', counts: [8, 24], words: 'hour days' },
  { short: 'hr', long: 'wk', counts: [40, 168], words: 'hour weeks' },
  { short: 'day', long: 'wk', counts: [5, 7], words: 'day weeks' },
  { short: 'day', long: 'mo', counts: [22, 30], words: 'day months' },
] as const;

/** A thirtieth has no end. This many digits keep what it is multiplied by right to the cent. */
const DIGITS = 8;

export interface Conversion {
  /** "2 weeks", as a quantity or a term is stored. */
  readonly span: string;
  /** "7-day weeks, rounded up" */
  readonly assumption: string;
}

/** With every digit, since it is stored and multiplied. */
function spanOf(count: number, period: string): string {
  const unit = inTimeWords(count === 1 ? 1 : 2, period)?.replace(/^\d /, '') ?? period;
  return formatQuantity({ count, unit });
}

/** What a span may come to in the period of a price. None where the units settle it, or cannot. */
export function conversionsOf({ count, unit }: Quantity, per: string): Conversion[] {
  const [from, to] = [isTime(unit) && periodIn(unit), periodIn(per)];
  const pair = LENGTHS.find(
    ({ short, long }) => (from === short && to === long) || (from === long && to === short),
  );
  if (!pair || !to || count <= 0) return [];
  return pair.counts.flatMap((length) => {
    const taken = (periods: number, how: string = ''): Conversion => ({
      span: spanOf(periods, to),
      assumption: `${length}-${pair.words}${how}`,
    });
    const exact = tidy(to === pair.long ? count / length : count * length);
    if (Number.isInteger(exact)) return taken(exact);
    const part = Number(exact.toPrecision(DIGITS));
    return [taken(Math.ceil(exact), ', rounded up'), taken(part, ', in proportion')];
  });
}

/** The field that holds a row's span of time. As in its line, the quantity comes before the term. */
export function spanKeyOf(measures: NodeContent['fields']): string {
  return isTime(quantityOf(measures[QUANTITY.key])?.unit ?? '') ? QUANTITY.key : TERM.key;
}
