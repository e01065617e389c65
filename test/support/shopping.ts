// Runs the shopping workflow without a page. Needs `// @vitest-environment node`.

import type { ShoppingDetail } from '../../src/features/shopping/detail';
import { LIMITS } from '../../src/features/shopping/settings';
import { shoppingWorkflow } from '../../src/features/shopping/workflow';
import type { Run } from '../../src/research/run';
import { withRetry } from '../../src/research/run-changes';
import { LAPTOP_GOAL, shoppingScenario } from '../scenarios/shopping';
import type { Script, StandInRequest } from '../stand-in';
import { type Account, requestFor, runFor, useRuns } from './runs';

export type Override = (request: StandInRequest) => Script | false | undefined;

export const resultOf = (run: Run) => ({
  run,
  report: run.report,
  detail: run.report?.detail as ShoppingDetail,
});

export const rows = ({ products }: ShoppingDetail) =>
  products.map(({ offers }) =>
    offers.map(({ vendor, price, budget }) => `${vendor} ${price.amount} ${budget}`),
  );

/** Call once at the top of a test file. */
export function useShopping() {
  const runs = useRuns();

  async function play(run: Run, override?: Override, account: Account = 'gemini') {
    runs.standIn.requests.length = 0;
    runs.standIn.respond((sent) => override?.(sent) || shoppingScenario(sent));
    return resultOf(await runs.finish(shoppingWorkflow, run, [account]));
  }

  function shop({
    override = undefined as Override | undefined,
    request = requestFor(LAPTOP_GOAL),
    account = 'gemini' as Account,
    limits = {},
  } = {}) {
    const start = runFor(shoppingWorkflow, request);
    const input = {
      ...(start.input as object),
      limits: { ...LIMITS, pauseSeconds: [0, 0], ...limits },
    };
    return play({ ...start, input }, override, account);
  }

  return { runs, shop, retry: (run: Run, override?: Override) => play(withRetry(run), override) };
}
