// Which of a workbook's sheets hold its budget.
import { sumOf } from '../../common/numbers';
import { headerScore } from '../table/header';
import { sheetsNamedIn } from './formulas';
import { addsUp, type SheetReading } from './reading';
import { hintsIn, sideOf } from './words';

export interface SheetChoice {
  readonly chosen: readonly SheetReading[];
  /** The sheet that adds up the chosen ones, where there is one. */
  readonly summary?: SheetReading;
  /** Other sheets with costs of their own. */
  readonly rivals: readonly SheetReading[];
}

const SAMPLED_ROWS = 500;
/** Sheets that come to less are more likely lists of rates, or asides. */
const COMPARABLE = 0.3;

export const wholeOf = ({ total, scale }: SheetReading): number => total * scale;

/** The sheets that its lines take figures from. */
function feedersOf({ sheet, kinds, roles }: SheetReading): Set<string> {
  const lines = sheet.rows.slice(0, SAMPLED_ROWS).filter((_, row) => kinds[row] === 'line');
  const formulas = lines.flatMap((row) => [...(sheet.formulas?.get(row) ?? [])]);
  return new Set(
    formulas.flatMap(([column, formula]) =>
      /^(?:cost|unitPrice|quantity)$/.test(roles[column] ?? '') ? sheetsNamedIn(formula) : [],
    ),
  );
}

const isLineOf = ({ amounts, scale }: SheetReading, other: SheetReading): boolean =>
  amounts.subarray(0, SAMPLED_ROWS).some((line) => Math.abs(line * scale - wholeOf(other)) < 0.011);

/** The sheets whose totals are the lines of another, and all of them. */
function detailsOf(summary: SheetReading, others: readonly SheetReading[]): SheetReading[] {
  const details = others.filter(
    (other) => other.currency === summary.currency && isLineOf(summary, other),
  );
  const isAll = Math.abs(sumOf(details, wholeOf) - wholeOf(summary)) < 0.011 * details.length;
  return isAll &&
    details.length > 1 &&
    sumOf(details, ({ lineCount }) => lineCount) > summary.lineCount
    ? details
    : [];
}

/** Whether the sheets that were not read may belong in the total, or in its place. */
export function mayLackSheets({ chosen: [read], rivals }: SheetChoice): boolean {
  if (!read) return false;
  const isComparable = (some: readonly SheetReading[]): boolean =>
    sumOf(some, (rival) => Math.abs(wholeOf(rival))) > Math.abs(wholeOf(read)) * COMPARABLE;
  if (!addsUp(read)) return rivals.some(addsUp) || isComparable(rivals);
  // A sheet that formulas work out from others is the workbook's result, unless another is like it.
  const isResult = feedersOf(read).size > 0;
  const mayBelong = (rival: SheetReading): boolean => {
    const name = rival.sheet.name ?? '';
    const listsRates = !rival.stated && (hintsIn(name).has('price') || hintsIn(name).has('each'));
    if (listsRates || sideOf(name) === 'income' || isLineOf(read, rival)) return false;
    return !isResult || rival.headers.join() === read.headers.join();
  };
  return isComparable(rivals.filter(mayBelong));
}

/** `readings` are of the visible sheets, in the order of their tabs. */
export function chooseSheets(readings: readonly SheetReading[]): SheetChoice {
  const priced = readings.filter(({ total }) => total !== 0);
  const feeders = new Set(
    priced.flatMap((reading) =>
      [...feedersOf(reading)].filter((name) => name !== reading.sheet.name),
    ),
  );
  // What feeds a feeder, through any of its cells, is further still from the result.
  for (const { sheet } of priced.filter(({ sheet }) => feeders.has(sheet.name ?? ''))) {
    const formulas = sheet.rows
      .slice(0, SAMPLED_ROWS)
      .flatMap((row) => [...(sheet.formulas?.get(row)?.values() ?? [])]);
    const before = priced.slice(
      0,
      priced.findIndex((reading) => reading.sheet === sheet),
    );
    const named = new Set(formulas.flatMap(sheetsNamedIn));
    for (const { sheet: earlier } of before)
      if (named.has(earlier.name ?? '')) feeders.add(earlier.name ?? '');
  }
  const fullest = Math.max(0, ...priced.map(({ lineCount }) => lineCount));
  const worth = (reading: SheetReading): number => {
    const { sheet, stated, lineCount, doubts } = reading;
    const name = sheet.name ?? '';
    return (
      (addsUp(reading) ? 6 : stated ? 4 : 0) -
      (feeders.has(name) ? 7 : 0) -
      (sideOf(name) === 'income' || hintsIn(name).has('outcome') ? 7 : 0) -
      (lineCount < Math.min(3, fullest) ? 2 : 0) -
      (!stated && doubts.length > 0 ? 1 : 0) +
      Number(hintsIn(name).has('planned')) * 3 +
      (priced.some((other) => addsUp(other)) ? 0 : Math.log2(lineCount) / 2) -
      Math.min(priced.indexOf(reading), 3) * 0.8
    );
  };
  for (const summary of priced) {
    const details = detailsOf(
      summary,
      priced.filter((other) => other !== summary),
    );
    if (details.length > 0 && !feeders.has(summary.sheet.name ?? ''))
      return { chosen: details, summary, rivals: [] };
  }
  const [best] = priced.toSorted((a, b) => worth(b) - worth(a));
  const headed = readings.find(
    ({ headers, start, sheet }) => headerScore(headers) >= 2 && start < sheet.rows.length,
  );
  // A list of rates does not outweigh the plan before it.
  const isPlanFirst =
    headed &&
    best &&
    !best.stated &&
    headed.total === 0 &&
    readings.indexOf(headed) < readings.indexOf(best) &&
    headed.sheet.rows.length > best.sheet.rows.length;
  const first = (isPlanFirst ? headed : best) ?? headed ?? readings[0];
  if (!first) return { chosen: [], rivals: [] };
  // A sheet that only lists another's sections says less than that one.
  const chosen =
    priced.find(
      (other) =>
        Math.abs(wholeOf(other) - wholeOf(first)) < 0.011 &&
        other.lineCount > first.lineCount &&
        addsUp(other),
    ) ?? first;
  const isRival = (other: SheetReading): boolean =>
    other !== chosen &&
    !feeders.has(other.sheet.name ?? '') &&
    Math.abs(wholeOf(other) - wholeOf(chosen)) > 0.011;
  return { chosen: [chosen], rivals: priced.filter(isRival) };
}
