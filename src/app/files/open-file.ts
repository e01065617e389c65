import { type Signal, signal } from '@preact/signals';
import { counted, messageOf } from '../../common/text';
import { type PlanFile, READABLE_EXTENSIONS, readPlanFile } from '../../formats/read';
import { showToast } from '../toasts';
import { showNotice } from '../workspace/notice';
import { restoreWorkspace } from '../workspace/restore';
import { createProject } from '../workspace/workspace';

/** The name of the file that is being read. */
export const readingFile: Signal<string | null> = signal(null);

/** Shows the cause when it rejects. */
export async function readFile(file: File): Promise<PlanFile> {
  try {
    if (typeof file?.name !== 'string') throw new Error('Give a File to open.');
    readingFile.value = file.name;
    return await readPlanFile(file);
  } catch (error) {
    showToast(`Could not open “${file?.name ?? ''}”. ${messageOf(error)}`, { tone: 'error' });
    throw error;
  } finally {
    readingFile.value = null;
  }
}

/** As a new project. A bad file rejects, and leaves the open project alone. */
export async function openFile(file: File): Promise<{ nodes: number; warnings: string[] }> {
  await restoreWorkspace();
  const { tree, warnings, folded } = await readFile(file);
  const { id } = createProject(tree, folded);
  if (warnings.length > 0) {
    const text = `Opened “${file.name}” with ${counted(warnings.length, 'warning')}.`;
    showNotice({ text, details: warnings, projectId: id });
  }
  return { nodes: tree.size, warnings };
}

export async function openFiles(files: readonly File[]): Promise<void> {
  for (const file of files) await openFile(file).catch(() => {});
}

/** Resolves with no files when the user cancels. */
export function pickFiles({ multiple }: { multiple: boolean }): Promise<File[]> {
  const input = document.createElement('input');
  Object.assign(input, { type: 'file', accept: READABLE_EXTENSIONS, multiple, hidden: true });
  // Safari sends no events to an input that is not in the page.
  document.body.append(input);
  return new Promise((resolve) => {
    const finish = (): void => {
      resolve([...(input.files ?? [])]);
      input.remove();
    };
    input.addEventListener('change', finish);
    input.addEventListener('cancel', finish);
    input.click();
  });
}
