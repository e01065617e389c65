// Opens a workbook of ours, with what was changed in it, and sets the plan's total against its own.
import { eachOf, runSliced, type Steps } from '../../common/steps';
import { counted } from '../../common/text';
import { exchangeOf, rateProblem, withRate } from '../../estimate/rates';
import { countedLine } from '../../estimate/total';
import { totalsInSteps } from '../../estimate/totals-in-steps';
import { formatRounded, isMoney } from '../../fields/money';
import { parseNumber } from '../../text/numbers';
import { nameOf, type ProjectInfo } from '../../tree/node';
import { LIKELIHOOD, PERCENT, QUANTITY, TERM, UNIT_PRICE } from '../../tree/patterns';
import type { Tree } from '../../tree/tree';
import { SETTING_LABELS } from '../estimate-text';
import { CHECK } from '../plan-file';
import type { Entry } from '../table/hierarchy';
import type { Layout } from '../table/layout';
import { COST_RATE, isSameAmount } from '../table/lines';
import { type Cell, isFilled, type Row, rowsUnder, type Sheet, textOf } from '../table/sheet';
import { columnLetters } from '../table/xlsx-addresses';
import { UNCALCULATED } from '../table/xlsx-cells';
import { RATE_HEADERS, SHEET_NAMES } from './names';

const NUMERAL = /^-?[\d.,]+$/;
const PERCENT_CELL = /^(-?[\d.]+(?:e[+-]\d+)?)%$/;
const ODDS_FORMULA = /^(\d+(?:\.\d+)?)\/(\d+(?:\.\d+)?)$/;
const REFERENCE = /^([A-Z]{1,3})(\d+)$/;
const SHARE_FORMULA = /^([A-Z]+\d+)\*(?:0|SUM\((?:[\w:,()#!]*|SUMPRODUCT\(.*)\))$/;
/** What converts a line's units, as in `C5*E5/12`. */
const SCALE = /[*/][\d.]+(?:E[+-]?\d+)?$/;
const MERE_SUM = /^(?:SUM|SUBTOTAL|[A-Z]{1,3}\d+|[(),:+]|(?<=\()\d+,)+$/;
const TOTAL_NAME = /^(?:grand |project |overall |sub-? ?)?(?:totals?|sum)(?: costs?| budget)?:?$/i;
const PRICE_HEADERS = [UNIT_PRICE.label, COST_RATE.label];
const MEASURE_HEADERS = [QUANTITY.label, TERM.label];

const numberIn = (cell: Cell | undefined): number | undefined => {
  if (isMoney(cell)) return cell.amount;
  if (typeof cell === 'number') return cell;
  return NUMERAL.test(textOf(cell)) ? (parseNumber(textOf(cell)) ?? undefined) : undefined;
};

/** A spreadsheet keeps 15 digits. */
const isSameFigure = (one: number, other: number | undefined): boolean =>
  other !== undefined && Math.abs(one - other) <= Math.abs(one) * 1e-14;

function withRates(stated: ProjectInfo, sheets: readonly Sheet[], warnings: string[]): ProjectInfo {
  const all = rowsUnder(RATE_HEADERS.slice(0, 3), sheets) ?? [];
  // Appended rows may come under another currency than the sheet's.
  const rows = all.filter(([, , base]) => textOf(base) === stated.currency);
  let project = stated;
  const problems = new Set<string>();
  // Changing one rate may move another that was given through it.
  for (const [cell, figure, , day] of [...rows, ...rows]) {
    const code = textOf(cell);
    const price = numberIn(figure);
    if (price !== undefined && isSameFigure(price, exchangeOf(project).get(code))) continue;
    const problem = rateProblem(project, code, price);
    const date = /^\d{4}-\d\d-\d\d$/.exec(textOf(day))?.[0] ?? '';
    if (problem) problems.add(`${CHECK}: a row of the rates was left out. ${problem}`);
    else project = withRate(project, code, { price: price as number, date });
  }
  warnings.push(...problems);
  return project;
}

function withApprovedBudget(project: ProjectInfo, sheets: readonly Sheet[]): ProjectInfo {
  const { budget } = project;
  const summary = sheets.find(({ name }) => name === SHEET_NAMES.summary);
  const row = summary?.rows.findLast(([label]) => label === SETTING_LABELS.budget);
  const amount = numberIn(row?.[1]);
  if (!budget || amount === undefined || isSameFigure(amount, budget.amount)) return project;
  return { ...project, budget: { amount, currency: budget.currency } };
}

/** What the other sheets hold for the user to change: the rates and the approved budget. */
export function withOtherSheets(
  project: ProjectInfo,
  sheets: readonly Sheet[],
  warnings: string[],
): ProjectInfo {
  return withApprovedBudget(withRates(project, sheets, warnings), sheets);
}

/** The first sheet of a workbook with formulas, as against a table of values. */
export class LiveSheet {
  readonly #sheet: Sheet;
  readonly #layout: Layout;
  readonly #costColumn: number;
  readonly #numbers = new Map<Row, number>();
  readonly #priceLetters: readonly string[];
  readonly #measureLetters: readonly string[];
  readonly #perColumns: readonly number[];
  readonly #percentColumn: number;
  readonly #likelihoodColumn: number;

  private constructor(sheet: Sheet, layout: Layout, costColumn: number) {
    const { headers, hasLines, hasRisks } = layout;
    this.#sheet = sheet;
    this.#layout = layout;
    this.#costColumn = costColumn;
    const columnsOf = (wanted: string[]): number[] =>
      wanted.map((header) => headers.indexOf(header)).filter((column) => column >= 0);
    this.#priceLetters = columnsOf(PRICE_HEADERS).map(columnLetters);
    this.#measureLetters = columnsOf(MEASURE_HEADERS).map(columnLetters);
    this.#perColumns = columnsOf(PRICE_HEADERS.map((header) => `${header} per`));
    this.#percentColumn = hasLines ? headers.indexOf(PERCENT.label) : -1;
    this.#likelihoodColumn = hasRisks ? headers.indexOf(LIKELIHOOD.label) : -1;
  }

  static async of(
    sheet: Sheet,
    layout: Layout,
    costColumn: number,
  ): Promise<LiveSheet | undefined> {
    if (!sheet.formulas?.size && sheet.name !== SHEET_NAMES.budget) return undefined;
    const live = new LiveSheet(sheet, layout, costColumn);
    await runSliced(
      eachOf(sheet.rows.entries(), ([at, row]) =>
        live.#numbers.set(row, sheet.rowNumbers?.[at] ?? 0),
      ),
    );
    return live;
  }

  /** With percentages and odds as a plan holds them. */
  valuesOf(row: Row): Row {
    const [, percent] = PERCENT_CELL.exec(textOf(row[this.#percentColumn])) ?? [];
    const [, part, whole] = ODDS_FORMULA.exec(this.#formula(row, this.#likelihoodColumn)) ?? [];
    if (!percent && !part) return row;
    const values = [...row];
    if (percent) values[this.#percentColumn] = Number(percent);
    if (part) values[this.#likelihoodColumn] = `${part} in ${whole}`;
    return values;
  }

  /**
   * Whether the row's cost is the formula of its line, and no more. With a number in it, it may be
   * ours or the user's, which its result tells as a typed cost's does.
   */
  isWorkedOut(row: Row): boolean {
    const formula = this.#formula(row, this.#costColumn);
    const [, share] = SHARE_FORMULA.exec(formula) ?? [];
    if (!share || this.#percentColumn < 0) return this.#isProduct(row, formula);
    return share === `${columnLetters(this.#percentColumn)}${this.#numbers.get(row)}`;
  }

  /** A row that was added to show a total, which as a line would count everything twice. */
  isAddedTotal(row: Row): boolean {
    const layout = this.#layout;
    if (isFilled(layout.cell(row, 'rowKey'))) return false;
    const formula = this.#formula(row, this.#costColumn);
    if (TOTAL_NAME.test(textOf(layout.cell(row, 'name')))) {
      return !isFilled(layout.cell(row, 'level')) || MERE_SUM.test(formula);
    }
    const { branchTotal = 0 } = layout.columns;
    return formula === `${columnLetters(branchTotal)}${this.#numbers.get(layout.rows[0] ?? [])}`;
  }

  #isProduct(row: Row, formula: string): boolean {
    const cells = formula.split('*').map((factor) => REFERENCE.exec(factor) ?? []);
    const [price, ...others] = cells.filter(([, at = '']) => !this.#measureLetters.includes(at));
    const [, letters = '', number] = price ?? [];
    const isOwn = this.#priceLetters.includes(letters) && Number(number) === this.#numbers.get(row);
    return isOwn && others.length === 0;
  }

  #isConversion(row: Row): boolean {
    const product = this.#formula(row, this.#costColumn).replace(SCALE, '');
    return this.#perColumns.some((at) => isFilled(row[at])) && this.#isProduct(row, product);
  }

  *check(tree: Tree, entries: readonly Entry[]): Steps<string[]> {
    return [...(yield* this.#differences(tree, entries)), ...(yield* this.#faults(entries))];
  }

  #formula(row: Row, column: number): string {
    return (
      this.#sheet.formulas
        ?.get(row)
        ?.get(column)
        ?.replace(/^\+|[\s$]/g, '') ?? ''
    );
  }

  *#differences(tree: Tree, entries: readonly Entry[]): Steps<string[]> {
    const totals = yield* totalsInSteps(tree);
    const { currency } = totals;
    const differences: { text: string; level: number }[] = [];
    yield* eachOf(entries, ({ row, item }) => {
      const node = tree.get(item.id ?? '');
      if (!node) return;
      const pairs = [
        ['branchTotal', totals.of(node.id)],
        ['amount', totals.ownOf(node).total],
      ] as const;
      for (const [role, total] of pairs) {
        const stated = numberIn(this.#layout.cell(row, role));
        const amount = countedLine(total, currency)?.max ?? 0;
        if (stated === undefined || isSameAmount(stated, amount)) continue;
        const [ours, theirs] = [amount, stated].map((figure) => formatRounded(figure, currency));
        differences.push({
          text: `“${nameOf(node)}” comes to ${ours}, and in the sheet row ${this.#numbers.get(row)} has ${theirs}.`,
          level: Number(this.#layout.cell(row, 'level')),
        });
      }
    });
    const [first] = differences;
    if (!first) return [];
    // The deepest is the nearest to the cause.
    const deepest = differences.reduce((most, one) => (one.level > most.level ? one : most));
    const texts = [...new Set([first, deepest])].map(({ text }) => text);
    return [
      `${CHECK}: ${texts.join(' ')} A formula may have been typed over, or may not cover a row that was added or changed.`,
    ];
  }

  /** An error anywhere, or a formula of the user's own that was saved without its result. */
  *#faults(entries: readonly Entry[]): Steps<string[]> {
    const { branchTotal, amount, low, high } = this.#layout.columns;
    const cells: string[] = [];
    yield* eachOf(entries, ({ row }) => {
      for (const { column, fault } of this.#sheet.remarks?.get(row) ?? []) {
        const isOurs =
          [branchTotal, amount, low, high].includes(column) ||
          (column === this.#costColumn && (this.isWorkedOut(row) || this.#isConversion(row))) ||
          isFilled(this.valuesOf(row)[column]);
        if (!fault || (fault === UNCALCULATED && isOurs)) continue;
        const cause = fault === UNCALCULATED ? 'a formula without its result' : fault;
        cells.push(`${columnLetters(column)}${this.#numbers.get(row)} (${cause})`);
      }
    });
    if (cells.length === 0) return [];
    return [
      `${CHECK}: the sheet has no value in ${counted(cells.length, 'cell')}, such as ${cells.at(-1)}.`,
    ];
  }
}
