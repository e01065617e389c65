import defer * as requests from '../assistant/requests/read-request';
import type { App } from './app';

/** Short, so that whatever the user does meanwhile goes first. */
const IDLE_MS = 4;

function runWhenIdle(steps: Iterator<void>): void {
  globalThis.requestIdleCallback?.((deadline) => {
    const until = performance.now() + Math.min(IDLE_MS, deadline.timeRemaining());
    do {
      if (steps.next().done) return;
    } while (performance.now() < until);
    runWhenIdle(steps);
  });
}

function* allSteps(app: App): Generator<void> {
  // The first use loads the browser's locale data.
  new Intl.NumberFormat('en').format(0);
  yield;
  yield* requests.warmUpRules();
  app.workflowFor('search')?.steps();
}

/** Does, while the page is idle, what would otherwise delay the first total, message or answer. */
export function warmUp(app: App): void {
  runWhenIdle(allSteps(app));
}
