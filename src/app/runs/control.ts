import { pause } from '../../common/pause';
import { executeRun, type RunControl, type Work } from '../../research/engine';
import type { Run, RunOptions } from '../../research/run';
import { asCancelled, withReply, withRetry } from '../../research/run-changes';
import { saved } from '../../storage/saver';
import { workflowById } from '../../workflows/registry';
import { hidingKeys } from '../keys';
import { openDialog } from '../layout';
import { researchSettings } from '../settings';
import { showToast } from '../toasts';
import { refusalToContinue } from './availability';
import { watchOver } from './background';
import { checkpoint } from './checkpoint';
import { lockRun } from './locks';
import { followElsewhere, pruneOldTraces } from './restore';
import { forgetRunsOf, runs, showRun, updateRun } from './store';

interface Execution {
  readonly projectId: string;
  readonly control: RunControl;
  /** Stops the run, and lets nothing more of it be shown or stored. */
  abandon(): void;
  cancelled: boolean;
}

const executions = new Map<string, Execution>();
/** Runs whose lock this tab has or is asking for, each until it has let go of it. */
const turns = new Map<string, Promise<unknown>>();

/** The user may tick suggestions while the engine is still adding to them. */
const keepingReview = (run: Run): Run => ({ ...run, review: runs.peek().get(run.id)?.review });

const LONGEST_FRAME_MS = 100;

/** A first request evaluates its vendor's SDK, which must not hold up the card's first paint. */
async function afterPaint(): Promise<void> {
  if (document.hidden) return;
  await new Promise((resolve) => {
    requestAnimationFrame(resolve);
    setTimeout(resolve, LONGEST_FRAME_MS);
  });
  await pause();
}

async function execute(run: Run): Promise<Run> {
  const workflow = workflowById(run.workflow);
  if (!workflow) return run;
  showRun(run);
  const work: Work = (input, context) => afterPaint().then(() => workflow.run(input, context));
  let isAbandoned = false;
  const control = executeRun(run, work, {
    settings: researchSettings.value,
    onChange: (changed) => isAbandoned || showRun(keepingReview(changed)),
    onCheckpoint: (changed) => isAbandoned || checkpoint(keepingReview(changed)),
  });
  const abandon = (): void => {
    isAbandoned = true;
    cancelRun(run.id);
  };
  const execution = { projectId: run.projectId, control, abandon, cancelled: false };
  executions.set(run.id, execution);
  await watchOver(run.id, control.finished, () => execution.cancelled);
  executions.delete(run.id);
  pruneOldTraces(run.projectId);
  return keepingReview(await control.finished);
}

/** Another tab reads the run once it is unlocked, so the lock outlasts the last write. */
function unlockAfter(id: string, work: Promise<Run>, lock: ReturnType<typeof lockRun>): void {
  const turn = Promise.allSettled([work])
    .then(() => Promise.allSettled([saved()]))
    .then(async () => {
      (await lock)?.();
      if (turns.get(id) === turn) turns.delete(id);
    });
  turns.set(id, turn);
}

/** Starts at once. Resolves when the run has finished or asks. */
export function beginRun(run: Run): Promise<Run> {
  const lock = lockRun(run.id);
  const work = execute(run);
  unlockAfter(run.id, work, lock);
  return work;
}

const continuing = new Map<string, Promise<Run>>();

/** Executes a stopped run again, unless another tab has done so. A second click joins the first. */
function continueRun(id: string, change: (run: Run) => Run): Promise<Run> {
  const run = runs.peek().get(id);
  if (!run) return Promise.reject(new Error('That run is not in the open project.'));
  const joined = continuing.get(id) ?? executions.get(id)?.control.finished;
  if (joined) return joined;
  const changed = change(run);
  const refusal = refusalToContinue(run, changed);
  if (refusal) {
    showToast(refusal, { action: { label: 'Open Settings', run: () => openDialog('settings') } });
    return Promise.resolve(run);
  }
  const lock = Promise.resolve(turns.get(id)).then(() => lockRun(id));
  const work = lock
    .then((release) => (release ? execute(changed) : followElsewhere(run).then(() => run)))
    .finally(() => continuing.delete(id));
  continuing.set(id, work);
  unlockAfter(id, work, lock);
  return work;
}

/** The user's choices stay, since a suggestion that is found again keeps its key. */
function retried(run: Run, stepId?: string): Run {
  const { choices = {}, overrides, tally } = run.review ?? {};
  return { ...withRetry(run, stepId), review: { choices, overrides, tally } };
}

/** Answers the run's question: an option or the user's words, or a plan's data. */
export function replyToRun(id: string, reply: unknown): Promise<Run> {
  return continueRun(id, (run) => withReply(run, hidingKeys(reply)));
}

/** Keeps the user's edits in the open plan itself, so that they outlast the page. */
export function editPlan(id: string, data: unknown, searches: number): void {
  updateRun(id, (run) =>
    run.question?.kind === 'plan' ? { ...run, question: { ...run.question, data, searches } } : run,
  );
}

export function resumeRun(id: string): Promise<Run> {
  return continueRun(id, (run) => run);
}

/** Sends one step again, or else all that failed. */
export function retryRun(id: string, stepId?: string): Promise<Run> {
  if (stepId !== undefined) executions.get(id)?.control.retry(stepId);
  return continueRun(id, (run) => retried(run, stepId));
}

/** Sends what failed again, by another way, such as another provider. */
export function retryWith(id: string, options: RunOptions): Promise<Run> {
  return continueRun(id, (run) => ({ ...retried(run), options: { ...run.options, ...options } }));
}

/** Stops one step, or else the whole run. What has arrived is kept. */
export function cancelRun(id: string, stepId?: string): void {
  const execution = executions.get(id);
  if (execution) {
    execution.cancelled ||= stepId === undefined;
    execution.control.cancel(stepId);
  } else if (stepId === undefined) {
    updateRun(id, (run) => (run.state === 'finished' ? run : asCancelled(run)));
  }
}

/** For a deleted project. Its runs stay as last stored, so they can resume if it is restored. */
export function abandonRunsOf(projectId: string): void {
  for (const execution of executions.values()) {
    if (execution.projectId === projectId) execution.abandon();
  }
  forgetRunsOf(projectId);
}
