// A CSV file, a workbook or pasted cells, as a plan.

import { runSliced } from '../../common/steps';
import { clip, counted } from '../../common/text';
import { formatTotal } from '../../estimate/total';
import { totalsInSteps } from '../../estimate/totals-in-steps';
import { formatRounded } from '../../fields/money';
import type { ProjectInfo } from '../../tree/node';
import { rootOf } from '../../tree/tree';
import { type Item, newItem, planFromItems } from '../build-tree';
import { CHECK, checkNodeCount, FileError, type PlanFile } from '../plan-file';
import { exportHeader } from '../table/layout';
import { openOnSheetDays } from '../table/open-tasks';
import { readExport } from '../table/read-export';
import type { Sheet } from '../table/sheet';
import { cellWarnings } from './cell-warnings';
import { type Checked, checkTotal } from './check';
import { chooseSheets, mayLackSheets, type SheetChoice, wholeOf } from './choose-sheets';
import { lineWarnings } from './line-warnings';
import { readSheet } from './read-sheet';
import type { ImportChoices, ImportReport, SheetReading } from './reading';
import { type SheetBranch, sheetBranch } from './sheet-branch';
import { sideDoubts } from './side-doubts';
import { type Straightened, straightened } from './straighten';

export interface TableOptions {
  /** Without one the rows are a paste. */
  readonly title: string | undefined;
  readonly base: ProjectInfo;
  readonly choices?: ImportChoices;
  readonly marksRows?: boolean;
}

const MOST_SHEETS = 40;
const SHOWN = 8;

async function pickSheets(
  sheets: readonly Sheet[],
  { title, base, choices }: TableOptions,
): Promise<SheetChoice> {
  const visible = [...sheets.keys()].filter((at) => !sheets[at]?.isHidden);
  const usual = (visible.length > 0 ? visible : [0]).slice(0, MOST_SHEETS);
  const wanted = [...new Set([...usual, ...(choices?.sheets ?? [])])].sort((a, b) => a - b);
  const readings: SheetReading[] = [];
  for (const at of wanted) {
    const sheet = sheets[at];
    if (!sheet) continue;
    checkNodeCount(sheet.rows.length - 2);
    readings.push(
      await runSliced(readSheet(sheet, { title, currency: base.currency }, choices?.bySheet?.[at])),
    );
  }
  const unaided = chooseSheets(readings);
  const ticked = readings.filter(({ sheet }) => choices?.sheets?.includes(sheets.indexOf(sheet)));
  const isSame =
    ticked.length === unaided.chosen.length && ticked.every((one) => unaided.chosen.includes(one));
  return !choices?.sheets || isSame ? unaided : { chosen: ticked, rivals: [] };
}

function sheetWarnings(sheets: readonly Sheet[], choice: SheetChoice): string[] {
  const { chosen, rivals, summary } = choice;
  const quoted = ({ name }: Sheet): string => `"${name}"`;
  const isRead = (sheet: Sheet): boolean =>
    [...chosen, summary].some((reading) => reading?.sheet === sheet);
  const withTotal = (sheet: Sheet): string => {
    const rival = rivals.find((reading) => reading.sheet === sheet);
    return rival
      ? `${quoted(sheet)} (${formatRounded(wholeOf(rival), rival.currency)})`
      : quoted(sheet);
  };
  const others = sheets.filter((sheet) => !sheet.isHidden && !isRead(sheet)).map(withTotal);
  if (others.length === 0) return [];
  const read = `the ${chosen.length > 1 ? 'sheets' : 'sheet'} ${chosen.map(({ sheet }) => quoted(sheet)).join(', ')} only`;
  const left = `not ${others.slice(0, SHOWN).join(', ')}${others.length > SHOWN ? ' and others' : ''}`;
  return [
    mayLackSheets(choice)
      ? `${CHECK}: it is of ${read}, and ${left}.`
      : `Read ${read}, and ${left}.`,
  ];
}

/** Where no total bears them out, the rows that were taken for sums are named. */
function sumsLeftOut({ kinds, labels }: SheetReading): string[] {
  const rows = [...kinds.keys()].filter((row) => kinds[row] === 'subtotal');
  if (rows.length === 0) return [];
  const names = rows.slice(0, 3).map((row) => clip(labels[row] || 'no name', 40));
  return [
    `Left out ${counted(rows.length, 'total row')} (${names.join('; ')}${rows.length > 3 ? '; …' : ''}), since the plan adds up its own totals.`,
  ];
}

function joined(
  branches: readonly SheetBranch[],
  readings: readonly SheetReading[],
  title: string,
): Item {
  const [only] = branches;
  if (only && branches.length === 1) return only.root;
  for (const [at, { root }] of branches.entries()) {
    const { content } = root;
    const name = readings[at]?.sheet.name ?? '';
    if (content.name !== title && content.name !== name)
      content.description = `${content.name}\n${content.description}`.trim();
    content.name = name;
  }
  return { ...newItem(title), children: branches.map(({ root }) => root) };
}

export async function readTables(all: readonly Sheet[], options: TableOptions): Promise<PlanFile> {
  const { title, base } = options;
  const filled = all.filter(({ rows }) => rows.length > 0);
  if (filled.length === 0) throw new FileError('The file is empty: it has no rows.');
  for (const sheet of options.choices?.sheets ? [] : filled) {
    const header = sheet.isHidden ? -1 : exportHeader(sheet.rows);
    if (header >= 0) return readExport(sheet, header, title, base, filled);
  }
  if (options.choices?.sheets?.length === 0) throw new FileError('Tick a sheet to open.');
  const straight: Straightened[] = [];
  for (const [at, sheet] of filled.entries()) {
    const isPlain = sheet.isHidden || at >= MOST_SHEETS || title === undefined;
    straight.push(
      isPlain
        ? { sheet }
        : await runSliced(straightened(sheet, { title, currency: base.currency })),
    );
  }
  const sheets = straight.map(({ sheet }) => sheet);
  const choice = await pickSheets(sheets, options);
  const { chosen: readings, summary } = choice;
  if (readings.every(({ start, sheet }) => start >= sheet.rows.length) && !options.choices) {
    throw new FileError('The table has no rows below its header.');
  }
  const branches: SheetBranch[] = [];
  for (const reading of readings) {
    const columns = branches.at(-1)?.project.columns;
    branches.push(await sheetBranch(reading, title ?? '', columns ? { ...base, columns } : base));
  }
  const { currency } = branches[0]?.project ?? base;
  const project = { ...(branches.at(-1)?.project ?? base), currency };
  const root = joined(branches, readings, title ?? '');
  const plan = await planFromItems(root, project, [], options.marksRows);
  const { tree } = plan;
  const stated = new Map(branches.flatMap(({ days }) => [...days]));
  plan.warnings.push(...(await runSliced(openOnSheetDays(tree, stated, title === undefined))));
  const isPriced = readings.some(({ lineCount }) => lineCount > 0);
  const totals = isPriced ? await runSliced(totalsInSteps(tree)) : undefined;
  const checks: Checked[] = [];
  const remarks: string[] = [];
  for (const [at, reading] of readings.entries()) {
    const cells = await runSliced(cellWarnings(reading));
    const lines = await runSliced(lineWarnings(reading));
    const index = sheets.indexOf(reading.sheet);
    const ofTables = reading.choices.roles ? [] : [straight[index]?.doubt ?? []].flat();
    const doubts = [
      ...cells.doubts,
      ...ofTables,
      ...reading.doubts,
      ...lines.doubts,
      ...(await runSliced(sideDoubts(reading))),
      ...(branches[at]?.doubts ?? []),
    ];
    const [id, name] =
      readings.length > 1 ? [rootOf(tree).children[at] ?? '', reading.sheet.name] : [tree.rootId];
    const check = checkTotal(totals?.of(id) ?? [], reading, doubts, name);
    checks.push(check);
    const sums = check.isMatch && title !== undefined ? [] : sumsLeftOut(reading);
    remarks.push(
      ...reading.remarks,
      ...cells.remarks,
      ...lines.remarks,
      ...sums,
      ...(branches[at]?.warnings ?? []),
    );
  }
  const whole = totals?.of(tree.rootId) ?? [];
  const ofSummary = summary && checkTotal(whole, summary, []);
  const found = [...checks, ...(ofSummary ? [ofSummary] : [])].flatMap((check) => check.warnings);
  const said = [...found, ...sheetWarnings(sheets, choice), ...remarks, ...plan.warnings];
  const isCheck = (warning: string): boolean => warning.startsWith(CHECK);
  const warnings = [...said.filter(isCheck), ...said.filter((warning) => !isCheck(warning))];
  const isMatch = ofSummary?.isMatch || checks.every((check) => check.isMatch);
  const stating = summary?.stated ? [summary.stated] : readings.flatMap((one) => one.stated ?? []);
  const isOfSubtotals = stating.length > 1 || stating.some(({ row }) => row === undefined);
  const match = isOfSubtotals ? 'subtotals' : 'matches';
  const report: ImportReport = {
    sheets,
    readings,
    planTotal: whole.length > 0 ? formatTotal(whole) : undefined,
    sheetTotal:
      ofSummary?.sheetTotal ??
      (checks.flatMap(({ sheetTotal }) => sheetTotal ?? []).join(' + ') || undefined),
    isOfSubtotals,
    assumedCurrency: readings.find((one) => one.isCurrencyAssumed && one.lineCount > 0)?.currency,
    verdict: warnings.some(isCheck) ? 'check' : isMatch ? match : 'unconfirmed',
  };
  return {
    ...plan,
    warnings,
    report,
    ...(totals && { totals }),
    columns: new Set(branches.flatMap(({ columns }) => [...columns])),
  };
}
