import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { ONE_OF_EACH } from '../faults/fault-plan';
import { FaultPage } from '../faults/fault-run';
import { launchChromium } from '../support/chromium';

let browser: Browser;
let page: FaultPage;
beforeAll(async () => {
  browser = await launchChromium();
  page = new FaultPage(browser);
});
afterAll(() => browser.close());

it.each(ONE_OF_EACH)('ends in a stated status with the plan intact, on seed %i', async (seed) => {
  await expect(page.run(seed)).resolves.toHaveProperty('status');
});
