import { guardTyping } from './editing/guard-typing';
import { setUpListings } from './listing/set-up';
import { setUpRuns } from './runs/set-up';
import { restoreTheme } from './theme';
import { restoreWorkspace } from './workspace/restore';

/** Everything that must happen before the page is first drawn. */
export async function start(): Promise<void> {
  restoreTheme();
  guardTyping();
  setUpListings();
  await restoreWorkspace();
  await setUpRuns();
}
