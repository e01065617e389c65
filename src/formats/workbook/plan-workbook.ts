import { runSliced, type Steps } from '../../common/steps';
import { unpricedRows } from '../../estimate/unpriced';
import { projectOf, type Tree } from '../../tree/tree';
import { planTable } from '../table/plan-rows';
import { budgetSheet } from './budget-sheet';
import { Grid } from './grid';
import { ratesSheet } from './rates-sheet';
import { recordSheet } from './record-sheet';
import { risksSheet } from './risks-sheet';
import { scheduleSheet } from './schedule-sheet';
import { sourcesSheet } from './sources-sheet';
import { summarySheet } from './summary-sheet';
import type { MeasuredSheet } from './write-sheet';
import { measured, writeWorkbook } from './write-workbook';

function* workbookOf(tree: Tree): Steps<Blob> {
  const table = yield* planTable(tree);
  const grid = yield* Grid.of(table.placed);
  const rates = ratesSheet(projectOf(tree));
  const sources = yield* sourcesSheet(table);
  const sourceNumbersOf = sources.content.rowCount > 0 ? sources.numbersOf : undefined;
  const budget = yield* budgetSheet({ table, grid, rates: rates.cells, sourceNumbersOf });
  const risks = yield* risksSheet(table, grid, budget);
  const others = [
    summarySheet(table, budget, risks, rates.cells, yield* unpricedRows(table.totals)),
    yield* scheduleSheet(table),
    risks.content,
    sources.content,
    rates.content,
  ];
  const sheets: MeasuredSheet[] = [budget];
  for (const content of others) if (content.rowCount > 0) sheets.push(yield* measured(content));
  return yield* writeWorkbook([...sheets, yield* recordSheet(table)]);
}

/** The first sheet holds the whole plan. The others are left out where they would be empty. */
export function writePlanWorkbook(tree: Tree): Promise<Blob> {
  return runSliced(workbookOf(tree));
}
