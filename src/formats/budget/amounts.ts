// Each row's amount, once it is said which columns give it.
import { eachOf, type Steps } from '../../common/steps';
import { tidy } from '../../text/arithmetic';
import { findNumerals, numeralValue } from '../../text/numbers';
import { parsePrice } from '../../text/price';
import { textOf } from '../table/sheet';
import { Form } from './figures';
import { summedAt } from './formulas';
import { agrees } from './relations';
import type { RowFacts } from './row-facts';
import type { Table } from './table';
import { Totalness } from './words';

/** The columns that amounts come from. */
export interface Source {
  /** Added up. With none, an amount is the quantities times the price. */
  readonly costs: readonly number[];
  /** For a row with nothing in `costs`. */
  readonly fallbacks: readonly number[];
  readonly quantities: readonly number[];
  readonly price: number | undefined;
}

export const Origin = {
  none: 0,
  cost: 1,
  /** Its factors give it, so it is a line. */
  product: 2,
  /** Its factors give it, and the sheet has left its cell empty. */
  gap: 3,
  fallback: 4,
  /** A figure elsewhere in the row. It may be a sum, and is never a line. */
  stray: 5,
} as const;

export interface Amounts {
  readonly values: Float64Array;
  readonly origins: Uint8Array;
  /** Where each was read. */
  readonly columns: Int16Array;
  /** The rows that have one. */
  readonly rows: readonly number[];
  /** Rows whose amount has digits and is no figure. */
  readonly unread: readonly number[];
  /** Rows that give only a percentage, whose amount was worked out. */
  readonly worked?: readonly number[];
}

function moneyAt({ figures, sheet }: Table, row: number, column: number): number {
  if (figures.isAmount(row, column)) return figures.at(row, column);
  const cell = sheet.rows[row]?.[column];
  if (figures.formAt(row, column) !== Form.measured) return Number.NaN;
  return parsePrice(textOf(cell), { decimal: figures.decimal })?.amount ?? Number.NaN;
}

/** NaN where the row has none of them. */
export function quantityAt(
  { figures }: Pick<Table, 'figures'>,
  row: number,
  columns: readonly number[],
): number {
  let product = Number.NaN;
  for (const column of columns) {
    const value = figures.at(row, column);
    if (!Number.isNaN(value)) product = Number.isNaN(product) ? value : tidy(product * value);
  }
  return product;
}

/** The figure that ends "Total: $1,250". */
export function figureInLabel({ figures }: Table, label: string): number {
  const [, after = ''] =
    /[:=]\s*([^:=%]{1,24})$|\s(\S*\p{Sc}.{0,16})$/u.exec(label)?.filter(Boolean) ?? [];
  const [numeral] = findNumerals(after);
  return (numeral && numeralValue(numeral, figures.decimal)) ?? Number.NaN;
}

function strayColumn(
  { table, totalness }: RowFacts,
  source: Source,
  row: number,
): number | undefined {
  const { figures, sheet, columns } = table;
  const isLabelled = totalness[row] !== Totalness.none;
  const filled = columns.filter((column) => figures.isAmount(row, column));
  const summing = filled.find((column) =>
    summedAt(sheet, row, column)?.some(({ left }) => source.costs.includes(left)),
  );
  const [first = source.price ?? 0] = source.costs;
  const usable = isLabelled ? filled : filled.filter((column) => column > first);
  return summing ?? usable.findLast((column) => isLabelled || !source.quantities.includes(column));
}

export function* amountsOf(facts: RowFacts, source: Source, times: number): Steps<Amounts> {
  const { table, totalness, labels } = facts;
  const { length } = table.sheet.rows;
  const { costs, fallbacks, quantities, price } = source;
  const values = new Float64Array(length).fill(Number.NaN);
  const origins = new Uint8Array(length);
  const columns = new Int16Array(length);
  const rows: number[] = [];
  const unread: number[] = [];

  function take(row: number, value: number, origin: number, column = 0): boolean {
    if (Number.isNaN(value)) return false;
    values[row] = value;
    origins[row] = origin;
    columns[row] = column;
    rows.push(row);
    return true;
  }

  function read(row: number): void {
    const rate = price === undefined ? Number.NaN : moneyAt(table, row, price);
    const quantity = quantityAt(table, row, quantities);
    const product = totalness[row] === Totalness.plain ? Number.NaN : tidy(rate * quantity * times);
    let cost = Number.NaN;
    for (const column of costs) {
      const value = moneyAt(table, row, column);
      if (!Number.isNaN(value)) cost = tidy((cost || 0) + value);
    }
    if (take(row, cost, agrees(cost, product) ? Origin.product : Origin.cost, costs[0])) return;
    const written = textOf(table.sheet.rows[row]?.[costs[0] ?? price ?? -1]);
    if (/\d/.test(written) && (costs.length > 0 || Number.isNaN(rate))) unread.push(row);
    if (costs.length === 0) {
      if (take(row, product, Origin.product, price) || take(row, rate, Origin.cost, price)) return;
    } else if (written === '' && take(row, product, Origin.gap, price)) return;
    if (fallbacks.some((at) => take(row, moneyAt(table, row, at), Origin.fallback, at))) return;
    const stray = table.figures.counts[row] ? strayColumn(facts, source, row) : undefined;
    if (stray !== undefined) take(row, table.figures.at(row, stray), Origin.stray, stray);
    else if (totalness[row]) take(row, figureInLabel(table, labels[row] ?? ''), Origin.stray, -1);
  }

  yield* eachOf(values.keys(), (row) => {
    if (row >= table.start && !table.headerRows.has(row)) read(row);
  });
  return { values, origins, columns, rows, unread };
}
