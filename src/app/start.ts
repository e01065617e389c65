import { restoreTheme } from './theme';

/** Everything that must happen before the page is first drawn. */
export async function start(): Promise<void> {
  restoreTheme();
}
