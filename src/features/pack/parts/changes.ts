import { type Comparison, stateOfBaseline } from '../../../app/baselines/compare';
import { rowChangeInWords } from '../../../app/baselines/row-change-words';
import {
  comparisonInWords,
  signedAmount,
  type ValueChange,
  valueChangeText,
} from '../../../app/baselines/summary-words';
import type { Citing, PackedPlan, PackPart, PackSection } from '../../../app/pack-part';
import type { Project } from '../../../app/project/project';
import { sumOf } from '../../../common/numbers';
import { runSliced, type Steps } from '../../../common/steps';
import { counted } from '../../../common/text';
import { roundedAmount } from '../../../fields/money';
import { detail, paragraph, remarks, rowLabel, table } from '../../../formats/html/blocks';
import { type Content, type Html, html } from '../../../formats/html/markup';
import type { TreeNode } from '../../../tree/node';
import { projectOf } from '../../../tree/tree';
import { differenceOf, type RowChange } from '../../../variance/compare';
import { type Sharing, shareableCopy } from '../shareable';

export const CHANGES_ID = 'changes';

/** The largest come first, and the rest are given as one figure. */
const MOST_CHANGES = 300;

const effectCell = (effect: string): Html => html`<td class="figure whole">${effect}</td>`;

function valueLine(cite: Citing, row: TreeNode | undefined, value: ValueChange): Content {
  const keys = Object.entries(row?.evidence ?? {})
    .filter(([, evidence]) => evidence === value.evidence)
    .map(([key]) => key);
  return detail([valueChangeText(value), row && cite.values(row, keys)]);
}

function changeRow(
  plan: PackedPlan,
  cite: Citing,
  comparison: Comparison,
  change: RowChange,
): Html {
  const { name, path, kind, effect, values, notes } = rowChangeInWords(comparison, change);
  const more = [
    change.kind !== 'changed' && html` <span class="tag">${kind.toLowerCase()}</span>`,
    detail(!change.after && path && `Was under ${path}`),
    // An erased note is not shown, even where the notes of today are.
    values
      .filter(({ isPrivate }) => !isPrivate)
      .map((value) => valueLine(cite, change.after, value)),
    detail(notes.join(' ')),
  ];
  const number = change.after ? plan.numbering.of(change.id) : '–';
  return html`<tr><td>${rowLabel(number, { name }, 0, more)}</td>${effectCell(effect)}</tr>`;
}

function closingRows({ changes, cost, now }: Comparison): Html[] {
  const { currency } = now.totals;
  const rest = changes.slice(MOST_CHANGES);
  const restEffect = sumOf(rest, ({ effect }) => effect);
  const signed = (amount: number): string => (amount === 0 ? '' : signedAmount(amount, currency));
  const rows: Html[] = [];
  if (rest.length > 0) {
    const others = `${counted(rest.length, 'more row')} changed, none of them by more`;
    rows.push(html`<tr><td>${others}</td>${effectCell(signed(restEffect))}</tr>`);
  }
  if (cost === undefined || changes.every(({ effect }) => effect === 0)) return rows;
  const printed = [...changes.slice(0, MOST_CHANGES).map(({ effect }) => effect), restEffect];
  const sum = signedAmount(
    sumOf(printed, (effect) => roundedAmount(effect, currency)),
    currency,
  );
  const whole = signedAmount(cost, currency);
  const rounding = detail(sum !== whole && `The rounded figures add up to ${sum}`);
  return [
    ...rows,
    html`<tr class="total"><td>Change in the total${rounding}</td>${effectCell(whole)}</tr>`,
  ];
}

function* sectionOf(plan: PackedPlan, cite: Citing, comparison: Comparison): Steps<PackSection> {
  const { headline, figures, project, cautions } = comparisonInWords(comparison);
  const rows: Html[] = [];
  for (const change of comparison.changes.slice(0, MOST_CHANGES)) {
    rows.push(changeRow(plan, cite, comparison, change));
    yield;
  }
  const hasEffects = comparison.changes.some(({ effect }) => effect !== 0);
  const columns = [
    { heading: 'Row' },
    { heading: hasEffects && 'Effect on the total', isFigure: true },
  ];
  return {
    words: `${headline}.`,
    body: [
      ...paragraph(`${headline}.`),
      ...remarks([...[...figures, ...project].map(valueChangeText), ...cautions]),
      ...(rows.length > 0 ? table(columns, [...rows, ...closingRows(comparison)]) : []),
    ],
  };
}

/** The baseline loses its keys, notes and columns as the plan does, so an old value cannot betray them. */
export const changesSince = (
  project: Project,
  id: string | undefined,
  sharing: Sharing,
): PackPart => ({
  id: CHANGES_ID,
  title: 'Changes since a baseline',
  hint: 'The change in total and finish, and the rows that made it.',
  place: 70,
  hasContent: () => id !== undefined,
  async gather(app, plan) {
    const baseline = project.baselines.list.peek().find((one) => one.id === id);
    if (!baseline) throw new Error('That baseline is gone.');
    const stored = await stateOfBaseline(project, baseline.id);
    const tree = await runSliced(
      shareableCopy(app, stored.tree, sharing, plan.copies, projectOf(plan.tree)),
    );
    // Its totals and schedule give only figures, so they need no copy.
    const difference = await runSliced(differenceOf({ ...stored, tree }, plan));
    const comparison = { ...difference, baseline: app.settings.hidingKeys(baseline) };
    return (_, cite) => sectionOf(plan, cite, comparison);
  },
});
