import type { VendorId } from '../../providers/provider';
import { NO_KEY } from '../../research/problems';
import { routesFor } from '../../research/routes';
import type { Problem, Run, RunOptions } from '../../research/run';
import { providerOrder } from '../../research/settings';
import { researchSettings } from '../settings';

export const NO_KEY_MESSAGE: string = NO_KEY.message;

export function selectResearchProvider(): VendorId | null {
  return providerOrder(researchSettings.value)[0] ?? null;
}

/** Why no run may start at all. The sample stays on the device, so it always may. */
export function searchRefusal({ provider }: RunOptions): string | null {
  if (researchSettings.value.webResearch || provider === 'sample') return null;
  return 'Web research is switched off. Turn on “Enable web research” in Settings.';
}

export function lacksKey(run: Run): boolean {
  return routesFor(run.options, researchSettings.value).length === 0;
}

/** Going on without a key would swap what has arrived for a failure. A reply may need none. */
export function refusalToContinue(before: Run, after: Run): string | null {
  const needsKey = before.state !== 'asking' && lacksKey(after);
  return searchRefusal(after.options) ?? (needsKey ? NO_KEY_MESSAGE : null);
}

/** What stopped a run from which no answer came at all. */
export function obstacleOf(run: Run): Problem | undefined {
  const calls = run.steps.flatMap((step) => step.calls).filter((call) => call.settled);
  if (calls.some((call) => call.answer.text && !call.problem)) return undefined;
  return calls.findLast((call) => call.problem)?.problem;
}
