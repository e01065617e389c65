import { CANCELLED } from './problems';
import type { Run, Step } from './run';

export function createRun<Input>(
  start: Pick<Run<Input>, 'projectId' | 'workflow' | 'title' | 'input'> &
    Partial<Pick<Run, 'options'>>,
): Run<Input> {
  const [random = 0] = crypto.getRandomValues(new Uint32Array(1));
  const createdAt = Date.now();
  return {
    ...start,
    id: `run-${createdAt.toString(36)}-${random.toString(36)}`,
    options: start.options ?? {},
    state: 'running',
    steps: [],
    replies: {},
    notices: [],
    createdAt,
    activeMs: 0,
  };
}

/** Answers the open question. Execute the run again to go on. */
export function withReply(run: Run, reply: unknown): Run {
  const { question, ...rest } = run;
  return question ? { ...rest, replies: { ...run.replies, [question.key]: reply } } : run;
}

/** Forgets a step's failed answers or, when none failed, all of them. They stay in the trace. */
export function reopened(step: Step): Step {
  const anyFailed = step.calls.some((call) => call.settled && call.problem);
  const calls = step.calls.map((call) =>
    call.problem || !anyFailed ? { ...call, settled: false } : call,
  );
  return { ...step, calls, status: 'pending', message: undefined, setback: undefined };
}

/** Readies one step, else every one with a failed call, else the whole run, to be sent again. */
export function withRetry(run: Run, stepId?: string): Run {
  const failed = run.steps.filter((step) => step.status === 'failed' || step.setback);
  const defaultSteps = failed.length > 0 ? failed : run.steps;
  const ids = stepId === undefined ? defaultSteps.map((step) => step.id) : [stepId];
  const steps = run.steps.map((step) => (ids.includes(step.id) ? reopened(step) : step));
  return { ...run, steps, notices: [] };
}

/** For a stored run whose page closed while it was going. Execute it again to resume. */
export function asInterrupted(run: Run): Run {
  if (run.state !== 'running') return run;
  const steps = run.steps.map(
    (step): Step =>
      step.status === 'running' ? { ...step, status: 'pending', progress: undefined } : step,
  );
  return { ...run, steps, state: 'interrupted' };
}

/** Ends a run that is not executing: one that asks, or was interrupted. */
export function asCancelled(run: Run): Run {
  const soFar = run.report ?? { summary: '', sections: [], sources: [] };
  const report = { ...soFar, status: 'partial' as const, message: CANCELLED.message };
  return { ...run, state: 'finished', question: undefined, report };
}
