import type { VNode } from 'preact';
import { useId, useLayoutEffect } from 'preact/hooks';
import type { Project } from '../../app/project/project';
import { mitigationField } from '../../app/risks/add-risk';
import { daysInWords, type RiskEntry } from '../../app/risks/register';
import { counted } from '../../common/text';
import { countedLine, formatSpread, formatTotal, meanAmount } from '../../estimate/total';
import { formatRounded } from '../../fields/money';
import { type NodeId, shortNameOf } from '../../tree/node';
import { DURATION, fieldsOf, LIKELIHOOD } from '../../tree/patterns';
import { isRisk, riskAround } from '../../tree/risk';
import { nodeAt, projectOf } from '../../tree/tree';
import { FieldEditor } from '../fields/field-editor';
import { Badge } from '../kit';
import { SourceLink } from '../report/citation';

interface RiskCardProps {
  project: Project;
  id: NodeId;
  /** Absent until it has been worked out, and once the row is no risk. */
  entry: RiskEntry | undefined;
  rank: number | undefined;
  takesFocus: boolean;
}

function expectedInWords({ expectedCost, expectedDelay }: RiskEntry, currency: string): string {
  const parts = [
    expectedCost !== 0 && formatRounded(expectedCost, currency),
    expectedDelay > 0 && daysInWords(expectedDelay),
  ].filter(Boolean);
  return parts.length > 0 ? `${parts.join(' and ')} expected` : '';
}

function delayInWords({ delay, isLoose }: RiskEntry): string {
  if (delay === undefined) return '';
  if (delay > 0) return `It would delay the finish by ${counted(delay, 'calendar day')}.`;
  return isLoose
    ? 'It holds up no task: link it to the rows that wait for it, or move it under a task.'
    : 'Alone it would not delay the finish: there is float enough to absorb it.';
}

function factsOf(project: Project, entry: RiskEntry): string {
  const { node, cost, isPassedOver } = entry;
  if (isPassedOver) return 'It lies in an option that was not chosen.';
  const outer = riskAround(project.tree, node.parent ?? '');
  const { currency } = project.totals();
  const line = countedLine(cost, currency);
  const facts = [
    outer && `Only if “${shortNameOf(outer)}” happens.`,
    cost.length > 0 && `It would cost ${formatTotal(cost)}.`,
    line &&
      line.low !== line.high &&
      `Its range is ${formatSpread(line)}, and ${formatRounded(meanAmount(cost, currency), currency)} on average.`,
    entry.isUncounted && 'Not all of that can count yet, as its row says.',
    delayInWords(entry),
  ];
  return facts.filter(Boolean).join(' ');
}

export function RiskCard({ project, id, entry, rank, takesFocus }: RiskCardProps): VNode {
  const prefix = useId();
  useLayoutEffect(() => {
    if (takesFocus) document.getElementById(prefix + LIKELIHOOD.key)?.focus();
  }, [takesFocus]);
  const node = nodeAt(project.liveTree, id);
  const name = shortNameOf(node);
  const info = projectOf(project.tree);
  const keys = [LIKELIHOOD.key, project.totals().field, DURATION.key, 'pmAssignee'];
  const fields = keys.flatMap((key) => fieldsOf(info).filter((field) => field.key === key));
  const [source] = node.sources;
  const facts = isRisk(node)
    ? entry && factsOf(project, entry)
    : 'Without a Likelihood it is no risk, and counts in the total and the schedule.';
  return (
    <li class="risk">
      <div class="risk-head">
        {rank ? <span class="muted">{rank}</span> : <Badge>Not ranked</Badge>}
        <button type="button" class="risk-name" dir="auto" onClick={() => project.select(id)}>
          {name}
        </button>
        {entry && <strong>{expectedInWords(entry, info.currency)}</strong>}
      </div>
      {source && (
        <p class="muted" dir="auto">
          {node.description}{' '}
          <SourceLink source={source}>{source.domain || source.title}</SourceLink>
        </p>
      )}
      <div class="risk-fields">
        {[...fields, mitigationField(info)].map((field) => (
          <div key={field.key}>
            <label for={prefix + field.key}>{field.label}</label>
            <FieldEditor
              id={prefix + field.key}
              project={project}
              ids={[id]}
              property={field}
              label={`${field.label} of ${name}`}
              placeholder="Empty"
            />
          </div>
        ))}
      </div>
      {facts && <p class="muted">{facts}</p>}
    </li>
  );
}
