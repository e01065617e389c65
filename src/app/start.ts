import { guardTyping } from './editing/guard-typing';
import { setUpRuns } from './runs/set-up';
import { restoreTheme } from './theme';
import { restoreWorkspace } from './workspace/restore';

/** Everything that must happen before the page is first drawn. */
export async function start(): Promise<void> {
  restoreTheme();
  guardTyping();
  await restoreWorkspace();
  await setUpRuns();
}
