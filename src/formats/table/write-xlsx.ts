import { eachInSlices } from '../slices';
import { ZipWriter } from '../zip';
import type { TableCell } from './csv';
import { BOLD, FIXED_PARTS, MAIN_NAMESPACE, PATHS, TEXT, XML_START } from './xlsx-parts';

// Written a row at a time, because the libraries build a whole workbook in one task.

type Rows = readonly (readonly TableCell[])[];

/** Heads a column that goes on with the text of the one before. */
export const CONTINUED = '(continued)';

/** Excel calls a file damaged if a cell passes 32,767 characters. */
const CELL_PIECE = /[\s\S]{1,16000}/gu;
const MAX_CELL_LENGTH = 32_000;
/** What XML cannot hold, and text that looks like Excel's escape for it. */
const NEEDS_ESCAPE = /[^\P{Cc}\t\n]|[\ufffe\uffff]|_(?=x[\da-fA-F]{4})/gu;
const MEDIA_TYPE = 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet';

interface Column {
  /** How many of the sheet's columns its longest text needs. */
  span: number;
  width: number;
}

function escapeText(text: string): string {
  const hex = (character: string): string => character.charCodeAt(0).toString(16).toUpperCase();
  return text
    .replace(NEEDS_ESCAPE, (character) => `_x${hex(character).padStart(4, '0')}_`)
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;');
}

function piecesOf(cell: TableCell): TableCell[] {
  const isLong = typeof cell === 'string' && cell.length > MAX_CELL_LENGTH;
  return isLong ? (cell.match(CELL_PIECE) ?? []) : [cell];
}

function columnLetters(index: number): string {
  const last = String.fromCharCode(65 + (index % 26));
  return index < 26 ? last : columnLetters(Math.floor(index / 26) - 1) + last;
}

async function measureColumns(rows: Rows): Promise<Column[]> {
  const columns: Column[] = [];
  await eachInSlices(rows, (row) => {
    for (const [index, cell] of row.entries()) {
      columns[index] ??= { span: 1, width: 8 };
      const column = columns[index];
      column.span = Math.max(column.span, piecesOf(cell).length);
      column.width = Math.max(column.width, Math.min(String(cell ?? '').length + 2, 50));
    }
  });
  return columns;
}

/** Adds the cell's text to `texts`, which the sheet refers to by position. */
function cellXml(cell: TableCell, column: number, row: number, texts: string[]): string {
  if (cell === undefined || cell === null || cell === '') return '';
  const start = `<c r="${columnLetters(column)}${row + 1}"`;
  if (typeof cell === 'boolean') return `${start} t="b"><v>${Number(cell)}</v></c>`;
  if (typeof cell === 'number' && Number.isFinite(cell)) return `${start}><v>${cell}</v></c>`;
  const text = String(cell);
  // The text format keeps Excel from running "=…" even after the user edits the cell.
  const bodyStyle = /^[=+\-@]/.test(text) ? TEXT : 0;
  return `${start} s="${row === 0 ? BOLD : bodyStyle}" t="s"><v>${texts.push(text) - 1}</v></c>`;
}

function sheetStart(columns: readonly Column[]): string {
  const widths = columns
    .flatMap(({ span, width }) => Array.from({ length: span }, () => width))
    .map((width, at) => `<col min="${at + 1}" max="${at + 1}" width="${width}" customWidth="1"/>`);
  return [
    `${XML_START}<worksheet xmlns="${MAIN_NAMESPACE}"><sheetViews><sheetView workbookViewId="0">`,
    '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>',
    '</sheetView></sheetViews>',
    widths.length > 0 ? `<cols>${widths.join('')}</cols>` : '',
    '<sheetData>',
  ].join('');
}

/** Gives the texts that the cells refer to. */
async function writeSheet(zip: ZipWriter, rows: Rows): Promise<string[]> {
  const columns = await measureColumns(rows);
  const texts: string[] = [];
  zip.startFile(PATHS.sheet, sheetStart(columns));
  await eachInSlices(rows, (cells, row) => {
    let xml = '';
    let column = 0;
    for (const [index, { span }] of columns.entries()) {
      const pieces = piecesOf(cells[index]);
      for (let piece = 0; piece < span; piece++) {
        xml += cellXml(row === 0 && piece > 0 ? CONTINUED : pieces[piece], column++, row, texts);
      }
    }
    zip.write(`<row r="${row + 1}">${xml}</row>`);
  });
  zip.write('</sheetData></worksheet>');
  return texts;
}

/** The first row is the header. A text too long for one cell goes on in the next. */
export async function writeXlsx(rows: Rows): Promise<Blob> {
  const zip = new ZipWriter();
  for (const [path, xml] of Object.entries(FIXED_PARTS)) zip.startFile(path, XML_START + xml);
  const texts = await writeSheet(zip, rows);
  zip.startFile(PATHS.texts, `${XML_START}<sst xmlns="${MAIN_NAMESPACE}">`);
  await eachInSlices(texts, (text) =>
    zip.write(`<si><t xml:space="preserve">${escapeText(text)}</t></si>`),
  );
  zip.write('</sst>');
  return zip.toBlob(MEDIA_TYPE);
}
