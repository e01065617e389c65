import type { VendorId } from '../../providers/catalogue';
import { descriptorOf } from '../../providers/catalogue';
import { noKey } from '../../research/problems';
import { routesFor } from '../../research/routes';
import type { Call, Problem, Run, RunOptions } from '../../research/run';
import { providerOrder } from '../../research/settings';
import type { App } from '../app';

export const NO_SUCH_WORKFLOW = 'This copy of the page does not include that kind of research.';

export function selectResearchProvider(app: App): VendorId | null {
  return providerOrder(app.settings.research.value)[0] ?? null;
}

/** Why no run may start at all. The sample stays on the device, so it always may. */
export function searchRefusal(app: App, { provider, neverSearches }: RunOptions): string | null {
  if (neverSearches) return null;
  if (app.settings.research.value.webResearch || descriptorOf(provider).isFiction) return null;
  return 'Web research is switched off. Turn on “Enable web research” in Settings.';
}

/** Whether some provider is set up to take a run's calls. */
function canRun(app: App, options: RunOptions): boolean {
  const settings = app.settings.research.value;
  if (options.neverSearches && settings.ownModel) return true;
  return routesFor(options, settings).length > 0;
}

/** Whether a call that needs no search can be made. */
export const hasModel = (app: App): boolean => canRun(app, { neverSearches: true });

export function lacksKey(app: App, run: Run): boolean {
  return !canRun(app, run.options);
}

/** Going on without a key would swap what has arrived for a failure. A reply may need none. */
export function refusalToContinue(app: App, before: Run, after: Run): string | null {
  if (!app.workflow(before.workflow)) return NO_SUCH_WORKFLOW;
  const needsKey = before.state !== 'asking' && lacksKey(app, after);
  return (
    searchRefusal(app, after.options) ??
    (needsKey ? noKey(app.settings.research.value.ownModel).message : null)
  );
}

/** What stopped a run from which no answer came at all. */
export function obstacleOf(run: Run): Problem | undefined {
  const settled = run.steps.flatMap((step) => step.calls).filter((call) => call.settled);
  // That the user's own model made a plan says nothing of whether anyone can search.
  const isAside = ({ tool, provider }: Call): boolean =>
    tool === 'structure' && descriptorOf(provider).server !== undefined;
  const hasSearches = settled.some(({ tool }) => tool !== 'structure');
  const calls = hasSearches ? settled.filter((call) => !isAside(call)) : settled;
  if (calls.some((call) => call.answer.text && !call.problem)) return undefined;
  return calls.findLast((call) => call.problem)?.problem;
}
