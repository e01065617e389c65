import pLimit, { type LimitFunction } from 'p-limit';
import { messageOf } from '../common/text';
import { Caller } from './caller';
import type { RunContext, StepContext } from './context';
import type { Report } from './report';
import { ownRouteFor, routesFor } from './routes';
import type { Question, Run, Step, StepPlan } from './run';
import { asCancelled, reopened } from './run-changes';
import { type RunListener, RunRecord } from './run-record';
import type { ResearchSettings } from './settings';
import { StepCalls } from './step-calls';
import { RunningStep } from './step-context';
import { TIMING, type Timing } from './wait';

const CONSEQUENCE =
  'What was found is shown without it, and any value that no model read starts unticked.';

/** Says in the report that a model did not read what was found, and why. */
function withSetbacks(report: Report, steps: readonly Step[]): Report {
  const setbacks = steps.flatMap(({ setback }) => setback ?? []);
  const [first] = setbacks;
  if (!first || report.status === 'failed') return report;
  const calls = setbacks.length > 1 ? 'those calls' : 'that call';
  const retry = `Retry repeats ${calls}, and a later call or search only if its question then changes.`;
  if (setbacks.some(({ kind }) => kind === 'cancelled')) {
    if (report.status === 'partial') return report;
    const message = `Cancelled during the call that analyses the findings. ${CONSEQUENCE} ${retry}`;
    return { ...report, status: 'partial', message };
  }
  const where = steps.length > 1 ? ` in ${setbacks.length} of ${steps.length} steps` : '';
  const cause = `The call that analyses the findings failed${where}. ${first.message} ${CONSEQUENCE}`;
  const parts = report.message ? [report.message, cause] : [cause, retry];
  return { ...report, message: parts.join(' ') };
}

export type Work<Input = unknown> = (input: Input, context: RunContext) => Promise<Report>;

export interface Environment extends RunListener {
  /** Read again for each call, as far as the user's own model goes. */
  readonly settings: ResearchSettings;
  readonly timing?: Timing;
  readonly photosOf?: RunContext['photosOf'];
}

export interface RunControl {
  /** Resolves when the run has finished or asks a question. It never rejects. */
  readonly finished: Promise<Run>;
  /** Stops one step, or else the whole run. What has arrived is kept. */
  cancel(stepId?: string): void;
  /** Sends a failed step again, once the steps that are under way have ended. */
  retry(stepId: string): void;
}

/** Unwinds a workflow that needs a reply. It runs again from its start when there is one. */
class AwaitingReply extends Error {
  readonly question: Question & { key: string };

  constructor(question: Question & { key: string }) {
    super(question.text);
    this.question = question;
  }
}

function crashReport(error: unknown, soFar: Report | undefined): Report {
  const message = `The run stopped on an internal error (${messageOf(error)}). Its answers are in the trace.`;
  return { summary: '', sections: [], sources: [], ...soFar, status: 'failed', message };
}

function leftOver(step: Step): Step {
  const unfinished = step.status === 'pending' || step.status === 'running';
  return unfinished ? { ...step, status: 'skipped', progress: undefined } : step;
}

class Execution implements RunControl, RunContext {
  readonly finished: Promise<Run>;
  readonly photosOf: RunContext['photosOf'];
  readonly #record: RunRecord;
  readonly #caller: Caller;
  readonly #queue: LimitFunction;
  readonly #stop = new AbortController();
  readonly #stepStops = new Map<string, AbortController>();
  #needsAnotherPass = false;

  constructor(run: Run, work: Work, environment: Environment) {
    const { settings, timing = TIMING, photosOf = () => [] } = environment;
    this.photosOf = photosOf;
    this.#record = new RunRecord(run, environment);
    this.#caller = new Caller(
      routesFor(run.options, settings),
      timing,
      (notice) => this.#record.notify(notice),
      () => ownRouteFor(run.options, environment.settings),
    );
    this.#queue = pLimit(settings.stepsAtOnce);
    this.finished = this.#execute(work);
  }

  get cancelled(): boolean {
    return this.#stop.signal.aborted;
  }

  cancel(stepId?: string): void {
    (stepId === undefined ? this.#stop : this.#stopOf(stepId)).abort();
  }

  retry(stepId: string): void {
    if (this.#record.run.state !== 'running') return;
    this.#stepStops.delete(stepId);
    this.#record.updateStep(stepId, reopened);
    this.#needsAnotherPass = true;
  }

  step<Value>(plan: StepPlan, work: (step: StepContext) => Promise<Value>): Promise<Value> {
    this.#record.listSteps([plan]);
    return this.#queue(async () => {
      const signal = AbortSignal.any([this.#stop.signal, this.#stopOf(plan.id).signal]);
      const calls = new StepCalls(plan.id, this.#record, this.#caller, signal);
      const step = new RunningStep(plan.id, this.#record, calls, signal);
      this.#record.updateStep(plan.id, () => ({ status: 'running' }));
      const value = await work(step);
      this.#record.updateStep(plan.id, () => ({ ...step.ending, progress: undefined }));
      return value;
    });
  }

  announce(plans: readonly StepPlan[]): void {
    this.#record.listSteps(plans);
  }

  ask<Reply>(key: string, question: Question): Reply {
    const { replies } = this.#record.run;
    if (!Object.hasOwn(replies, key)) throw new AwaitingReply({ ...question, key });
    return replies[key] as Reply;
  }

  async once<Decision>(key: string, decide: () => Promise<Decision>): Promise<Decision> {
    if (Object.hasOwn(this.#record.run.replies, key))
      return this.#record.run.replies[key] as Decision;
    const decision = await decide();
    if (!this.cancelled)
      this.#record.update({ replies: { ...this.#record.run.replies, [key]: decision } });
    return decision;
  }

  publish(report: Report): void {
    this.#record.update({ report });
  }

  async #execute(work: Work): Promise<Run> {
    this.#record.update({ state: 'running', question: undefined });
    this.#record.checkpoint();
    let ending: Partial<Run>;
    do {
      this.#needsAnotherPass = false;
      ending = await this.#pass(work);
    } while (this.#needsAnotherPass);
    this.#record.update(ending);
    this.#record.checkpoint();
    return this.#record.run;
  }

  async #pass(work: Work): Promise<Partial<Run>> {
    let report: Report;
    try {
      report = await work(this.#record.run.input, this);
    } catch (error) {
      if (error instanceof AwaitingReply) {
        if (this.cancelled) return asCancelled(this.#record.run);
        return { state: 'asking', question: error.question };
      }
      this.#stop.abort();
      report = crashReport(error, this.#record.run.report);
    }
    const steps = this.#record.run.steps.map(leftOver);
    return { state: 'finished', report: withSetbacks(report, steps), steps };
  }

  #stopOf(stepId: string): AbortController {
    const stop = this.#stepStops.get(stepId) ?? new AbortController();
    this.#stepStops.set(stepId, stop);
    return stop;
  }
}

/** Starts or resumes a run. Calls that it has already had answered are not sent again. */
export function executeRun<Input>(
  run: Run<Input>,
  work: Work<Input>,
  environment: Environment,
): RunControl {
  return new Execution(run, work as Work, environment);
}
