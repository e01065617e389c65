import { batch, effect } from '@preact/signals';
import type { NodeId } from '../../tree/node';
import { nodeAt } from '../../tree/tree';
import type { App } from '../app';
import type { Project, Renaming } from '../project/project';
import type { Place } from './places';
import { addNode } from './structure';
import { TextTyping } from './text-typing';

export function stopRenaming(project: Project): void {
  const current = project.renaming.value;
  if (!current) return;
  const { id, isNew, step } = current;
  batch(() => {
    project.flush();
    project.renaming.value = null;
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
    project.flush();
    const nameBefore = nodeAt(project.tree, id).name;
    const start = caret === 'end' ? nameBefore.length : caret;
    project.select(id);
    const typing = new TextTyping(project, id, 'name', step);
    project.renaming.value = { project, id, caret: start, nameBefore, isNew, step, typing };
  });
}

export function addAndName(project: Project, place: Place): void {
  const step = {};
  batch(() => startRenaming(project, addNode(project, place, '', step), 0, { step, isNew: true }));
}

/** Typing on a selected row goes on at the end of its name. */
export function startTyping(project: Project, id: NodeId, text: string): void {
  const step = {};
  batch(() => {
    const typing = new TextTyping(project, id, 'name', step);
    typing.type(typing.text + text);
    startRenaming(project, id, 'end', { step });
  });
}

/** Commits what is being typed whenever the page, the project or the view is about to go. */
export function guardTyping(app: App): void {
  const flush = (): void => app.project.peek().flush();
  for (const type of ['pagehide', 'beforeunload', 'visibilitychange']) {
    addEventListener(type, flush, { capture: true });
  }
  const leave = (left: Project): void => {
    left.flush();
    left.renaming.value = null;
  };
  app.layout.view.subscribe(() => leave(app.project.peek()));
  effect(() => {
    const open = app.project.value;
    return () => leave(open);
  });
  effect(() => {
    const open = app.project.value;
    const typing = open.renaming.value;
    if (typing && !open.selected.value.has(typing.id)) leave(open);
  });
}
