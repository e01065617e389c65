import { getOwn } from '../../common/records';
import type { Role, Suggestion } from '../../merge/proposal';
import { withRolesInPlace } from '../../merge/roles';
import type { ProviderId } from '../../providers/catalogue';
import { plainFields } from '../../tree/plain-fields';
import { answersOf, mainCallOf } from '../answers';
import type { ReportStatus } from '../report';
import type { Run } from '../run';

/** A run as `window.treebeard` hands it out. */
export interface ResearchResult {
  status: ReportStatus;
  provider: ProviderId | null;
  message?: string;
  answer: string;
  summary: string;
  findings: { topic: string; detail: string; source: string | null; doubt?: string }[];
  suggestedNodes: SuggestedNode[];
  /** Kept apart from `suggestedNodes`, which scripts hand to the importer as they are. */
  unticked?: Unticked[];
  /** Likewise. */
  roles?: NamedRole[];
  sources: { title: string; url: string; relevance: string }[];
}

/** A node, or one value of it, that is offered unticked. */
interface Unticked {
  name: string;
  fields?: Record<string, unknown>;
  reason: string;
}

interface NamedRole {
  name: string;
  role: Role;
}

interface SuggestedNode {
  name: string;
  description: string;
  type: string;
  fields?: Record<string, unknown>;
  children?: SuggestedNode[];
}

function suggestedNode(suggestion: Suggestion): SuggestedNode {
  const { name, description = '', extra, children, fields = {}, fieldDoubts = {} } = suggestion;
  return {
    name,
    description,
    type: String(extra?.itemType ?? 'item'),
    fields: plainFields(Object.entries(fields).filter(([key]) => !Object.hasOwn(fieldDoubts, key))),
    ...(children?.length && { children: children.map(suggestedNode) }),
  };
}

function untickedIn(suggestion: Suggestion): Unticked[] {
  const { name, doubt, fields = {}, fieldDoubts, children = [] } = suggestion;
  const values = Object.entries(fields).flatMap((entry) => {
    const reason = getOwn(fieldDoubts, entry[0]);
    return reason ? { name, fields: plainFields([entry]), reason } : [];
  });
  return [...(doubt ? [{ name, reason: doubt }] : []), ...values, ...children.flatMap(untickedIn)];
}

function rolesIn({ name, role, children = [] }: Suggestion): NamedRole[] {
  return [...(role ? [{ name, role }] : []), ...children.flatMap(rolesIn)];
}

export function toResearchResult(run: Run): ResearchResult {
  const { report } = run;
  const findings = report?.sections.flatMap((section) => section.findings) ?? [];
  const message = report?.message ?? run.question?.text;
  const suggestions = withRolesInPlace(report?.proposal?.suggestions ?? []);
  const unticked = suggestions.flatMap(untickedIn);
  const roles = suggestions.flatMap(rolesIn);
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
    suggestedNodes: suggestions.map(suggestedNode),
    ...(unticked.length > 0 && { unticked }),
    ...(roles.length > 0 && { roles }),
    sources: (report?.sources ?? []).map(({ title, url }) => ({
      title,
      url,
      relevance: [...new Set(topicsCiting(url))].join('; ') || 'Cited in the answer',
    })),
  };
}
