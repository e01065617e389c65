import type { App } from '../app';
import type { Project } from '../project/project';

/** Tells of the edit that was just made. Its button undoes that edit or nothing, never a later one. */
export function showUndoToast(app: App, edited: Project, text: string): void {
  const revision = edited.revision.peek();
  function run(): void {
    edited.flush();
    if (app.project.peek() === edited && edited.revision.peek() === revision) edited.undo();
    else app.toasts.show('The plan has changed since. Step back with Undo in the top bar.');
  }
  app.toasts.show(text, { kind: 'undo', projectId: edited.id, action: { label: 'Undo', run } });
}
