import { batch } from '@preact/signals';
import { indexForNewRows } from '../../estimate/percentages';
import { isBlank, sameValue } from '../../fields/values';
import { dependentsOf } from '../../tree/dependencies';
import type { TreeNode } from '../../tree/node';
import { fieldOf, type NodeContent, nameOf } from '../../tree/node';
import type { App } from '../app';
import type { Project } from '../project/project';
import type { Row } from '../project/visible-rows';
import { startRenaming } from './renaming';

const filledFields = (node: TreeNode): [string, TreeNode['fields'][string]][] =>
  Object.entries(node.fields).filter(([, value]) => !isBlank(value));

const paragraphs = (first: string, second: string): string =>
  [...new Set([first, second])].filter(Boolean).join('\n\n');

/** True when the lower node holds something that the joined one could not keep. */
function wouldLoseDetails(project: Project, upper: TreeNode, lower: TreeNode): boolean {
  const clashes = filledFields(lower).some(([key, value]) => {
    const other = fieldOf(upper, key);
    return !isBlank(other) && !sameValue(other, value);
  });
  const totals = project.totals();
  const isPriced = (node: TreeNode): boolean => totals.lineOf(node) !== undefined;
  const hasLine = [upper, lower].some((node) => !totals.isPlain(node));
  return (
    clashes ||
    (hasLine && (isPriced(lower) || lower.children.length > 0)) ||
    totals.isPicked(lower.id) ||
    Boolean(lower.alternatives || lower.dependencies?.length || lower.photos?.length) ||
    dependentsOf(project.tree, lower.id).length > 0
  );
}

function joinedContent(upper: TreeNode, lower: TreeNode): Partial<NodeContent> {
  const known = new Set(upper.sources.map(({ url }) => url));
  return {
    name: upper.name + lower.name,
    description: paragraphs(upper.description, lower.description),
    notes: paragraphs(upper.notes, lower.notes),
    fields: { ...upper.fields, ...Object.fromEntries(filledFields(lower)) },
    sources: [...upper.sources, ...lower.sources.filter(({ url }) => !known.has(url))],
    evidence: lower.evidence ? { ...lower.evidence, ...upper.evidence } : upper.evidence,
    extra: lower.extra ? { ...lower.extra, ...upper.extra } : upper.extra,
  };
}

/** Joins a row to the one above it, keeping the details and the children of both. */
export function joinWithRowAbove(app: App, project: Project, index: number): void {
  project.flush();
  const above: Row | undefined = project.rows.value.at(index - 1);
  const lower = project.rows.value.at(index)?.node;
  if (!above || !lower || (above.depth === 0 && lower.name !== '')) return;
  const upper = above.node;
  if (wouldLoseDetails(project, upper, lower)) {
    app.toasts.show(`"${nameOf(lower)}" has details that joining it to the row above would lose.`);
    return;
  }
  const position =
    upper.id === lower.parent
      ? upper.children.indexOf(lower.id)
      : indexForNewRows(project.tree, upper.id);
  batch(() => {
    project.edit(lower.name === '' ? 'Delete' : 'Join rows', (draft) => {
      draft.update(upper.id, joinedContent(upper, lower));
      draft.moveAll(lower.children, upper.id, position);
      draft.remove(lower.id);
    });
    startRenaming(project, upper.id, upper.name.length);
  });
}
