import defer * as screen from '../evidence/screen';
import type { Answer } from '../evidence/source';
import type { ProviderId } from '../providers/catalogue';
import type { Call, Run } from './run';

export interface StepAnswer {
  readonly stepId: string;
  readonly title: string;
  readonly provider: ProviderId | null;
  /** The provider's own, unless `screened`. */
  readonly answer: Answer;
  /** Blocked sources were taken out. The whole answer is then only in the trace. */
  readonly screened: boolean;
}

/** The prose that a run's searches and visits gave, in step order. */
export function answersOf(run: Run): StepAnswer[] {
  const { blockedDomains = [], allowedDomains } = run.options;
  return run.steps.flatMap((step) =>
    step.calls
      .filter((call) => call.settled && call.tool !== 'structure' && call.answer.text)
      .map((call) => {
        const { answer } = screen.withoutBlocked(call.answer, blockedDomains, allowedDomains);
        const screened = answer.text !== call.answer.text;
        return { stepId: step.id, title: step.title, provider: call.provider, answer, screened };
      }),
  );
}

/** The call that stands for the run's provider and model: its last search, else its last call. */
export function mainCallOf(run: Run): Call | undefined {
  const calls = run.steps.flatMap((step) => step.calls).filter((call) => call.provider !== null);
  return calls.findLast((call) => call.tool !== 'structure') ?? calls.at(-1);
}
