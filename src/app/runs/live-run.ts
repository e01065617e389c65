import type { Signal } from '@preact/signals';
import { batch, signal } from '@preact/signals';
import { pause } from '../../common/pause';
import type { RunControl, Work } from '../../research/engine';
import defer * as engine from '../../research/engine';
import type { Run, RunOptions } from '../../research/run';
import { asCancelled, asInterrupted, withReply, withRetry } from '../../research/run-changes';
import { holdWrite, saved } from '../../storage/saver';
import type { App } from '../app';
import { refusalToContinue } from './availability';
import { announceEnd, sendBackWhenSlow } from './background';
import { lockRun, whenUnlocked } from './locks';
import type { Shelf } from './shelf';
import defer * as shelving from './shelf';

/** A run is drawn and stored whole, so the changes of one with many steps are taken in batches. */
const MANY_STEPS = 10;
const SHOW_WITHIN_MS = 80;
const STORE_WITHIN_MS = 400;
const LONGEST_FRAME_MS = 100;
/** A page that is still here this long after being asked to go has been kept open. */
const LEAVING_MS = 3000;

const isBusy = (run: Run): boolean => run.state === 'running' && run.steps.length > MANY_STEPS;

/** A first run unpacks its steps and its vendor's SDK, which must not hold up the card's paint. */
async function afterPaint(): Promise<void> {
  if (document.hidden) return;
  await new Promise((resolve) => {
    requestAnimationFrame(resolve);
    setTimeout(resolve, LONGEST_FRAME_MS);
  });
  await pause();
}

/** The user's choices stay, since a suggestion that is found again keeps its key. */
function retried(run: Run, stepId?: string): Run {
  const { choices = {}, overrides, tally } = run.review ?? {};
  return { ...withRetry(run, stepId), review: { choices, overrides, tally } };
}

/** One run's life in this tab: executing it under its lock, showing it and storing it. */
export class LiveRun {
  readonly id: string;
  /** Another tab is executing it. */
  readonly isElsewhere: Signal<boolean> = signal(false);
  readonly isSentBack: Signal<boolean> = signal(false);
  /** It has just ended out of sight. */
  readonly isMarked: Signal<boolean> = signal(false);
  readonly #app: App;
  readonly #shown: Signal<Run>;
  /** The copies that wait for their batch. */
  #unshown: Run | undefined;
  #unstored: Run | undefined;
  #shelf: Shelf | undefined;
  #control: RunControl | undefined;
  #continuing: Promise<Run> | undefined;
  /** Resolves once this tab has let go of the run's lock. */
  #unlocked: Promise<unknown> = Promise.resolve();
  #wasCancelled = false;
  #isAbandoned = false;

  constructor(app: App, run: Run) {
    this.id = run.id;
    this.#app = app;
    this.#shown = signal(run);
  }

  /** A key that was entered in Settings only after it was pasted into the run is hidden here. */
  get run(): Run {
    const run = this.#shown.value;
    return run === this.#shelf?.run ? run : this.#app.settings.hidingKeys(run);
  }

  /** It is executing here, about to, or counted in the tab's title. */
  get isActive(): boolean {
    return this.run.state === 'running' || this.#continuing !== undefined || this.isMarked.value;
  }

  /** Starts at once. Resolves when the run has finished or asks. */
  begin(): Promise<Run> {
    const lock = lockRun(this.id);
    return this.#unlockAfter(this.#execute(this.#shown.peek()), lock);
  }

  /** Answers the run's question: an option or the user's words, or a plan's data. */
  reply(reply: unknown): Promise<Run> {
    return this.#continue((run) => withReply(run, this.#app.settings.hidingKeys(reply)));
  }

  resume(): Promise<Run> {
    return this.#continue((run) => run);
  }

  /** Sends one step again, or else all that failed. */
  retry(stepId?: string): Promise<Run> {
    if (stepId !== undefined) this.#control?.retry(stepId);
    return this.#continue((run) => retried(run, stepId));
  }

  /** Sends what failed again, by another way, such as another provider. */
  retryWith(options: RunOptions): Promise<Run> {
    return this.#continue((run) => ({ ...retried(run), options: { ...run.options, ...options } }));
  }

  /** Stops one step, or else the whole run. What has arrived is kept. */
  cancel(stepId?: string): void {
    if (this.#control) {
      this.#wasCancelled ||= stepId === undefined;
      this.#control.cancel(stepId);
    } else if (stepId === undefined) {
      this.update((run) => (run.state === 'finished' ? run : asCancelled(run)));
    }
  }

  /** For a deleted project. The run stays as last stored, so it can resume if that is restored. */
  abandon(): void {
    this.#store();
    this.#isAbandoned = true;
    if (this.#control) this.cancel();
  }

  /** For the user's own changes to a result. While a run is going, only its `review` may change. */
  update(change: (run: Run) => Run): void {
    this.save(change(this.#unshown ?? this.#shown.peek()));
  }

  /** Shows the run as it is now, without storing it. */
  show(run: Run): void {
    if (this.#isAbandoned) return;
    const shown = this.#shown.peek();
    const isWaiting = this.#unshown !== undefined;
    this.#unshown = run;
    if (!isBusy(run) || !isBusy(shown) || run.review !== shown.review) this.#showLatest();
    else if (!isWaiting) setTimeout(() => this.#showLatest(), SHOW_WITHIN_MS);
  }

  save(run: Run): void {
    if (this.#isAbandoned) return;
    this.show(run);
    const isWaiting = this.#unstored !== undefined;
    this.#unstored = run;
    if (!isBusy(run)) this.#store();
    else if (!isWaiting) holdWrite(() => this.#store(), STORE_WITHIN_MS);
  }

  /** For an old run, which is seldom read again. Any change takes it off the shelf. */
  shelve(): void {
    const run = this.#shown.peek();
    if (run === this.#shelf?.run) this.#shelf.close();
    else if (run.state === 'finished' && !this.isActive) {
      this.#shelf = new shelving.Shelf(run, this.#app.settings);
      this.#shown.value = this.#shelf.run;
    }
  }

  /** Waits for the tab that has the run, if there is one, then shows what it left behind. */
  async followElsewhere(run: Run): Promise<void> {
    const isFollowed = this.isElsewhere.peek();
    batch(() => {
      this.isElsewhere.value = true;
      this.show(asInterrupted(run));
    });
    if (isFollowed) return;
    await whenUnlocked(this.id);
    const stored = await this.#app.runs.records.list(run.projectId);
    batch(() => {
      this.show(asInterrupted(stored.find(({ id }) => id === this.id) ?? run));
      this.isElsewhere.value = false;
    });
  }

  #showLatest(): void {
    const run = this.#unshown;
    this.#unshown = undefined;
    if (run) this.#shown.value = run;
  }

  #store(): void {
    const run = this.#unstored;
    this.#unstored = undefined;
    if (run) this.#app.runs.records.put(run.projectId, run.id, run);
  }

  /** Leaving the page aborts its requests. Stored, those failures would stand in the way of Resume. */
  #checkpoint(run: Run): void {
    const isLeaving = Date.now() - this.#app.runs.leavingSince < LEAVING_MS;
    if (isLeaving) setTimeout(() => this.update((latest) => latest), LEAVING_MS);
    else this.save(run);
  }

  async #execute(run: Run): Promise<Run> {
    const app = this.#app;
    const workflow = app.workflow(run.workflow)?.steps();
    if (!workflow) return run;
    this.show(run);
    // The user may tick suggestions while the engine is still adding to them.
    const keepingReview = (changed: Run): Run => ({
      ...changed,
      review: this.#shown.peek().review,
    });
    const work: Work = (input, context) => afterPaint().then(() => workflow.run(input, context));
    const control = engine.executeRun(run, work, {
      get settings() {
        return app.settings.research.value;
      },
      photosOf: (nodeId) => app.project.peek().tree.get(nodeId)?.photos ?? [],
      onChange: (changed) => this.show(keepingReview(changed)),
      onCheckpoint: (changed) => this.#checkpoint(keepingReview(changed)),
    });
    this.#control = control;
    this.#wasCancelled = false;
    const stopWatching = sendBackWhenSlow(app, this);
    const ended = await control.finished;
    stopWatching();
    if (!this.#wasCancelled) announceEnd(app, this, ended);
    this.isSentBack.value = false;
    this.#control = undefined;
    app.runs.tidy(run.projectId);
    return keepingReview(ended);
  }

  /** Executes a stopped run again, unless another tab has done so. A second click joins the first. */
  #continue(change: (run: Run) => Run): Promise<Run> {
    const joined = this.#continuing ?? this.#control?.finished;
    if (joined) return joined;
    const { run } = this;
    const changed = change(run);
    const refusal = refusalToContinue(this.#app, run, changed);
    if (refusal) {
      const openSettings = (): void => this.#app.layout.openDialog('settings');
      this.#app.toasts.show(refusal, { action: { label: 'Open Settings', run: openSettings } });
      return Promise.resolve(run);
    }
    const lock = this.#unlocked.then(() => lockRun(this.id));
    this.#continuing = lock
      .then((release) =>
        release ? this.#execute(changed) : this.followElsewhere(run).then(() => run),
      )
      .finally(() => {
        this.#continuing = undefined;
      });
    return this.#unlockAfter(this.#continuing, lock);
  }

  /** Another tab reads the run once it is unlocked, so the lock outlasts the last write. */
  #unlockAfter(work: Promise<Run>, lock: ReturnType<typeof lockRun>): Promise<Run> {
    this.#unlocked = Promise.allSettled([work])
      .then(() => Promise.allSettled([saved()]))
      .then(async () => (await lock)?.());
    return work;
  }
}
