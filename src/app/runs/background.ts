import { computed, type ReadonlySignal, type Signal, signal } from '@preact/signals';
import type { Run } from '../../research/run';
import { showChat } from '../chat/composer';
import { openSidePane, sidePane } from '../layout';
import { project } from '../project';
import { showToast, type Toast } from '../toasts';
import { openProject, projects } from '../workspace/workspace';
import { headlineOf } from './describe';
import { conversationLoaded } from './restore';
import { runs } from './store';
import { dropEnding, keepUntilSeen, unseenEndings } from './unseen';

const FOREGROUND_MS = 60_000;
const MARK_SHOWN_MS = 20_000;

const sentBack: Signal<ReadonlySet<string>> = signal(new Set());
/** Runs that have just ended out of sight. */
const marked: Signal<ReadonlySet<string>> = signal(new Set());

/** Runs that the user is not watching: sent to the background, or in another project. */
export const backgroundRuns: ReadonlySignal<readonly Run[]> = computed(() =>
  [...runs.value.values()].filter((run) => run.state === 'running' && isInBackground(run)),
);

/** Counts the results that the user has yet to look at, in front of the tab's title. */
export function markTitle(): void {
  const count = new Set([...marked.value, ...unseenEndings.value.map(({ id }) => id)]).size;
  document.title = document.title.replace(/^(\(\d+\) )?/, count > 0 ? `(${count}) ` : '');
}

export function isInBackground(run: Run): boolean {
  return sentBack.value.has(run.id) || run.projectId !== project.value.id;
}

function drop(ids: Signal<ReadonlySet<string>>, id: string): void {
  if (ids.peek().has(id)) ids.value = new Set([...ids.peek()].filter((other) => other !== id));
}

const permission = (): NotificationPermission =>
  typeof Notification === 'undefined' ? 'denied' : Notification.permission;

/** Browsers ignore the request, or hold it against the page, unless a click made it. */
function askToNotify(): void {
  if (permission() === 'default') void Notification.requestPermission();
}

function moveBack(id: string, action?: Toast['action']): void {
  if (sentBack.peek().has(id)) return;
  sentBack.value = new Set(sentBack.peek()).add(id);
  showToast("Research running... I'll notify you when done", { action });
}

/** For the user's click. */
export function sendToBackground(id: string): void {
  moveBack(id);
  askToNotify();
}

function moveBackUnasked(id: string): void {
  const allow = { label: 'Allow notifications', run: askToNotify };
  moveBack(id, permission() === 'default' ? allow : undefined);
}

export function markSeen(id: string): void {
  drop(marked, id);
  dropEnding(id);
}

/** Shows a run in the pane beside the chat, opening its project first where need be. */
export async function openResults(run: Pick<Run, 'id' | 'projectId' | 'state'>): Promise<void> {
  const { id, projectId, state } = run;
  if (!projects.peek().some((summary) => summary.id === projectId)) {
    showToast('The project of that research was deleted.');
    return;
  }
  if (projectId !== project.peek().id) {
    if (!(await openProject(projectId))) return;
    await conversationLoaded();
    if (projectId !== project.peek().id) return;
  }
  markSeen(id);
  if (state === 'asking') showChat();
  else openSidePane('report', id);
}

function markForAWhile(id: string): void {
  marked.value = new Set(marked.peek()).add(id);
  const clearSoon = (): void => void setTimeout(() => drop(marked, id), MARK_SHOWN_MS);
  if (document.hidden) document.addEventListener('visibilitychange', clearSoon, { once: true });
  else clearSoon();
}

function notifySystem(run: Run): void {
  if (permission() !== 'granted') return;
  try {
    const notification = new Notification(headlineOf(run), { body: run.title, tag: run.id });
    notification.onclick = (): void => {
      window.focus();
      void openResults(run);
    };
  } catch {
    // Phones show notifications only through a service worker. The title's mark remains.
  }
}

function announce(run: Run): void {
  if (isInBackground(run)) {
    const label = run.state === 'asking' ? 'Open' : 'View results';
    const action = { label, run: () => void openResults(run), anywhere: true };
    showToast(`${headlineOf(run)}: ${run.title}`, { action });
    const isOnShow = sidePane.peek()?.id === run.id && !document.hidden;
    if (!isOnShow) keepUntilSeen(run);
  }
  if (isInBackground(run) || document.hidden) markForAWhile(run.id);
  if (document.hidden) notifySystem(run);
}

/** Moves a slow run to the background, and tells the user of an end that they did not watch. */
export async function watchOver(
  id: string,
  finished: Promise<Run>,
  wasCancelled: () => boolean,
): Promise<void> {
  markSeen(id);
  const timer = setTimeout(() => moveBackUnasked(id), FOREGROUND_MS);
  const run = await finished;
  clearTimeout(timer);
  if (!wasCancelled()) announce(run);
  drop(sentBack, id);
}
