import { signal } from '@preact/signals';
import * as v from 'valibot';
import type { App } from '../../../app/app';
import { searchRefusal } from '../../../app/runs/availability';
import { prices } from '../../../app/runs/prices';
import { settingsSection } from '../../../app/settings';
import { oncePer } from '../../../common/remembered';
import { today } from '../../../text/calendar';
import type { ModelResult } from './scores';
import { runSuite, type SuitePlan } from './suite';

const caseSchema = v.object({
  id: v.string(),
  values: v.record(v.string(), v.nullable(v.number())),
  misses: v.array(v.string()),
});
const modelSchema = v.object({
  model: v.string(),
  cases: v.array(caseSchema),
  problem: v.optional(v.string()),
});

const recordSchema = v.object({
  date: v.optional(v.string(), ''),
  plannedCases: v.optional(v.number(), 0),
  results: v.optional(v.array(modelSchema), []),
});

export interface SuiteRecord {
  readonly date: string;
  readonly plannedCases: number;
  readonly results: readonly ModelResult[];
}

interface StoredSuites extends SuiteRecord {
  /** The last finished suite, for as long as the latest is unfinished. */
  readonly earlier?: SuiteRecord;
}

/** The scores of the latest suite, stored after each case because they were paid for. */
export const lastSuite = settingsSection<StoredSuites>(
  'evaluation',
  v.object({ ...recordSchema.entries, earlier: v.optional(recordSchema) }),
);

export const isFinished = ({ results, plannedCases }: SuiteRecord): boolean =>
  results.length > 0 && results.every(({ cases }) => cases.length === plannedCases);

/** The models of a suite that has scored nothing, each with its problem. */
export const failedModels = oncePer((_: App) => signal<readonly ModelResult[]>([]));

interface RunningSuite {
  readonly done: number;
  readonly total: number;
  readonly stop: () => void;
}

export const runningSuite = oncePer((_: App) => signal<RunningSuite | null>(null));

/** It goes on while the pane is closed. Its runs stay out of the chat and of the user's own charts. */
export async function startSuite(app: App, plan: SuitePlan): Promise<void> {
  const refusal = searchRefusal(app, {});
  if (refusal) app.toasts.show(refusal, { tone: 'error' });
  if (refusal || runningSuite(app).peek()) return;
  const stopper = new AbortController();
  const progress = {
    total: plan.cases.length * plan.models.length,
    stop: (): void => stopper.abort(),
  };
  const { earlier: beforeLast, ...last } = lastSuite(app).value;
  const lastFinished = isFinished(last) ? last : beforeLast;
  failedModels(app).value = [];
  runningSuite(app).value = { ...progress, done: 0 };
  const results = await runSuite(plan, {
    environment: { settings: app.settings.research.value },
    prices: prices(app).value,
    today: today(),
    signal: stopper.signal,
    onProgress(soFar, done) {
      runningSuite(app).value = { ...progress, done };
      const hasScores = soFar.some(({ cases }) => cases.length > 0);
      failedModels(app).value = hasScores ? [] : soFar;
      if (!hasScores) return;
      const record = { date: today(), plannedCases: plan.cases.length, results: soFar };
      const isWhole = isFinished(record) && soFar.length === plan.models.length;
      lastSuite(app).update({ ...record, earlier: isWhole ? undefined : lastFinished });
    },
  }).finally(() => {
    runningSuite(app).value = null;
  });
  const stoppedEarly = stopper.signal.aborted || results.some(({ problem }) => problem);
  app.toasts.show(
    stoppedEarly ? 'The evaluation suite stopped early' : 'The evaluation suite has finished',
  );
}
