import { type Project, project } from '../project';
import { showToast } from '../toasts';

/** Tells of the edit that was just made. Its button undoes that edit or nothing, never a later one. */
export function showUndoToast(edited: Project, text: string): void {
  const revision = edited.revision.peek();
  function run(): void {
    edited.flush();
    if (project.peek() === edited && edited.revision.peek() === revision) edited.undo();
    else showToast('The plan has changed since. Step back with Undo in the top bar.');
  }
  showToast(text, { projectId: edited.id, action: { label: 'Undo', run } });
}
