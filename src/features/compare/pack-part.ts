// The open decisions, for the pack.

import { optionState } from '../../app/editing/marks';
import type { Citing, PackedPlan, PackPart, PackSection } from '../../app/pack-part';
import { finishInWords } from '../../app/review/finish-effect';
import { sumOf } from '../../common/numbers';
import type { Steps } from '../../common/steps';
import { counted, grouped } from '../../common/text';
import { headlineOf } from '../../estimate/headline';
import { candidatesOf } from '../../estimate/options';
import { formatTotal } from '../../estimate/total';
import { workingOf } from '../../estimate/working';
import { detail, figureCell, leadIn, prose, rowLabel, table } from '../../formats/html/blocks';
import { type Html, html } from '../../formats/html/markup';
import { trialOf } from '../../merge/outcome';
import { shortDay } from '../../text/calendar';
import { nameOf, type TreeNode } from '../../tree/node';
import { isRisk } from '../../tree/risk';
import { childrenOf, pathTo } from '../../tree/walk';
import { choosing, comparedFields } from './comparison';

/** Trying an option schedules the whole plan again. */
const MOST_ROWS_TRIED = 2000;
const MOST_OPTIONS_TRIED = 300;
const COLUMNS = [{ heading: 'Option' }, { heading: 'Amount', isFigure: true }];

const optionsOf = ({ tree }: PackedPlan, group: TreeNode): TreeNode[] =>
  childrenOf(tree, group.id).filter((option) => !isRisk(option));

/** One inside an option that was passed over needs no deciding. */
function isOpen(plan: PackedPlan, node: TreeNode): boolean {
  if (!node.alternatives || candidatesOf(node) !== node.children) return false;
  const isPassedOver = (one: TreeNode): boolean => optionState(plan.tree, one) === 'passed-over';
  return optionsOf(plan, node).length > 0 && !pathTo(plan.tree, node.id).some(isPassedOver);
}

function effectOfChoosing({ tree, totals }: PackedPlan, group: TreeNode, option: TreeNode): string {
  const patch = choosing(tree, group.id, option.id);
  const trial = trialOf(tree, totals.field);
  const before = headlineOf(totals);
  const after = trial.under(patch, () => headlineOf(trial.totals));
  const lacksPrice =
    totals.optionsOf(group).length > 0 && !totals.optionsOf(group).includes(option.id);
  return [
    after?.figure &&
      `The total ${after.figure === before?.figure ? 'stays' : 'becomes'} ${after.figure}`,
    lacksPrice && 'This option has no price that counts',
    finishInWords(tree, patch).replace(/\d{4}-\d\d-\d\d/g, shortDay),
  ]
    .filter(Boolean)
    .join(' · ');
}

function* decision(plan: PackedPlan, cite: Citing, group: TreeNode, tries: boolean): Steps<Html[]> {
  const { tree, totals, numbering } = plan;
  const options = optionsOf(plan, group);
  const fields = comparedFields(tree, options);
  const rows: Html[] = [];
  for (const [at, option] of options.entries()) {
    const number = numbering.of(option.id);
    const amount = formatTotal(totals.of(option.id));
    const values = fields.map(({ field: { key, label }, values: { [at]: value } }) => {
      const isNews = value && !(key === totals.field && value.text === amount);
      return isNews && html`${label}: <bdi>${value.text}</bdi>${cite.values(option, [key])}`;
    });
    const working = workingOf(totals, option);
    const effect = tries && effectOfChoosing(plan, group, option);
    const label = rowLabel(number, option, 0, [
      cite.row(option),
      prose(option.description),
      detail(...values),
      detail(working?.warns && working.text),
      detail(effect && html`<em>If chosen:</em> ${effect}`),
    ]);
    rows.push(
      html`<tr><td>${label}</td>${figureCell([amount || 'No price', cite.amount(option)])}</tr>`,
    );
    yield;
  }
  const heading = html`<h3><span class="number">${numbering.of(group.id)}</span> <bdi>${nameOf(group)}</bdi></h3>`;
  const about = group.description.trim() ? [leadIn(group.description)] : [];
  return [heading, ...about].concat(table(COLUMNS, rows));
}

function* write(plan: PackedPlan, cite: Citing): Steps<PackSection> {
  const groups = plan.rows.map(({ node }) => node).filter((node) => isOpen(plan, node));
  const options = sumOf(groups, ({ children }) => children.length);
  const tries = plan.tree.size - 1 <= MOST_ROWS_TRIED && options <= MOST_OPTIONS_TRIED;
  const hasPrices = groups.some((group) => plan.totals.optionsOf(group).length > 0);
  const body = [
    leadIn(
      'One option of each is to be chosen.',
      hasPrices && 'Until then, the total counts the dearest.',
      !tries &&
        `What each choice would do is worked out only for up to ${grouped(MOST_ROWS_TRIED)} rows and ${MOST_OPTIONS_TRIED} options.`,
    ),
  ];
  for (const group of groups) {
    for (const piece of yield* decision(plan, cite, group, tries)) body.push(piece);
  }
  return { body, words: `${counted(groups.length, 'decision is', 'decisions are')} still open.` };
}

export const DECISIONS: PackPart = {
  id: 'decisions',
  title: 'Open decisions',
  hint: 'Each with its options, and what choosing one would do.',
  place: 50,
  hasContent: (plan) => plan.rows.some(({ node }) => isOpen(plan, node)),
  write,
};
