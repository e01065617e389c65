import { computed, type ReadonlySignal, type Signal, signal } from '@preact/signals';
import type { Run } from '../../research/run';
import { showChat } from '../chat/composer';
import { openSidePane } from '../layout';
import { project } from '../project';
import { showToast } from '../toasts';
import { openProject } from '../workspace/workspace';
import { headlineOf } from './describe';
import { runs } from './store';

const FOREGROUND_MS = 60_000;
const MARK_SHOWN_MS = 20_000;

const sentBack: Signal<ReadonlySet<string>> = signal(new Set());
const unseen: Signal<ReadonlySet<string>> = signal(new Set());

/** Runs that the user is not watching: sent to the background, or in another project. */
export const backgroundRuns: ReadonlySignal<readonly Run[]> = computed(() =>
  [...runs.value.values()].filter((run) => run.state === 'running' && isInBackground(run)),
);

/** Counts the results that the user has yet to look at, in front of the tab's title. */
export function markTitle(): void {
  const count = unseen.value.size;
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

export function sendToBackground(id: string): void {
  if (sentBack.peek().has(id)) return;
  sentBack.value = new Set(sentBack.peek()).add(id);
  showToast("Research running... I'll notify you when done");
  if (permission() === 'default') void Notification.requestPermission();
}

export function markSeen(id: string): void {
  drop(unseen, id);
}

/** Shows a run in the pane beside the chat, opening its project first where need be. */
export async function openResults({ id, projectId, state }: Run): Promise<void> {
  if (projectId !== project.peek().id && !(await openProject(projectId))) return;
  markSeen(id);
  if (state === 'asking') showChat();
  else openSidePane('report', id);
}

function markUnseen(id: string): void {
  unseen.value = new Set(unseen.peek()).add(id);
  const clearSoon = (): void => void setTimeout(() => markSeen(id), MARK_SHOWN_MS);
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
  }
  if (isInBackground(run) || document.hidden) markUnseen(run.id);
  if (document.hidden) notifySystem(run);
}

/** Moves a slow run to the background, and tells the user of an end that they did not watch. */
export async function watchOver(
  id: string,
  finished: Promise<Run>,
  wasCancelled: () => boolean,
): Promise<void> {
  const timer = setTimeout(() => sendToBackground(id), FOREGROUND_MS);
  const run = await finished;
  clearTimeout(timer);
  if (!wasCancelled()) announce(run);
  drop(sentBack, id);
}
