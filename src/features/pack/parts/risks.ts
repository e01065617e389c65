import type { Citing, PackedPlan, PackPart, PackSection } from '../../../app/pack-part';
import { mitigationField } from '../../../app/risks/add-risk';
import {
  daysInWords,
  isRanked,
  type RiskEntry,
  ranked,
  registerOf,
} from '../../../app/risks/register';
import { sumOf } from '../../../common/numbers';
import { eachOf, type Steps } from '../../../common/steps';
import { counted } from '../../../common/text';
import { exposureNote } from '../../../estimate/risk-words';
import { countedLine, formatSpread, formatTotal, meanAmount } from '../../../estimate/total';
import { formatRounded, roundedAmount } from '../../../fields/money';
import {
  detail,
  labelledCell,
  leadIn,
  prose,
  remarks,
  rowLabel,
  table,
} from '../../../formats/html/blocks';
import { type Content, type Html, html } from '../../../formats/html/markup';
import { fieldText, nameOf } from '../../../tree/node';
import { DURATION, LIKELIHOOD } from '../../../tree/patterns';
import { isUnrated, riskAround } from '../../../tree/risk';
import { projectOf } from '../../../tree/tree';

const FIGURES = ['Likelihood', 'If it happens', 'Expected'] as const;

function factsOf({ tree, numbering }: PackedPlan, cite: Citing, entry: RiskEntry): Content {
  const { node, isPassedOver, isUncounted, isLoose } = entry;
  const outer = riskAround(tree, node.parent ?? '');
  const labelled = (label: string, key: string): Content => {
    const text = fieldText(node, key);
    return text && [`${label}: ${text}`, cite.values(node, [key])];
  };
  return [
    cite.row(node),
    prose(node.description),
    detail(labelled('Mitigation', mitigationField(projectOf(tree)).key)),
    detail(
      `Row ${numbering.of(node.id)}`,
      labelled('Owner', 'pmAssignee'),
      isPassedOver && 'It lies in an option that was not chosen',
      outer && `Only if “${nameOf(outer)}” happens`,
      isUncounted && 'Not all of its cost can count yet',
      isLoose && 'It takes time, but is linked to no task',
    ),
  ];
}

function impactOf({ totals }: PackedPlan, cite: Citing, { node, cost, delay }: RiskEntry): Content {
  const { currency } = totals;
  const line = countedLine(cost, currency);
  const spread = line && formatSpread(line);
  const mean = formatRounded(meanAmount(cost, currency), currency);
  const late = delay ? `finish ${counted(delay, 'day')} later` : 'finish unmoved';
  return [
    formatTotal(cost),
    cite.amount(node),
    detail(spread && `${spread}, ${mean} on average`),
    detail(delay !== undefined && [late, cite.values(node, [DURATION.key])]),
  ];
}

function riskRow(plan: PackedPlan, cite: Citing, entry: RiskEntry, rank: number): Html {
  const { node, expectedCost, expectedDelay } = entry;
  const label = rowLabel(isRanked(entry) ? `${rank}.` : '–', node, 0, factsOf(plan, cite, entry));
  const likelihood = isUnrated(node)
    ? 'Not rated'
    : [fieldText(node, LIKELIHOOD.key), cite.values(node, [LIKELIHOOD.key])];
  const expected = [
    expectedCost !== 0 && formatRounded(expectedCost, plan.totals.currency),
    detail(expectedDelay > 0 && daysInWords(expectedDelay)),
  ];
  const cells = [likelihood, impactOf(plan, cite, entry), expected].map((content, at) =>
    labelledCell(FIGURES[at] ?? '', content),
  );
  return html`<tr><td>${label}</td>${cells}</tr>`;
}

/** '' where the column adds up to the figure that is given for all risks. */
function sumWords({ totals, tree }: PackedPlan, entries: readonly RiskEntry[]): string {
  const { currency } = totals;
  const printed = sumOf(entries, ({ expectedCost }) => roundedAmount(expectedCost, currency));
  const sum = formatRounded(printed, currency);
  if (sum === formatRounded(totals.exposureOf(tree.rootId)?.expected ?? 0, currency)) return '';
  return `The column adds up to ${sum}. Its figures are rounded, and of an open decision only the option with the most at risk counts.`;
}

function* write(plan: PackedPlan, cite: Citing): Steps<PackSection> {
  const { tree, totals, schedule } = plan;
  const register = yield* registerOf({ tree, totals: () => totals, schedule: () => schedule });
  const entries = ranked(register, 'cost');
  const rows: Html[] = [];
  yield* eachOf(entries, (entry) => rows.push(riskRow(plan, cite, entry, rows.length + 1)));
  const columns = [{ heading: 'Risk' }, ...FIGURES.map((heading) => ({ heading, isFigure: true }))];
  const basis = leadIn(
    exposureNote(totals, tree.rootId),
    'They are ranked by expected cost: the likelihood times the average cost.',
  );
  const caveats = remarks([
    sumWords(plan, entries),
    entries.some(({ delay }) => delay !== undefined) &&
      'Risks are not in the schedule. Each delay is in calendar days, if that risk alone happens.',
  ]);
  return { body: [basis].concat(table(columns, rows, 'stacked'), caveats) };
}

export const RISKS: PackPart = {
  id: 'risks',
  title: 'Risks',
  hint: 'Ranked by expected cost.',
  place: 60,
  hasContent: ({ totals }) => totals.risks.size > 0,
  write,
};
