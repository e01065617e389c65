// The columns that might hold the costs as well as the one that was chosen.
import { type Attempt, standingOf } from './attempts';
import { periodsOf } from './periods';
import type { NumberColumn } from './relations';
import type { Option, Sources } from './sources';
import type { Table } from './table';

export function arePeriods(
  table: Table,
  columns: readonly { column: number }[],
): ReturnType<typeof periodsOf> {
  return periodsOf(columns.map(({ column }) => table.headers[column] ?? ''));
}

/** The columns that the chosen one is worked out from, and those that are worked out from these. */
function relatedTo(
  table: Table,
  sources: Sources,
  { column: chosen, source }: Option,
): Set<number | undefined> {
  const related = new Set([chosen.column, ...source.fallbacks, ...source.quantities, source.price]);
  const families = sources.columns.map((one) => {
    const { column, factors = [], addends = [], multiple } = one;
    // One month is often the same as the last.
    const base =
      multiple && !arePeriods(table, [one, { column: multiple.of }]) ? [multiple.of] : [];
    return [column, ...factors, ...addends, ...base];
  });
  for (const family of [...families, ...families, ...families]) {
    const isLinked = family.some((part) => related.has(part) && !source.quantities.includes(part));
    if (isLinked) for (const part of family) related.add(part);
  }
  return related;
}

/** A column that is called the total holds any that never exceeds it. */
function isWithin(part: NumberColumn, whole: NumberColumn, { amounts, facts }: Attempt): boolean {
  const { figures } = facts.table;
  const exceeds = (row: number): boolean =>
    figures.at(row, part.column) > (figures.at(row, whole.column) || 0);
  return (
    whole.hints.has('total') &&
    !part.hints.has('total') &&
    !amounts.rows.slice(0, 500).some(exceeds)
  );
}

/** Columns of money that neither follow from the chosen one nor go into it. */
export function rivalsOf(sources: Sources, option: Option, attempt: Attempt): NumberColumn[] {
  const { table } = attempt.facts;
  const { figures } = table;
  const chosen = option.column;
  const related = relatedTo(table, sources, option);
  const totalRow = attempt.stated?.row ?? -1;
  return sources.columns.filter((other) => {
    if (
      related.has(other.column) ||
      other.difference ||
      other.isNoMoney ||
      !other.sample.some(Boolean)
    )
      return false;
    if (arePeriods(table, [chosen, other])) return true;
    const statesSame = figures.at(totalRow, other.column) === attempt.stated?.amount;
    if (sources.prior(other) < -1 || statesSame || isWithin(other, chosen, attempt)) return false;
    if (standingOf(attempt) < 2.5) return sources.isMoney(other);
    const mayBeMoney = sources.isMoney(other) || !sources.saysMoney(chosen);
    return mayBeMoney && figures.isAmount(totalRow, other.column);
  });
}
