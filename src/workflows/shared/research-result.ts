import { groupBy } from '../../common/records';
import type { Suggestion } from '../../merge/proposal';
import type { ProviderId } from '../../providers/provider';
import { answersOf, mainCallOf } from '../../research/answers';
import type { ReportStatus } from '../../research/report';
import type { Run } from '../../research/run';
import { plainFields } from '../../tree/plain-fields';

/** A run as `window.treebeard` hands it out. */
export interface ResearchResult {
  status: ReportStatus;
  provider: ProviderId | null;
  message?: string;
  answer: string;
  summary: string;
  findings: { topic: string; detail: string; source: string | null; doubt?: string }[];
  suggestedNodes: SuggestedNode[];
  sources: { title: string; url: string; relevance: string }[];
}

interface SuggestedNode {
  name: string;
  description: string;
  type: string;
  fields?: Record<string, unknown>;
  /** The values that start unticked, and so are not in `fields`. */
  unticked?: Record<string, unknown>;
  /** Why the node itself starts unticked. */
  doubt?: string;
  children?: SuggestedNode[];
}

function suggestedNode(suggestion: Suggestion): SuggestedNode {
  const {
    name,
    description = '',
    extra,
    children,
    doubt,
    fields = {},
    fieldDoubts = {},
  } = suggestion;
  const values = groupBy(Object.entries(fields), ([key]) => Object.hasOwn(fieldDoubts, key));
  const doubted = values.get(true);
  return {
    name,
    description,
    type: String(extra?.itemType ?? 'item'),
    fields: plainFields(values.get(false) ?? []),
    ...(doubted && { unticked: plainFields(doubted) }),
    ...(doubt && { doubt }),
    ...(children?.length && { children: children.map(suggestedNode) }),
  };
}

export function toResearchResult(run: Run): ResearchResult {
  const { report } = run;
  const findings = report?.sections.flatMap((section) => section.findings) ?? [];
  const message = report?.message ?? run.question?.text;
  const topicsCiting = (url: string): string[] =>
    findings
      .filter(({ sources }) => sources.some((source) => source.url === url))
      .map(({ topic }) => topic);
  return {
    status: report?.status ?? 'partial',
    provider: mainCallOf(run)?.provider ?? null,
    ...(message && { message }),
    answer: answersOf(run)
      .map(({ answer }) => answer.text)
      .join('\n\n'),
    summary: report?.summary ?? '',
    findings: findings.map(({ topic, detail, sources, doubt }) => ({
      topic,
      detail,
      source: sources[0]?.url ?? null,
      ...(doubt && { doubt }),
    })),
    suggestedNodes: report?.proposal?.suggestions.map(suggestedNode) ?? [],
    sources: (report?.sources ?? []).map(({ title, url }) => ({
      title,
      url,
      relevance: [...new Set(topicsCiting(url))].join('; ') || 'Cited in the answer',
    })),
  };
}
