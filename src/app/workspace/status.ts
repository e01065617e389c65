import { computed, type ReadonlySignal } from '@preact/signals';
import { saved, saveState } from '../../storage/saver';
import { downloadAs } from '../files/export-file';
import { project } from '../project';
import { showToast } from '../toasts';
import { refreshProjects, saveProblem, sessions } from './workspace';

export const saveStatus: ReadonlySignal<'saved' | 'saving' | 'failed'> = computed(() => {
  if (saveProblem.value) return 'failed';
  return project.value.holdsTyping.value ? 'saving' : saveState.value;
});

export async function retrySaving(): Promise<void> {
  await Promise.allSettled([saved(), refreshProjects()]);
  showToast(saveProblem.peek() ? 'Still not saved' : 'Everything is saved');
}

/** The open project, and any other whose changes the store has not taken. */
export async function downloadUnsaved(): Promise<void> {
  for (const session of sessions.peek().values()) {
    const isWanted = session.project === project.peek() || session.replica.hasUnsavedWork;
    if (isWanted) await downloadAs('json', session.project);
  }
}
