// From a source of amounts to the roles of its columns, and back.
import { lettersOf } from '../../text/fold';
import { textOf } from '../table/sheet';
import type { Source } from './amounts';
import type { Attempt } from './attempts';
import { addsUp, type ColumnRole, columnsWith } from './reading';
import type { Sources } from './sources';
import type { Table } from './table';
import { hintsIn } from './words';

const PER_HEADER = /^(?:(?:rate|price)?per|unitof(?:rate|price)|(?:rate|price)(?:unit|uom|basis))$/;
/** These are the quantity's unit, unless they follow the price. */
const MEASURE_HEADER = /^(?:uom|unitofmeasure)$/;
const PER_CELL = /^(?:\d+(?:[,. ]000)*|.{0,10}\p{L}.{0,20}|[-–—]?)$/u;

/** The column that says what each price is for: a week, a square metre, 1,000. */
function perColumn(
  table: Table,
  roles: readonly ColumnRole[],
  { price, costs, quantities }: Source,
  attempt: Attempt,
): number | undefined {
  // Amounts that the sheet adds up are whole sums, and no rates.
  const areRates = costs.length === 1 && quantities.length === 0 && !addsUp(attempt);
  const rate = price ?? (areRates ? costs[0] : undefined);
  if (rate === undefined) return undefined;
  const rows = attempt.amounts.rows.slice(0, 50);
  return table.columns.find((column) => {
    const header = lettersOf(table.headers[column] ?? '');
    const followsPrice = price !== undefined && column === price + 1;
    return (
      roles[column] === 'field' &&
      (PER_HEADER.test(header) || (followsPrice && MEASURE_HEADER.test(header))) &&
      rows.every((row) => PER_CELL.test(textOf(table.sheet.rows[row]?.[column])))
    );
  });
}

export function withSource(
  table: Table,
  text: readonly ColumnRole[],
  source: Source,
  sources: Sources,
  attempt: Attempt,
): ColumnRole[] {
  const roles = [...text];
  const hasMoney = sources.at(source.costs[0] ?? source.price);
  for (const one of sources.columns) {
    const isLike = one.hints.has('outcome') || one.hints.has('planned') || one.hints.has('income');
    const isMoney =
      sources.isMoney(one) ||
      (isLike && !one.isNoMoney && !sources.countsThings(one)) ||
      hasMoney?.addends?.includes(one.column);
    if (hasMoney && isMoney && roles[one.column] === 'field') roles[one.column] = 'money';
  }
  for (const column of source.costs) roles[column] = 'cost';
  for (const column of source.quantities) roles[column] = 'quantity';
  for (const column of source.fallbacks) roles[column] = 'subtotal';
  if (source.price !== undefined) roles[source.price] = 'unitPrice';
  const per = perColumn(table, roles, source, attempt);
  if (per !== undefined) roles[per] = 'per';
  const isUnit = (column: number): boolean =>
    roles[column] === 'field' &&
    !sources.at(column) &&
    hintsIn(table.headers[column] ?? '').has('unit') &&
    attempt.amounts.rows
      .slice(0, 50)
      .every((row) => textOf(table.sheet.rows[row]?.[column]).length < 16);
  const unit = source.quantities.length === 1 ? table.columns.find(isUnit) : undefined;
  if (unit !== undefined) roles[unit] = 'unit';
  return roles;
}

export const sourceOf = (roles: readonly ColumnRole[]): Source => ({
  costs: columnsWith(roles, 'cost'),
  fallbacks: columnsWith(roles, 'subtotal'),
  quantities: columnsWith(roles, 'quantity'),
  price: columnsWith(roles, 'unitPrice')[0],
});
