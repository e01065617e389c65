import type { Claim } from './claims';
import { withoutLinks } from './links';
import { plainText, type Range } from './markdown';

/** One cell of an answer's table, with the headings that give it its meaning. */
export interface TableCell extends Range {
  readonly text: string;
  readonly row: string;
  /** With what a "Unit" or "Currency" column says of this row. */
  readonly column: string;
  /** The heading over the row headings. */
  readonly corner: string;
  /** The last row above it that holds only a title. */
  readonly group: string;
}

type RawCell = Range & { readonly text: string };

const RANK = /^#?\d{1,3}\.?$/;
const UNIT_COLUMN = /^(?:units?|uom|per|currency|einheit|währung|unidad|moneda|unité|devise)$/i;
const CELL = /(?:\\\||[^|])+|(?<=\|)(?=\|)/g;

function rawCellsOf(text: string, mask: string, row: Range): RawCell[] {
  return [...mask.slice(row.start, row.end).matchAll(CELL)]
    .filter(({ 0: cell, index }) => index > 0 || cell.trim() !== '')
    .map(({ 0: cell, index }) => {
      const [start, end] = [row.start + index, row.start + index + cell.length];
      return { start, end, text: withoutLinks(plainText(text.slice(start, end))) };
    });
}

/** Which columns name the rows: not a leading "#", and two where the first does not tell them apart. */
function namingColumns(rows: readonly RawCell[][], width: number): number[] {
  const isRanked = rows.every(
    ([rank, name]) => RANK.test(rank?.text ?? '') && /^\p{L}/u.test(name?.text ?? ''),
  );
  const first = isRanked && width > 2 ? 1 : 0;
  const names = rows.map((cells) => cells[first]?.text);
  const repeats = new Set(names).size < names.length || names.includes('');
  return repeats && width > first + 2 ? [first, first + 1] : [first];
}

/** The cells of each row of one table, without those that only name the row. */
export function cellsOfTable(text: string, mask: string, table: readonly Claim[]): TableCell[][] {
  const headers = table[0]?.headers ?? [];
  const rows = table.map((row) => rawCellsOf(text, mask, row));
  const width = headers.length || (rows[0]?.length ?? 0);
  const naming = width > 1 ? namingColumns(rows, width) : [];
  const corner = headers[naming[0] ?? -1] ?? '';
  let names: string[] = [];
  let group = '';
  return rows.map((cells) => {
    if (width > 1 && cells.slice(1).every((cell) => !cell.text)) group = cells[0]?.text ?? '';
    // A name that is written once stands for the rows below it.
    names = naming.map((at, level) => cells[at]?.text || (level === 0 ? (names[0] ?? '') : ''));
    const row = names.filter(Boolean).join(', ');
    const isUnit = (at: number): boolean => UNIT_COLUMN.test(headers[at] ?? '');
    const units = cells.filter((cell, at) => isUnit(at) && !naming.includes(at) && cell.text);
    const unit = units.length > 0 ? ` (${units.map((cell) => cell.text).join(' ')})` : '';
    return cells.flatMap((cell, at) => {
      if (naming.includes(at) || (at === 0 && RANK.test(cell.text) && width > 1)) return [];
      const takesUnit = !isUnit(at) && /^\P{L}*\d/u.test(cell.text);
      return [
        { ...cell, row, column: `${headers[at] ?? ''}${takesUnit ? unit : ''}`, corner, group },
      ];
    });
  });
}
