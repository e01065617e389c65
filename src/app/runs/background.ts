import { computed } from '@preact/signals';
import { oncePer } from '../../common/remembered';
import type { Run } from '../../research/run';
import type { App } from '../app';
import type { Toast } from '../toasts';
import { headlineOf } from './describe';
import type { LiveRun } from './live-run';

const FOREGROUND_MS = 60_000;
const MARK_SHOWN_MS = 20_000;

/** Runs that the user is not watching: sent to the background, or in another project. */
export const backgroundRuns = oncePer((app: App) =>
  computed(() =>
    [...app.runs.byId.value.values()].filter(
      (run) => run.state === 'running' && isInBackground(app, run),
    ),
  ),
);

/** Counts the results that the user has yet to look at, in front of the tab's title. */
export function markTitle(app: App): void {
  const marked = app.runs.live.filter(({ isMarked }) => isMarked.value);
  const count = new Set([...marked, ...app.runs.unseen.all.value].map(({ id }) => id)).size;
  document.title = document.title.replace(/^(\(\d+\) )?/, count > 0 ? `(${count}) ` : '');
}

export function isInBackground(app: App, run: Run): boolean {
  return Boolean(app.runs.get(run.id)?.isSentBack.value) || run.projectId !== app.project.value.id;
}

const permission = (): NotificationPermission =>
  typeof Notification === 'undefined' ? 'denied' : Notification.permission;

/** Browsers ignore the request, or hold it against the page, unless a click made it. */
function askToNotify(): void {
  if (permission() === 'default') void Notification.requestPermission();
}

function moveBack(app: App, live: LiveRun | undefined, action?: Toast['action']): void {
  if (!live || live.isSentBack.peek()) return;
  live.isSentBack.value = true;
  app.toasts.show("Research running... I'll notify you when done", { action });
}

/** For the user's click. */
export function sendToBackground(app: App, id: string): void {
  moveBack(app, app.runs.get(id));
  askToNotify();
}

/** Moves a run that has just begun to the background if it takes long, unless that is called off. */
export function sendBackWhenSlow(app: App, live: LiveRun): () => void {
  markSeen(app, live.id);
  const allow = { label: 'Allow notifications', run: askToNotify };
  const timer = setTimeout(
    () => moveBack(app, live, permission() === 'default' ? allow : undefined),
    FOREGROUND_MS,
  );
  return () => clearTimeout(timer);
}

export function markSeen(app: App, id: string): void {
  const live = app.runs.get(id);
  if (live) live.isMarked.value = false;
  app.runs.unseen.drop(id);
}

/** Shows a run in the pane over the chat, opening its project first where need be. */
export async function openResults(
  app: App,
  run: Pick<Run, 'id' | 'projectId' | 'state'>,
): Promise<void> {
  const { id, projectId, state } = run;
  if (!app.workspace.projects.peek().some((summary) => summary.id === projectId)) {
    app.toasts.show('The project of that research was deleted.');
    return;
  }
  if (projectId !== app.project.peek().id) {
    if (!(await app.workspace.open(projectId))) return;
    await app.runs.loaded;
    if (projectId !== app.project.peek().id) return;
  }
  markSeen(app, id);
  if (state === 'asking') app.layout.showChat();
  else app.layout.openSidePane('report', id);
}

function markForAWhile({ isMarked }: LiveRun): void {
  isMarked.value = true;
  const clear = (): void => {
    isMarked.value = false;
  };
  const clearSoon = (): void => void setTimeout(clear, MARK_SHOWN_MS);
  if (document.hidden) document.addEventListener('visibilitychange', clearSoon, { once: true });
  else clearSoon();
}

function notifySystem(app: App, run: Run): void {
  if (permission() !== 'granted') return;
  try {
    const notification = new Notification(headlineOf(run), { body: run.title, tag: run.id });
    notification.onclick = (): void => {
      window.focus();
      void openResults(app, run);
    };
  } catch {
    // Phones show notifications only through a service worker. The title's mark remains.
  }
}

/** Tells the user of an end that they did not watch. */
export function announceEnd(app: App, live: LiveRun, run: Run): void {
  if (isInBackground(app, run)) {
    const label = run.state === 'asking' ? 'Open' : 'View results';
    const action = { label, run: () => void openResults(app, run), anywhere: true };
    app.toasts.show(`${headlineOf(run)}: ${run.title}`, { action });
    const isOnShow = app.layout.sidePane.peek()?.id === run.id && !document.hidden;
    if (!isOnShow) app.runs.unseen.keep(run);
  }
  if (isInBackground(app, run) || document.hidden) markForAWhile(live);
  if (document.hidden) notifySystem(app, run);
}
