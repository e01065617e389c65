// A sheet may hold several small tables, each with columns of its own: staff by the hour, equipment
// by the month, and a summary. Each is read alone, and all are put under one header.
import type { Steps } from '../../common/steps';
import { meaningOf } from '../table/header';
import { type Cell, isFilled, type Row, type Sheet, shownText, textOf } from '../table/sheet';
import { quantityAt } from './amounts';
import { decimalsOf, Figures, Form } from './figures';
import { rowNumber } from './formulas';
import { readSheet, type SheetContext } from './read-sheet';
import type { ColumnRole, KnownSheet, SheetReading } from './reading';
import { agrees } from './relations';
import { sourceOf } from './source-roles';
import { isHeaderLike, panelsOf, tableIn } from './table';
import { sideOf, totalnessOf } from './words';

const HEADER = ['Item', 'Quantity', 'Unit price', 'Amount', 'Notes'];
const ROLES: readonly ColumnRole[] = ['name', 'quantity', 'unitPrice', 'cost', 'notes'];
const MOST_ROWS = 1_000;
const MOST_TABLES = 60;

interface Part {
  readonly sheet: Sheet;
  /** For each of its rows, the sheet's own. */
  readonly wholes: readonly Row[];
}

/** The runs of rows that a gap or a header parts, within some columns. A title stays with its table. */
function partsOf(sheet: Sheet, figures: Figures, columns: readonly number[]): Part[] {
  const runs: number[][] = [];
  const hasFigures = (row: number): boolean =>
    columns.some((column) => figures.formAt(row, column));
  let last = -Infinity;
  for (const [row, cells] of sheet.rows.entries()) {
    if (!columns.some((column) => isFilled(cells[column]))) continue;
    const run = runs.at(-1);
    const isTitle = !hasFigures(row) && isHeaderLike(sheet, figures, columns, row + 1);
    const starts =
      rowNumber(sheet, row) > last + 1 || isTitle || isHeaderLike(sheet, figures, columns, row);
    if (!run || (starts && run.some(hasFigures))) runs.push([row]);
    else run.push(row);
    last = rowNumber(sheet, row);
  }
  return runs.map((run) => {
    const wholes = run.map((row) => sheet.rows[row] ?? []);
    const rows = wholes.map((cells) =>
      cells.map((cell, column) => (columns.includes(column) ? cell : '')),
    );
    const formulas = new Map(
      rows.map((row, at) => [row, sheet.formulas?.get(wholes[at] ?? []) ?? new Map()]),
    );
    const rowNumbers = run.map((row) => rowNumber(sheet, row));
    return {
      wholes,
      sheet: { rows, rowNumbers, delimiter: sheet.delimiter, ...(sheet.formulas && { formulas }) },
    };
  });
}

function lastAmountColumn({ figures }: SheetReading, row: number): number {
  return [...figures.columns.keys()]
    .filter((column) => figures.isAmount(row, column))
    .reduce((a, b) => Math.max(a, b), -1);
}

/** A row of a table, under `HEADER`. */
function alignedRow(reading: SheetReading, row: number, ownCurrency: string): Row {
  const { sheet, figures, roles, headers, headerRows, scale, amounts, times } = reading;
  const cells = sheet.rows[row] ?? [];
  const { costs, quantities, price = -1 } = sourceOf(roles);
  const isWords = (cell: Cell, column: number): boolean =>
    isFilled(cell) && !figures.formAt(row, column);
  const named = [roles.indexOf('name'), roles.lastIndexOf('group')].find((column) =>
    isFilled(cells[column]),
  );
  const name = named ?? cells.findIndex(isWords);
  if (headerRows.has(row)) {
    const isHeading = (row === 0 && !meaningOf(textOf(cells[name]))) || sideOf(textOf(cells[name]));
    return isHeading ? [textOf(cells[name])] : [];
  }
  const inCosts = costs.find((column) => figures.isAmount(row, column));
  const isApart = (costs.length === 0 && price < 0) || totalnessOf(textOf(cells[name])) > 0;
  const last = isApart ? lastAmountColumn(reading, row) : -1;
  // A figure before the name is the row's number.
  const column = inCosts ?? (last > name ? last : -1);
  const amount =
    Number.isNaN(amounts[row]) || costs.length === 1
      ? figures.at(row, column) || (amounts[row] ?? Number.NaN)
      : (amounts[row] ?? 0);
  const isPriced = figures.formAt(row, column) === Form.priced || reading.currency !== ownCurrency;
  const asMoney = (value: number): Cell =>
    isPriced ? { amount: value * scale, currency: reading.currency } : value * scale;
  const quantity = quantityAt(reading, row, quantities) * times;
  const isProduct = agrees(amount, quantity * figures.at(row, price));
  const used = new Set([
    name,
    column,
    ...(isProduct ? [price, ...(quantities.length > 1 ? [] : quantities)] : []),
  ]);
  const notes = cells.flatMap((cell, at) =>
    isFilled(cell) && !used.has(at)
      ? [headers[at], shownText(cell)].filter(Boolean).join(': ')
      : [],
  );
  const factors = isProduct ? [quantity, asMoney(figures.at(row, price))] : ['', ''];
  const label = [
    textOf(cells[name]),
    ...(Number.isNaN(amount) ? [] : notes.filter((note) => /^[\d.,]+%$/.test(note))),
  ];
  return [
    label.join(' '),
    ...factors,
    Number.isNaN(amount) ? '' : asMoney(amount),
    notes.join('; '),
  ];
}

/** `undefined` unless its tables have their amounts in different columns. */
export function* aligned(sheet: Sheet, context: SheetContext): Steps<KnownSheet | undefined> {
  if (sheet.rows.length > MOST_ROWS) return undefined;
  const [decimal = '.'] = decimalsOf(sheet);
  const figures = yield* Figures.of(sheet.rows, decimal);
  const panels = panelsOf(yield* tableIn(sheet, figures, [...Array(figures.width).keys()]));
  const parts = panels.flatMap((columns) => partsOf(sheet, figures, columns));
  if (parts.length < 2 || parts.length > MOST_TABLES) return undefined;
  const [rows, rowNumbers]: [Row[], number[]] = [[], []];
  const [boldRows, struckRows, remarks] = [new Set<Row>(), new Set<Row>(), new Map()];
  const amountColumns = new Set<number | undefined>();
  let roles: readonly ColumnRole[] | undefined;
  for (const { sheet: part, wholes } of parts) {
    let reading = yield* readSheet(part, context, { decimal });
    const { costs: before } = sourceOf(roles ?? []);
    const goesOn =
      reading.header < 0 && before.some((column) => reading.figures.columns.has(column));
    if (goesOn) reading = yield* readSheet(part, context, { decimal, roles, header: -1 });
    const hasTotal = reading.labels.some(totalnessOf);
    const isLetterhead = !roles && reading.header < 0 && !hasTotal;
    const { costs, price } = sourceOf(reading.roles);
    if (reading.lineCount > 0 && !isLetterhead) amountColumns.add(costs[0] ?? price);
    for (const [row, cells] of part.rows.entries()) {
      const isTitle = isLetterhead || (!roles && row < reading.start - 2);
      if (!isTitle && !roles) {
        rows.push(HEADER);
        rowNumbers.push(rowNumber(part, row));
        roles = reading.roles;
      }
      const next = isTitle ? cells.filter(isFilled) : alignedRow(reading, row, context.currency);
      if (!next.some(isFilled)) continue;
      rows.push(next);
      rowNumbers.push(rowNumber(part, row));
      const whole = wholes[row] ?? [];
      if (sheet.boldRows?.has(whole) || row < reading.start) boldRows.add(next);
      if (sheet.struckRows?.has(whole)) struckRows.add(next);
      const own = sheet.remarks
        ?.get(whole)
        ?.map((remark) => ({ ...remark, column: costs.includes(remark.column) ? 3 : 4 }));
      if (own) remarks.set(next, own);
    }
    if (!isLetterhead) roles = reading.roles;
  }
  if (amountColumns.size < 2) return undefined;
  const known = { roles: ROLES, header: rows.indexOf(HEADER) };
  return { name: sheet.name, rows, rowNumbers, boldRows, struckRows, remarks, ...known };
}
