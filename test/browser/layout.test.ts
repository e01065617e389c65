import type { Page } from 'playwright-core';
import { expect, it } from 'vitest';
import { openLargeAmounts } from '../support/large-amounts';
import { openFile, reload, runCommand, saved } from '../support/page';
import { button, PLAN, select, useResearchPage } from '../support/research-page';

const { openPage, openPlan, standIn } = useResearchPage();

const planWidth = async (page: Page) => (await page.getByRole('main').boundingBox()).width;
const widthDivider = (page: Page) => page.getByRole('separator', { name: /^Width of the panes/ });
const dockWidth = async (page: Page) =>
  Number(await widthDivider(page).getAttribute('aria-valuenow'));

it('gives the plan two thirds, with Details too, and half beside a report', async () => {
  const page = await openPage();
  await openLargeAmounts(page, standIn);
  await page.getByRole('complementary', { name: 'Details' }).waitFor();
  expect(await planWidth(page)).toBeGreaterThan((1440 * 2) / 3);
  await button(page, 'Add findings to tree').click();
  await page.getByRole('radio', { name: 'Table' }).check();
  for (const name of ['Name', 'Quantity', 'Unit price', 'Cost', 'Duration']) {
    const { x, width } = await page.getByRole('columnheader', { name }).first().boundingBox();
    expect(x + width, name).toBeLessThanOrEqual((await planWidth(page)) + 8);
  }
  const leftOf = async (selector: string) => (await page.locator(selector).first().boundingBox()).x;
  expect(await leftOf('.heading-cell.cell-name')).toBe(await leftOf('.cell.cell-name'));
  await page.getByRole('button', { name: 'hydraulic presses' }).click();
  await page.getByRole('region', { name: 'Side pane' }).waitFor();
  expect(await planWidth(page)).toBeGreaterThan(1440 / 2);
  const box = await page.getByRole('textbox', { name: 'Message Treebeard' }).boundingBox();
  expect(box.y + box.height).toBeLessThan(900);
});

it('resizes by pointer and keys, within limits, and comes back as it was left', async () => {
  const page = await openPlan();
  const [usual, plan] = [await dockWidth(page), await planWidth(page)];
  const { x } = await widthDivider(page).boundingBox();
  await page.mouse.move(x + 4, 400);
  await page.mouse.down();
  await page.mouse.move(x - 196, 400, { steps: 2 });
  await page.mouse.up();
  await widthDivider(page).press('ArrowLeft');
  await expect.poll(() => planWidth(page)).toBe(plan - 224);

  await select(page, 'press');
  const details = page.getByRole('complementary', { name: 'Details' });
  const { height } = await details.boundingBox();
  await page.getByRole('separator', { name: /^Height/ }).press('ArrowUp');
  await page.getByRole('radio', { name: 'Table' }).check();
  await saved(page);
  await reload(page);
  await select(page, 'press');
  expect(await page.getByRole('radio', { name: 'Table' }).isChecked()).toBe(true);
  expect(await dockWidth(page)).toBe(usual + 224);
  await expect.poll(async () => (await details.boundingBox()).height).toBe(height - 24);

  await page.setViewportSize({ width: 820, height: 600 });
  await expect.poll(() => planWidth(page)).toBe(360);
  await page.setViewportSize({ width: 1440, height: 900 });
  await expect.poll(() => dockWidth(page)).toBe(usual + 224);
  await widthDivider(page).dblclick();
  await expect.poll(() => dockWidth(page)).toBe(usual);

  await button(page, 'Close details').click();
  await reload(page);
  await select(page, 'lathe');
  await button(page, 'Show details').waitFor();
});

it.each(['{"view":"gone","sizes":{"narrow":1e9}}', '{"sizes":7}'])(
  'opens with %s stored',
  async (stored) => {
    const page = await openPage();
    await page.evaluate((stored) => localStorage.setItem('treebeard:layout', stored), stored);
    await reload(page);
    expect(await page.getByRole('radio', { name: 'Outline' }).isChecked()).toBe(true);
    expect(await planWidth(page)).toBeGreaterThanOrEqual(360);
  },
);

it('fits the project menu in a low window, and opens its groups by keyboard', async () => {
  const page = await openPage({ viewport: { width: 1280, height: 720 } });
  for (let copy = 0; copy < 7; copy++) await openFile(page, 'plan.json', PLAN);
  await page.getByRole('button', { name: /^Project:/ }).click();
  const menu = page.getByRole('menu');
  expect(await menu.evaluate((box) => box.scrollHeight - box.clientHeight)).toBe(0);
  const focused = () => page.evaluate(() => document.activeElement.textContent);
  await page.getByRole('menuitem', { name: 'Import' }).press('ArrowRight');
  await expect.poll(focused).toBe('Update from file…');
  await page.keyboard.press('ArrowLeft');
  await expect.poll(focused).toBe('Import');
});

it('lists Brand, Listings and Evaluation only when typed for, or in use', async () => {
  const page = await openPlan();
  const theirs = /brand|listing|evaluation/i;
  async function listed(role: 'option' | 'menuitem' | 'button', last: string) {
    await page.getByRole(role, { name: last }).last().waitFor();
    const names = await page.getByRole(role).filter({ hasText: theirs }).allTextContents();
    await page.keyboard.press('Escape');
    return names;
  }
  const inPalette = () =>
    button(page, 'Command palette')
      .click()
      .then(() => listed('option', 'Find duplicates'));
  const inMenu = () =>
    page
      .getByRole('treeitem', { name: /^Machines/ })
      .click({ button: 'right' })
      .then(() => listed('menuitem', 'Delete'));

  expect(await inPalette()).toEqual([]);
  expect(await inMenu()).toEqual([]);
  await button(page, 'Settings').click();
  expect(await listed('button', 'More…')).toEqual([]);

  await runCommand(page, 'Open Evaluation');
  expect(await inPalette()).toEqual([expect.stringContaining('Open Evaluation')]);
  await openFile(page, 'sale.json', { ...PLAN, pattern: { key: 'listing' } });
  expect(await inMenu()).toEqual(['Research listing']);
});
