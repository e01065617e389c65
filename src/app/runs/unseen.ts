import { computed, type ReadonlySignal, signal } from '@preact/signals';
import type { ReportStatus } from '../../research/report';
import type { Run } from '../../research/run';
import { projectRecords } from '../../storage/records';
import type { App } from '../app';
import { headlineOf } from './describe';

/** What the tray shows of a run that has ended. It is stored, so that a reload keeps it. */
export interface Ending extends Pick<Run, 'id' | 'projectId' | 'title' | 'state'> {
  readonly headline: string;
  readonly status: ReportStatus | 'asking';
}

/** The runs that ended in the background, and that the user has yet to look at. */
export class UnseenEndings {
  readonly all: ReadonlySignal<readonly Ending[]> = computed(() => {
    const { settings, workspace } = this.#app;
    return settings
      .hidingKeys(this.#endings.value)
      .filter(({ projectId }) => workspace.projects.value.some(({ id }) => id === projectId));
  });
  readonly #app: App;
  readonly #records = projectRecords<Ending>('unseen');
  readonly #endings = signal<readonly Ending[]>([]);

  constructor(app: App) {
    this.#app = app;
  }

  keep(run: Run): void {
    const { id, projectId, title, state } = run;
    const status = state === 'asking' ? state : (run.report?.status ?? 'failed');
    const ending: Ending = { id, projectId, title, state, status, headline: headlineOf(run) };
    this.#records.put(projectId, id, ending);
    this.#endings.value = [...this.#endings.peek().filter((other) => other.id !== id), ending];
  }

  drop(id: string): void {
    const ending = this.#endings.peek().find((candidate) => candidate.id === id);
    if (!ending) return;
    this.#records.remove(ending.projectId, id);
    this.#endings.value = this.#endings.peek().filter((other) => other !== ending);
  }

  /** Catches up with what earlier pages and other tabs have added or seen. */
  async load(): Promise<void> {
    const stored = await this.#records.listAll();
    if (stored.length + this.#endings.peek().length > 0) this.#endings.value = stored;
  }
}
