import { eachOf, runSliced, type Steps } from '../../common/steps';
import { CONTINUED } from './header';
import { isFilled, type Remark, type Row, type Sheet, textOf } from './sheet';
import { type Address, parseAddress, parseRange } from './xlsx-addresses';
import { addRemark, CellReader, type GridRow, UNCALCULATED, type Workbook } from './xlsx-cells';
import { linkOfFormula } from './xlsx-formulas';
import type { Relations, WorkbookPackage } from './xlsx-package';
import { readComments } from './xlsx-texts';

/** In the order of their numbers. */
type Grid = readonly GridRow[];

function indexFrom(grid: Grid, number: number): number {
  let [low, high] = [0, grid.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((grid[middle]?.number ?? 0) < number) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Only the cells that exist, so that a range over a whole sheet costs no more than its content. */
function* eachCellIn(
  grid: Grid,
  range: string | undefined,
  visit: (row: GridRow, column: number, isFirst: boolean) => void,
): Steps {
  const [first, last] = parseRange(range) ?? [];
  if (!first || !last) return;
  yield* eachOf(grid.slice(indexFrom(grid, first.row), indexFrom(grid, last.row + 1)), (row) => {
    const end = Math.min(last.column, row.cells.length - 1);
    for (let column = first.column; column <= end; column++) {
      visit(row, column, row.number === first.row && column === first.column);
    }
  });
  yield;
}

/** Some programs keep a value in the cells that a merged one covers. */
function clearCovered(row: GridRow, column: number, isFirst: boolean): void {
  if (isFirst) return;
  row.cells[column] = '';
  row.formulas?.delete(column);
  row.remarks?.delete(column);
}

/** Libraries that cannot calculate write 0 for every formula, and leave the rest to Excel. */
function clearPlaceholders(row: GridRow): void {
  for (const column of row.formulas?.keys() ?? []) {
    const cell = row.cells[column];
    const isEmptyText = cell === '' && !row.remarks?.has(column);
    if (isEmptyText) continue;
    row.cells[column] = '';
    addRemark(row, { column, fault: UNCALCULATED });
  }
}

function addFormulaLinks(row: GridRow, textAt: (address: Address) => string): void {
  for (const [column, formula] of row.formulas ?? []) {
    const found = linkOfFormula(formula, textAt);
    if (!found?.link) continue;
    if (row.remarks?.get(column)?.fault === UNCALCULATED) {
      row.cells[column] = found.label;
      row.remarks.delete(column);
    }
    if (!found.link.startsWith('#')) addRemark(row, { column, link: found.link });
  }
}

function* addLinks(grid: Grid, reader: CellReader, relations: Relations): Steps {
  const textAt = ({ column, row }: Address): string => textOf(reader.rows.get(row)?.cells[column]);
  yield* eachOf(grid, (row) => addFormulaLinks(row, textAt));
  for (const { range, relation, fragment } of reader.links) {
    const target = relations.get(relation)?.target;
    // Any other link leads to a place in the workbook.
    if (!target || target.startsWith('#')) continue;
    const link = fragment ? `${target}#${fragment}` : target;
    yield* eachCellIn(grid, range, (row, column) => {
      if (isFilled(row.cells[column])) addRemark(row, { column, link });
    });
  }
}

/** A comment in an empty row goes to the row above. */
function addComment(grid: Grid, [place, text]: [string, string]): void {
  const address = parseAddress(place);
  const row = address && (grid[indexFrom(grid, address.row + 1) - 1] ?? grid[0]);
  if (!row || text.trim() === '') return;
  const { column } = address;
  const comment = `${row.remarks?.get(column)?.comment ?? ''}\n${text.trim()}`.trim();
  addRemark(row, { column, comment });
}

/** Our export goes on with a long text in the next column, which is left empty here. */
function* joinContinued(grid: Grid): Steps {
  const [header] = grid;
  const columns = header?.cells.flatMap((cell, column) => (cell === CONTINUED ? column : []));
  for (const column of columns?.toReversed() ?? []) {
    yield* eachOf(grid, ({ cells }) => {
      if (column === 0 || !cells[column]) return;
      if (cells !== header?.cells) cells[column - 1] = `${cells[column - 1]}${cells[column]}`;
      cells[column] = '';
    });
  }
}

function* toSheet(grid: Grid): Steps<Sheet> {
  const sheet = {
    rows: [] as Row[],
    rowNumbers: [] as number[],
    formulas: new Map<Row, ReadonlyMap<number, string>>(),
    remarks: new Map<Row, Remark[]>(),
    hiddenRows: new Set<Row>(),
    boldRows: new Set<Row>(),
    struckRows: new Set<Row>(),
    depths: new Map<Row, number>(),
  };
  yield* eachOf(grid, ({ cells, number, formulas, remarks, isHidden, isBold, isStruck, depth }) => {
    sheet.rows.push(cells);
    sheet.rowNumbers.push(number);
    if (formulas?.size) sheet.formulas.set(cells, formulas);
    if (remarks?.size) sheet.remarks.set(cells, [...remarks.values()].sort(byColumn));
    if (isHidden) sheet.hiddenRows.add(cells);
    if (isBold) sheet.boldRows.add(cells);
    if (isStruck) sheet.struckRows.add(cells);
    if (depth > 0) sheet.depths.set(cells, depth);
  });
  return sheet;
}

const byColumn = (one: Remark, other: Remark): number => one.column - other.column;

export async function readSheet(
  parts: WorkbookPackage,
  path: string,
  workbook: Workbook,
): Promise<Sheet> {
  const reader = new CellReader(workbook);
  await parts.read(path, reader);
  const relations = await parts.relationsOf(path);
  const comments = await readComments(parts, relations);

  function* finish(): Steps<Sheet> {
    const all = [...reader.rows.values()].sort((one, other) => one.number - other.number);
    if (workbook.awaitsCalculation && !reader.hasResults) yield* eachOf(all, clearPlaceholders);
    for (const range of reader.mergedRanges) yield* eachCellIn(all, range, clearCovered);
    yield* joinContinued(all);
    yield* addLinks(all, reader, relations);
    const grid: GridRow[] = [];
    yield* eachOf(all, (row) => {
      if (row.remarks?.size || row.cells.some(isFilled)) grid.push(row);
    });
    yield* eachOf(comments, (comment) => addComment(grid, comment));
    return yield* toSheet(grid);
  }
  return runSliced(finish());
}
