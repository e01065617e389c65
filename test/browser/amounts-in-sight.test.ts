import type { Page } from 'playwright-core';
import { expect, it } from 'vitest';
import { clippedAmounts } from '../support/clipped';
import { openLargeAmounts, RANGE } from '../support/large-amounts';
import { runCommand } from '../support/page';
import { select, useResearchPage } from '../support/research-page';

const { openPage, standIn } = useResearchPage();

const DESKTOPS = [1440, 1024];
const PHONES = [720, 390, 320];

const drawn = (page: Page) =>
  page.evaluate(async () => {
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  });

async function expectWhole(page: Page, place: string) {
  await drawn(page);
  expect.soft(await clippedAmounts(page), place).toEqual([]);
}

/** At each width, in each of a phone's tabs, and with the plan and the dock at their narrowest. */
async function expectWholeEverywhere(page: Page, place: string) {
  const isDialog = await page.getByRole('dialog').isVisible();
  for (const width of [...PHONES, ...DESKTOPS]) {
    await page.setViewportSize({ width, height: 800 });
    await expectWhole(page, `${place} at ${width}`);
    const tabs = isDialog || DESKTOPS.includes(width) ? [] : await page.getByRole('tab').all();
    for (const tab of tabs) {
      await tab.dispatchEvent('click');
      await expectWhole(page, `${place} at ${width}, ${await tab.textContent()}`);
    }
  }
  for (const key of isDialog ? [] : ['Home', 'End', 'Enter']) {
    await page.getByRole('separator', { name: /^Width of the panes/ }).press(key);
    await expectWhole(page, `${place} after ${key}`);
  }
}

it('finds an amount that is cut short, pushed out or broken', async () => {
  const page = await (await openPage()).context().newPage();
  await page.setContent(`
    <p style="width: 90px; overflow: hidden; white-space: nowrap">${RANGE}</p>
    <p style="margin-left: 1400px; white-space: nowrap">$2,000,000</p>
    <p style="width: 30px; overflow-wrap: anywhere">$3,000,000</p>
    <p>$4,000,000</p>`);
  const amounts = (await clippedAmounts(page)).map((found) => found.split(' in ')[0]);
  expect(amounts).toEqual([RANGE, '$2,000,000', '$3,000,000']);
});

it('cuts off no amount in the headline, the views, Details or a review', async () => {
  const page = await openPage();
  await openLargeAmounts(page, standIn);
  await select(page, 'beams');
  await expectWholeEverywhere(page, 'Outline');
  await page.getByRole('radio', { name: 'Table' }).check();
  await page
    .getByRole('treegrid')
    .getByText(/1,234,567\.50/)
    .first()
    .waitFor();
  await expectWholeEverywhere(page, 'Table');
  const costs = await page.getByRole('columnheader', { name: /^Cost/ }).boundingBox();
  const pane = await page.getByRole('separator', { name: /^Width of the panes/ }).boundingBox();
  expect(costs.x + costs.width).toBeLessThanOrEqual(pane.x);
});

it('cuts off no amount in a report, a forecast or a comparison', async () => {
  const page = await openPage();
  await openLargeAmounts(page, standIn);
  await page.getByRole('button', { name: 'hydraulic presses' }).click();
  await expectWholeEverywhere(page, 'report');
  await runCommand(page, 'Forecast');
  await page.getByText('10,000 runs').first().waitFor();
  await expectWholeEverywhere(page, 'forecast');
  await select(page, 'chillers');
  for (const title of ['Baselines', 'Risk register', 'Compare options']) {
    await runCommand(page, title);
    await expectWholeEverywhere(page, title);
  }
});
