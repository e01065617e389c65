import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { deferredImportsForVitest } from './scripts/deferred-imports.mjs';
import { patternsForVitest } from './scripts/patterns-module.mjs';

// Unbundled, its 1,700 files take each test file a second to import.
const ICONS = { enabled: true, include: ['lucide-preact'] };

export default defineConfig({
  plugins: [patternsForVitest, deferredImportsForVitest],
  test: {
    // Browser tests spend much of their time waiting, so they keep a small machine busy only so.
    maxWorkers: Math.max(3, availableParallelism()),
    projects: [
      {
        extends: true,
        test: {
          name: 'unit',
          include: ['src/**/*.test.{ts,tsx}', 'test/*.test.ts'],
          environment: 'happy-dom',
          deps: { optimizer: { ssr: ICONS, client: ICONS } },
          setupFiles: ['test/support/seed.ts'],
          testTimeout: 60_000,
        },
      },
      {
        extends: true,
        test: {
          name: 'browser',
          include: ['test/browser/**/*.test.ts'],
          globalSetup: ['test/support/build-page.ts'],
          expect: { poll: { timeout: 15_000 } },
          testTimeout: 120_000,
          hookTimeout: 120_000,
        },
      },
    ],
  },
});
