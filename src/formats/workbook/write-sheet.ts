// Written a row at a time, because the libraries build a whole workbook in one task.
import { sumOf } from '../../common/numbers';
import { eachOf, type Steps } from '../../common/steps';
import { clip } from '../../common/text';
import { hrefOf } from '../../evidence/links';
import { CONTINUED } from '../table/header';
import { columnLetters } from '../table/xlsx-addresses';
import type { ZipWriter } from '../zip';
import {
  type Figure,
  FORMATS,
  isFigure,
  rowNumber,
  type SheetCell,
  type SheetContent,
  type SheetRow,
  type Tone,
} from './cells';
import {
  DEEPEST_GROUP,
  DEEPEST_INDENT,
  linesInRow,
  linesOf,
  type MeasuredColumn,
  type Measures,
  piecesOf,
} from './measure';
import type { SharedTexts } from './shared-texts';
import { isShaded, type Look, type Styles } from './styles';
import {
  escapeMarkup,
  MAIN_NAMESPACE,
  RELATIONS_NAMESPACE,
  RELATIONSHIPS_END,
  RELATIONSHIPS_START,
  relationshipXml,
  XML_START,
} from './xml';

const LINE_HEIGHT = 15;
const LONGEST_NOTE = 1_000;
/** Within Excel's limits. */
const LINKS = { most: 65_000, longest: 2_000 } as const;
/** In characters: a wider table is printed across the page. */
const PORTRAIT_WIDTH = 95;

export interface MeasuredSheet {
  readonly content: SheetContent;
  readonly measures: Measures;
}

/** What the sheets of a workbook share. */
export interface Shared {
  readonly zip: ZipWriter;
  readonly styles: Styles;
  readonly texts: SharedTexts;
}

const printedOf = ({ content, measures }: MeasuredSheet): MeasuredColumn[] =>
  measures.columns.slice(0, content.printedColumns);

const printedWidth = (sheet: MeasuredSheet): number =>
  sumOf(printedOf(sheet), ({ width }) => width);

/** The letters of the last column that is printed, and the number of the last row. */
export function printedCorner(sheet: MeasuredSheet): [column: string, row: number] {
  const { rowCount, notes = [] } = sheet.content;
  const columns = sumOf(printedOf(sheet), ({ span }) => span);
  const rows = rowNumber(notes.length > 0 ? rowCount + notes.length : rowCount - 1);
  return [columnLetters(Math.max(columns - 1, 0)), rows];
}

function sheetStart({ columns, deepest }: Measures, isFirst: boolean): string {
  const widths = columns.map(({ start, span, width, isHidden }) => {
    const hidden = isHidden ? ' hidden="1"' : '';
    return `<col min="${start + 1}" max="${start + span}" width="${Math.ceil(width)}"${hidden} customWidth="1"/>`;
  });
  const names = columns.find(({ holds }) => holds === 'names');
  const frozen = names ? names.start + 1 : 0;
  const pane = names ? `xSplit="${frozen}" activePane="bottomRight"` : 'activePane="bottomLeft"';
  return [
    `${XML_START}<worksheet xmlns="${MAIN_NAMESPACE}" xmlns:r="${RELATIONS_NAMESPACE}">`,
    '<sheetPr><outlinePr summaryBelow="0"/><pageSetUpPr fitToPage="1"/></sheetPr>',
    `<sheetViews><sheetView tabSelected="${Number(isFirst)}" workbookViewId="0">`,
    `<pane ySplit="1" topLeftCell="${columnLetters(frozen)}2" ${pane} state="frozen"/>`,
    '</sheetView></sheetViews>',
    `<sheetFormatPr defaultRowHeight="${LINE_HEIGHT}" outlineLevelRow="${Math.min(deepest, DEEPEST_GROUP)}"/>`,
    widths.length > 0 ? `<cols>${widths.join('')}</cols>` : '',
    '<sheetData>',
  ].join('');
}

function printSetUp(sheet: MeasuredSheet): string {
  const orientation = printedWidth(sheet) > PORTRAIT_WIDTH ? 'landscape' : 'portrait';
  return [
    '<pageMargins left="0.5" right="0.5" top="0.6" bottom="0.7" header="0.3" footer="0.3"/>',
    `<pageSetup orientation="${orientation}" fitToWidth="1" fitToHeight="0"/>`,
    '<headerFooter><oddFooter>&amp;L&amp;F: &amp;A&amp;RPage &amp;P of &amp;N</oddFooter></headerFooter>',
  ].join('');
}

function formulaXml({ formula, isArrayFormula }: Figure, address: string): string {
  if (!formula) return '';
  return `<f${isArrayFormula ? ` t="array" ref="${address}"` : ''}>${escapeMarkup(formula)}</f>`;
}

function formatOf(cell: SheetCell, { holds }: MeasuredColumn): string {
  if (isFigure(cell)) return cell.format;
  // The text format keeps Excel from running "=…" even after the user edits the cell.
  const isGuarded = typeof cell === 'string' && (holds === 'names' || /^[=+\-@]/.test(cell));
  return isGuarded ? FORMATS.text : FORMATS.general;
}

function lookOf(cell: SheetCell, column: MeasuredColumn, tone: Tone, depth: number): Look {
  const isHeader = tone === 'header';
  const isNumber = isHeader ? column.hasNumbers : typeof cell === 'number' || isFigure(cell);
  // A level or a number in the first column labels its row.
  const isLabel = column.start === 0;
  // Text keeps clear of the figure on its left.
  const margin = Number(!isNumber && column.start > 0);
  return {
    format: formatOf(cell, column),
    tone,
    align: isNumber && !isLabel ? 'right' : 'left',
    indent: column.holds === 'names' ? Math.min(depth, DEEPEST_INDENT) : margin,
    wraps: isHeader || column.holds !== undefined,
  };
}

const heightOf = (lines: number): string => ` ht="${lines * LINE_HEIGHT}" customHeight="1"`;

const hasLineBreak = (cell: SheetCell): boolean => typeof cell === 'string' && cell.includes('\n');

class SheetWriter {
  readonly #sheet: MeasuredSheet;
  readonly #shared: Shared;
  readonly #links: { readonly address: string; readonly url: string }[] = [];

  constructor(sheet: MeasuredSheet, shared: Shared) {
    this.#sheet = sheet;
    this.#shared = shared;
  }

  /** The format fixes the order of a sheet's elements. */
  *write(number: number): Steps {
    const { content, measures } = this.#sheet;
    const { zip } = this.#shared;
    zip.startFile(`xl/worksheets/sheet${number}.xml`, sheetStart(measures, number === 1));
    this.#writeRow({ cells: content.columns.map(({ header }) => header), tone: 'header' }, 1);
    for (let index = 0; index < content.rowCount; index++) {
      this.#writeRow(content.rowAt(index), rowNumber(index));
      if (index % 16 === 0) yield;
    }
    const merged = (content.notes ?? []).map((note, index) =>
      this.#writeNote(clip(note, LONGEST_NOTE), rowNumber(content.rowCount + 1 + index)),
    );
    zip.write('</sheetData>');
    if (merged.length > 0) zip.write(`<mergeCells>${merged.join('')}</mergeCells>`);
    const hasLinks = this.#links.length > 0;
    if (hasLinks) zip.write('<hyperlinks>');
    yield* eachOf(this.#links.entries(), ([index, { address }]) =>
      zip.write(`<hyperlink ref="${address}" r:id="rId${index + 1}"/>`),
    );
    zip.write(`${hasLinks ? '</hyperlinks>' : ''}${printSetUp(this.#sheet)}</worksheet>`);
    if (!hasLinks) return;
    zip.startFile(`xl/worksheets/_rels/sheet${number}.xml.rels`, RELATIONSHIPS_START);
    yield* eachOf(this.#links.entries(), ([index, { url }]) =>
      zip.write(relationshipXml(index, 'hyperlink', url)),
    );
    zip.write(RELATIONSHIPS_END);
  }

  #writeRow({ cells, depth = 0, tone = 'plain' }: SheetRow, number: number): void {
    const { columns } = this.#sheet.measures;
    let xml = '';
    columns.forEach((column, at) => {
      const pieces = piecesOf(cells[at]);
      for (let piece = 0; piece < column.span; piece++) {
        const cell = (tone === 'header' && piece > 0 ? CONTINUED : pieces[piece]) ?? '';
        if (cell === '' && !isShaded(tone)) continue;
        const address = `${columnLetters(column.start + piece)}${number}`;
        xml += this.#cellXml(cell, address, lookOf(cell, column, tone, depth));
      }
    });
    const group = depth > 0 ? ` outlineLevel="${Math.min(depth, DEEPEST_GROUP)}"` : '';
    const lines = linesInRow(columns, cells, depth, tone === 'header');
    // Otherwise a long note, far to the right, would set the height of its row.
    const height = lines > 1 || cells.some(hasLineBreak) ? heightOf(lines) : '';
    this.#shared.zip.write(`<row r="${number}"${height}${group}>${xml}</row>`);
  }

  /** Gives the cells to merge. */
  #writeNote(note: string, number: number): string {
    const look: Look = {
      format: FORMATS.text,
      tone: 'aside',
      align: 'left',
      indent: 0,
      wraps: true,
    };
    const height = heightOf(linesOf(note, printedWidth(this.#sheet)));
    const xml = this.#cellXml(note, `A${number}`, look);
    this.#shared.zip.write(`<row r="${number}"${height}>${xml}</row>`);
    return `<mergeCell ref="A${number}:${printedCorner(this.#sheet)[0]}${number}"/>`;
  }

  #cellXml(cell: NonNullable<SheetCell>, address: string, look: Look): string {
    if (typeof cell === 'object' && !isFigure(cell)) return this.#linkXml(cell.url, address, look);
    const start = `<c r="${address}" s="${this.#shared.styles.numberOf(look)}"`;
    if (cell === '') return `${start}/>`;
    if (typeof cell === 'boolean') return `${start} t="b"><v>${Number(cell)}</v></c>`;
    const value = isFigure(cell) ? cell.value : cell;
    if (typeof value === 'string' || !Number.isFinite(value)) {
      return `${start} t="s"><v>${this.#shared.texts.numberOf(String(value))}</v></c>`;
    }
    // Unlike `String`, it leaves nothing behind that only a long collection of garbage can free.
    const digits = JSON.stringify(value);
    return `${start}>${isFigure(cell) ? formulaXml(cell, address) : ''}<v>${digits}</v></c>`;
  }

  #linkXml(text: string, address: string, look: Look): string {
    const url = hrefOf(text);
    const isLinked = url !== '' && url.length <= LINKS.longest && this.#links.length < LINKS.most;
    if (isLinked) this.#links.push({ address, url });
    const shown = clip(text, LINKS.longest);
    return this.#cellXml(shown, address, isLinked ? { ...look, tone: 'link' } : look);
  }
}

/** `number` counts from 1. */
export const writeSheet = (sheet: MeasuredSheet, number: number, shared: Shared): Steps =>
  new SheetWriter(sheet, shared).write(number);
