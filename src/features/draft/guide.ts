// The next step after a draft. Only a project whose draft was accepted has one.
import type { App } from '../../app/app';
import type { NextStep } from '../../app/feature';
import { openRunOf } from '../../app/review/offer';
import type { Run } from '../../research/run';

export interface Guidance {
  readonly step: NextStep;
  /** From 1. */
  readonly number: number;
  readonly count: number;
  /** A run of the step's workflow that is going, or waits for the user. */
  readonly openRun?: Run;
}

export const stepsOf = (app: App): NextStep[] =>
  app.features.flatMap(({ nextStep }) => nextStep ?? []).sort((a, b) => a.place - b.place);

export function guidanceOf(app: App, draft: Run): Guidance | undefined {
  const steps = stepsOf(app);
  const at = steps.findIndex(
    ({ command, isDone }) => !draft.stepsTaken?.includes(command) && !isDone?.(app),
  );
  const step = steps[at];
  if (!step) return undefined;
  return { step, number: at + 1, count: steps.length, openRun: openRunOf(app, step.workflow) };
}

/** They are kept with the draft's run, and so last as long as the project. */
export function passSteps(app: App, draft: Run, steps: readonly NextStep[]): void {
  const passed = steps
    .map(({ command }) => command)
    .filter((one) => !draft.stepsTaken?.includes(one));
  if (passed.length === 0) return;
  app.runs
    .get(draft.id)
    ?.update((run) => ({ ...run, stepsTaken: [...(run.stepsTaken ?? []), ...passed] }));
}
