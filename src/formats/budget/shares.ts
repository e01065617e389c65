// Lines that are a percentage of other lines: tax, contingency, a discount.
import { eachOf, type Steps } from '../../common/steps';
import { tidy } from '../../text/arithmetic';
import { type Amounts, Origin } from './amounts';
import { Form } from './figures';
import { formulaAt } from './formulas';
import type { RowKind, Share, Span } from './reading';
import type { RowFacts } from './row-facts';

const IN_LABEL = /(\d+(?:[.,]\d+)?) ?[%％]|%(\d+)/g;
const IN_FORMULA = /\*\(?(?:1\+)?(\d*\.?\d+)(%?)|^(\d*\.?\d+)(%?)\*/;
/** How many of the sums and headings before a row may bound its base. */
const NEAREST = 8;

/** The percentages that a row states, in its label, a cell or its formula. */
export function percentsAt({ labels, table }: RowFacts, row: number, formula?: string): number[] {
  const { figures, columns } = table;
  const written = [...(labels[row] ?? '').matchAll(IN_LABEL)].map(([, after, before]) =>
    Number((after ?? before ?? '').replace(',', '.')),
  );
  const cells = columns
    .slice(0, 24)
    .filter((column) => figures.formAt(row, column) === Form.percent)
    .map((column) => Math.abs(tidy(figures.at(row, column) * 100)));
  const [factor, sign] =
    IN_FORMULA.exec(formula ?? '')
      ?.slice(1)
      .filter(Boolean) ?? [];
  const computed = sign ? Number(factor) : tidy((Number(factor) % 1) * 100);
  return [...written, ...cells, computed].filter((percent) => percent > 0);
}

/** A fraction in a cell of its own, as 0.1 beside "Contingency". */
function fractionsAt({ table }: RowFacts, row: number): number[] {
  return table.columns
    .slice(0, 24)
    .map((column) => table.figures.at(row, column))
    .filter((value) => value > 0 && value < 1)
    .map((value) => tidy(value * 100));
}

export function* sharesIn(
  facts: RowFacts,
  { origins, columns, worked }: Amounts,
  amounts: Float64Array,
  kinds: readonly RowKind[],
  sums: ReadonlyMap<number, Span>,
): Steps<Map<number, Share>> {
  const { start, sheet, figures } = facts.table;
  const shares = new Map<number, Share>();
  /** What the lines before each row come to. */
  const before = new Float64Array(kinds.length + 1);
  const bounds: number[] = [];

  function shareAt(row: number, amount: number): Share | undefined {
    const formula = formulaAt(sheet, row, columns[row] ?? 0);
    const mayBe =
      formula ||
      worked?.includes(row) ||
      (figures.counts[row] ?? 0) > 1 ||
      /[%％]/.test(facts.labels[row] ?? '');
    if (!mayBe || (origins[row] === Origin.product && !sums.has(row - 1) && !shares.has(row - 1)))
      return;
    const percents = [...percentsAt(facts, row, formula), ...fractionsAt(facts, row)];
    if (percents.length === 0) return undefined;
    const near = bounds.slice(-NEAREST * 2).reverse();
    for (const end of [row, row - 1, row - 2, row - 3, ...near]) {
      for (const first of [...near, start]) {
        const base = (before[end] ?? 0) - (before[first] ?? 0);
        const percent = percents.find(
          (one) => Math.abs(Math.abs(base * one) / 100 - Math.abs(amount)) < 0.0051,
        );
        if (first < end && percent)
          return { first, last: end - 1, percent: Math.sign(amount * base) * percent };
      }
    }
    return undefined;
  }

  yield* eachOf(kinds.keys(), (row) => {
    const amount = kinds[row] === 'line' ? amounts[row] || 0 : 0;
    before[row + 1] = (before[row] ?? 0) + amount;
    const share = amount !== 0 && !sums.has(row) && shareAt(row, amount);
    if (share) shares.set(row, share);
    if (row >= start && (amount === 0 || share)) bounds.push(sums.get(row)?.first ?? row, row);
  });
  return shares;
}
