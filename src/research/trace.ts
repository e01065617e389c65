import { DAY_MS } from '../common/numbers';
import type { Call, Run } from './run';
import { keyRemover } from './without-keys';

/** A project keeps the traces of its newest runs, for this long. Reports are never pruned. */
export const TRACE_RULE = { newestRuns: 50, days: 30 } as const;

/** Keeps what the result still shows (answers, usage), and drops the prompts and notes. */
function pruned(run: Run): Run {
  const slim = (call: Call): Call => ({ ...call, instructions: '', prompt: '' });
  const steps = run.steps.map((step) => ({ ...step, calls: step.calls.map(slim), notes: [] }));
  return { ...run, steps, tracePruned: true };
}

/** Of one project's runs, those whose trace has just become too old, without it. */
export function pruneTraces(runs: readonly Run[], now: number): Run[] {
  const isOld = (run: Run, rank: number): boolean =>
    rank >= TRACE_RULE.newestRuns || now - run.createdAt > TRACE_RULE.days * DAY_MS;
  return runs
    .toSorted((a, b) => b.createdAt - a.createdAt)
    .filter((run, rank) => run.state === 'finished' && !run.tracePruned && isOld(run, rank))
    .map(pruned);
}

/** The trace as a JSON file: prompts, queries, raw answers, what was extracted and dropped. */
export function exportTrace(run: Run, keys: readonly string[]): string {
  const { title, workflow, notices, replies, steps, report } = run;
  const started = new Date(run.createdAt).toISOString();
  const trace = { title, workflow, started, status: report?.status, notices, replies, steps };
  return JSON.stringify(keyRemover(keys)(trace), null, 2);
}
