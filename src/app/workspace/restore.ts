import { oncePer } from '../../common/remembered';
import type { ProjectSummary } from '../../storage/catalogue';
import { loadProject } from '../../storage/load-project';
import { noteUnsavedRecords, onRecordWritten, rescueRecords } from '../../storage/records';
import type { Replica } from '../../storage/replica';
import {
  fitsInNote,
  hasUnsavedNote,
  noteUnsaved,
  rescueUnsaved,
  withdrawNote,
} from '../../storage/rescue';
import { releaseHeldWrites } from '../../storage/saver';
import { lastProjectId, setLastProjectId } from '../../storage/view-state';
import { rootOf } from '../../tree/tree';
import type { App } from '../app';
import { restoreProject } from './bin';
import { watchForClearing } from './cleared-store';
import type { Session } from './session';

const replicas = (app: App): Replica[] =>
  [...app.workspace.sessions.peek().values()].map(({ replica }) => replica);

/** Leaves a note of what is unsaved as the page closes, and asks first where that cannot help. */
function guardClosing(app: App): void {
  let isClosing = false;
  let stops: (() => void)[] = [];

  // Other listeners may still write after this one has run.
  onRecordWritten(() => isClosing && noteUnsavedRecords());
  addEventListener('pagehide', () => {
    releaseHeldWrites();
    isClosing = true;
    stops = replicas(app).map((replica) => replica.tree.subscribe(() => noteUnsaved(replica)));
    replicas(app).forEach(noteUnsaved);
    noteUnsavedRecords();
  });

  addEventListener('pageshow', () => {
    isClosing = false;
    for (const stop of stops.splice(0)) stop();
    replicas(app).forEach(withdrawNote);
    rescueRecords();
  });

  addEventListener('beforeunload', (event) => {
    releaseHeldWrites();
    const isAtRisk = (replica: Replica): boolean =>
      replica.hasUnsavedWork && (app.workspace.saveProblem.peek() !== null || !fitsInNote(replica));
    const isPasting = app.project.peek().awaited.areWaiting.peek();
    if (isPasting || replicas(app).some(isAtRisk)) event.preventDefault();
  });
}

/** A store that never answers must not keep the page from showing. */
const PATIENCE_MS = 8000;

async function leaveDeleted(app: App, { project: { id, tree } }: Session): Promise<void> {
  app.workspace.forget(id);
  if (app.project.peek().id !== id) return;
  await app.workspace.openAnother(id);
  app.toasts.show(`“${rootOf(tree).name}” was deleted in another tab`, {
    action: { label: 'Undo', run: () => void restoreProject(app, id) },
  });
}

async function catchUp(app: App, id: string): Promise<void> {
  const session = app.workspace.sessions.peek().get(id);
  // What is being typed here counts as an edit, which keeps the project out of the bin.
  session?.project.flush();
  // A failure here shows at this tab's next write, which has to read the same entries.
  await session?.replica.pull().catch(() => {});
  const wasStored = session?.replica.isStored;
  const stored = await app.workspace.refresh();
  if (!stored || stored.some((summary) => summary.id === id)) return;
  if (session && (!wasStored || session.replica.hasUnsavedWork)) return;
  app.workspace.announceDeletion(id);
  if (session) await leaveDeleted(app, session);
}

function followOtherTabs(app: App): void {
  app.workspace.onChangeElsewhere((id) => void catchUp(app, id));
  addEventListener('storage', () => {
    for (const { replica } of app.workspace.sessions.peek().values()) rescueUnsaved(replica);
    rescueRecords();
  });
  addEventListener('focus', () => {
    setLastProjectId(app.project.peek().id);
    void catchUp(app, app.project.peek().id);
  });
}

async function isNeverStored(id: string): Promise<boolean> {
  const loaded = await loadProject(id).catch(() => null);
  return loaded?.state === 'missing';
}

async function openLastProject(app: App, stored: readonly ProjectSummary[]): Promise<void> {
  const id = lastProjectId();
  const isListed = stored.some((summary) => summary.id === id);
  // Keeping a blank project's id lets two new tabs, or a reload before the first save, share it.
  const mayBeBlank = id !== null && !isListed && (stored.length === 0 || hasUnsavedNote(id));
  const isBlank = mayBeBlank && (await isNeverStored(id));
  if (app.workspace.sessions.peek().size > 0) return;
  if (isBlank) app.workspace.openBlank(id);
  else if (id !== null && isListed) await app.workspace.open(id);
  if (app.workspace.sessions.peek().size === 0) await app.workspace.openAnother(id);
}

async function listOrGiveUp(app: App): Promise<readonly ProjectSummary[]> {
  const silence = new Promise<'silent'>((resolve) => setTimeout(resolve, PATIENCE_MS, 'silent'));
  const stored = await Promise.race([app.workspace.refresh(), silence]);
  if (stored !== 'silent') return stored ?? [];
  app.workspace.openBlank();
  app.workspace.notice.value = {
    text: 'The browser’s storage does not answer. Reload the page to get your projects back, and export anything you write meanwhile.',
  };
  return [];
}

/** Opens the last project, once. Whatever state the store is in, some project is then open. */
export const restoreWorkspace: (app: App) => Promise<void> = oncePer(async (app: App) => {
  const stored = await listOrGiveUp(app);
  if (app.workspace.sessions.peek().size === 0) await openLastProject(app, stored);
  onRecordWritten((id) => app.workspace.sessions.peek().get(id)?.replica.keep());
  rescueRecords();
  followOtherTabs(app);
  watchForClearing(app);
  guardClosing(app);
});
