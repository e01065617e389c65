import { groupBy } from '../../common/records';
import type { Suggestion } from '../../merge/proposal';
import { sourcesOf, textOf } from '../../research/steps/findings';
import { isCited } from '../../research/steps/numbered-answer';
import type { Branch } from './follow-up';
import type { BranchMerge } from './merge-branches';
import type { PlanRow } from './plan';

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
export function subtreeOf(
  branches: readonly Branch[],
  merge: BranchMerge,
  depth = 0,
): Suggestion[] {
  const groups = groupBy(branches, ({ question }) => question.above[depth]?.id ?? question.id);
  return [...groups.values()].flatMap((group) => {
    const heading = group[0]?.question.above[depth];
    if (!heading) return group.flatMap((branch) => nodeOf(branch, merge));
    const children = subtreeOf(group, merge, depth + 1);
    const doubt = children.every((child) => child.doubt) ? children[0]?.doubt : undefined;
    return children.length > 0 ? [holder(heading, { children, doubt })] : [];
  });
}
