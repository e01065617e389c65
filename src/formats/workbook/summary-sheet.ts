// The total, and what must be said beside it.

import { clip, counted } from '../../common/text';
import { exchangeOf } from '../../estimate/rates';
import { countedLine } from '../../estimate/total';
import { NO_PRICE_YET, type Unpriced, unpricedWords } from '../../estimate/unpriced';
import { tidy } from '../../text/arithmetic';
import { isDraft } from '../../tree/drafted';
import { nameOf, type TreeNode } from '../../tree/node';
import { isRisk } from '../../tree/risk';
import { nodeAt, projectOf, rootOf, type Tree } from '../../tree/tree';
import { childrenOf } from '../../tree/walk';
import { SETTING_LABELS } from '../estimate-text';
import { HEADERS } from '../table/header';
import type { PlanTable } from '../table/plan-rows';
import type { Measure } from './budget-formulas';
import type { Budget } from './budget-sheet';
import { currencyFormat, type Figure, rowNumber, type SheetContent, type SheetRow } from './cells';
import { SHEET_NAMES } from './names';
import type { Risks } from './risks-sheet';

/** With more top rows than this, a list of them is no summary. */
const MOST_PARTS = 40;
const LONGEST_NAME = 1_000;

function draftNotes(tree: Tree): string[] {
  let drafts = 0;
  for (const node of tree.nodes()) if (node.parent !== null && isDraft(node)) drafts++;
  if (drafts === 0) return [];
  return [`Drafted by a language model and not yet confirmed: ${counted(drafts, 'row')}.`];
}

const MOST_NAMED = 10;
const LONGEST_NAMED = 40;

function unpricedNotes(tree: Tree, unpriced: Unpriced): string[] {
  const { waiting } = unpriced;
  const names = waiting
    .slice(0, MOST_NAMED)
    .map((id) => `“${clip(nameOf(nodeAt(tree, id)), LONGEST_NAMED)}”`);
  if (waiting.length > MOST_NAMED)
    names.push(`and ${counted(waiting.length - MOST_NAMED, 'more row')}`);
  const list = names.length > 0 ? `${NO_PRICE_YET}: ${names.join(', ')}.` : '';
  return [unpricedWords(unpriced), list].filter(Boolean);
}

export function summarySheet(
  { tree, totals }: PlanTable,
  budget: Budget,
  risks: Risks,
  rates: ReadonlyMap<string, string>,
  unpriced: Unpriced,
): SheetContent {
  const project = projectOf(tree);
  const root = rootOf(tree);
  const format = currencyFormat(project.currency);
  const figureOf = (node: TreeNode, measure: Measure): Figure => ({
    value: countedLine(totals.of(node.id), project.currency)?.[measure] ?? 0,
    format,
    formula: `N(${budget.content.name}!${budget.formulas.cellOf(node, measure)})`,
  });
  const isSumOfParts = !root.alternatives && totals.ownOf(root).total.length === 0;
  const isListed = isSumOfParts && root.children.length <= MOST_PARTS;
  const parts = isListed ? childrenOf(tree, root.id).filter((node) => !isRisk(node)) : [];
  const rows: SheetRow[] = parts.map((node) => ({
    cells: [clip(nameOf(node), LONGEST_NAME), figureOf(node, 'max')],
  }));
  const add = (row: SheetRow): string => `B${rowNumber(rows.push(row) - 1)}`;

  const total = figureOf(root, 'max');
  const totalCell = add({ cells: ['Total', total], tone: 'total' });
  if (budget.hasRanges) {
    add({ cells: ['At the low end', figureOf(root, 'low')] });
    add({ cells: ['At the high end', figureOf(root, 'high')] });
  }
  if (project.budget) {
    const { amount, currency } = project.budget;
    const approved = { value: amount, format: currencyFormat(currency) };
    const cell = add({ cells: [SETTING_LABELS.budget, approved] });
    const rate = exchangeOf(project).get(currency);
    const converted = rates.has(currency) ? `${cell}*${rates.get(currency)}` : cell;
    const value = tidy(amount * (rate ?? 0) - total.value);
    const headroom = { value, format, formula: `${converted}-${totalCell}` };
    if (rate) add({ cells: ['Headroom', headroom], tone: 'branch' });
  }
  const exposure = totals.exposureOf(root.id);
  if (exposure) {
    const expected = { value: exposure.expected, format, formula: risks.totalCell };
    add({ cells: ['Expected cost of risks, not in the total', expected] });
  }
  const leftOut = totals.leftOut(root.id);
  const caveat = `The total leaves out ${counted(leftOut, 'row')} whose amount cannot count yet. See “${HEADERS.leftOut}” on the first sheet.`;
  return {
    name: SHEET_NAMES.summary,
    columns: [
      { header: clip(nameOf(root), LONGEST_NAME), holds: 'names' },
      { header: clip(project.currency, LONGEST_NAME) },
    ],
    rowCount: budget.hasAmounts ? rows.length : 0,
    rowAt: (index) => rows[index] as SheetRow,
    notes: [
      ...(leftOut > 0 ? [caveat] : []),
      ...unpricedNotes(tree, unpriced),
      ...draftNotes(tree),
    ],
  };
}
