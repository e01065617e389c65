import { computed, type ReadonlySignal, type Signal, signal } from '@preact/signals';
import type { Run } from '../../research/run';
import { sharedRecords } from '../chat/shared-records';
import { thread } from '../chat/thread';
import { project } from '../project';

export const runRecords = sharedRecords<Run>('run');

/** By id: the runs of the open project, and those still going in other projects. */
export const runs: Signal<ReadonlyMap<string, Run>> = signal(new Map());

/** The open project's runs, oldest first. */
export const projectRuns: ReadonlySignal<readonly Run[]> = computed(() =>
  [...runs.value.values()]
    .filter((run) => run.projectId === project.value.id)
    .sort((a, b) => a.createdAt - b.createdAt),
);

/** The run whose question is the assistant's last word, so that the next message answers it. */
export const awaitingReply: ReadonlySignal<Run | undefined> = computed(() => {
  const last = thread.value.findLast((message) => message.kind !== 'user');
  const run = last?.kind === 'run' ? runs.value.get(last.runId) : undefined;
  return run?.state === 'asking' && run.question?.kind === 'choice' ? run : undefined;
});

/** Shows a run as it is now, without storing it. */
export function showRun(run: Run): void {
  runs.value = new Map(runs.peek()).set(run.id, run);
}

export function saveRun(run: Run): void {
  showRun(run);
  runRecords.put(run.projectId, run.id, run);
}

/** For the user's own changes to a result. While a run is going, only its `review` may change. */
export function updateRun(id: string, change: (run: Run) => Run): void {
  const run = runs.peek().get(id);
  if (run) saveRun(change(run));
}
