// Totals that are no plain sum of the rows above them. Each takes its members off the stack.
import { sumOf } from '../../common/numbers';
import { digitsOf, type Entry, SURE, statedOrNothing, sumEntry, turned } from './entry';
import { Form } from './figures';
import { formulaAt } from './formulas';
import type { RowFacts } from './row-facts';
import { percentsAt } from './shares';
import { sideOf, Totalness } from './words';

type Equals = (sum: number) => boolean;

const HIGHEST_MARKUP = 30;
const MOST_ADJUSTED = 5;

/** Between a subtotal and the total, one row may be subtracted, or be there only to be read. */
export function withAdjustments(entry: Entry, stack: Entry[], equals: Equals): Entry | undefined {
  const lastSum = stack.findLastIndex(({ members }) => members);
  const isAfterSum = lastSum >= 0 && stack.length - lastSum <= MOST_ADJUSTED + 1;
  if (!isAfterSum && digitsOf(entry.stated) < 2) return undefined;
  const near = stack
    .slice(Math.max(lastSum + 1, stack.length - MOST_ADJUSTED))
    .filter(({ own }) => own > 0);
  for (const from of isAfterSum ? [lastSum, 0] : [lastSum + 1]) {
    const members = stack.slice(from);
    const sum = sumOf(members, statedOrNothing);
    const subtracted = near.find(({ own }) => equals(sum - 2 * own));
    const passed = isAfterSum && near.length > 1 && near.find(({ own }) => equals(sum - own));
    if (!subtracted && !passed) continue;
    stack.length = from;
    if (passed && !subtracted) stack.push(passed);
    const counted = members.flatMap((member) => {
      if (subtracted) return member === subtracted ? turned(member) : member;
      return member === passed ? [] : member;
    });
    return sumEntry(entry, counted, { evidence: SURE });
  }
  return undefined;
}

function isInOtherCurrency(
  { table, labels }: RowFacts,
  row: number,
  other: number,
  column: number,
): boolean {
  const marks = (at: number): string => {
    const cell =
      table.figures.formAt(at, column) === Form.priced ? table.sheet.rows[at]?.[column] : '';
    const written = typeof cell === 'object' && 'currency' in cell ? cell.currency : String(cell);
    return (
      `${labels[at]} ${written}`.match(/\p{Sc}|\b(?:USD|EUR|GBP|CHF|CAD|AUD|JPY)\b/gu)?.[0] ?? ''
    );
  };
  return marks(row) !== '' && marks(row) !== marks(other);
}

/** The percentage, in halves, that an amount may have on top of another. 0 where it is no usual one. */
export function usualMarkup(amount: number, base: number): number {
  const percent = Math.round((amount / base - 1) * 200) / 2;
  return percent > 0 && percent <= HIGHEST_MARKUP ? percent : 0;
}

/** A total with tax, where the sheet has no row for the tax. */
export function withMarkup(
  entry: Entry,
  stack: Entry[],
  equals: Equals,
  facts: RowFacts,
  column: number,
): Entry | undefined {
  const top = stack.at(-1);
  const stated = percentsAt(facts, entry.row, formulaAt(facts.table.sheet, entry.row, column));
  const followsTotal = Boolean(top?.members && !top.isStale);
  const isLabelled = facts.totalness[entry.row] !== Totalness.none;
  const isAllowed = followsTotal
    ? isLabelled || stack.length === 1
    : isLabelled && stated.length > 0;
  if (!top || !isAllowed || isInOtherCurrency(facts, entry.row, top.row, column)) return undefined;
  if (sideOf(facts.labels[entry.row] ?? '') === 'income') return undefined;
  const members = followsTotal ? [top] : stack.slice();
  const base = sumOf(members, ({ own }) => own);
  // A budget or a grant is often a round percentage more than the costs.
  const ofTotal = [...stated.map((percent) => -percent), usualMarkup(entry.stated, base)];
  const percents = isLabelled ? [...stated, ...ofTotal] : stated;
  const markup = percents.find((percent) => equals(base * (1 + percent / 100)));
  if (!markup) return undefined;
  stack.length -= members.length;
  const isMarkupGuessed = !stated.includes(Math.abs(markup));
  const sum = sumEntry(entry, members, {
    evidence: SURE,
    markup,
    isMarkupGuessed,
    reach: top.reach,
  });
  return { ...sum, own: base * (1 + markup / 100), lineCount: sum.lineCount + 1 };
}
