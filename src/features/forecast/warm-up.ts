import { effect } from '@preact/signals';
import type { App } from '../../app/app';
import { runWhenIdle, type Steps } from '../../common/steps';
import defer * as workers from './in-worker';
import defer * as pane from './ui/forecast-pane';

function* warmUp(): Steps {
  workers.keepWorkerReady();
  yield;
  // Naming a deferred export unpacks it.
  void pane.ForecastPane;
}

/** Starting a worker takes as long as its first figures, so a plan with amounts gets one early. */
export function warmUpOncePriced(app: App, signal: AbortSignal): void {
  let isWarm = false;
  const stop = effect(() => {
    if (isWarm) return;
    const { liveTotals, tree } = app.project.value;
    isWarm = liveTotals.hasAmountsUnder(tree.rootId);
    if (isWarm) runWhenIdle(warmUp());
  });
  signal.addEventListener('abort', stop);
}
