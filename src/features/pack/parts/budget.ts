import type { Citing, PackedPlan, PackPart, PackSection } from '../../../app/pack-part';
import { sumOf } from '../../../common/numbers';
import { eachOf, type Steps } from '../../../common/steps';
import { counted, percent } from '../../../common/text';
import type { CountedRow } from '../../../estimate/counted';
import { headlineOf } from '../../../estimate/headline';
import { candidatesOf } from '../../../estimate/options';
import { exposureNote } from '../../../estimate/risk-words';
import { countedLine, formatSpread, formatTotal } from '../../../estimate/total';
import { unpricedWords } from '../../../estimate/unpriced';
import { formatRounded, roundedAmount } from '../../../fields/money';
import {
  detail,
  figureCell,
  paragraph,
  remarks,
  rowLabel,
  table,
} from '../../../formats/html/blocks';
import { type Content, type Html, html } from '../../../formats/html/markup';
import type { TreeNode } from '../../../tree/node';
import { levelName } from '../../../tree/patterns';
import { projectOf } from '../../../tree/tree';
import { type BudgetLine, budgetLinesOf } from './budget-lines';
import { basisOf, hasAmounts, leftOutWords, rateWords } from './money';
import { unpricedTables } from './unpriced';

const worthOf = ({ subtotal, amount }: BudgetLine): number => subtotal ?? amount ?? 0;

function amountCell(amount: number | undefined, currency: string): Html {
  if (amount === undefined) return html`<td></td>`;
  const figure = formatRounded(amount, currency);
  return html`<td class="figure whole ${figure.includes('.') ? 'with' : 'no'}-decimals">${figure}</td>`;
}

/** '' where the figures as printed add up to the whole as printed. */
function roundingWords(printedSum: number, whole: number, currency: string): string {
  const [sum, shown] = [printedSum, whole].map((figure) => formatRounded(figure, currency));
  return sum === shown ? '' : `The rounded figures add up to ${sum}`;
}

function spreadOf({ totals }: PackedPlan, { id }: TreeNode): string {
  const line = countedLine(totals.of(id), totals.currency);
  return line ? formatSpread(line) : '';
}

function phaseTable(plan: PackedPlan, root: BudgetLine, phases: readonly BudgetLine[]): Html[] {
  const { currency } = plan.totals;
  const whole = worthOf(root);
  const parts = root.amount === undefined ? phases : [{ ...root, subtotal: undefined }, ...phases];
  const hasShares = whole > 0 && parts.every((part) => worthOf(part) >= 0);
  const rows = parts.map((part) => {
    const share = worthOf(part) / whole;
    const bar = html`<span class="share" style="--share:${share.toFixed(3)}"></span>`;
    const spread = part.depth > 0 && spreadOf(plan, part.node);
    const label = rowLabel(plan.numbering.of(part.node.id), part.node, 0, detail(spread));
    const shareCell =
      hasShares &&
      html`<td class="whole"><span class="percent">${percent(share)}</span>${bar}</td>`;
    return html`<tr><td>${label}</td>${shareCell}${amountCell(worthOf(part), currency)}</tr>`;
  });
  const printedSum = sumOf(parts, (part) => roundedAmount(worthOf(part), currency));
  const more = detail(spreadOf(plan, root.node), roundingWords(printedSum, whole, currency));
  const total = html`<tr class="total"><td colspan="${hasShares ? 2 : 1}">Total${more}</td>${amountCell(whole, currency)}</tr>`;
  const columns = [
    { heading: levelName(projectOf(plan.tree), 1) },
    ...(hasShares ? [{ heading: 'Share' }] : []),
    { heading: 'Amount', isFigure: true },
  ];
  return table(columns, [...rows, total]);
}

function choiceWords({ totals }: PackedPlan, group: TreeNode): string {
  if (!group.alternatives || group.children.length === 0) return '';
  const options = totals.optionsOf(group);
  if (options.length === 0) return 'An estimate, until an option has a price that counts';
  if (candidatesOf(group) !== group.children) return 'Decided: only the chosen option counts';
  return `Open decision, ${formatTotal(totals.of(group.id))}: the dearest of ${counted(options.length, 'priced option')} counts`;
}

function lineRow(plan: PackedPlan, cite: Citing, line: BudgetLine, hasSubtotals: boolean): Html {
  const { totals, numbering } = plan;
  const { currency } = totals;
  const { node, depth, amount, subtotal, printedSum } = line;
  const hasOwn = amount !== undefined;
  const more = [
    hasOwn && cite.amount(node),
    detail(
      hasOwn && basisOf(totals, node),
      choiceWords(plan, node),
      subtotal !== undefined && roundingWords(printedSum, subtotal, currency),
    ),
  ];
  const label = rowLabel(numbering.of(node.id), node, depth - 1, more);
  const branchKind = subtotal === undefined ? '' : 'branch opens';
  const isPhase = depth === 1 && hasSubtotals;
  const kind = isPhase ? `phase ${branchKind}` : branchKind;
  const sum = hasSubtotals && amountCell(isPhase ? worthOf(line) : subtotal, currency);
  return html`<tr class="${kind}"><td>${label}</td>${amountCell(amount, currency)}${sum}</tr>`;
}

function* lineTable(
  plan: PackedPlan,
  cite: Citing,
  [root, ...lines]: readonly [BudgetLine, ...BudgetLine[]],
  hasSubtotals: boolean,
): Steps<Html[]> {
  const { currency } = plan.totals;
  const rows: Html[] = [];
  const add = (line: BudgetLine): unknown => rows.push(lineRow(plan, cite, line, hasSubtotals));
  if (root.amount !== undefined) add({ ...root, subtotal: undefined });
  yield* eachOf(lines, add);
  const whole = worthOf(root);
  const more = detail(
    choiceWords(plan, root.node),
    roundingWords(root.printedSum, whole, currency),
  );
  const cells = [amountCell(whole, currency), hasSubtotals && html`<td></td>`];
  rows.push(html`<tr class="total"><td>Total${more}</td>${cells}</tr>`);
  const headings = hasSubtotals ? ['Amount', 'Subtotal'] : ['Amount'];
  const figures = headings.map((heading) => ({ heading, isFigure: true }));
  return table([{ heading: 'Item' }, ...figures], rows);
}

function* leftOutTable(
  { numbering }: PackedPlan,
  cite: Citing,
  leftOut: readonly CountedRow[],
): Steps<Html[]> {
  if (leftOut.length === 0) return [];
  const rows: Html[] = [];
  yield* eachOf(leftOut, ({ node, own }) => {
    const label = rowLabel(numbering.of(node.id), node, 0, [
      cite.amount(node),
      detail(own.problem),
    ]);
    rows.push(html`<tr><td>${label}</td>${figureCell(formatTotal(own.total))}</tr>`);
  });
  const columns = [{ heading: 'Item, and why' }, { heading: 'As stated', isFigure: true }];
  return [html`<h3>Not in the total</h3>`].concat(table(columns, rows));
}

function caveatsOf(plan: PackedPlan, cite: Citing, lines: readonly BudgetLine[]): Content[] {
  const { totals, tree } = plan;
  const prices = lines.flatMap(({ node }) => {
    const line = totals.lineOf(node);
    return line && 'price' in line ? line.price : [];
  });
  return [
    exposureNote(totals, tree.rootId),
    prices.some(({ low }) => low !== undefined) &&
      'A range counts at its likely value, or else at its upper end.',
    prices.some(({ tax }) => tax) && 'Prices count as stated: tax is neither added nor taken off.',
    ...rateWords(plan, cite),
  ];
}

/** More would be the list of lines over again. */
const MOST_PHASES = 60;

/** Beyond it, listing each line in the outline too would add hundreds of pages. */
const MOST_LISTED_TWICE = 2000;

export function* writeBudget(
  plan: PackedPlan,
  cite: Citing,
  hasOutline: boolean = false,
): Steps<PackSection> {
  const { lines, leftOut } = yield* budgetLinesOf(plan);
  const [root, ...beneath] = lines;
  const phases = beneath.filter(({ depth }) => depth === 1);
  const hasSubtotals = phases.length < beneath.length;
  let body: Html[] = [];
  const hasTotal = root && headlineOf(plan.totals)?.figure;
  const isByPhase = hasOutline && beneath.length - phases.length > MOST_LISTED_TWICE;
  if (hasTotal && isByPhase && phases.length <= MOST_LISTED_TWICE) {
    const more = paragraph('The Outline has every line, with its working and its sources.');
    body = phaseTable(plan, root, phases).concat(more);
  } else if (hasTotal) {
    if (hasSubtotals && phases.length > 1 && phases.length <= MOST_PHASES) {
      body = [...phaseTable(plan, root, phases), html`<h3>Line by line</h3>`];
    }
    body = body.concat(yield* lineTable(plan, cite, [root, ...beneath], hasSubtotals));
  }
  const unlisted = yield* leftOutTable(plan, cite, leftOut);
  const caveats = [
    yield* leftOutWords(plan),
    unpricedWords(plan.unpriced),
    ...caveatsOf(plan, cite, lines),
  ];
  return { body: body.concat(unlisted, yield* unpricedTables(plan), remarks(caveats)) };
}

export const BUDGET: PackPart = {
  id: 'budget',
  title: 'Budget',
  hint: 'By phase and line by line, with what the total leaves out.',
  place: 20,
  hasContent: hasAmounts,
  write: writeBudget,
};
