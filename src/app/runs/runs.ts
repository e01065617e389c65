import type { ReadonlySignal } from '@preact/signals';
import { batch, computed, signal } from '@preact/signals';
import { runSliced, type Steps } from '../../common/steps';
import type { Run } from '../../research/run';
import { pruneTraces } from '../../research/trace';
import { sharedRecords } from '../../storage/records';
import type { App } from '../app';
import { LiveRun } from './live-run';
import { UnseenEndings } from './unseen';

/** The chat shows about so many without being asked for earlier ones. */
export const RECENT_RUNS = 20;

/** The runs of the open project, and those still going in other projects. */
export class Runs {
  readonly byId: ReadonlySignal<ReadonlyMap<string, Run>> = computed(
    () => new Map(this.live.map(({ id, run }) => [id, run])),
  );
  /** The open project's runs, oldest first. */
  readonly ofProject: ReadonlySignal<readonly Run[]> = computed(() =>
    [...this.byId.value.values()]
      .filter((run) => run.projectId === this.#app.project.value.id)
      .sort((a, b) => a.createdAt - b.createdAt),
  );
  /** The run whose question is the assistant's last word, so that the next message answers it. */
  readonly awaitingReply: ReadonlySignal<Run | undefined> = computed(() => {
    const last = this.#app.chat.thread.value.findLast((message) => message.kind !== 'user');
    const run = last?.kind === 'run' ? this.byId.value.get(last.runId) : undefined;
    return run?.state === 'asking' && run.question?.kind === 'choice' ? run : undefined;
  });
  readonly records = sharedRecords<Run>('run');
  readonly unseen: UnseenEndings;

  /** Resolves when the project that was opened last has its runs and its thread. */
  loaded: Promise<unknown> = Promise.resolve();
  /** When the page was last asked to go. */
  leavingSince = Number.NEGATIVE_INFINITY;
  readonly #app: App;
  readonly #live = signal<ReadonlyMap<string, LiveRun>>(new Map());

  constructor(app: App) {
    this.#app = app;
    this.unseen = new UnseenEndings(app);
  }

  get live(): LiveRun[] {
    return [...this.#live.value.values()];
  }

  get(id: string): LiveRun | undefined {
    return this.#live.value.get(id);
  }

  add(run: Run): LiveRun {
    const added = new LiveRun(this.#app, run);
    this.#live.value = new Map(this.#live.peek()).set(run.id, added);
    return added;
  }

  /** Drops the traces that are too old, and shelves all but the recent runs. */
  tidy(projectId: string): void {
    const own = [...this.byId.peek().values()].filter((run) => run.projectId === projectId);
    for (const run of pruneTraces(own, Date.now())) this.get(run.id)?.save(run);
    void runSliced(this.#shelve(own.sort((a, b) => b.createdAt - a.createdAt).slice(RECENT_RUNS)));
  }

  /** For a store that was cleared. A run that another tab is making is left to that tab. */
  storeAgain(projectId: string): void {
    for (const live of this.live) {
      if (live.run.projectId === projectId && !live.isElsewhere.peek()) live.update((run) => run);
    }
  }

  /** From now on, loads the runs and the thread of each project that is opened. */
  restore(): Promise<unknown> {
    const { chat, project, workspace } = this.#app;
    const leave = (): void => {
      this.leavingSince = Date.now();
    };
    addEventListener('beforeunload', leave);
    addEventListener('pagehide', leave);
    addEventListener('focus', () => void this.unseen.load());
    workspace.onDeletion((projectId) => this.#abandon(projectId));
    this.records.share((run) => this.#hearOf(run));
    chat.shareWithOtherTabs();
    project.subscribe(({ id }) => {
      // Runs first, so that no message names a run that has yet to arrive.
      this.loaded = Promise.all([chat.load(id, this.#load(id)), this.unseen.load()]);
    });
    return this.loaded;
  }

  *#shelve(runs: readonly Run[]): Steps {
    for (const { id } of runs) {
      yield;
      this.get(id)?.shelve();
    }
  }

  #keep(isWanted: (live: LiveRun) => boolean): void {
    this.#live.value = new Map([...this.#live.peek()].filter(([, live]) => isWanted(live)));
  }

  /** Adds a project's stored runs, and lets go of those of other projects that have stopped. */
  async #load(projectId: string): Promise<void> {
    const stored = await this.records.list(projectId);
    if (this.#app.project.peek().id !== projectId) return;
    batch(() => {
      this.#keep(({ run, isActive }) => run.projectId === projectId || isActive);
      for (const run of stored) if (!this.get(run.id)) this.#hearOf(run);
      this.tidy(projectId);
    });
  }

  /** Takes in a copy that an earlier page or another tab has stored. */
  #hearOf(run: Run): void {
    const known = this.get(run.id);
    if (known ? known.run.state === 'running' : run.projectId !== this.#app.project.peek().id)
      return;
    batch(() => {
      const live = known ?? this.add(run);
      if (run.state === 'running') void live.followElsewhere(run);
      else live.show(run);
    });
  }

  #abandon(projectId: string): void {
    for (const live of this.live) if (live.run.projectId === projectId) live.abandon();
    this.#keep(({ run }) => run.projectId !== projectId);
  }
}
