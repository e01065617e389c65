import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { expect, it } from 'vitest';
import { chooseInProjectMenu, openFile, useBrowser } from '../support/page';

const { openPage } = useBrowser();

const rooms = (version: number) =>
  readFileSync(`test/fixtures/revisions/rooms-${version}.csv`, 'utf8');
const lines = (count: number, costOf: (line: number) => number) =>
  ['Item,Cost', ...Array.from({ length: count }, (_, at) => `Line ${at + 1},${costOf(at)}`)].join(
    '\n',
  );
const total = (page: Page) => page.evaluate(() => window.treebeard.total().amount);

async function planOf(text: string) {
  const page = await openPage();
  await openFile(page, 'budget.csv', text);
  return page;
}

async function pick(page: Page, command: string, text: string) {
  const choosing = page.waitForEvent('filechooser');
  await chooseInProjectMenu(page, command);
  const file = { name: 'revised.csv', mimeType: 'text/csv', buffer: Buffer.from(text) };
  await (await choosing).setFiles(file);
}

it('reviews a dropped revision, with a total that follows the ticks', async () => {
  const page = await planOf(rooms(1));
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], 'revised.csv'));
    return transfer;
  }, rooms(3));
  await page.dispatchEvent('main', 'dragover', { dataTransfer });
  await page.getByText('Update this plan').dispatchEvent('drop', { dataTransfer });
  await page.getByText('Plan total $9,400 → $9,150').waitFor();
  await page.getByRole('checkbox', { name: /^Materials Bathroom Removed/ }).uncheck();
  await page.getByText('Plan total $9,400 → $10,050').waitFor();
  await page.getByRole('checkbox', { name: /^Hall Added/ }).uncheck();
  expect(await page.getByRole('checkbox', { name: /^Labour Hall/ }).isChecked()).toBe(false);
  await page.getByRole('button', { name: 'Update plan' }).click();
  await expect.poll(() => total(page)).toBe(9650);
  await page.evaluate(() => window.treebeard.undo());
  expect(await total(page)).toBe(9400);
});

it('pairs a removed row with an added one, and takes that back', async () => {
  const page = await planOf('Item,Cost\nDoors,900\nLabour,300\nPaint,20');
  await pick(page, 'Update from file', 'Item,Cost\nDoors,900\nLabour,300\nEmulsion,25\nSkip,80');
  const pair = async () => {
    await page.getByRole('button', { name: 'Renamed…' }).click();
    await page.getByRole('radio', { name: /^Emulsion/ }).waitFor();
    await page.keyboard.press('Space');
    await page.getByText('1 changed, 1 added').waitFor();
  };
  await pair();
  await page.getByRole('button', { name: 'Unpair' }).first().click();
  await page.getByText('2 added, 1 removed').waitFor();
  await pair();
  await page.getByRole('button', { name: 'Update plan' }).click();
  await page.getByText('Updated from “revised.csv”: 1 changed, 1 added').waitFor();
  expect(await total(page)).toBe(1305);
});

it('draws few of many changes, and reaches the last by keyboard', async () => {
  const page = await planOf(lines(3000, () => 1));
  await pick(
    page,
    'Update from file',
    lines(3000, () => 2),
  );
  await page.getByText('$3,000 → $6,000').waitFor();
  expect(await page.getByRole('dialog').getByRole('listitem').count()).toBeLessThan(50);
  await page.getByRole('checkbox', { name: /^Line 1 / }).focus();
  await page.keyboard.press('End');
  await page.locator('li:has(:focus)', { hasText: 'Line 3000' }).waitFor();
  await page.keyboard.press('Space');
  await page.getByText('$3,000 → $5,999').waitFor();
});

it('shows the file’s warnings in the review', async () => {
  const page = await planOf(rooms(1));
  await pick(page, 'Update from file', `${rooms(1).trim()}\nBathroom,Taps,€40`);
  await page.getByRole('dialog').getByText('Amounts in EUR are not counted').waitFor();
});

it('appends forty lines with their ten changes first, taken by one click', async () => {
  const page = await planOf(lines(40, () => 10));
  await pick(
    page,
    'Append a file',
    lines(40, (at) => (at < 30 ? 10 : 20)),
  );
  const first = page.getByRole('list', { name: 'Suggestions' }).getByRole('listitem').first();
  expect(await first.textContent()).toMatch(/^Line 31/);
  await page.getByRole('button', { name: 'Take all new values' }).click();
  await page.getByRole('button', { name: 'Append to plan' }).click();
  await expect.poll(() => total(page)).toBe(500);
});

it('offers to update from a file that is being appended again', async () => {
  const page = await planOf(rooms(1));
  await pick(page, 'Append a file', rooms(3));
  await page.getByRole('button', { name: 'Update from it instead' }).click();
  await page.getByRole('button', { name: 'Update plan' }).click();
  await expect.poll(() => total(page)).toBe(9150);
});
