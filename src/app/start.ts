import { warmUpRules } from '../assistant/requests/read-request';
import { guardTyping } from './editing/guard-typing';
import { setUpListings } from './listing/set-up';
import { setUpRuns } from './runs/set-up';
import { restoreTheme } from './theme';
import { restoreWorkspace } from './workspace/restore';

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

/** Work that would otherwise delay the first total, toast or message. */
function* warmUp(): Generator<void> {
  // The first use loads the browser's locale data.
  new Intl.NumberFormat('en').format(0);
  yield;
  yield* warmUpRules();
}

/** Everything that must happen before the page is first drawn. */
export async function start(): Promise<void> {
  restoreTheme();
  guardTyping();
  setUpListings();
  await restoreWorkspace();
  await setUpRuns();
  runWhenIdle(warmUp());
}
