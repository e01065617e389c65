import { computed } from '@preact/signals';
import { oncePer } from '../../common/remembered';
import { nameOfProvider, providerThat } from '../../providers/catalogue';
import { mainCallOf } from '../../research/answers';
import type { Run } from '../../research/run';
import { providerOrder, vendorsWithKeys } from '../../research/settings';
import type { App } from '../app';
import type { RunParts } from '../feature';
import { lacksKey, obstacleOf } from './availability';
import { RECENT_RUNS } from './runs';
import defer * as sample from './sample';
import defer * as starting from './start';

interface Fallback {
  readonly label: string;
  readonly take: () => unknown;
}

/** Sending the same again will not help: the key or its account has to change. */
const ACCOUNT_TROUBLE: readonly string[] = [
  'no-key',
  'bad-key',
  'no-credit',
  'daily-quota',
  'search-unavailable',
];

/** What its workflow adds to a run's card and report. */
export function partsOf(app: App, run: Run): RunParts {
  return app.workflow(run.workflow)?.parts?.() ?? {};
}

export function isLong(app: App, run: Run): boolean {
  return app.workflow(run.workflow)?.long ?? false;
}

export function hasAccountTrouble(app: App, run: Run): boolean {
  if (run.question?.kind === 'plan') return lacksKey(app, run);
  return run.state === 'finished' && ACCOUNT_TROUBLE.includes(obstacleOf(run)?.kind ?? '');
}

/** The vendors that have a key, and wait for the user's leave. */
function withOptIn(app: App, run: Run): Fallback[] {
  const settings = app.settings.research.value;
  return vendorsWithKeys(settings).flatMap(({ id, name, account: { optIn } }) => {
    if (!optIn || providerOrder(settings).includes(id)) return [];
    const take = (): unknown => {
      app.settings.configure({ [optIn]: true });
      return run.state === 'finished' && app.runs.get(run.id)?.retry();
    };
    return { label: `Search with ${name}`, take };
  });
}

function withoutSearch(app: App, run: Run): Fallback[] {
  if (obstacleOf(run)?.kind !== 'search-unavailable' || isLong(app, run)) return [];
  const options = { withoutSearch: true, provider: mainCallOf(run)?.provider ?? undefined };
  return [
    { label: 'Get an unsourced answer', take: () => app.runs.get(run.id)?.retryWith(options) },
  ];
}

/** Such a provider can only search, so a workflow of many steps becomes a plain search for its topic. */
function withoutKey(app: App, run: Run): Fallback[] {
  const provider = providerThat('onlySearches');
  const options = { provider, withoutSearch: false };
  const take = (): unknown =>
    isLong(app, run)
      ? starting.startWorkflow(app, app.workflowFor('search'), { text: run.title, options })
      : app.runs.get(run.id)?.retryWith(options);
  return provider ? [{ label: `Search ${nameOfProvider(provider)}`, take }] : [];
}

function keylessWorkflows(app: App, run: Run): Fallback[] {
  return app.workflows.flatMap((workflow) => {
    const take = (): unknown => starting.startWorkflow(app, workflow, { text: run.title });
    return workflow.withoutKey ? { label: workflow.withoutKey, take } : [];
  });
}

/** True while a recent run that found no key offers the sample, which no other place then needs to. */
export const runOffersSample = oncePer((app: App) =>
  computed(() =>
    app.runs.ofProject.value
      .slice(-RECENT_RUNS)
      .some((run) => hasAccountTrouble(app, run) && lacksKey(app, run)),
  ),
);

/** The real alternatives for a run that no provider could search for. */
export function fallbacksFor(app: App, run: Run): Fallback[] {
  if (!hasAccountTrouble(app, run)) return [];
  const isDraft = app.workflow(run.workflow)?.role === 'draft';
  const take = (): unknown => sample.startSampleStory(app);
  const offer = lacksKey(app, run) ? [{ label: 'Try a sample', take }] : [];
  if (run.options.neverSearches) return isDraft ? offer : [];
  return [
    ...withOptIn(app, run),
    ...withoutSearch(app, run),
    ...withoutKey(app, run),
    ...keylessWorkflows(app, run),
    ...offer,
  ];
}
