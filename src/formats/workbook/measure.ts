// How much room a sheet's columns and rows need.
import { clamp } from '../../common/numbers';
import { remembered } from '../../common/remembered';
import type { Steps } from '../../common/steps';
import { columnLetters } from '../table/xlsx-addresses';
import { FORMATS, isFigure, type SheetCell, type SheetColumn, type SheetContent } from './cells';

/** Excel groups rows no deeper than this. */
export const DEEPEST_GROUP = 7;
export const DEEPEST_INDENT = 15;

/** Excel calls a file damaged if a cell passes 32,767 characters. */
const MAX_CELL_LENGTH = 32_000;
const CELL_PIECE = /[\s\S]{1,16000}/gu;

const WIDTHS = { least: 6, names: 48, prose: 48, remarks: 30, other: 32 } as const;
/** In characters. */
const INDENT_WIDTH = 1.5;
const MARGIN = 2;
/** Excel's rows are at most 409 points high. */
const MOST_LINES = 27;

export interface MeasuredColumn extends SheetColumn {
  /** The first of the sheet's columns that it takes, from 0. */
  start: number;
  /** How many of them its longest text needs. */
  span: number;
  width: number;
  hasNumbers: boolean;
}

export interface Measures {
  readonly columns: readonly MeasuredColumn[];
  readonly deepest: number;
}

/** A text too long for one cell goes on in the next. */
export function piecesOf(cell: SheetCell): SheetCell[] {
  const isLong = typeof cell === 'string' && cell.length > MAX_CELL_LENGTH;
  return isLong ? (cell.match(CELL_PIECE) ?? []) : [cell];
}

const lengthBesideDigits = remembered((format): number => {
  const [positive = ''] = format.split(';', 1);
  return positive.replace(/#,##0|"/g, '').length;
});

function lengthOf(cell: SheetCell): number {
  if (typeof cell !== 'object' || cell === null) return String(cell ?? '').length;
  if (!isFigure(cell)) return cell.url.length;
  const { value, format } = cell;
  if (format === FORMATS.general) return String(value).length;
  if (format === FORMATS.day || format === FORMATS.minute) return format.length;
  // With room for a figure to grow, since one that does not fit shows as ####.
  const digits = Math.log10(Math.abs(value) + 1) + 1;
  return Math.ceil((digits * 4) / 3) + lengthBesideDigits(format);
}

const indentIn = ({ holds }: SheetColumn, depth: number): number =>
  holds === 'names' ? Math.min(depth, DEEPEST_INDENT) * INDENT_WIDTH : 0;

/** A header wraps between its words. */
function headerWidth(header: string): number {
  const words = header.split(' ').map(({ length }) => length);
  return clamp(Math.max(...words, header.length / 3) + MARGIN + 1, WIDTHS.least, WIDTHS.other);
}

export function* measure(sheet: SheetContent): Steps<Measures> {
  const columns = sheet.columns.map(
    (column): MeasuredColumn => ({
      ...column,
      start: 0,
      span: 1,
      width: headerWidth(column.header),
      hasNumbers: false,
    }),
  );
  let deepest = 0;
  for (let index = 0; index < sheet.rowCount; index++) {
    const { cells, depth = 0 } = sheet.rowAt(index);
    deepest = Math.max(deepest, depth);
    columns.forEach((column, at) => {
      const cell = cells[at];
      if (cell === undefined || cell === '') return;
      const width = lengthOf(cell) + indentIn(column, depth) + MARGIN;
      column.width = Math.max(column.width, Math.min(width, WIDTHS[column.holds ?? 'other']));
      column.span = Math.max(column.span, piecesOf(cell).length);
      column.hasNumbers ||= typeof cell === 'number' || isFigure(cell);
    });
    if (index % 32 === 0) yield;
  }
  let start = 0;
  for (const column of columns) {
    column.start = start;
    start += column.span;
  }
  return { columns, deepest };
}

export const lettersAt = ({ columns }: Measures, at: number): string =>
  columnLetters(columns[at]?.start ?? 0);

/** About how many lines a text takes where it wraps. */
export function linesOf(text: string, room: number): number {
  let lines = 1;
  let used = 0;
  for (const [word] of text.matchAll(/\n|[^ \n]+/g)) {
    if (word === '\n' || (used > 0 && used + word.length > room)) {
      lines++;
      used = 0;
    }
    if (word === '\n') continue;
    lines += Math.ceil(word.length / room) - 1;
    used += ((word.length - 1) % room) + 2;
    if (lines >= MOST_LINES) break;
  }
  return Math.min(lines, MOST_LINES);
}

export function linesInRow(
  columns: readonly MeasuredColumn[],
  cells: readonly SheetCell[],
  depth: number,
  isHeader: boolean,
): number {
  return columns.reduce((most, column, at) => {
    const cell = cells[at];
    if (!(column.holds || isHeader) || column.isHidden || typeof cell !== 'string') return most;
    const room = column.width - indentIn(column, depth) - MARGIN;
    const fits = cell.length <= room && !cell.includes('\n');
    return fits ? most : Math.max(most, linesOf(cell, room));
  }, 1);
}
