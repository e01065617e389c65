// What is wrong with single rows and cells of a sheet.
import { eachOf, type Steps } from '../../common/steps';
import { counted } from '../../common/text';
import { isFilled, shownText, textOf } from '../table/sheet';
import { holdsPrice } from './figures';
import { columnLetters, rowNumber } from './formulas';
import { addsUp, type ColumnRole, columnsWith, type SheetReading } from './reading';
import { namesAmounts } from './words';

const MOVES_TOTAL: readonly ColumnRole[] = ['cost', 'quantity', 'unitPrice'];
const SHOWN = 5;

const listed = (names: readonly (string | number)[]): string =>
  names.slice(0, SHOWN).join(', ') +
  (names.length > SHOWN ? ` and ${names.length - SHOWN} more` : '');

const rowsListed = (numbers: readonly number[]): string =>
  `${numbers.length > 1 ? 'rows' : 'row'} ${listed(numbers)}`;

/** The cells with a price that the plan holds as text at most. `amid` are among the amounts. */
function* pricesLeftOut(reading: SheetReading): Steps<{ amid: string[]; around: string[] }> {
  const { sheet, kinds, roles, figures, headerRows, choices, stated, lineCount } = reading;
  const [amid, around]: [string[], string[]] = [[], []];
  const sums = new Set([stated?.amount]);
  yield* eachOf(reading.sums.keys(), (row) => sums.add(reading.amounts[row]));
  const beside = choices.roles ? [] : columnsWith(roles, 'ignored');
  const isInRun = (row: number, column: number): boolean =>
    MOVES_TOTAL.includes(roles[column] ?? 'field') &&
    [-2, -1, 0].some((from) =>
      [0, 1, 2].every((at) => holdsPrice(sheet.rows[row + from + at]?.[column])),
    );
  yield* eachOf(lineCount > 0 ? kinds.entries() : [], ([row, kind]) => {
    if (choices.kinds?.[row] || row === stated?.row) return;
    const cells = sheet.rows[row] ?? [];
    for (const column of kind === 'skipped' ? cells.keys() : beside) {
      if (!holdsPrice(cells[column]) || sums.has(figures.at(row, column))) continue;
      const isAmid = isInRun(row, column) && choices.header === undefined;
      if (headerRows.has(row) && (!isAmid || namesAmounts(textOf(cells[column])))) continue;
      const place = `${columnLetters(column)}${rowNumber(sheet, row)}`;
      const list = isAmid ? amid : around;
      list.push(list.length < SHOWN ? `${place} (${shownText(cells[column])})` : place);
    }
  });
  return { amid, around };
}

/** `doubts` may move the total, and `remarks` do not. */
export function* cellWarnings(
  reading: SheetReading,
): Steps<{ doubts: string[]; remarks: string[] }> {
  const { sheet, kinds, roles, header, start, lineCount } = reading;
  const width = sheet.delimiter && header >= 0 ? (sheet.rows[header]?.length ?? 0) : Infinity;
  const [wide, hidden]: [number[], number[]] = [[], []];
  const [costly, harmless]: [string[], string[]] = [[], []];
  yield* eachOf(kinds.entries(), ([row, kind]) => {
    const cells = sheet.rows[row] ?? [];
    const number = rowNumber(sheet, row);
    if (row < start) return;
    if (kind !== 'skipped' && cells.findLastIndex(isFilled) >= width) wide.push(number);
    if (kind === 'line' && sheet.hiddenRows?.has(cells)) hidden.push(number);
    for (const { column, fault } of sheet.remarks?.get(cells) ?? []) {
      if (!fault || roles[column] === 'ignored') continue;
      const what = fault === 'uncalculated' ? 'a formula that was never calculated' : fault;
      const isAmount =
        MOVES_TOTAL.includes(roles[column] ?? 'field') && !reading.choices.kinds?.[row];
      (isAmount ? costly : harmless).push(`${columnLetters(column)}${number} (${what})`);
    }
  });
  const isConfirmed = addsUp(reading);
  const { amid, around } = yield* pricesLeftOut(reading);
  const outside = isConfirmed ? [...amid, ...around] : around;
  const faults = isConfirmed ? [...costly, ...harmless] : harmless;
  const tooWide = `${rowsListed(wide)} ${wide.length > 1 ? 'have' : 'has'} more cells than the header. A “${sheet.delimiter}” within a cell needs quotation marks around it`;
  const isWideCostly = wide.length > 0 && lineCount > 0 && !isConfirmed;
  const present = (...texts: (string | false)[]): string[] =>
    texts.filter((text) => text !== false);
  return {
    doubts: present(
      isWideCostly && tooWide,
      amid.length > 0 &&
        !isConfirmed &&
        `${listed(amid)} may be among the costs, and did not count`,
      costly.length > 0 && !isConfirmed && `there is no value in ${listed(costly)}`,
    ),
    remarks: present(
      wide.length > 0 && !isWideCostly && `In the file, ${tooWide}.`,
      faults.length > 0 && `Left ${counted(faults.length, 'cell')} empty: ${listed(faults)}.`,
      outside.length > 0 && `Did not count what stands outside the table: ${listed(outside)}.`,
      hidden.length > 0 && `The plan includes what the sheet hides: ${rowsListed(hidden)}.`,
    ),
  };
}
