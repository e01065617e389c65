import { computed, type ReadonlySignal, signal } from '@preact/signals';
import type { Run } from '../../research/run';
import { holdWrite } from '../../storage/saver';
import { sharedRecords } from '../chat/shared-records';
import { thread } from '../chat/thread';
import { hidingKeys } from '../keys';
import { project } from '../project';

export const runRecords = sharedRecords<Run>('run');

const held = signal<ReadonlyMap<string, Run>>(new Map());

/**
 * By id: the runs of the open project, and those still going in other projects. A key that was
 * entered in Settings only after it was pasted into a run is hidden here, from all that read it.
 */
export const runs: ReadonlySignal<ReadonlyMap<string, Run>> = computed(
  () => new Map([...held.value].map(([id, run]) => [id, hidingKeys(run)])),
);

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

/** A run is drawn and stored whole, so the changes of one with many steps are taken in batches. */
const MANY_STEPS = 10;
const SHOW_WITHIN_MS = 80;
const STORE_WITHIN_MS = 400;

const isBusy = (run: Run | undefined): boolean =>
  run?.state === 'running' && run.steps.length > MANY_STEPS;

/** By id: the copies that wait for their batch. */
const unshown = new Map<string, Run>();
const unstored = new Map<string, Run>();

function show(run: Run | undefined): void {
  if (!run) return;
  unshown.delete(run.id);
  held.value = new Map(held.peek()).set(run.id, run);
}

function store(run: Run | undefined): void {
  if (!run) return;
  unstored.delete(run.id);
  runRecords.put(run.projectId, run.id, run);
}

/** Shows a run as it is now, without storing it. */
export function showRun(run: Run): void {
  const { id } = run;
  const shown = held.peek().get(id);
  if (!isBusy(run) || !isBusy(shown) || run.review !== shown?.review) {
    show(run);
    return;
  }
  if (!unshown.has(id)) setTimeout(() => show(unshown.get(id)), SHOW_WITHIN_MS);
  unshown.set(id, run);
}

export function saveRun(run: Run): void {
  const { id } = run;
  showRun(run);
  if (!isBusy(run)) {
    store(run);
    return;
  }
  if (!unstored.has(id)) holdWrite(() => store(unstored.get(id)), STORE_WITHIN_MS);
  unstored.set(id, run);
}

/** Adds a project's stored runs, and lets go of those of other projects that have stopped. */
export function holdRunsOf(projectId: string, stored: readonly Run[]): void {
  const kept = [...held.peek().values()].filter(
    (run) => run.projectId === projectId || run.state === 'running',
  );
  held.value = new Map([...stored, ...kept].map((run) => [run.id, run]));
}

/** Lets go of a project's runs. What they have paid for is stored first. */
export function forgetRunsOf(projectId: string): void {
  const all = [...held.peek().values()];
  for (const { id } of all.filter((run) => run.projectId === projectId)) {
    store(unstored.get(id));
    unshown.delete(id);
  }
  held.value = new Map(
    all.filter((run) => run.projectId !== projectId).map((run) => [run.id, run]),
  );
}

/** For the user's own changes to a result. While a run is going, only its `review` may change. */
export function updateRun(id: string, change: (run: Run) => Run): void {
  const run = unshown.get(id) ?? held.peek().get(id);
  if (run) saveRun(change(run));
}
