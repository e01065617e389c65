// Our own exports, whose columns are known and whose amounts are exact.
import { runSliced } from '../../common/steps';
import { costKeyOf } from '../../estimate/totals';
import { fold } from '../../text/fold';
import { nameOf, type ProjectInfo } from '../../tree/node';
import { QUANTITY, UNIT_PRICE } from '../../tree/patterns';
import { type Item, idSource, planFromItems } from '../build-tree';
import { findField } from '../columns';
import { draftedIn } from '../draft-text';
import { SETTING_LABELS, type Setting, withSettings } from '../estimate-text';
import { CHECK, checkNodeCount, type PlanFile } from '../plan-file';
import { eachInSlices } from '../slices';
import { LiveSheet, withOtherSheets } from '../workbook/read-back';
import { copiedRows, exportedRows } from '../workbook/row-keys';
import { ALTERNATIVE_WORDS, HEADERS, LINES_SETTING, RISKS_SETTING } from './header';
import { arrange, byIndent, type Entry, levelOf } from './hierarchy';
import { exportLayout, type Layout } from './layout';
import { linkPercentages, listed, settleCosts, takeCosts } from './lines';
import { linkSteps } from './links';
import { RowReader } from './row-reader';
import { isFilled, type Row, type Sheet, textOf } from './sheet';
import { titledRoot, withSheetCurrency } from './sheet-project';

const MOST_NAMED = 5;

function markAlternatives(entries: readonly Entry[], layout: Layout, warnings: string[]): void {
  if (layout.columns.alternatives === undefined) return;
  const partsOf = (row: Row): string[] =>
    fold(textOf(layout.cell(row, 'alternatives'))).split(/\s*[;,]\s*/);
  const marked = (word: string): Item[] =>
    entries.filter(({ row }) => partsOf(row).includes(fold(word))).map(({ item }) => item);
  const chosen = new Set(marked(ALTERNATIVE_WORDS.chosen));
  const doubts: string[] = [];
  for (const { content, children } of marked(ALTERNATIVE_WORDS.branch)) {
    const picks = children.filter((child) => chosen.has(child));
    content.alternatives = { chosen: picks[0]?.id ?? null };
    if (picks.length < 2) continue;
    const names = picks.map((pick) => `“${nameOf(pick.content)}”`);
    doubts.push(
      `“${nameOf(content)}” has ${names.slice(0, MOST_NAMED).join(' and ')}, and only ${names[0]} counts`,
    );
  }
  if (doubts.length === 0) return;
  warnings.push(
    `${CHECK}: more than one option is marked "${ALTERNATIVE_WORDS.chosen}". ${listed(doubts)}.`,
  );
}

/** The column that our export gives the project's costs. */
function costColumn({ headers }: Layout, project: ProjectInfo): number {
  const key = costKeyOf(project);
  return headers.findIndex((header) => findField(project, header)?.key === key);
}

/** What our export says of the project. Without settings, its first row may name the currency. */
function statedSettings(layout: Layout, project: ProjectInfo): Setting[] {
  const lines = layout.settings.filter((line) => line !== LINES_SETTING && line !== RISKS_SETTING);
  const [top = []] = layout.rows;
  if (lines.length > 0 || levelOf(layout, top) !== 0) {
    return lines.map((line) => {
      const [label = '', ...rest] = line.split(':');
      return [label.trim(), rest.join(':').trim()];
    });
  }
  const cost = costColumn(layout, project);
  const currency = textOf(top[layout.headers.indexOf(`${layout.headers[cost]} currency`)]);
  return currency && !isFilled(top[cost]) ? [[SETTING_LABELS.currency, currency]] : [];
}

/** Only an export with lines has them before the cost, and it cannot be told from an older one. */
function lostLinesWarning(layout: Layout, project: ProjectInfo): string[] {
  if (layout.hasLines) return [];
  const before = layout.headers.slice(0, Math.max(0, costColumn(layout, project)));
  if (!before.includes(QUANTITY.label) && !before.includes(UNIT_PRICE.label)) return [];
  return [
    `The sheet has no "${HEADERS.working}" column, so each cost counts as it stands, whatever its quantity and unit price.`,
  ];
}

/** Without a `fileTitle` the rows are a paste, and all of them go below the root. */
export async function readExport(
  sheet: Sheet,
  header: number,
  fileTitle: string | undefined,
  base: ProjectInfo,
  workbook: readonly Sheet[],
): Promise<PlanFile> {
  const layout = exportLayout(sheet.rows, header);
  checkNodeCount(layout.rows.length - 1);
  const pattern = textOf(layout.cell(layout.rows[0] ?? [], 'pattern')) || base.pattern;
  const settings = statedSettings(layout, { ...base, pattern });
  const warnings = lostLinesWarning(layout, { ...base, pattern });
  const written = withSettings({ ...base, pattern }, settings, warnings);
  const stated = withOtherSheets(written, workbook, warnings);
  const live = await LiveSheet.of(sheet, layout, costColumn(layout, stated));
  const reader = new RowReader(layout, stated, {
    usualDecimal: sheet.delimiter === ';' ? ',' : '.',
  });
  const freshId = idSource();
  const entries: Entry[] = [];
  const { rowKey } = layout.columns;
  await eachInSlices(layout.rows, (row) => {
    // Clearing a row's cells leaves its hidden key.
    if (
      rowKey !== undefined &&
      row.findIndex(isFilled) === rowKey &&
      row.findLastIndex(isFilled) === rowKey
    )
      return;
    if (live?.isAddedTotal(row)) {
      warnings.push(
        `Left out the row “${textOf(layout.cell(row, 'name'))}”, which only repeats a total.`,
      );
      return;
    }
    const content = reader.read(live?.valuesOf(row) ?? row);
    const draft = textOf(layout.cell(row, 'draft'));
    if (draft) Object.assign(content, draftedIn(draft, content, stated));
    entries.push({ row, item: { id: freshId(), content, children: [] } });
  });
  const { costKey } = reader;
  warnings.push(...reader.warnings);
  const holder = titledRoot(sheet.rows.slice(0, header), fileTitle ?? '');
  const exported = await runSliced(exportedRows(entries, layout, workbook, warnings));
  const copies = await runSliced(copiedRows(entries, layout, exported, warnings));
  linkPercentages(entries, layout, copies, warnings);
  if (!(await arrange(holder, entries, layout, warnings)))
    await byIndent(holder, entries, layout, sheet);
  const links = { root: holder, sheet, warnings, schedule: stated.schedule, copies };
  await runSliced(linkSteps(entries, layout, links));
  markAlternatives(entries, layout, warnings);
  const [first] = entries;
  const isProjectRow =
    fileTitle !== undefined &&
    holder.children.length === 1 &&
    first &&
    levelOf(layout, first.row) === 0;
  const project =
    settings.length > 0 ? reader.project : withSheetCurrency(reader.project, entries, costKey);
  const isWorkedOut = (row: Row): boolean => live?.isWorkedOut(row) ?? false;
  const costs = layout.hasLines ? await takeCosts(entries, layout, costKey, isWorkedOut) : [];
  const plan = await planFromItems(isProjectRow ? first.item : holder, project, warnings);
  if (costs.length > 0) warnings.push(...(await settleCosts(plan.tree, costs)));
  if (live) warnings.unshift(...(await runSliced(live.check(plan.tree, entries))));
  return { ...plan, columns: reader.columns, exported, isOwnWorkbook: live !== undefined };
}
