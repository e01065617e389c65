import { groupBy } from '../../common/records';
import { counted } from '../../common/text';
import type { Proposal, Suggestion } from '../../merge/proposal';
import type { Report, ReportSection } from '../../research/report';
import { sourcesOf, textOf, uniqueSources } from '../../research/steps/findings';
import { isCited } from '../../research/steps/numbered-answer';
import type { PlanContext } from '../../research/steps/plan-context';
import { overallVerdict } from '../../research/steps/verdict';
import type { NodeId } from '../../tree/node';
import type { Branch } from './follow-up';
import { BranchMerge, type Disagreement } from './merge-branches';
import type { PlanRow } from './plan';
import type { Statement, Synthesis } from './synthesis';

/** A line of the plan as a node: the one that it came from, or a new heading. */
function holder(
  { id, text, nodeId }: PlanRow & { id: string },
  content: Partial<Suggestion>,
): Suggestion {
  const place = nodeId === undefined ? { heading: true } : { target: nodeId };
  return { ...content, key: id, name: text, ...place };
}

/** Options go under a node of their own, so that their prices are never added together. */
function childrenOf({ question, results }: Branch, merge: BranchMerge): Suggestion[] {
  const suggestions = merge.suggestionsOf(question.id);
  const name = results.find(({ optionsFor }) => optionsFor)?.optionsFor;
  if (name === undefined || suggestions.length < 2) return suggestions;
  return [
    { key: `${question.id}-options`, name, alternatives: { chosen: null }, children: suggestions },
  ];
}

function nodeOf(branch: Branch, merge: BranchMerge): Suggestion[] {
  const children = childrenOf(branch, merge);
  const cited = branch.results.filter(({ sources }) => sources.length > 0);
  if (children.length === 0 && cited.length === 0) return [];
  const gist = cited.flatMap((result) => result.gist).filter(isCited);
  const [summary, sources] = [textOf(gist), sourcesOf(gist)];
  // The user's own node keeps its description.
  const text = branch.question.nodeId === undefined ? { description: summary } : { notes: summary };
  const doubt = cited.length === 0 ? 'Nothing cited was found for this question.' : undefined;
  return [holder(branch.question, { ...text, sources, children, doubt })];
}

/** The plan's own nesting, with each sub-question's findings under it. */
function subtreeOf(branches: readonly Branch[], merge: BranchMerge, depth = 0): Suggestion[] {
  const groups = groupBy(branches, ({ question }) => question.above[depth]?.id ?? question.id);
  return [...groups.values()].flatMap((group) => {
    const heading = group[0]?.question.above[depth];
    if (!heading) return group.flatMap((branch) => nodeOf(branch, merge));
    const children = subtreeOf(group, merge, depth + 1);
    const doubt = children.every((child) => child.doubt) ? children[0]?.doubt : undefined;
    return children.length > 0 ? [holder(heading, { children, doubt })] : [];
  });
}

export interface DeepSubject {
  readonly topic: string;
  readonly title: string;
  readonly destination: NodeId | null;
  readonly context: PlanContext;
}

const joined = (statements: readonly Statement[]): string =>
  statements.map(({ detail }) => detail).join(' ');

function sectionOf({ question, results }: Branch): ReportSection[] {
  const all = results.flatMap((result) => result.findings);
  const findings = [...new Map(all.map((finding) => [finding.detail, finding])).values()];
  const listed = new Set(findings.map(({ detail }) => detail));
  const gist = results.flatMap((result) => result.gist).filter(({ text }) => !listed.has(text));
  const summary = textOf(gist) || undefined;
  return findings.length > 0 ? [{ title: question.text, summary, findings }] : [];
}

const sourcesKey = ({ sides }: Disagreement): string =>
  sides
    .flatMap(({ sources }) => sources.map(({ url }) => url))
    .sort()
    .join();

/** The model may point at a disagreement that the typed values already show. */
function disagreementSection(
  ofValues: readonly Disagreement[],
  byModel: readonly Disagreement[],
): ReportSection[] {
  const known = new Set(ofValues.map(sourcesKey));
  const all = [...ofValues, ...byModel.filter((one) => !known.has(sourcesKey(one)))];
  const findings = all.flatMap(({ about, sides }) =>
    sides.map((side) => ({ ...side, topic: about ? `${about} (${side.topic})` : side.topic })),
  );
  return findings.length > 0 ? [{ title: 'Where sources disagree', findings }] : [];
}

function gapOf({ question, results }: Branch): string[] {
  if (results.some(({ status }) => status === 'complete')) return [];
  const [{ status, message } = { status: 'empty', message: '' }] = results;
  if (status === 'empty') return [question.text];
  return [`${question.text} (${status === 'unsourced' ? 'answered without sources' : message})`];
}

function proposalOf(
  subject: DeepSubject,
  branches: readonly Branch[],
  merge: BranchMerge,
  statements: readonly Statement[],
): Proposal | undefined {
  const { title, destination, context } = subject;
  const children = subtreeOf(branches, merge);
  if (children.length === 0) return undefined;
  const fillsOutline =
    destination !== null && branches.some(({ question }) => question.nodeId !== undefined);
  const doubt = children.every((child) => child.doubt) ? children[0]?.doubt : undefined;
  const summary = joined(statements);
  const sources = uniqueSources(statements.flatMap((statement) => statement.sources));
  const top = fillsOutline ? { target: destination, notes: summary } : { description: summary };
  const suggestions = [{ key: 'topic', name: title, ...top, sources, doubt, children }];
  return {
    label: 'Add deep research',
    destination,
    isDestinationNamed: context.isDestinationNamed,
    fallbackName: context.newBranch,
    researched: context.today,
    hasRoles: true,
    suggestions,
  };
}

/** The sections that are in, without the merging and summing up that wait for all of them. */
export function reportSoFar(branches: readonly Branch[]): Report {
  const sections = branches.flatMap(sectionOf);
  const sources = uniqueSources(
    branches.flatMap(({ results }) => results.flatMap((result) => result.sources)),
  );
  const findings = sections.flatMap((section) => section.findings);
  const counts = [
    counted(branches.length, 'question'),
    counted(findings.length, 'finding'),
    counted(sources.length, 'source'),
  ];
  return { status: 'partial', summary: '', counts, sections, sources };
}

export function deepReport(
  subject: DeepSubject,
  branches: readonly Branch[],
  { summary, disagreements }: Synthesis,
  { cancelled, openGaps }: { cancelled: boolean; openGaps: readonly string[] },
): Report {
  const soFar = reportSoFar(branches);
  const merge = new BranchMerge(branches, subject.context.fields);
  return {
    ...soFar,
    ...overallVerdict(
      branches.flatMap(({ results }) => results),
      cancelled,
    ),
    summary: joined(summary),
    citedSummary: summary.map(({ detail, sources }) => ({ topic: '', detail, sources })),
    sections: [...soFar.sections, ...disagreementSection(merge.disagreements, disagreements)],
    gaps: [...new Set([...branches.flatMap(gapOf), ...openGaps])],
    proposal: proposalOf(subject, branches, merge, summary),
  };
}
