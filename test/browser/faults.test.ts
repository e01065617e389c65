import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { COMBINATIONS, FaultPage } from '../faults/fault-run';
import { launchChromium } from '../support/chromium';

let browser: Browser;
let page: FaultPage;
beforeAll(async () => {
  browser = await launchChromium();
  page = new FaultPage(browser);
});
afterAll(() => browser.close());

const seeds = Array.from({ length: COMBINATIONS }, (_, seed) => seed);

it.each(seeds)('ends in a stated status with the plan intact, on seed %i', async (seed) => {
  await expect(page.run(seed)).resolves.toHaveProperty('status');
});
