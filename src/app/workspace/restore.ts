import { tidyUp } from '../../storage/catalogue';
import { lastProjectId, setLastProjectId } from '../../storage/last-project';
import { loadProject } from '../../storage/load-project';
import { onRecordPut } from '../../storage/records';
import { hasUnsavedNote, noteUnsaved, rescueUnsaved, withdrawNote } from '../../storage/rescue';
import { onChangeElsewhere } from '../../storage/tabs';
import { rootOf } from '../../tree/tree';
import { project } from '../project';
import { showToast } from '../toasts';
import { restoreProject } from './manage';
import { showNotice } from './notice';
import type { Session } from './session';
import {
  forgetSession,
  openAnotherProject,
  openBlankProject,
  openProject,
  refreshProjects,
  saveProblem,
  sessions,
} from './workspace';

/** A store that never answers must not keep the page from showing. */
const PATIENCE_MS = 8000;

const allSessions = (): Session[] => [...sessions.peek().values()];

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
  const isDeleted = wasStored && stored?.every((summary) => summary.id !== id);
  if (session && isDeleted && !session.replica.hasUnsavedWork) await leaveDeleted(session);
}

function followOtherTabs(): void {
  onChangeElsewhere((id) => void catchUp(id));
  addEventListener('storage', () => {
    for (const { replica } of allSessions()) rescueUnsaved(replica);
  });
  addEventListener('focus', () => {
    setLastProjectId(project.peek().id);
    void catchUp(project.peek().id);
  });
}

function guardClosing(): void {
  let stops: (() => void)[] = [];
  addEventListener('pagehide', () => {
    // A field that is being typed in may commit after this listener has run.
    stops = allSessions().map(({ replica }) => replica.tree.subscribe(() => noteUnsaved(replica)));
    for (const { replica } of allSessions()) noteUnsaved(replica);
  });
  addEventListener('pageshow', () => {
    for (const stop of stops.splice(0)) stop();
    for (const { replica } of allSessions()) withdrawNote(replica);
  });
  addEventListener('beforeunload', (event) => {
    const isAtRisk = ({ replica }: Session): boolean =>
      replica.hasUnsavedWork && (saveProblem.peek() !== null || !replica.isStored);
    if (allSessions().some(isAtRisk)) event.preventDefault();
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
    onRecordPut((id) => sessions.peek().get(id)?.replica.keep());
    followOtherTabs();
    guardClosing();
    tidyUp().catch(() => {});
  })();
  return restored;
}
