import { warmUpRules } from '../assistant/requests/read-request';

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

function* allSteps(libraries: Iterable<void>): Generator<void> {
  // The first use loads the browser's locale data.
  new Intl.NumberFormat('en').format(0);
  yield;
  yield* warmUpRules();
  yield* libraries;
}

/** Does, while the page is idle, what would otherwise delay the first total, message or answer. */
export function warmUp(libraries: Iterable<void>): void {
  runWhenIdle(allSteps(libraries));
}
