import { isMoney } from '../../fields/money';
import type { FieldValue } from '../../fields/values';
import { valueText } from '../../fields/values';

/** Empty cells are ''. Only xlsx gives anything but text. */
export type Cell = FieldValue;
export type Row = readonly Cell[];

export interface Sheet {
  readonly rows: readonly Row[];
  /** How deep each row is indented or grouped, where the file's formatting says. */
  readonly depths?: ReadonlyMap<Row, number>;
  /** The separator of a text file. Semicolons go with decimal commas. */
  readonly delimiter?: string;
}

export const textOf = (cell: Cell | undefined): string => valueText(cell ?? '').trim();

export const isFilled = (cell: Cell | undefined): boolean =>
  cell !== undefined && (typeof cell !== 'string' || cell.trim() !== '');

/** The filled cells at the top of a column, which are enough to judge its kind. */
export function sampleOf(rows: readonly Row[], column: number, size = 300): Cell[] {
  const sample: Cell[] = [];
  for (let index = 0; index < rows.length && sample.length < size; index++) {
    const cell = rows[index]?.[column];
    if (cell !== undefined && isFilled(cell)) sample.push(cell);
  }
  return sample;
}

/** A number, amount or date, as opposed to a name or a header. */
export function isFigure(cell: Cell): boolean {
  if (typeof cell !== 'string') return typeof cell === 'number' || isMoney(cell);
  return /^[-+(]?(?:[A-Z]{0,2}\p{Sc}|[A-Z]{3} )? ?-?\d[\d\s.,'/-]{0,40}(?:\p{Sc}|%|[A-Z]{3})?\)?$/u.test(
    cell.trim(),
  );
}
