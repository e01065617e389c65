import { batch } from '@preact/signals';
import type { NodeId } from '../../tree/node';
import { pathTo, walk } from '../../tree/walk';
import type { Project } from '../project/project';
import { activeId } from './selection';

/** A selected node that a fold hides passes the selection to the row that hides it. */
function applyFolds(project: Project, folded: ReadonlySet<NodeId>): void {
  const top = project.zoom.value;
  const shownAs = (id: NodeId): NodeId => {
    const path = pathTo(project.tree, id).map((node) => node.id);
    return path.slice(path.indexOf(top) + 1).find((step) => folded.has(step)) ?? id;
  };
  const selection = project.selection.value;
  const shown = selection.map(shownAs);
  batch(() => {
    project.folded.value = folded;
    if (shown.some((id, at) => id !== selection[at])) project.selection.value = [...new Set(shown)];
  });
}

export function setFolded(project: Project, ids: readonly NodeId[], fold: boolean): void {
  const folded = new Set(project.folded.value);
  for (const id of ids) {
    if (!fold) folded.delete(id);
    else if (id !== project.zoom.value && project.tree.get(id)?.children.length) folded.add(id);
  }
  if (folded.size !== project.folded.value.size) applyFolds(project, folded);
}

export function toggleFold(project: Project, id: NodeId): void {
  setFolded(project, [id], !project.folded.value.has(id));
}

/** Shows that many levels under the top row. `Infinity` unfolds everything. */
export function foldToLevel(project: Project, level: number): void {
  const folded = new Set(project.folded.value);
  walk(project.tree, project.zoom.value, (node, depth) => {
    if (node.children.length === 0) return;
    if (depth >= level) folded.add(node.id);
    else folded.delete(node.id);
  });
  applyFolds(project, folded);
}

/** Fills the view with one branch. The selection stays if it still shows. */
export function zoomTo(project: Project, id: NodeId): void {
  const previous = project.zoom.value;
  batch(() => {
    project.zoom.value = id;
    const rows = project.rows.value;
    const shows = (candidate?: NodeId): boolean =>
      candidate !== undefined && rows.indexOf(candidate) >= 0;
    const kept = [activeId(project), previous].find(shows) ?? id;
    project.selection.value = [kept];
    project.revealed.value = { id: kept, gently: false };
  });
}

export function zoomOut(project: Project): void {
  const parent = project.tree.get(project.zoom.value)?.parent;
  if (parent) zoomTo(project, parent);
}
