import type { Page } from 'playwright-core';
import { expect, it } from 'vitest';
import { cellAt, chooseInHeader, openBudget, showTable, textAt } from '../support/budget-plan';
import { useBrowser } from '../support/page';
import { seriousViolations } from '../support/research-page';

const { openPage } = useBrowser();

async function openTable() {
  const page = await openPage({ permissions: ['clipboard-read', 'clipboard-write'] });
  await openBudget(page);
  await page.evaluate(() => {
    window.treebeard.setField('Procurement', 'Owner', 'Zoë');
    window.treebeard.setField('Fencing', 'Owner', 'Bo');
  });
  await showTable(page);
  return page;
}

async function typeIn(page: Page, id: string, column: string, text: string) {
  await (await cellAt(page, id, column)).click();
  await page.keyboard.type(text);
  await page.keyboard.press('Enter');
}

const names = (page: Page) => page.locator('.table-row .row-name').allInnerTexts();
const headings = async (page: Page) =>
  (await page.getByRole('columnheader').allInnerTexts()).join();
const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const matches = (page: Page) => page.locator('.table-matches > p').innerText();

it('brings in a line’s columns as they are used or asked for, and numbers the rows', async () => {
  const page = await openTable();
  expect(await headings(page)).toMatch(/^Name,Cost/);
  await button(page, 'Add a column').click();
  await page.keyboard.type('quantity');
  await page.keyboard.press('Enter');
  await expect.poll(() => headings(page)).toMatch(/^Name,Quantity,Cost/);
  await typeIn(page, 'Drainage', 'Cost', '3 x $1,250');
  await expect.poll(() => headings(page)).toMatch(/^Name,Quantity,Unit price,Cost/);
  await typeIn(page, 'Drainage', 'Quantity', '4');
  await expect.poll(() => textAt(page, 'Drainage', 'Cost')).toBe('$5,000');

  await chooseInHeader(page, 'Name', 'Show WBS numbers');
  await chooseInHeader(page, 'Cost', 'Sort descending');
  expect(await textAt(page, 'Drainage', 'WBS')).toBe('2.2');
  await (await cellAt(page, 'Access road', 'Name')).click();
  await page.keyboard.press('Delete');
  await expect.poll(() => textAt(page, 'Drainage', 'WBS')).toBe('2.1');
  expect(await seriousViolations(page)).toEqual([]);
});

it('filters by several columns, and keeps a row that is edited', async () => {
  const page = await openTable();
  await chooseInHeader(page, 'Owner', 'Filter…');
  await page.getByRole('checkbox', { name: 'Zoë' }).check();
  expect(await seriousViolations(page)).toEqual([]);
  await button(page, 'Apply').click();
  await button(page, 'Sort by Owner').and(page.locator(':focus')).waitFor();
  await chooseInHeader(page, 'Cost', 'Filter…');
  await page.keyboard.type('10k');
  await page.keyboard.press('Enter');
  await expect.poll(() => matches(page)).toBe('2 rows match · $102,000');

  await typeIn(page, 'Cabling', 'Cost', '5');
  await expect.poll(() => matches(page)).toBe('1 row matches · $90,000');
  expect(await names(page)).toContain('Cabling');
  await button(page, 'Filter again').click();
  await expect.poll(() => names(page)).toEqual(['Solar farm', 'Procurement', 'Transformer']);
  await button(page, 'Remove the filter on Cost').click();
  await expect.poll(() => names(page)).toContain('Cabling');
  await button(page, 'Remove the filter on Owner').click();
  await expect.poll(() => names(page)).toContain('Drainage');
});

it('totals by a field, follows edits, copies, and filters to a group', async () => {
  const page = await openTable();
  await button(page, 'Total by…').click();
  await page.getByRole('menuitemradio', { name: 'Owner' }).click();
  await typeIn(page, 'Drainage', 'Cost', '15000');
  const panel = page.getByRole('region', { name: 'Total by Owner' });
  await panel.getByRole('row', { name: 'No owner $15,000 12.0% 1' }).waitFor();
  await button(page, 'Copy the totals').click();
  await page.getByText('Copied the totals.').waitFor();
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  expect(copied).toContain('Zoë\t102000\t81.6%\t4\t2');
  await button(page, 'Bo').click();
  await expect.poll(() => names(page)).toEqual(['Solar farm', 'Procurement', 'Fencing']);
  expect(await seriousViolations(page)).toEqual([]);
  await button(page, 'Clear all').click();
  await expect.poll(() => names(page)).toContain('Drainage');
});
