import readXlsxFile from 'read-excel-file/universal';
import writeXlsxFile, { type Cell as XlsxCell } from 'write-excel-file/universal';
import { FileError } from '../plan-file';
import { eachInSlices } from '../slices';
import type { TableCell } from './csv';
import { headerScore } from './header';
import { type Cell, isFilled, type Row, type Sheet } from './sheet';
import { readLooks, type SheetLooks } from './xlsx-looks';

/** Excel calls a file damaged if a cell passes 32,767 characters. */
const CELL_PIECE = /[\s\S]{1,16000}/gu;
const MAX_CELL_LENGTH = 32_000;
const CONTINUED = '(continued)';
/** What XML cannot hold, and text that looks like Excel's escape for it. */
const NEEDS_ESCAPE = /[^\P{Cc}\t\n]|_(?=x[\da-fA-F]{4})/gu;

function readCell(value: unknown, currency: string | undefined): Cell {
  if (value instanceof Date) {
    if (Number.isNaN(value.getTime())) return '';
    const minute = new Date(Math.round(value.getTime() / 60_000) * 60_000);
    return minute.toISOString().slice(0, 16).replace('T00:00', '');
  }
  if (typeof value === 'number') return currency ? { amount: value, currency } : value;
  return typeof value === 'boolean' ? value : String(value ?? '').replaceAll('\r\n', '\n');
}

async function toSheet(data: readonly unknown[][], looks: SheetLooks | undefined): Promise<Sheet> {
  const rows: Row[] = [];
  const depths = new Map<Row, number>();
  const continued = (data[0] ?? []).flatMap((header, column) =>
    header === CONTINUED ? column : [],
  );
  await eachInSlices(data, (values, index) => {
    const row = values.map((value, column) =>
      readCell(value, looks?.currencies.get(`${index}:${column}`)),
    );
    for (const column of continued.toReversed()) {
      const [piece] = row.splice(column, 1);
      if (index > 0 && piece) row[column - 1] = `${row[column - 1]}${piece}`;
    }
    if (row.some(isFilled)) rows.push(row);
    const depth = looks?.depths.get(index);
    if (depth) depths.set(row, depth);
  });
  return { rows, depths };
}

/** The first visible sheet with known headers, else the first with anything in it. */
export async function parseXlsx(
  bytes: Uint8Array<ArrayBuffer>,
  warnings: string[],
): Promise<Sheet> {
  const looks = await readLooks(bytes);
  const all = await readXlsxFile(bytes.buffer, { trim: false }).catch((error: Error) => {
    throw new FileError(`The Excel file is damaged: ${error.message}`);
  });
  const filled = all.filter(({ sheet, data }) => data.length > 0 && !looks.get(sheet)?.isHidden);
  const hasHeaders = ({ data }: { data: unknown[][] }): boolean =>
    data.slice(0, 30).some((row) => headerScore(row.map((value) => String(value ?? ''))) >= 2);
  const chosen = filled.find(hasHeaders) ?? filled[0];
  if (!chosen) throw new FileError('The file is empty: the workbook has no rows.');
  const others = filled.filter((sheet) => sheet !== chosen).map(({ sheet }) => `"${sheet}"`);
  if (others.length > 0) {
    warnings.push(`Read the sheet "${chosen.sheet}" only, and not ${others.join(', ')}.`);
  }
  return toSheet(chosen.data, looks.get(chosen.sheet));
}

function escapeCell(text: string): string {
  const hex = (character: string): string => character.charCodeAt(0).toString(16).toUpperCase();
  return text.replace(NEEDS_ESCAPE, (character) => `_x${hex(character).padStart(4, '0')}_`);
}

function piecesOf(cell: TableCell): TableCell[] {
  const isLong = typeof cell === 'string' && cell.length > MAX_CELL_LENGTH;
  return isLong ? (cell.match(CELL_PIECE) ?? []) : [cell];
}

function toXlsxCell(cell: TableCell, isHeader: boolean): XlsxCell {
  if (typeof cell !== 'string') return cell ?? null;
  if (cell === '') return null;
  // The text format keeps Excel from running "=…" even after the user edits the cell.
  const format = /^[=+\-@]/.test(cell) ? '@' : undefined;
  return { value: escapeCell(cell), type: String, format, ...(isHeader && { fontWeight: 'bold' }) };
}

/** The first row is the header. A text too long for one cell goes on in the next. */
export async function writeXlsx(rows: readonly (readonly TableCell[])[]): Promise<Blob> {
  const spans: number[] = [];
  const widths: number[] = [];
  await eachInSlices(rows, (row) => {
    for (const [column, cell] of row.entries()) {
      spans[column] = Math.max(spans[column] ?? 1, piecesOf(cell).length);
      widths[column] = Math.max(widths[column] ?? 8, Math.min(String(cell ?? '').length + 2, 50));
    }
  });
  const data: XlsxCell[][] = [];
  await eachInSlices(rows, (row, index) => {
    const cells = spans.flatMap((length, column) => {
      const pieces = piecesOf(row[column]);
      return Array.from({ length }, (_, piece) =>
        index === 0 && piece > 0 ? CONTINUED : pieces[piece],
      );
    });
    data.push(cells.map((cell) => toXlsxCell(cell, index === 0)));
  });
  const columns = spans.flatMap((length, column) =>
    Array.from({ length }, () => ({ width: widths[column] })),
  );
  return writeXlsxFile(data, { columns, stickyRowsCount: 1 }).toBlob();
}
