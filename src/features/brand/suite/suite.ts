import type { Prices } from '../../../providers/prices';
import { type Environment, executeRun, type Work } from '../../../research/engine';
import type { Run, RunOptions } from '../../../research/run';
import { createRun, withReply } from '../../../research/run-changes';
import type { Workflow } from '../../../research/workflow';
import { Tree } from '../../../tree/tree';
import { brandWorkflow } from '../workflow';
import { type Case, isSearched } from './cases';
import { planting } from './plant';
import { type CaseResult, type ModelResult, resultOf, type Trial } from './scores';

export type ModelChoice = Required<Pick<RunOptions, 'provider' | 'model'>>;

export interface SuitePlan {
  readonly cases: readonly Case[];
  readonly models: readonly ModelChoice[];
  /** Runs of each case. Consistency needs more than one. */
  readonly repeats: number;
}

interface SuiteSetting {
  readonly environment: Environment;
  readonly prices: Prices;
  readonly today: string;
  readonly signal: AbortSignal;
  /** After each case, with everything so far. */
  onProgress?(results: readonly ModelResult[], casesDone: number): void;
}

const HYPOTHESES_PER_RUN = 12;

/** Each hypothesis takes one search request, or two when the first finds nothing. */
export function searchesFor({ cases, models, repeats }: SuitePlan): {
  least: number;
  most: number;
} {
  const least = cases.filter(isSearched).length * models.length * repeats * HYPOTHESES_PER_RUN;
  return { least, most: least * 2 };
}

/** Cases run on the default settings and source list, so that results can be compared. */
function runFor({ prompt }: Case, model: ModelChoice, today: string): Run {
  const prepared = brandWorkflow.prepare({
    text: prompt,
    tree: Tree.empty('Evaluation'),
    selection: [],
    destination: null,
    shareTree: false,
    today,
    locale: 'en',
    earlier: [],
    settings: () => ({}),
  });
  if ('refusal' in prepared) throw new Error(prepared.refusal);
  const options = { ...prepared.options, ...model };
  return createRun({ ...prepared, options, projectId: '', workflow: brandWorkflow.id });
}

async function tryCase(testCase: Case, model: ModelChoice, setting: SuiteSetting): Promise<Trial> {
  const { planted, replies = [] } = testCase;
  const workflow: Workflow = brandWorkflow;
  const work: Work = (input, context) =>
    workflow.run(input, planted ? planting(context, planted) : context);
  const asked: string[] = [];
  let run = runFor(testCase, model, setting.today);
  for (;;) {
    const control = executeRun(run, work, setting.environment);
    const cancel = (): void => control.cancel();
    setting.signal.addEventListener('abort', cancel);
    run = await control.finished;
    setting.signal.removeEventListener('abort', cancel);
    if (!run.question) return { run, asked };
    const reply = replies[asked.length];
    asked.push(run.question.text);
    if (reply === undefined) return { run, asked };
    run = withReply(run, reply);
  }
}

const hasFailed = ({ run }: Trial): boolean => run.report?.status === 'failed';

async function tryRepeatedly(
  testCase: Case,
  model: ModelChoice,
  repeats: number,
  setting: SuiteSetting,
): Promise<Trial[]> {
  const trials: Trial[] = [];
  while (trials.length < repeats && !setting.signal.aborted && !trials.some(hasFailed)) {
    trials.push(await tryCase(testCase, model, setting));
  }
  return trials;
}

/** Runs every case on every model. A model whose run fails outright is not tried further. */
export async function runSuite(plan: SuitePlan, setting: SuiteSetting): Promise<ModelResult[]> {
  const results: ModelResult[] = [];
  for (const [at, model] of plan.models.entries()) {
    const cases: CaseResult[] = [];
    for (const testCase of plan.cases) {
      const trials = await tryRepeatedly(testCase, model, plan.repeats, setting);
      if (setting.signal.aborted) return results;
      const problem = trials.find(hasFailed)?.run.report?.message;
      if (!problem) cases.push(resultOf(testCase, trials, setting.prices));
      results[at] = { model: model.model, cases: [...cases], problem };
      setting.onProgress?.([...results], at * plan.cases.length + cases.length);
      if (problem) break;
    }
  }
  return results;
}
