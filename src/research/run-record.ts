import type { Run, Step, StepPlan } from './run';

export interface RunListener {
  /** After every change, streamed text included. */
  onChange?(run: Run): void;
  /** After each change that was paid for or is final. Save the run here. */
  onCheckpoint?(run: Run): void;
}

/** The current state of an executing run. Every change makes a new `Run`, and is announced. */
export class RunRecord {
  #run: Run;
  readonly #listener: RunListener;
  readonly #startedAt: number;

  constructor(run: Run, listener: RunListener) {
    this.#run = run;
    this.#listener = listener;
    this.#startedAt = Date.now() - run.activeMs;
  }

  get run(): Run {
    return this.#run;
  }

  update(changes: Partial<Run>): void {
    this.#run = { ...this.#run, ...changes, activeMs: Date.now() - this.#startedAt };
    this.#listener.onChange?.(this.#run);
  }

  checkpoint(): void {
    this.#listener.onCheckpoint?.(this.#run);
  }

  step(id: string): Step | undefined {
    return this.#run.steps.find((step) => step.id === id);
  }

  /** Lists the steps as pending. One from an earlier pass keeps its place and its calls. */
  listSteps(plans: readonly StepPlan[]): void {
    const steps = new Map(this.#run.steps.map((step) => [step.id, step]));
    for (const plan of plans) {
      const calls = steps.get(plan.id)?.calls ?? [];
      steps.set(plan.id, { ...plan, status: 'pending', calls, notes: [] });
    }
    this.update({ steps: [...steps.values()] });
  }

  updateStep(id: string, change: (step: Step) => Partial<Step>): void {
    const steps = this.#run.steps.map((step) =>
      step.id === id ? { ...step, ...change(step) } : step,
    );
    this.update({ steps });
  }

  notify(notice: string): void {
    const { notices } = this.#run;
    if (!notices.includes(notice)) this.update({ notices: [...notices, notice] });
  }

  markFirstResult(): void {
    if (this.#run.firstResultMs !== undefined) return;
    this.update({ firstResultMs: Date.now() - this.#startedAt });
  }
}
