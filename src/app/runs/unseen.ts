import { computed, type ReadonlySignal, signal } from '@preact/signals';
import type { ReportStatus } from '../../research/report';
import type { Run } from '../../research/run';
import { projectRecords } from '../../storage/records';
import { hidingKeys } from '../keys';
import { projects } from '../workspace/workspace';
import { headlineOf } from './describe';

/** What the tray shows of a run that has ended. It is stored, so that a reload keeps it. */
export interface Ending extends Pick<Run, 'id' | 'projectId' | 'title' | 'state'> {
  readonly headline: string;
  readonly status: ReportStatus | 'asking';
}

const records = projectRecords<Ending>('unseen');
const endings = signal<readonly Ending[]>([]);

/** The runs that ended in the background, and that the user has yet to look at. */
export const unseenEndings: ReadonlySignal<readonly Ending[]> = computed(() =>
  hidingKeys(endings.value).filter(({ projectId }) =>
    projects.value.some(({ id }) => id === projectId),
  ),
);

export function keepUntilSeen(run: Run): void {
  const { id, projectId, title, state } = run;
  const status = state === 'asking' ? state : (run.report?.status ?? 'failed');
  const ending: Ending = { id, projectId, title, state, status, headline: headlineOf(run) };
  records.put(projectId, id, ending);
  endings.value = [...endings.peek().filter((other) => other.id !== id), ending];
}

export function dropEnding(id: string): void {
  const ending = endings.peek().find((candidate) => candidate.id === id);
  if (!ending) return;
  records.remove(ending.projectId, id);
  endings.value = endings.peek().filter((other) => other !== ending);
}

/** Catches up with what earlier pages and other tabs have added or seen. */
export async function loadEndings(): Promise<void> {
  const stored = await records.listAll();
  if (stored.length + endings.peek().length > 0) endings.value = stored;
}
