// Runs workflows without a page, through the real SDKs. Needs `// @vitest-environment node`.
import * as v from 'valibot';
import { afterEach, beforeEach } from 'vitest';
import { type Environment, executeRun } from '../../src/research/engine';
import type { Run } from '../../src/research/run';
import { createRun } from '../../src/research/run-changes';
import { researchSettingsSchema } from '../../src/research/settings';
import type { Workflow, WorkflowRequest } from '../../src/research/workflow';
import { Tree } from '../../src/tree/tree';
import { STAND_IN_KEY, type StandIn, startStandIn } from '../stand-in';

export type Account = 'gemini' | 'openai' | 'anthropic';

const QUICK = {
  backoffMs: 5,
  longestWaitMs: 2000,
  stallMs: 30_000,
};

export function requestFor(text: string, rest: Partial<WorkflowRequest> = {}): WorkflowRequest {
  return {
    text,
    tree: Tree.empty('Solar farm'),
    selection: [],
    destination: null,
    shareTree: true,
    today: '2026-12-25',
    locale: 'en-US',
    earlier: [],
    settings: () => undefined,
    ...rest,
  };
}

export function runFor(workflow: Workflow, request: WorkflowRequest | string): Run {
  const prepared = workflow.prepare(typeof request === 'string' ? requestFor(request) : request);
  if ('refusal' in prepared) throw new Error(prepared.refusal);
  return createRun({ ...prepared, projectId: 'project', workflow: workflow.id });
}

/** Call once at the top of a test file. Each test gets a fresh stand-in server. */
export function useRuns() {
  const runs = {
    standIn: undefined as unknown as StandIn,

    environment(accounts: Account[] = ['gemini'], rest: Partial<Environment> = {}): Environment {
      const settings = v.parse(researchSettingsSchema, {
        keys: Object.fromEntries(accounts.map((account) => [account, STAND_IN_KEY])),
        baseUrls: runs.standIn.baseUrls,
        claudeChosen: true,
      });
      return { settings, ...rest, timing: { ...QUICK, ...rest.timing } };
    },

    /** Starts or resumes a run, and waits until it finishes or asks. */
    finish(workflow: Workflow, run: Run, accounts?: Account[]): Promise<Run> {
      return executeRun(run, workflow.run, runs.environment(accounts)).finished;
    },

    sent: (kind: string) => runs.standIn.requests.filter((request) => request.kind === kind),
  };
  beforeEach(async () => {
    runs.standIn = await startStandIn();
  });
  afterEach(() => runs.standIn.close());
  return runs;
}
