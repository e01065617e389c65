import { batch } from '@preact/signals';
import type { NodeId } from '../../tree/node';
import { topmostOf } from '../../tree/walk';
import type { Project } from '../project/project';

/** The selected node that has the keyboard focus. */
export const activeId = (project: Project): NodeId | undefined => project.selection.value.at(-1);

/** What a structural edit acts on: whole branches, in outline order, and never the top row. */
export function selectedBranches(project: Project): NodeId[] {
  const top = project.zoom.value;
  const ids = project.selection.value.filter((id) => id !== top && id !== project.tree.rootId);
  return topmostOf(project.tree, ids);
}

/** Selects the rows from where the selection began to this one. */
export function extendSelection(project: Project, id: NodeId): void {
  const rows = project.rows.value;
  const anchor = rows.indexOf(project.selection.value[0] ?? id);
  const end = rows.indexOf(id);
  const start = anchor < 0 ? end : anchor;
  const range = rows.slice(Math.min(start, end), Math.max(start, end) + 1);
  const ids = range.map((row) => row.node.id);
  batch(() => {
    project.selection.value = start <= end ? ids : ids.reverse();
    project.reveal([id]);
  });
}

/** A click on a node: Shift extends the selection, and Ctrl or ⌘ adds to it or takes from it. */
export function selectByClick(
  project: Project,
  id: NodeId,
  keys: Pick<MouseEvent, 'shiftKey' | 'ctrlKey' | 'metaKey'>,
): void {
  const selection = project.selection.value;
  if (keys.shiftKey) extendSelection(project, id);
  else if (!keys.ctrlKey && !keys.metaKey) project.selection.value = [id];
  else if (selection.includes(id)) project.selection.value = selection.filter((at) => at !== id);
  else project.selection.value = [...selection, id];
}

export function selectEverything(project: Project): void {
  const rows = project.rows.value;
  const ids = rows.slice(1, rows.count).map((row) => row.node.id);
  project.selection.value = ids.reverse();
}
