import { batch, effect, type Signal, signal, untracked } from '@preact/signals';
import type { Run } from '../../research/run';
import { asInterrupted } from '../../research/run-changes';
import { pruneTraces } from '../../research/trace';
import { loadThread } from '../chat/thread';
import { project } from '../project';
import { whenUnlocked } from './locks';
import { holdRunsOf, runRecords, runs, saveRun, showRun } from './store';
import { loadEndings } from './unseen';

/** The ids of runs that another tab is executing. */
export const runsElsewhere: Signal<ReadonlySet<string>> = signal(new Set());

async function storedCopyOf(run: Run): Promise<Run> {
  return (await runRecords.list(run.projectId)).find(({ id }) => id === run.id) ?? run;
}

/** Waits for the tab that has the run, if there is one, then shows what it left behind. */
export async function followElsewhere(run: Run): Promise<void> {
  const isFollowed = runsElsewhere.peek().has(run.id);
  batch(() => {
    runsElsewhere.value = new Set(runsElsewhere.peek()).add(run.id);
    showRun(asInterrupted(run));
  });
  if (isFollowed) return;
  await whenUnlocked(run.id);
  const latest = await storedCopyOf(run);
  batch(() => {
    showRun(asInterrupted(latest));
    runsElsewhere.value = new Set([...runsElsewhere.peek()].filter((id) => id !== run.id));
  });
}

async function loadRuns(projectId: string): Promise<void> {
  const stored = await runRecords.list(projectId);
  if (project.peek().id !== projectId) return;
  const unknown = stored.filter(({ id }) => !runs.peek().has(id));
  batch(() => {
    holdRunsOf(projectId, unknown);
    for (const run of unknown) if (run.state === 'running') void followElsewhere(run);
    pruneOldTraces(projectId);
  });
}

export function pruneOldTraces(projectId: string): void {
  const own = [...runs.peek().values()].filter((run) => run.projectId === projectId);
  for (const run of pruneTraces(own, Date.now())) saveRun(run);
}

export function shareRunsWithOtherTabs(): void {
  runRecords.share((run) => {
    const own = runs.peek().get(run.id);
    const isWanted = own ? own.state !== 'running' : run.projectId === project.peek().id;
    if (isWanted && run.state === 'running') void followElsewhere(run);
    else if (isWanted) showRun(run);
  });
}

let loading: Promise<unknown> = Promise.resolve();

/** Resolves when the project that was opened last has its runs and its thread. */
export const conversationLoaded = (): Promise<unknown> => loading;

/** Loads the thread and the runs of each project that is opened. Call it once. */
export function restoreConversations(): Promise<unknown> {
  effect(() => {
    const { id } = project.value;
    // Runs first, so that no message names a run that has yet to arrive.
    loading = untracked(() =>
      Promise.all([loadRuns(id).then(() => loadThread(id)), loadEndings()]),
    );
  });
  return loading;
}
