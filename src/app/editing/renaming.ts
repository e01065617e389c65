import { batch, type Signal, signal } from '@preact/signals';
import type { Draft } from '../../tree/draft';
import type { NodeId } from '../../tree/node';
import { nodeAt } from '../../tree/tree';
import type { Project } from '../project';
import type { Place } from './places';
import { addNode } from './structure';

export interface Renaming {
  readonly project: Project;
  readonly id: NodeId;
  /** Where the caret starts. 'all' selects the name, as a rename does. */
  readonly caret: number | 'all';
  readonly nameBefore: string;
  /** The node was made for this name, so it goes again if it is left without one. */
  readonly isNew: boolean;
  /** Everything typed is one undo step. */
  readonly step: object;
}

/** The name that is being typed. Each view draws a `NameEditor` on that node. */
export const renaming: Signal<Renaming | null> = signal(null);

export function stopRenaming(): void {
  const current = renaming.value;
  if (!current) return;
  const { project, id, isNew, step } = current;
  batch(() => {
    project.flush();
    renaming.value = null;
    const node = project.tree.get(id);
    if (!isNew || !node || node.name !== '' || node.children.length > 0) return;
    const rows = project.rows.value;
    const above = rows.at(rows.indexOf(id) - 1);
    const wasSelected = project.selected.value.has(id);
    project.edit('Delete', (draft) => draft.remove(id), step);
    if (wasSelected && above) project.select(above.node.id);
  });
}

/** Leaves the name that was being typed as it is, and goes on in another. */
export function startRenaming(
  project: Project,
  id: NodeId,
  caret: Renaming['caret'] | 'end' = 'all',
  { step = {}, isNew = false }: Partial<Pick<Renaming, 'step' | 'isNew'>> = {},
): void {
  batch(() => {
    renaming.value?.project.flush();
    const nameBefore = nodeAt(project.tree, id).name;
    const start = caret === 'end' ? nameBefore.length : caret;
    project.select(id);
    renaming.value = { project, id, caret: start, nameBefore, isNew, step };
  });
}

export function addAndName(project: Project, place: Place): void {
  const step = {};
  batch(() => startRenaming(project, addNode(project, place, '', step), 0, { step, isNew: true }));
}

export function typeName(name: string): void {
  if (!renaming.value) return;
  const { project, id, step } = renaming.value;
  const rename = (draft: Draft): void => {
    if (draft.get(id)) draft.update(id, { name });
  };
  project.editSoon('Rename', rename, step);
}

/** Typing on a selected row goes on at the end of its name. */
export function startTyping(project: Project, id: NodeId, text: string): void {
  const step = {};
  const name = nodeAt(project.tree, id).name + text;
  batch(() => {
    project.edit('Rename', (draft) => draft.update(id, { name }), step);
    startRenaming(project, id, 'end', { step });
  });
}
