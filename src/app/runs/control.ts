import {
  asCancelled,
  asInterrupted,
  executeRun,
  type RunControl,
  withReply,
  withRetry,
} from '../../research/engine';
import type { Run, RunOptions } from '../../research/run';
import { saved } from '../../storage/saver';
import { workflowById } from '../../workflows/registry';
import { researchSettings } from '../settings';
import { showToast } from '../toasts';
import { searchRefusal } from './availability';
import { watchOver } from './background';
import { checkpoint } from './checkpoint';
import { lockRun } from './locks';
import { followElsewhere, pruneOldTraces, storedCopyOf } from './restore';
import { runs, showRun, updateRun } from './store';

interface Execution {
  readonly control: RunControl;
  cancelled: boolean;
}

const executions = new Map<string, Execution>();
/** Runs whose lock this tab has or is asking for, each until it has let go of it. */
const turns = new Map<string, Promise<unknown>>();

/** The user may tick suggestions while the engine is still adding to them. */
const keepingReview = (run: Run): Run => ({ ...run, review: runs.peek().get(run.id)?.review });

async function execute(run: Run): Promise<Run> {
  const workflow = workflowById(run.workflow);
  if (!workflow) return run;
  const control = executeRun(run, workflow.run, {
    settings: researchSettings.value,
    onChange: (changed) => showRun(keepingReview(changed)),
    onCheckpoint: (changed) => checkpoint(keepingReview(changed)),
  });
  const execution = { control, cancelled: false };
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

async function takeUp(run: Run, change: (run: Run) => Run): Promise<Run> {
  const stored = asInterrupted(await storedCopyOf(run));
  const wentOnElsewhere = stored.activeMs > run.activeMs;
  if (!wentOnElsewhere) return execute(change(run));
  showRun(stored);
  return stored;
}

const continuing = new Map<string, Promise<Run>>();

/** Executes a stopped run again, unless another tab has done so. A second click joins the first. */
function continueRun(id: string, change: (run: Run) => Run): Promise<Run> {
  const run = runs.peek().get(id);
  if (!run) return Promise.reject(new Error('That run is not in the open project.'));
  const refusal = searchRefusal(run.options);
  if (refusal) showToast(refusal, { tone: 'error' });
  if (refusal || run.state === 'running') return Promise.resolve(run);
  const joined = continuing.get(id);
  if (joined) return joined;
  const lock = Promise.resolve(turns.get(id)).then(() => lockRun(id));
  const work = lock
    .then((release) => (release ? takeUp(run, change) : followElsewhere(run).then(() => run)))
    .finally(() => continuing.delete(id));
  continuing.set(id, work);
  unlockAfter(id, work, lock);
  return work;
}

/** Answers the run's question: an option or the user's words, or a plan's data. */
export function replyToRun(id: string, reply: unknown): Promise<Run> {
  return continueRun(id, (run) => withReply(run, reply));
}

export function resumeRun(id: string): Promise<Run> {
  return continueRun(id, (run) => run);
}

/** Sends one step again, or else all that failed. */
export function retryRun(id: string, stepId?: string): Promise<Run> {
  const control = executions.get(id)?.control;
  if (control && stepId !== undefined) control.retry(stepId);
  return control?.finished ?? continueRun(id, (run) => withRetry(run, stepId));
}

/** Sends what failed again, by another way, such as another provider. */
export function retryWith(id: string, options: RunOptions): Promise<Run> {
  return continueRun(id, (run) => ({ ...withRetry(run), options: { ...run.options, ...options } }));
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
