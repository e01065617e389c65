import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { expect, it } from 'vitest';
import { chooseInProjectMenu, openFile, useBrowser } from '../support/page';
import { saveText } from '../support/plan-files';
import { Workbook } from '../support/workbook-cells';
import { harbourCafe } from '../support/workbook-plans';

const { openPage } = useBrowser();

const totalOn = (page: Page) => page.evaluate(() => window.treebeard.total().amount);
const openWorkbook = (page: Page, book: Workbook) =>
  page.evaluate(
    (bytes) => window.treebeard.open(new File([new Uint8Array(bytes)], 'plan.xlsx')),
    [...book.bytes],
  );

it('downloads a workbook with live totals, which opens as the plan, also once it is changed', async () => {
  const page = await openPage();
  await openFile(page, 'plan.json', await saveText(harbourCafe(), 'json'));
  const total = await totalOn(page);
  const downloading = page.waitForEvent('download');
  await chooseInProjectMenu(page, 'Export as Excel');
  const book = new Workbook(readFileSync(await (await downloading).path()));

  expect(book.names).toEqual([
    'Budget',
    'Summary',
    'Schedule',
    'Risks',
    'Sources',
    'Rates',
    'Exported',
  ]);
  const rows = book.records('Budget');
  expect(rows[0]['Branch total']).toEqual({ value: total, formula: expect.stringMatching(/^SUM/) });
  expect((await openWorkbook(page, book)).warnings).toEqual([]);
  expect(await totalOn(page)).toBe(total);

  const drawings = rows.findIndex(({ Name }) => Name.value === 'Drawings');
  book.type('Budget', drawings, 'Quantity', 70).withResults('');
  expect((await openWorkbook(page, book)).warnings).toEqual([]);
  expect(await totalOn(page)).toBeCloseTo(total + 10 * 95);
});

it('reviews a workbook’s own changes, and leaves the plan’s later ones alone', async () => {
  const page = await openPage();
  await openFile(page, 'plan.json', await saveText(harbourCafe(), 'json'));
  const bytes = await page.evaluate(async () => [
    ...new Uint8Array(await (await window.treebeard.exportAs('xlsx')).arrayBuffer()),
  ]);
  const book = new Workbook(new Uint8Array(bytes));
  book.type('Budget', 2, 'Name', 'Site survey').type('Budget', 2, 'Cost', 2600);
  book.type('Rates', 0, 'Rate', 1.2).withResults('');
  await page.evaluate(() => {
    window.treebeard.setField('Survey', 'Cost', '$3,000');
    window.treebeard.setField('Plumbing', 'Cost', '$15,000');
  });
  const choosing = page.waitForEvent('filechooser');
  await chooseInProjectMenu(page, 'Update from file');
  await (await choosing).setFiles({
    name: 'plan.xlsx',
    mimeType: '',
    buffer: Buffer.from(book.bytes),
  });

  const dialog = page.getByRole('dialog');
  await dialog.getByText('With these ticks, the plan’s total is not the file’s.').waitFor();
  expect(await dialog.getByLabel('Changes', { exact: true }).getByRole('listitem').count()).toBe(3);
  expect(await dialog.getByRole('checkbox', { name: /Also changed/ }).isChecked()).toBe(false);
  await dialog.getByLabel('Offer the workbook’s values for them too').check();
  expect(await dialog.getByRole('checkbox', { name: /^Plumbing/ }).isChecked()).toBe(false);
  await dialog.getByRole('button', { name: 'Update plan' }).click();
  await page.getByText('Updated from “plan.xlsx”: 2 changed').first().waitFor();
});
