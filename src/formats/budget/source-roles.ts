// From a source of amounts to the roles of its columns, and back.
import { textOf } from '../table/sheet';
import type { Source } from './amounts';
import type { Attempt } from './attempts';
import { type ColumnRole, columnsWith } from './reading';
import type { Sources } from './sources';
import type { Table } from './table';
import { hintsIn } from './words';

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
