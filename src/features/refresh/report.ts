// What became of each value: its source changed it, another source differs, or it still holds.
import { counted } from '../../common/text';
import { isSamePublisher, publisherOf } from '../../evidence/links';
import { formatValue } from '../../fields/values';
import type { RateRenewal, Suggestion } from '../../merge/proposal';
import type { CellResult } from '../../research/cells/research-cell';
import {
  cellFinding,
  cellSuggestions,
  type FoundCell,
  isFound,
} from '../../research/cells/run-cells';
import type { Finding, Report } from '../../research/report';
import { saysTheSame } from '../../research/steps/says-the-same';
import type { NodeId } from '../../tree/node';
import { hasMoved, rateFinding, rateSuggestion } from './rates';

type Outcome = 'changed' | 'disputed' | 'confirmed' | 'unsure';

export interface Reporting {
  /** By cell id: the values that the user has changed since they were researched. */
  readonly edited: readonly string[];
  readonly today: string;
  readonly rates: readonly RateRenewal[];
  readonly rootId: NodeId;
}

const EDITED = 'You edited this value, so it is yours.';

function outcomeOf({ cell, evidence, doubt }: FoundCell): Outcome {
  // A reading in doubt must not make an old value look fresh.
  if (saysTheSame(evidence.value, cell.present)) return doubt ? 'unsure' : 'confirmed';
  const { earlier } = cell;
  return !earlier || isSamePublisher(earlier.source, evidence.source) ? 'changed' : 'disputed';
}

/** Two sellers' prices are no rise or fall, so the value starts unticked. */
function asDisputed(result: FoundCell): FoundCell {
  const { cell, evidence, doubt } = result;
  const before = cell.earlier && publisherOf(cell.earlier.source);
  const dispute = `Another source says ${formatValue(evidence.value)}. The earlier ${formatValue(cell.earlier?.value)} came from ${before || 'elsewhere'}, and may still hold.`;
  return { ...result, doubt: doubt ? `${dispute} ${doubt}` : dispute };
}

/** It keeps its wording, and gets the new date. */
function asRenewed(result: FoundCell): FoundCell {
  const { cell, evidence } = result;
  return { ...result, evidence: { ...evidence, value: cell.present ?? evidence.value } };
}

export function refreshReport(
  results: readonly CellResult[],
  { edited, today, rates, rootId }: Reporting,
): Pick<Report, 'summary' | 'counts' | 'sections' | 'proposal'> {
  const those = (outcome: Outcome): FoundCell[] =>
    results.filter(isFound).filter((result) => outcomeOf(result) === outcome);
  const [changed, disputed] = [those('changed'), those('disputed')];
  const [confirmed, unsure] = [those('confirmed'), those('unsure')];
  const moved = rates.filter(hasMoved);
  const changes = changed.length + moved.length;
  const unchanged = confirmed.length + rates.length - moved.length;

  const finding = (result: FoundCell, link?: string): Finding => {
    const { cell, evidence } = result;
    const before = cell.present === null ? 'empty' : formatValue(cell.present);
    const values = link ? `: ${before}${link}${formatValue(evidence.value)}` : '';
    const badges = edited.includes(cell.id) ? ['Edited by you'] : [];
    return { ...cellFinding(`${cell.field.label} of ${cell.name}${values}`, result), badges };
  };
  const sections = [
    {
      title: 'Changed',
      findings: [...moved.map(rateFinding), ...changed.map((one) => finding(one, ' → '))],
    },
    {
      title: 'From another source',
      findings: disputed.map((one) => finding(one, '; another source says ')),
    },
    { title: 'The same, but not renewed', findings: unsure.map((one) => finding(one)) },
  ];

  const suggestions: Suggestion[] = [
    ...rates.map((rate) => rateSuggestion(rate, rootId)),
    ...[...changed, ...disputed.map(asDisputed)].flatMap((result) => {
      const doubt = edited.includes(result.cell.id) ? EDITED : undefined;
      return cellSuggestions([result]).map((suggestion) => ({ ...suggestion, doubt }));
    }),
    ...cellSuggestions(confirmed.map(asRenewed)).map((one) => ({ ...one, confirms: true })),
  ];
  const proposal = {
    label: 'Refresh research',
    destination: null,
    renewsResearch: true,
    researched: today,
    suggestions,
  };

  const summary = [
    `${counted(changes, 'value')} changed.`,
    disputed.length > 0 && `For ${disputed.length}, another source says something else.`,
    unchanged > 0 && `Accepting renews the date of the ${unchanged} that did not change.`,
  ];
  return {
    summary: summary.filter(Boolean).join(' '),
    counts: [
      `${changes} changed`,
      `${unchanged} unchanged`,
      ...(disputed.length > 0 ? [`${disputed.length} from another source`] : []),
      ...(unsure.length > 0 ? [`${unsure.length} in doubt`] : []),
    ],
    sections: sections.filter(({ findings }) => findings.length > 0),
    proposal: suggestions.length > 0 ? proposal : undefined,
  };
}
