// Whether a column of figures is taken as the costs, and what the user is told where that is a guess.
import { sumOf } from '../../common/numbers';
import { meaningOf } from '../table/header';
import { quantityAt } from './amounts';
import type { Attempt } from './attempts';
import { Form } from './figures';
import { columnLetters } from './formulas';
import { addsUp } from './reading';
import type { Option, Sources } from './sources';
import type { Table } from './table';
import { hintsIn } from './words';

export function columnNamed({ headers }: Pick<Table, 'headers'>, column: number): string {
  return headers[column] ? `“${headers[column]}”` : `column ${columnLetters(column)}`;
}

const mayHoldAmounts = (name: string): string =>
  `no column was taken as the costs, and ${name} may hold amounts`;

export function verdictOn(
  sources: Sources,
  option: Option,
  attempt: Attempt,
  title: string,
): { isTaken: boolean; doubt?: string } {
  const { table } = attempt.facts;
  const { column, source, prior } = option;
  const name = columnNamed(table, column.column);
  const isCompared =
    column.hints.has('planned') &&
    sources.columns.some(({ hints }) => hints.has('outcome')) &&
    hintsIn(title).has('amount');
  if (sources.onlyCounts(column, title)) return { isTaken: false };
  if (sources.isMoney(column) || isCompared || (addsUp(attempt) && prior > -10)) {
    return { isTaken: true, doubt: quantityDoubt(sources, option, attempt) };
  }
  if (prior < -3 && !column.hints.has('outcome')) return { isTaken: false };
  if (table.header < 0 && sources.columns.length === 1) return { isTaken: true };
  const isForeign = !table.headers.some((header) => meaningOf(header));
  const looksLikeMoney =
    sumOf(column.sample, Math.abs) / column.sample.length >= 50 ||
    column.sample.some((value) => /\.\d\d$/.test(String(value)));
  const isBudget = hintsIn(title).has('amount');
  if (
    isBudget ||
    source.costs.length === 0 ||
    (looksLikeMoney && (isForeign || column.hints.has('planned')))
  ) {
    return {
      isTaken: true,
      doubt: `${name} was taken as the costs, and the sheet has no total that confirms it`,
    };
  }
  return {
    isTaken: false,
    doubt: looksLikeMoney ? mayHoldAmounts(name) : undefined,
  };
}

/** Where no column counts: the last with a currency, or that adds up under a header of amounts. */
export function uncountedMoney(
  table: Table,
  sources: Sources,
  best: Attempt | undefined,
): string[] {
  const isTotalled = best !== undefined && addsUp(best);
  const money = sources.columns.findLast(
    ({ column, hints, isNoMoney }) =>
      !isNoMoney &&
      (table.figures.columns.get(column)?.forms.includes(Form.priced, table.start) ||
        (isTotalled && hints.has('amount') && !hints.has('quantity'))),
  );
  return money ? [mayHoldAmounts(columnNamed(table, money.column))] : [];
}

function quantityDoubt(
  sources: Sources,
  { column, source }: Option,
  attempt: Attempt,
): string | undefined {
  const { table } = attempt.facts;
  // Beside links, days are how long a task takes.
  const isSchedule = table.headers.some((header) => meaningOf(header)?.role === 'dependencies');
  const counts = sources.columns.filter(
    (other) =>
      sources.countsThings(other) &&
      !other.hints.has('outcome') &&
      !(isSchedule && other.column !== source.quantities[0]),
  );
  const matters = (quantity: number): boolean =>
    attempt.amounts.rows
      .slice(0, 2_000)
      .some((row) => (quantityAt(table, row, [quantity]) || 1) !== 1);
  const [quantity] = [...source.quantities, ...counts.map((one) => one.column)].filter(matters);
  if (quantity === undefined) return undefined;
  const [price, times] = [column.column, quantity].map((at) => columnNamed(table, at));
  const isRate = column.hints.has('each');
  const isProduct = source.costs.length === 0;
  if (addsUp(attempt)) {
    const isSuspect = isRate && !isProduct && !column.factors && !column.hints.has('total');
    return isSuspect
      ? `the sheet’s total adds up ${price} without multiplying by ${times}, and so does the plan`
      : undefined;
  }
  if (isProduct) {
    const isClear = isRate && counts.length === 1 && source.quantities[0] === counts[0]?.column;
    const discount = sources.columns.find(
      ({ hints, sample }) => hints.has('discount') && sample.some(Boolean),
    );
    if (discount)
      return `${price} was multiplied by ${times}, and ${columnNamed(table, discount.column)} is not taken off`;
    return isClear
      ? undefined
      : `${price} was multiplied by ${times}, and the sheet has no total that confirms it`;
  }
  const isWhole =
    column.factors ||
    column.addends ||
    column.multiple ||
    column.hints.has('total') ||
    source.price !== undefined;
  return isWhole
    ? undefined
    : `${price} was taken as the cost of the whole line, not multiplied by ${times}`;
}
