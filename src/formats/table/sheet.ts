import { formatRounded, isMoney } from '../../fields/money';
import type { FieldValue } from '../../fields/values';
import { valueText } from '../../fields/values';

/** Empty cells are ''. Only xlsx gives anything but text. */
export type Cell = FieldValue;
export type Row = readonly Cell[];

/** What a workbook's cell holds beside its value. */
export interface Remark {
  readonly column: number;
  readonly comment?: string;
  readonly link?: string;
  /** Why the cell is empty: an error such as "#REF!", or 'uncalculated'. */
  readonly fault?: string;
}

export interface Sheet {
  /** Of a workbook's sheet. */
  readonly name?: string;
  readonly isHidden?: boolean;
  /** Without the empty ones. */
  readonly rows: readonly Row[];
  /** For each row, its number in the file, from 1. */
  readonly rowNumbers?: readonly number[];
  /** By column, as Excel shows them without the "=", such as `SUM(D2:D9)`. */
  readonly formulas?: ReadonlyMap<Row, ReadonlyMap<number, string>>;
  readonly remarks?: ReadonlyMap<Row, readonly Remark[]>;
  readonly hiddenRows?: ReadonlySet<Row>;
  /** The rows whose first text is bold. */
  readonly boldRows?: ReadonlySet<Row>;
  /** The rows whose first text is struck through. */
  readonly struckRows?: ReadonlySet<Row>;
  /** How deep each row is indented or grouped, where the file's formatting says. */
  readonly depths?: ReadonlyMap<Row, number>;
  /** The separator of a text file. Semicolons go with decimal commas. */
  readonly delimiter?: string;
}

export const textOf = (cell: Cell | undefined): string => valueText(cell ?? '').trim();

/** For the eye: money with its sign, and no more digits than a sheet shows. */
export function shownText(cell: Cell | undefined): string {
  if (isMoney(cell)) return formatRounded(cell.amount, cell.currency);
  return textOf(cell).replace(/^-?\d+\.\d{5,}(?=%?$)/, (number) =>
    String(Number(Number(number).toFixed(4))),
  );
}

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

/** The rows of the first sheet that begins with these headers, without them. */
export function rowsUnder(headers: readonly string[], sheets: readonly Sheet[]): Row[] | undefined {
  const isHeader = (row: Row = []): boolean =>
    headers.every((header, at) => textOf(row[at]) === header);
  return sheets.find(({ rows }) => isHeader(rows[0]))?.rows.slice(1);
}
