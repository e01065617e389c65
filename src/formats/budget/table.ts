// Where in a sheet the table is: under which header, and beside which others.
import { addOne } from '../../common/records';
import { eachOf, type Steps } from '../../common/steps';
import { lettersOf } from '../../text/fold';
import { findHeader, meaningOf } from '../table/header';
import { isFilled, type Row, type Sheet, textOf } from '../table/sheet';
import { type Figures, Form, holdsPrice } from './figures';
import { rowNumber } from './formulas';
import { yearIn } from './periods';
import { scaleIn } from './scale';
import { hintsIn, namesAmounts, Totalness, totalnessOf } from './words';

export interface Table {
  readonly sheet: Sheet;
  readonly figures: Figures;
  readonly columns: readonly number[];
  /** The row whose words name the columns, or -1. */
  readonly header: number;
  /** For every column of the sheet. */
  readonly headers: readonly string[];
  /** The first row that is read. */
  readonly start: number;
  /** Headers within the table, the main one among them. True for one that is like the main one. */
  readonly headerRows: ReadonlyMap<number, boolean>;
}

interface Candidate {
  readonly row: number;
  /** The columns that have figures under its words. */
  readonly heads: readonly number[];
  readonly isSure: boolean;
  figureCount: number;
}

const LETTERHEAD_FIGURES = 8;
const LOOK_AHEAD = 8;
const MOST_HEADERS = 300;
const SAMPLE_ROWS = 300;
const UNIT =
  /^(?:\p{Sc}|[-–%#]|[A-Z]{3}|[([].{1,14}[)\]]|(?:in )?\p{Sc}(?![\d\s.,-]*[1-9]).{0,6}|pcs|hrs?|h|days?)$/u;

const HEDGED_PRICE = /^(?:approx\w*\.?|about|around|roughly|up\s+to)\s+\S+(?:\s+[A-Z]{3})?$/i;

const isYear = (value: number): boolean =>
  Number.isInteger(value) && value >= 1990 && value <= 2100;
const isWord = (row: Row | undefined, column: number): boolean =>
  /\p{L}|^[\p{Sc}%#]+$|\p{Sc}.{0,20}000/u.test(textOf(row?.[column]));

export function namesMoney(header: string): boolean {
  return namesAmounts(header) || hintsIn(header).has('planned') || /\p{Sc}/u.test(header);
}

/** A second header line, such as "€" below "Cost". */
function isUnitsRow(row: Row | undefined, columns: readonly number[]): boolean {
  const texts = columns.map((column) => textOf(row?.[column]));
  const filled = texts.filter(Boolean);
  // Official forms number their columns there.
  if (filled.length > 3 && filled.every((text, at) => text === String(at + 1))) return true;
  const isUnit = (text: string): boolean =>
    text === '' || UNIT.test(text) || (text.length < 20 && scaleIn(text) !== undefined);
  return texts.some(Boolean) && !/\p{L}/u.test(texts[0] ?? '') && texts.every(isUnit);
}

/** "Plants, up to £260" is a line, and "Labour, Cost at £25/h" a header. */
function isPricedLine(
  cells: Row,
  figures: Figures,
  columns: readonly number[],
  row: number,
): boolean {
  const isPrice = (column: number): boolean => {
    const [hasOneAbove, hasOneBelow] = [-1, 1].map((step) => figures.isAmount(row + step, column));
    const text = textOf(cells[column]);
    // At the top of a column, "Max £5,000" and "Paint (£30 a tin)" are headers.
    if (!hasOneAbove && !(hasOneBelow && HEDGED_PRICE.test(text))) return false;
    // Without a currency, a number needs an amount on both sides.
    const isAmongAmounts =
      holdsPrice(cells[column]) || (hasOneAbove && hasOneBelow && /\b\d\d/.test(text));
    return (
      Boolean(isAmongAmounts) && !namesAmounts(text) && !yearIn(text.replace(/\p{Sc} ?\d+/u, ''))
    );
  };
  return columns.some(isPrice) && !columns.some((column) => meaningOf(textOf(cells[column])));
}

function candidateAt(
  { rows }: Sheet,
  figures: Figures,
  columns: readonly number[],
  row: number,
): Candidate | undefined {
  const cells = rows[row] ?? [];
  const filled = columns.filter((column) => isFilled(cells[column]));
  const numbers = filled.filter((column) => figures.isAmount(row, column));
  const years = numbers.map((column) => figures.at(row, column));
  const [first = 0] = years;
  const countsUp =
    isYear(first) || (first === 1 && years.length > 3 && filled.length > years.length + 1);
  const isRunOfYears = years.every((year, at) => countsUp && year === first + at);
  if (filled.length === 0 || !isRunOfYears || isUnitsRow(cells, columns)) return undefined;
  // "10 days" is a value where those above or below it are too, and "14 weeks" may be a header.
  const isValue = (column: number): boolean => {
    const form = figures.formAt(row, column);
    return (
      form > Form.priced && [-1, 1].some((step) => figures.formAt(row + step, column) === form)
    );
  };
  if (filled.some(isValue) || isPricedLine(cells, figures, filled, row)) return undefined;
  const heads = filled.filter((column) => {
    if (!isWord(cells, column) && !numbers.includes(column)) return false;
    for (let below = row + 1; below <= row + LOOK_AHEAD; below++) {
      if (figures.formAt(below, column) !== Form.none) return true;
    }
    return false;
  });
  const texts = filled.map((column) => textOf(cells[column]));
  const known = texts.filter((text) => meaningOf(text) || hintsIn(text).size > 0).length;
  const headTexts = new Set(heads.map((column) => textOf(cells[column])));
  const isNamed = [...headTexts].some((text) => text.length < 40 && namesMoney(text));
  // "Rent, 2000" is a line, and "Item, 2027" is a header only by its other word.
  if (years.length === 1 && !texts.some((text) => meaningOf(text) && !totalnessOf(text))) return;
  if (heads.length === 0 || (filled.length < 2 && !(isNamed && filled[0] !== columns[0]))) return;
  const isLabelled = texts.some((text) => text.endsWith(':'));
  const isSure = !isLabelled && (isNamed || known >= 3 || (headTexts.size >= 2 && known > 0));
  return { row, heads, isSure, figureCount: 0 };
}

export function isHeaderLike(
  sheet: Sheet,
  figures: Figures,
  columns: readonly number[],
  row: number,
): boolean {
  return candidateAt(sheet, figures, columns, row)?.isSure ?? false;
}

function isAlike(a: Row = [], b: Row = [], columns: readonly number[]): boolean {
  const pairs = columns.map((column) => [a, b].map((row) => lettersOf(textOf(row[column]))));
  const filled = pairs.filter(([one, other]) => one || other);
  return filled.filter(([one, other]) => one === other).length >= filled.length / 2;
}

/** Each with the number of figures that it heads before the next header. */
function* candidatesOf(
  sheet: Sheet,
  figures: Figures,
  columns: readonly number[],
): Steps<Candidate[]> {
  const found: Candidate[] = [];
  let open: Candidate | undefined;
  yield* eachOf(sheet.rows.keys(), (row) => {
    const mayBe = found.length < MOST_HEADERS && (row < SAMPLE_ROWS || figures.counts[row] === 0);
    const next = mayBe ? candidateAt(sheet, figures, columns, row) : undefined;
    const isLetterhead = open && !open.isSure && open.figureCount < 3;
    const repeats = next && open && isAlike(sheet.rows[open.row], sheet.rows[row], next.heads);
    if (next && (!open || next.isSure || isLetterhead || (repeats && open.isSure))) {
      found.push(next);
      open = next;
    } else if (open) {
      for (const column of open.heads) if (figures.formAt(row, column)) open.figureCount++;
    }
  });
  return found;
}

/** The upper of two header rows, where the lower leaves gaps or repeats itself under it. */
function upperHeader(
  sheet: Sheet,
  figures: Figures,
  columns: readonly number[],
  row: number,
): boolean {
  const [upper = [], lower = []] = [sheet.rows[row - 1], sheet.rows[row]];
  if (row < 1 || rowNumber(sheet, row) - rowNumber(sheet, row - 1) > 1) return false;
  const filled = columns.filter((column) => isFilled(upper[column]));
  const isFigure = (column: number): boolean =>
    figures.isAmount(row - 1, column) && !isYear(figures.at(row - 1, column));
  if (filled.length < 2 || filled.some(isFigure)) return false;
  const words = columns.map((column) => textOf(lower[column])).filter(Boolean);
  return new Set(words).size < words.length || filled.some((column) => !isFilled(lower[column]));
}

/** Words that part the columns under a merged header, with nothing under the first. */
function isLowerHeader(
  { rows }: Sheet,
  figures: Figures,
  columns: readonly number[],
  row: number,
): boolean {
  const first = columns.find((column) => isFilled(rows[row - 1]?.[column])) ?? 0;
  const filled = columns.filter((column) => isFilled(rows[row]?.[column]));
  const fillsGap = filled.some((column) => !isFilled(rows[row - 1]?.[column]));
  const headsFigures = filled.filter((column) =>
    [1, 2, 3].some((below) => figures.formAt(row + below, column)),
  );
  return (
    !figures.counts[row] &&
    fillsGap &&
    headsFigures.length > 1 &&
    filled.every((column) => column > first)
  );
}

function headersAt(
  sheet: Sheet,
  figures: Figures,
  columns: readonly number[],
  row: number,
): { headers: string[]; rows: number[] } {
  const headers = Array.from({ length: figures.width }, (_, at) => textOf(sheet.rows[row]?.[at]));
  if (row < 0) return { headers, rows: [] };
  const rows = [row];
  if (upperHeader(sheet, figures, columns, row)) {
    let spanning = '';
    for (const column of columns) {
      const [upper, lower] = [textOf(sheet.rows[row - 1]?.[column]), headers[column]];
      headers[column] = `${upper || (lower ? spanning : '')} ${lower}`.trim();
      if (upper) spanning = lower ? upper : '';
    }
    rows.unshift(row - 1);
  }
  if (isUnitsRow(sheet.rows[row + 1], columns) || isLowerHeader(sheet, figures, columns, row + 1)) {
    for (const column of columns) {
      const unit = textOf(sheet.rows[row + 1]?.[column]).replace(/^[([]|[)\]]$|^[-–]$/g, '');
      if (!/^\d*$/.test(unit)) headers[column] += ` (${unit})`;
    }
    rows.push(row + 1);
  }
  return { headers, rows };
}

function mainCandidate(sheet: Sheet, candidates: readonly Candidate[]): Candidate | undefined {
  const weights = new Map<Candidate, number>();
  for (const candidate of candidates) {
    const isKin = (other: Candidate): boolean =>
      isAlike(sheet.rows[other.row], sheet.rows[candidate.row], candidate.heads) &&
      isAlike(sheet.rows[other.row], sheet.rows[candidate.row], other.heads);
    const first = [...weights.keys()].slice(0, 20).find(isKin) ?? candidate;
    addOne(weights, first, candidate.figureCount);
  }
  return [...weights].sort(([, a], [, b]) => b - a)[0]?.[0];
}

const countAbove = (figures: Figures, column: number, row: number): number =>
  figures.columns.get(column)?.forms.subarray(0, row).filter(Boolean).length ?? 0;

/** The first row of lines that stand, with their total, above the header and in its last column. */
function sectionAbove(
  sheet: Sheet,
  figures: Figures,
  columns: readonly number[],
  start: number,
): number {
  const column =
    columns.findLast((one) => [0, 1, 2].some((below) => figures.isAmount(start + below, one))) ??
    -1;
  const total = sheet.rows
    .slice(0, start)
    .findLastIndex(
      (cells, row) => figures.isAmount(row, column) && columns.some((at) => isTotalCell(cells, at)),
    );
  let first = total;
  while (figures.isAmount(first - 1, column)) first--;
  if (total - first < 2) return start;
  return first > 1 && !figures.counts[first - 1] ? first - 1 : first;
}

/** A table without a header may still have a title: alone, and above a gap or a heading. */
function hasTitle(sheet: Sheet, { counts, columns }: Figures): boolean {
  const isAlone = sheet.rows[0]?.filter(isFilled).length === 1 && !counts[0] && columns.size > 0;
  return isAlone && (!counts[1] || rowNumber(sheet, 1) > rowNumber(sheet, 0) + 1);
}

/** `given` is the header row, where that is known. */
export function* tableIn(
  sheet: Sheet,
  figures: Figures,
  columns: readonly number[],
  given?: number,
): Steps<Table> {
  const candidates = yield* candidatesOf(sheet, figures, columns);
  const main = mainCandidate(sheet, candidates);
  const rowsBefore = figures.counts.subarray(0, candidates[0]?.row).filter(Boolean).length;
  const isAmid =
    main && !main.isSure && main.heads.some((column) => countAbove(figures, column, main.row) > 4);
  const isHeader =
    main && !isAmid && rowsBefore < main.figureCount + (main.isSure ? LETTERHEAD_FIGURES : 0);
  const worded = findHeader(
    sheet.rows.slice(0, SAMPLE_ROWS).map((row) => columns.map((at) => row[at] ?? '')),
    false,
  );
  const isLine =
    (isAmid && worded === main.row) ||
    isPricedLine(sheet.rows[worded] ?? [], figures, columns, worded);
  const header = given ?? (isHeader ? main.row : isLine ? -1 : worded);
  const { headers, rows } = headersAt(sheet, figures, columns, header);
  const headerRows = new Map(rows.map((row) => [row, true]));
  let start = (rows.at(-1) ?? -1) + 1;
  if (header < 0 && given === undefined && hasTitle(sheet, figures)) start = 1;
  const moneyColumns = (main?.heads ?? []).filter((column) => namesMoney(headers[column] ?? ''));
  for (const { row, isSure, heads, figureCount } of candidates) {
    const isLike = isAlike(sheet.rows[row], sheet.rows[header], columns);
    if (headerRows.has(row) || !(isSure || isLike)) continue;
    const sharesAmounts = isLike || heads.includes(moneyColumns.at(-1) ?? main?.heads.at(-1) ?? -1);
    if (row < start && (given !== undefined || !sharesAmounts || figureCount === 0)) continue;
    headerRows.set(row, isLike);
    if (isUnitsRow(sheet.rows[row + 1], columns)) headerRows.set(row + 1, true);
    start = Math.min(start, row);
  }
  if (given === undefined && header >= 0)
    start = Math.min(start, sectionAbove(sheet, figures, columns, start));
  // Where each header has a heading above it, the first heading is no title.
  const isHeading = (row: number): boolean =>
    !figures.counts[row] &&
    columns.filter((column) => isFilled(sheet.rows[row]?.[column])).length === 1;
  const [top = 0, ...later] = [...headerRows.keys()]
    .filter((row) => !headerRows.has(row - 1))
    .sort((a, b) => a - b);
  if (later.length > 0 && [top, ...later].every((row) => isHeading(row - 1))) start = top - 1;
  return { sheet, figures, columns, header, headers, start, headerRows };
}

/** Whether some columns hold names with figures after them, as a table of their own does. */
function standsAlone({ sheet, figures }: Table, columns: readonly number[]): boolean {
  return sheet.rows.slice(0, SAMPLE_ROWS).some((cells, row) => {
    const name = columns.findIndex(
      (column) => !figures.formAt(row, column) && isWord(cells, column),
    );
    return name >= 0 && columns.slice(name).some((column) => figures.formAt(row, column));
  });
}

/** The columns of each table, where several stand side by side. */
export function panelsOf(whole: Table): number[][] {
  const { sheet, columns, headers, figures } = whole;
  const body = sheet.rows.slice(Math.max(0, whole.header), whole.start + SAMPLE_ROWS);
  const isEmpty = (column: number): boolean => !body.some((row) => isFilled(row[column]));
  const hasFigures = (column: number): boolean =>
    body.some((_, at) => figures.formAt(whole.start + at, column));
  const panels: number[][] = [[]];
  for (const column of columns) {
    const last = panels.at(-1) ?? [];
    const repeatsAmount =
      namesMoney(headers[column + 1] ?? '') &&
      headers[column + 1] === headers[column - 1] &&
      !hasFigures(column);
    const startsTable = repeatsAmount || (isEmpty(column - 1) && !isEmpty(column));
    if (startsTable && standsAlone(whole, last)) panels.push([column]);
    else last.push(column);
  }
  const fills = (row: Row, panel: number[]): boolean => panel.some((at) => isFilled(row[at]));
  // An empty column may only be a margin, between columns that have the same rows.
  const continues = (left: number[], right: number[]): boolean =>
    !left.some((column) => namesMoney(headers[column] ?? '')) &&
    body.filter((row) => fills(row, left) === fills(row, right)).length > body.length * 0.9;
  const joined: number[][] = [];
  for (const panel of panels) {
    const before = joined.at(-1);
    if (before && (!standsAlone(whole, panel) || continues(before, panel))) before.push(...panel);
    else joined.push(panel);
  }
  return joined;
}

export const isTotalCell = (row: Row | undefined, column: number): boolean =>
  typeof row?.[column] === 'string' && totalnessOf(textOf(row[column])) > Totalness.none;
