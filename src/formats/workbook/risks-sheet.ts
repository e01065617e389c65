// Each risk with its expected cost, worked out from the first sheet's cells.

import { eachOf, type Steps } from '../../common/steps';
import { clip } from '../../common/text';
import { candidatesOf } from '../../estimate/options';
import { countedLine, meanAmount } from '../../estimate/total';
import type { Totals } from '../../estimate/totals';
import { tidy } from '../../text/arithmetic';
import { fieldText, type NodeId, nameOf, type TreeNode } from '../../tree/node';
import { DURATION, LEAD_TIME, LIKELIHOOD } from '../../tree/patterns';
import { isRisk, isUnrated, likelihoodOf, riskAround } from '../../tree/risk';
import { nodeAt } from '../../tree/tree';
import { pathTo } from '../../tree/walk';
import type { PlanTable } from '../table/plan-rows';
import { columnLetters } from '../table/xlsx-addresses';
import type { Budget } from './budget-sheet';
import {
  currencyFormat,
  FORMATS,
  rowNumber,
  type SheetCell,
  type SheetContent,
  type SheetRow,
  withoutEmptyColumns,
} from './cells';
import { call, LIMITS, rangesOf, withFormula } from './formula-text';
import type { Grid } from './grid';
import { SHEET_NAMES } from './names';

/** What the risks beneath a row are expected to cost: rows of this sheet, and choices among them. */
interface Exposure {
  readonly rows: number[];
  readonly choices: string[];
}

export interface Risks {
  readonly content: SheetContent;
  /** The cell of the plan's expected cost, for other sheets. */
  readonly totalCell: string;
}

/** Keeps the columns in place, which a text that needs several cells would move. */
const LONGEST_TEXT = 1_000;
const [LIKELIHOOD_COLUMN, COST, LOW, HIGH, MEAN] = ['C', 'D', 'E', 'F', 'G'];
const MEAN_FORMULA = `IF(ABS(${COST}#)>=MAX(ABS(${LOW}#),ABS(${HIGH}#)),(${LOW}#+${HIGH}#)/2,(${LOW}#+${COST}#+${HIGH}#)/3)`;

function noteOn(totals: Totals, risk: TreeNode): string {
  const around = riskAround(totals.tree, risk.parent ?? '');
  const group = pathTo(totals.tree, risk.id).findLast(
    (node, at, path) => node.alternatives && path[at + 1] && !isRisk(path[at + 1] as TreeNode),
  );
  return [
    isUnrated(risk) && 'It has no likelihood yet, and so no expected cost.',
    totals.leftOut(risk.id) > 0 && (totals.ownOf(risk).problem ?? 'Part of its cost cannot count.'),
    around && `It counts through the risk “${nameOf(around)}”.`,
    group && `It counts only with its option of “${nameOf(group)}”.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** In outline order, under a row for their total. */
export function* risksSheet(table: PlanTable, grid: Grid, budget: Budget): Steps<Risks> {
  const { totals, tree, placed } = table;
  const { formulas, letters, hasAmounts, hasRanges } = budget;
  const { currency } = totals;
  const format = currencyFormat(currency);
  const ofBudget = `${budget.content.name}!`;
  const ends = hasRanges ? ['Low', 'High', 'Mean'] : [];
  const figures = hasAmounts ? ['Cost if it happens', ...ends, 'Expected cost'] : [];
  const expectedColumn = columnLetters(2 + figures.length);
  const risks: TreeNode[] = [];
  const rows = new Map<NodeId, number>();
  yield* eachOf(totals.risks.size > 0 ? placed : [], ({ node }) => {
    if (isRisk(node)) rows.set(node.id, rowNumber(risks.push(node)));
  });

  const beneath = new Map<NodeId, Exposure>();
  function formulaOf({ rows, choices }: Exposure = { rows: [], choices: [] }): string {
    const formula = call('SUM', [...rangesOf(rows, () => expectedColumn), ...choices]);
    // Still too long for Excel, but it grows no further on its way up.
    return formula.slice(0, LIMITS.characters);
  }
  function choiceOf(group: TreeNode): string {
    const worst = (decided: TreeNode): string => {
      const options = candidatesOf(decided).filter((id) => !rows.has(id));
      return call('MAX', [...new Set(options.map((id) => formulaOf(beneath.get(id))))]);
    };
    return formulas.byChoice(group, worst, ofBudget);
  }
  yield* eachOf(risks.length > 0 ? placed.toReversed() : [], ({ node }) => {
    if (node.children.length === 0 || !totals.exposureOf(node.id)) return;
    const own = node.children.flatMap((id) => rows.get(id) ?? []);
    const inner = node.children.flatMap((id) => (rows.has(id) ? [] : (beneath.get(id) ?? [])));
    const isChoice = node.alternatives && inner.length > 0;
    beneath.set(node.id, {
      rows: own.concat(isChoice ? [] : inner.flatMap((one) => one.rows)).sort((a, b) => a - b),
      choices: isChoice ? [choiceOf(node)] : inner.flatMap(({ choices }) => choices),
    });
  });

  function figuresOf(risk: TreeNode, row: number): SheetCell[] {
    const line = countedLine(totals.of(risk.id), currency);
    const mean = meanAmount(totals.of(risk.id), currency);
    const measures = hasRanges ? (['max', 'low', 'high'] as const) : (['max'] as const);
    const cells = measures.map((measure) => ({
      value: line?.[measure] ?? 0,
      format,
      formula: `N(${ofBudget}${formulas.cellOf(risk, measure)})`,
    }));
    if (hasRanges)
      cells.push({ value: mean, format, formula: MEAN_FORMULA.replaceAll('#', `${row}`) });
    const inner = beneath.get(risk.id);
    const own = `${hasRanges ? MEAN : COST}${row}`;
    const amount = mean + (totals.exposureOf(risk.id)?.expected ?? 0);
    const expected = withFormula(
      { value: tidy((likelihoodOf(risk) ?? 0) * amount), format },
      `${LIKELIHOOD_COLUMN}${row}*${inner ? `(${own}+${formulaOf(inner)})` : own}`,
    );
    return [...cells, expected];
  }

  function riskRow(risk: TreeNode): SheetRow {
    const text = (key: string): string => fieldText(risk, key);
    const cell = `${ofBudget}${letters.ofField(LIKELIHOOD.key)}${grid.rowOf(risk.id)}`;
    const value = tidy(likelihoodOf(risk) ?? 0);
    const cells = [
      clip(nameOf(risk), LONGEST_TEXT),
      clip(nameOf(nodeAt(tree, risk.parent ?? '')), LONGEST_TEXT),
      { value, format: `${FORMATS.percent};;"–"`, formula: `N(${cell})` },
      ...(hasAmounts ? figuresOf(risk, rows.get(risk.id) as number) : []),
      [text(LEAD_TIME.key), text(DURATION.key)].filter(Boolean).join(' + '),
      text('pmAssignee'),
      noteOn(totals, risk),
    ];
    return { cells };
  }

  const expected = { value: totals.exposureOf(tree.rootId)?.expected ?? 0, format };
  const total = withFormula(expected, formulaOf(beneath.get(tree.rootId)));
  const totalRow: SheetRow = {
    cells: ['All risks', '', '', ...figures.map((_, at) => (at < figures.length - 1 ? '' : total))],
    tone: 'total',
  };
  return {
    content: yield* withoutEmptyColumns({
      name: SHEET_NAMES.risks,
      columns: [
        { header: 'Risk', holds: 'names' },
        { header: 'Part of', holds: 'prose' },
        ...[LIKELIHOOD.label, ...figures, 'Delay', 'Owner'].map((header) => ({ header })),
        { header: 'Note', holds: 'prose' },
      ],
      rowCount: risks.length > 0 ? risks.length + 1 : 0,
      rowAt: (index) => (index === 0 ? totalRow : riskRow(risks[index - 1] as TreeNode)),
      notes: ['Risks are not in the total. Change a likelihood or a cost on the first sheet.'],
    }),
    totalCell: `${SHEET_NAMES.risks}!${expectedColumn}${rowNumber(0)}`,
  };
}
