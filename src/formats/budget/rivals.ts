// The columns that might hold the costs as well as the one that was chosen.
import { type Attempt, standingOf } from './attempts';
import { periodsOf, yearIn } from './periods';
import { agrees, type NumberColumn } from './relations';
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

/** Multiples of the chosen column that would have come before it, had they met a total. */
export function multiplesOf(sources: Sources, { column: chosen }: Option): NumberColumn[] {
  return sources.columns.filter(
    (other) =>
      other.multiple?.of === chosen.column &&
      other.multiple.times > 1 &&
      sources.prior(other) > sources.prior(chosen),
  );
}

/** Unused columns of a later year than the chosen one's, whatever else they are called. */
export function laterYearsOf(
  { headers }: Table,
  sources: Sources,
  { column: chosen, source }: Option,
): NumberColumn[] {
  const yearOf = ({ column }: NumberColumn): number | undefined => yearIn(headers[column] ?? '');
  const year = yearOf(chosen) ?? Infinity;
  const parts = [...source.quantities, source.price, ...(chosen.addends ?? [])];
  return sources.columns.filter(
    (other) =>
      (yearOf(other) ?? 0) > year &&
      !other.isNoMoney &&
      !other.hints.has('outcome') &&
      !parts.includes(other.column),
  );
}

/**
 * Unused columns that give the same lines other figures. One that repeats most of the chosen
 * column seems to follow from it, and one that holds only the changes seems to be a part of it.
 */
export function versionsOf(sources: Sources, option: Option, attempt: Attempt): NumberColumn[] {
  const { figures } = attempt.facts.table;
  const { column: chosen, source } = option;
  if (chosen.hints.has('revised')) return [];
  const used = [...source.costs, ...source.fallbacks, ...source.quantities, source.price];
  const rows = attempt.amounts.rows.slice(0, 2_000);
  const totalRow = attempt.stated?.row ?? -1;
  return sources.columns.filter((other) => {
    const { column, hints, isNoMoney } = other;
    if (used.includes(column) || isNoMoney || hints.has('outcome')) return false;
    const filled = rows.filter((row) => !Number.isNaN(figures.at(row, column)));
    const repeatsIn = (of: number | undefined): number =>
      filled.filter(
        (row) => of !== undefined && agrees(figures.at(row, column), figures.at(row, of)),
      ).length;
    if (used.some((one) => repeatsIn(one) === filled.length)) return false;
    const isMoney = sources.isMoney(other);
    if (chosen.addends?.includes(column) || chosen.multiple?.of === column) {
      const isAlike = !chosen.addends && agrees(chosen.multiple?.times ?? 0, 1);
      if (!isAlike) return false;
    }
    if (hints.has('revised')) return isMoney || sources.countsThings(other) || !hints.has('other');
    const isKeptOrNought = (row: number): boolean =>
      row === totalRow ||
      !figures.at(row, column) ||
      agrees(figures.at(row, column), figures.at(row, chosen.column));
    // It takes some of the lines, and has a total of its own.
    const isSelection = repeatsIn(chosen.column) > 0 && filled.every(isKeptOrNought);
    if (isMoney && figures.at(totalRow, column) && isSelection) return true;
    const isRestated = isMoney && source.costs.length === 1 && column > chosen.column;
    return isRestated && !other.addends && repeatsIn(chosen.column) > filled.length / 2;
  });
}
