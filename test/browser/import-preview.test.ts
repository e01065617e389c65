import type { Page } from 'playwright-core';
import { expect, it } from 'vitest';
import { chooseInProjectMenu, openFile, reload, useBrowser } from '../support/page';
import { button, seriousViolations, toast } from '../support/research-page';

const { openPage } = useBrowser();

const TWO_COSTS = 'Item,Parts cost,Labour cost\nFence,120,80\nGate,227,15';
const ADDS_UP = 'Item,Cost\nFence,120\nGate,227\nTotal,347';
const total = (page: Page) => page.evaluate(() => window.treebeard.total().amount);
const totals = (page: Page) => page.getByRole('dialog').getByRole('status').innerText();

async function pick(page: Page, content: string | Buffer, command = 'Open a file…') {
  const choosing = page.waitForEvent('filechooser');
  await chooseInProjectMenu(page, command);
  const file = { name: 'budget.csv', mimeType: 'text/csv', buffer: Buffer.from(content) };
  await (await choosing).setFiles(file);
}

it('opens a sheet that adds up at once, and reads it again on request', async () => {
  const page = await openPage();
  await pick(page, ADDS_UP);
  await toast(page, 'Total matches the sheet: $347').waitFor();
  await button(page, 'Review import…').click();
  await page.getByLabel('Row 3', { exact: true }).selectOption('Not counted');
  await expect.poll(() => totals(page)).toMatch(/\$120[^$]*\$347\s*Check the total/);
  await button(page, 'Open plan').click();
  await expect.poll(() => total(page)).toBe(120);
});

it('previews a sheet in doubt, and remembers the choices for its headers', async () => {
  const page = await openPage();
  await pick(page, TWO_COSTS);
  await page.getByText(/“Labour cost” are not counted/).waitFor();
  expect(await seriousViolations(page)).toEqual([]);
  await page.getByLabel('Column C Labour cost').selectOption('Amount');
  await expect.poll(() => totals(page)).toMatch(/\$95/);
  await page.getByLabel('Column B Parts cost').selectOption('Amount');
  await page.getByLabel('Currency').selectOption('EUR');
  await expect.poll(() => totals(page)).toMatch(/€442/);
  await button(page, 'Open plan').click();
  await expect.poll(() => total(page)).toBe(442);

  await reload(page);
  await pick(page, `${TWO_COSTS}\nDrain,50,8`);
  await page.getByText(/Read with the choices that you made.*\$397/).waitFor();
  expect(await total(page)).toBe(500);
});

it('never makes a script wait, and leaves the plan alone when cancelled', async () => {
  const page = await openPage();
  const { warnings } = await openFile(page, 'budget.csv', TWO_COSTS);
  expect(warnings).toEqual([expect.stringMatching(/^Check the total/)]);
  expect(await page.getByRole('dialog').count()).toBe(0);
  await pick(page, 'Item,Cost\nFence,1\nTotal,9', 'Update from file…');
  await page.getByRole('dialog', { name: /^Import/ }).waitFor();
  await page.keyboard.press('Escape');
  await expect.poll(() => page.getByRole('dialog').count()).toBe(0);
  expect(await total(page)).toBe(347);
});

it('lets the user pick the encoding of a file that is not Unicode', async () => {
  const page = await openPage();
  await pick(page, Buffer.from('Item,Cost\n\xc4\xee\xec,5', 'latin1'));
  await page.getByLabel('Encoding').selectOption('Cyrillic (Windows)');
  await page.getByRole('cell', { name: 'Дом' }).waitFor();
  await button(page, 'Open plan').click();
  await page.getByRole('treeitem', { name: /^Дом/ }).waitFor();
});
