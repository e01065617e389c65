import { fieldOf, type NodeId, type TreeNode } from '../../tree/node';
import { DONE_STATUS } from '../../tree/patterns';
import type { TreeReader } from '../../tree/tree';
import { nodeAt } from '../../tree/tree';
import type { Project } from '../project/project';

export const isDone = (node: TreeNode): boolean => fieldOf(node, 'pmStatus') === DONE_STATUS;

export function toggleDone(project: Project, ids: readonly NodeId[]): void {
  const allDone = ids.every((id) => isDone(nodeAt(project.tree, id)));
  project.edit(allDone ? 'Mark as not done' : 'Mark as done', (draft) => {
    for (const id of ids) draft.setField(id, 'pmStatus', allDone ? 'To Do' : DONE_STATUS);
  });
}

export function toggleAlternatives(project: Project, id: NodeId): void {
  const marked = nodeAt(project.tree, id).alternatives !== undefined;
  project.edit(marked ? 'Count all children' : 'Mark as alternatives', (draft) =>
    draft.update(id, { alternatives: marked ? undefined : { chosen: null } }),
  );
}

/** How a node stands among alternatives; `null` when it is not one. */
export function optionState(tree: TreeReader, node: TreeNode): OptionState | null {
  const alternatives = node.parent === null ? null : tree.get(node.parent)?.alternatives;
  if (!alternatives) return null;
  if (alternatives.chosen === null) return 'open';
  return alternatives.chosen === node.id ? 'chosen' : 'passed-over';
}

export type OptionState = 'open' | 'chosen' | 'passed-over';

/** Choosing the chosen option again takes the choice back. */
export function toggleChoice(project: Project, id: NodeId): void {
  const node = nodeAt(project.tree, id);
  const { parent } = node;
  const state = optionState(project.tree, node);
  if (parent === null || state === null) return;
  const chosen = state === 'chosen' ? null : id;
  project.edit(chosen ? 'Choose option' : 'Clear choice', (draft) =>
    draft.update(parent, { alternatives: { chosen } }),
  );
}
