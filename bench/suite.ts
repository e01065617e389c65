import type { Browser } from 'playwright-core';

export interface Row {
  work: string;
  value: number;
  unit: string;
  /** Rows without a bound are reported only. */
  atMost?: number;
  atLeast?: number;
  note?: string;
}

export interface Suite {
  /** `npm run bench -- <name>` runs this suite alone. */
  name: string;
  /** Paths in ../shared. The suite is skipped, with the reason, when one is absent. */
  needs: string[];
  run(browser: Browser): Promise<Row[]>;
}
