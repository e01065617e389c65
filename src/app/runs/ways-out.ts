import { computed, type ReadonlySignal } from '@preact/signals';
import { mainCallOf } from '../../research/answers';
import type { Run } from '../../research/run';
import { providerOrder } from '../../research/settings';
import { workflowById } from '../../workflows/registry';
import { researchSettings } from '../settings';
import { lacksKey, obstacleOf } from './availability';
import { retryRun, retryWith } from './control';
import { trySample } from './sample';
import { startWorkflow } from './start';
import { runs } from './store';

export interface WayOut {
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

export function isLong(run: Run): boolean {
  return workflowById(run.workflow)?.long ?? false;
}

export function hasAccountTrouble(run: Run): boolean {
  if (run.question?.kind === 'plan') return lacksKey(run);
  return run.state === 'finished' && ACCOUNT_TROUBLE.includes(obstacleOf(run)?.kind ?? '');
}

function withClaude(run: Run): WayOut[] {
  const settings = researchSettings.value;
  if (!settings.keys.anthropic.trim() || providerOrder(settings).includes('claude')) return [];
  const take = (): unknown => {
    researchSettings.update({ claudeChosen: true });
    return run.state === 'finished' && retryRun(run.id);
  };
  return [{ label: 'Search with Claude', take }];
}

function withoutSearch(run: Run): WayOut[] {
  if (obstacleOf(run)?.kind !== 'search-unavailable' || isLong(run)) return [];
  const options = { withoutSearch: true, provider: mainCallOf(run)?.provider ?? undefined };
  return [{ label: 'Get an unsourced answer', take: () => retryWith(run.id, options) }];
}

/** Wikipedia can only search, so a workflow of many steps becomes a plain search for its topic. */
function withWikipedia(run: Run): WayOut {
  const options = { provider: 'wikipedia', withoutSearch: false } as const;
  const take = (): unknown =>
    isLong(run)
      ? startWorkflow('research', { text: run.title, options })
      : retryWith(run.id, options);
  return { label: 'Search Wikipedia', take };
}

/** True while a run that found no key offers the sample, which no other place then needs to. */
export const runOffersSample: ReadonlySignal<boolean> = computed(() =>
  [...runs.value.values()].some((run) => hasAccountTrouble(run) && lacksKey(run)),
);

/** The real alternatives for a run that no provider could search for. */
export function waysOutOf(run: Run): WayOut[] {
  if (!hasAccountTrouble(run)) return [];
  const sample = lacksKey(run) ? [{ label: 'Try a sample', take: trySample }] : [];
  return [...withClaude(run), ...withoutSearch(run), withWikipedia(run), ...sample];
}
