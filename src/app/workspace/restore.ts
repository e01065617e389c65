import { tidyUp } from '../../storage/catalogue';
import { lastProjectId, setLastProjectId } from '../../storage/last-project';
import { loadProject } from '../../storage/load-project';
import { onRecordWritten, rescueRecords } from '../../storage/records';
import { hasUnsavedNote, rescueUnsaved } from '../../storage/rescue';
import { onChangeElsewhere } from '../../storage/tabs';
import { rootOf } from '../../tree/tree';
import { project } from '../project';
import { showToast } from '../toasts';
import { guardClosing } from './closing';
import { announceDeletion } from './deletion';
import { restoreProject } from './manage';
import { showNotice } from './notice';
import type { Session } from './session';
import {
  forgetSession,
  openAnotherProject,
  openBlankProject,
  openProject,
  refreshProjects,
  sessions,
} from './workspace';

/** A store that never answers must not keep the page from showing. */
const PATIENCE_MS = 8000;

async function leaveDeleted({ project: { id, tree } }: Session): Promise<void> {
  forgetSession(id);
  if (project.peek().id !== id) return;
  await openAnotherProject(id);
  showToast(`“${rootOf(tree).name}” was deleted in another tab`, {
    action: { label: 'Undo', run: () => void restoreProject(id) },
  });
}

async function catchUp(id: string): Promise<void> {
  const session = sessions.peek().get(id);
  // A failure here shows at this tab's next write, which has to read the same entries.
  await session?.replica.pull().catch(() => {});
  const wasStored = session?.replica.isStored;
  const stored = await refreshProjects();
  if (!stored || stored.some((summary) => summary.id === id)) return;
  if (session && (!wasStored || session.replica.hasUnsavedWork)) return;
  announceDeletion(id);
  if (session) await leaveDeleted(session);
}

function followOtherTabs(): void {
  onChangeElsewhere((id) => void catchUp(id));
  addEventListener('storage', () => {
    for (const { replica } of sessions.peek().values()) rescueUnsaved(replica);
    rescueRecords();
  });
  addEventListener('focus', () => {
    setLastProjectId(project.peek().id);
    void catchUp(project.peek().id);
  });
}

async function isNeverStored(id: string): Promise<boolean> {
  const loaded = await loadProject(id).catch(() => null);
  return loaded?.state === 'missing';
}

async function openLastProject(): Promise<void> {
  const stored = (await refreshProjects()) ?? [];
  const id = lastProjectId();
  const isListed = stored.some((summary) => summary.id === id);
  // Keeping a blank project's id lets two new tabs, or a reload before the first save, share it.
  const mayBeBlank = id !== null && !isListed && (stored.length === 0 || hasUnsavedNote(id));
  const isBlank = mayBeBlank && (await isNeverStored(id));
  if (sessions.peek().size > 0) return;
  if (isBlank) openBlankProject(id);
  else if (id !== null && isListed) await openProject(id);
  if (sessions.peek().size === 0) await openAnotherProject(id);
}

async function giveUpIfSilent(): Promise<void> {
  const silence = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, 'silent'));
  if ((await Promise.race([refreshProjects(), silence])) !== 'silent') return;
  openBlankProject();
  showNotice({
    text: 'The browser’s storage does not answer. Reload the page to get your projects back, and export anything you write meanwhile.',
  });
}

let restored: Promise<void> | undefined;

/** Opens the last project, once. Whatever state the store is in, some project is then open. */
export function restoreWorkspace(): Promise<void> {
  restored ??= (async (): Promise<void> => {
    await giveUpIfSilent();
    if (sessions.peek().size === 0) await openLastProject();
    onRecordWritten((id) => sessions.peek().get(id)?.replica.keep());
    rescueRecords();
    followOtherTabs();
    guardClosing();
    tidyUp().catch(() => {});
  })();
  return restored;
}
