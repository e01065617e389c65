import type { Page } from 'playwright-core';
import { expect, it } from 'vitest';
import {
  cellAt,
  chooseInHeader,
  fieldsOn,
  openBudget,
  showTable,
  textAt,
} from '../support/budget-plan';
import { openFile, reload, useBrowser } from '../support/page';
import { button, namesUnder, select, seriousViolations } from '../support/research-page';

const { openPage } = useBrowser();

async function openTable(options?: Parameters<typeof openPage>[0]) {
  const page = await openPage(options);
  await openBudget(page);
  await showTable(page);
  return page;
}

const clickCell = async (page: Page, id: string, column: string) =>
  (await cellAt(page, id, column)).click();
const purchases = async (page: Page) =>
  (await page.locator('.table-row .row-name').allInnerTexts()).slice(2, 7);
const header = (page: Page, name: string) => page.getByRole('columnheader', { name, exact: true });

async function press(page: Page, ...keys: string[]) {
  for (const key of keys) await page.keyboard.press(key);
}

it('shows totals by currency, and each researched value with its source', async () => {
  const page = await openTable();
  expect(await textAt(page, 'root', 'Cost')).toBe('$110,000 + €50,000 + $40/mo');
  const link = (await cellAt(page, 'Cabling', 'Cost')).getByRole('link', { name: 'Stale source' });
  expect(await link.getAttribute('href')).toBe('https://quorvex.example/prices');
  await clickCell(page, 'Transformer', 'Cost');
  await page.getByRole('main').getByText('The list price is $90,000.').waitFor();
  expect(await seriousViolations(page)).toEqual([]);
});

it('is filled in by keyboard like a spreadsheet', async () => {
  const page = await openTable();
  await clickCell(page, 'Access road', 'Name');
  await press(page, 'ArrowRight');
  await page.keyboard.type('1500\n2.5k');
  await press(page, 'Tab');
  await page.keyboard.type('3 weeks');
  await press(page, 'ArrowDown', 'Shift+Tab', '9', 'Escape');
  expect(await textAt(page, 'Site works', 'Cost')).toBe('$4,000');
  expect(await fieldsOn(page, 'Drainage')).toMatchObject({ leadTime: '3 weeks' });
  expect(await fieldsOn(page, 'Building permit')).toEqual({});

  await press(page, 'ArrowUp', 'Shift+ArrowUp', 'Delete');
  expect(await textAt(page, 'Site works', 'Cost')).toBe('');
  expect(await namesUnder(page, 'Site works')).toHaveLength(3);
  await press(page, 'ControlOrMeta+z');
  expect(await textAt(page, 'Site works', 'Cost')).toBe('$4,000');
});

it('offers a field’s choices, and goes on from the same cell', async () => {
  const page = await openTable();
  await clickCell(page, 'Drainage', 'Status');
  await press(page, 'Enter', 'b', 'Enter', 'ArrowUp', 'Enter');
  await page.getByRole('menuitemradio', { name: 'Done' }).click();
  expect(await fieldsOn(page, 'Drainage')).toEqual({ pmStatus: 'Blocked' });
  expect(await fieldsOn(page, 'Access road')).toEqual({ pmStatus: 'Done' });
  expect(await page.getByRole('menu').count()).toBe(0);
});

it('holds bad input in its cell and keeps the value', async () => {
  const page = await openTable();
  await clickCell(page, 'Cabling', 'Lead time');
  await page.keyboard.type('12\n');
  await page.getByRole('treegrid').getByText('has no unit').waitFor();
  const chat = page.getByRole('textbox', { name: 'Message Treebeard' });
  await chat.click();
  await page.keyboard.type('hello');
  expect(await chat.inputValue()).toBe('hello');
  expect(await textAt(page, 'Cabling', 'Lead time')).toBe('12');
  expect(await fieldsOn(page, 'Cabling')).toMatchObject({ leadTime: '10 days' });

  await clickCell(page, 'Cabling', 'Lead time');
  await page.keyboard.type(' days\n');
  expect(await fieldsOn(page, 'Cabling')).toMatchObject({ leadTime: '12 days' });
});

it('shares renaming, adding, indenting, folding and the menu with the outline', async () => {
  const page = await openTable();
  await clickCell(page, 'Drainage', 'Name');
  await press(page, 'Enter');
  await page.keyboard.type('Culvert');
  await press(page, 'Tab');
  await page.keyboard.type('700\n');
  await press(page, 'ArrowUp', 'Alt+Shift+ArrowRight');
  expect(await namesUnder(page, 'Drainage')).toEqual(['Culvert']);
  expect(await textAt(page, 'Drainage', 'Cost')).toBe('$700');

  await clickCell(page, 'Procurement', 'Name');
  await press(page, 'ArrowLeft');
  expect(await page.getByRole('row', { name: 'Cabling' }).count()).toBe(0);
  await (await cellAt(page, 'Drainage', 'Cost')).click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Enrich with Research' }).waitFor();
});

it('sorts siblings by typed value, as a view', async () => {
  const page = await openTable();
  const planned = await purchases(page);
  await header(page, 'Lead time').click();
  expect(await purchases(page)).toEqual([
    'Cabling',
    'Trackers',
    'Transformer',
    'Fencing',
    'Monitoring',
  ]);
  await clickCell(page, 'Cabling', 'Lead time');
  await page.keyboard.type('2 years', { delay: 80 });
  expect((await purchases(page))[0]).toBe('Cabling');
  await press(page, 'Enter');
  await button(page, 'Sort again').click();
  await expect.poll(async () => (await purchases(page))[2]).toBe('Cabling');

  await chooseInHeader(page, 'Cost', 'Sort descending');
  expect(await purchases(page)).toEqual([
    'Transformer',
    'Cabling',
    'Fencing',
    'Trackers',
    'Monitoring',
  ]);
  expect(await namesUnder(page, 'Procurement')).toEqual(planned);
  await page.getByRole('radio', { name: 'Outline' }).click();
  expect((await page.locator('.row-name').allInnerTexts()).slice(2, 7)).toEqual(planned);
});

it('pastes a block of cells in one step, and copies values', async () => {
  const page = await openTable({ permissions: ['clipboard-read', 'clipboard-write'] });
  await page.evaluate(() => navigator.clipboard.writeText('€5\t2 days\r\nplenty\t3 days\r\n'));
  await clickCell(page, 'Access road', 'Cost');
  await press(page, 'ControlOrMeta+v');
  await page.getByText('1 cell not taken').waitFor();
  expect(await fieldsOn(page, 'Drainage')).toEqual({ leadTime: '3 days' });
  await press(page, 'ControlOrMeta+c');
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe('€5');
  await press(page, 'ControlOrMeta+z');
  expect(await fieldsOn(page, 'Access road')).toEqual({});
  expect(await fieldsOn(page, 'Drainage')).toEqual({});
});

it('lets a long paste land before the next key, so that what is typed then stays', async () => {
  const page = await openPage({ permissions: ['clipboard-read', 'clipboard-write'] });
  const rows = Array.from({ length: 19_000 }, (_, at) => ({
    id: `part-${at}`,
    name: `Part ${at}`,
    cost: 9,
  }));
  await openFile(page, 'parts.json', JSON.stringify({ name: 'Parts', children: rows }));
  await showTable(page);
  await page.evaluate(
    (text) => navigator.clipboard.writeText(text),
    rows.map((_, at) => at + 1).join('\n'),
  );
  await clickCell(page, 'part-0', 'Cost');
  await press(page, 'ControlOrMeta+v', '4', '2');
  await expect
    .poll(() => page.evaluate(() => window.treebeard.total('part-18999').amount))
    .toBe(19_000);
  await press(page, '4', '2', 'Enter');
  expect(await page.evaluate(() => window.treebeard.total('part-0').amount)).toBe(4242);
});

it('holds a sorted order while a column is typed down, until the focus leaves', async () => {
  const page = await openTable();
  await header(page, 'Lead time').click();
  const sorted = await purchases(page);
  await clickCell(page, 'Cabling', 'Lead time');
  await page.keyboard.type('9 years\n8 years\n7 years\n', { delay: 30 });
  expect(await purchases(page)).toEqual(sorted);
  for (const [at, leadTime] of ['9 years', '8 years', '7 years'].entries()) {
    expect(await fieldsOn(page, sorted[at])).toMatchObject({ leadTime });
  }
  await page.getByRole('textbox', { name: 'Message Treebeard' }).click();
  await expect.poll(async () => (await purchases(page))[0]).toBe('Transformer');
  expect(await button(page, 'Sort again').count()).toBe(0);
});

it('pastes a column into a cell that is being typed in, or from the menu', async () => {
  const page = await openTable({ permissions: ['clipboard-read', 'clipboard-write'] });
  await page.evaluate(() => navigator.clipboard.writeText('111\r\n\r\n333\r\n'));
  await clickCell(page, 'Access road', 'Cost');
  await press(page, 'F2', 'ControlOrMeta+v');
  await expect.poll(() => textAt(page, 'Building permit', 'Cost')).toBe('$333');
  expect(await textAt(page, 'Access road', 'Cost')).toBe('$111');

  await clickCell(page, 'Drainage', 'Name');
  await (await cellAt(page, 'Transformer', 'Cost')).click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Paste' }).click();
  await expect.poll(() => textAt(page, 'Trackers', 'Cost')).toBe('$333');
  expect(await namesUnder(page, 'Procurement')).toHaveLength(5);
});

it('reads a date in words, and flags a start after it', async () => {
  const page = await openTable();
  await clickCell(page, 'Drainage', 'Due');
  await page.keyboard.type('March 2027');
  await page.getByRole('treegrid').getByText('Wednesday 31 March 2027').waitFor();
  await press(page, 'Shift+Tab');
  await page.keyboard.type('1 April 2027\n');
  const flag = { name: 'The start, 2027-04-01, is after the due date, 2027-03-31.' };
  await expect.poll(() => page.getByRole('img', flag).count()).toBe(2);
  await page.getByRole('radio', { name: 'Outline' }).click();
  await page.getByRole('tree').getByRole('img', flag).waitFor();
});

it('adds, renames, hides and removes a column', async () => {
  const page = await openTable();
  await chooseInHeader(page, 'Name', 'Add a column');
  await page.keyboard.type('cost\n');
  await page.getByText('There is already a column').waitFor();
  await page.getByLabel('Question or name').fill('Ships to Canada?');

  await press(page, 'Enter');
  await clickCell(page, 'Drainage', 'Ships to Canada?');
  await page.keyboard.type('yes\n');
  await chooseInHeader(page, 'Ships to Canada?', 'Rename column');
  await page.getByLabel('Question or name').fill('In stock?');
  await press(page, 'Enter');
  expect(await textAt(page, 'Drainage', 'In stock?')).toBe('Yes');

  await chooseInHeader(page, 'In stock?', 'Hide column');
  await page.evaluate(() => window.treebeard.saved());
  await reload(page);
  await showTable(page);
  expect(await header(page, 'In stock?').count()).toBe(0);
  await button(page, 'Show or hide columns').click();
  await page.getByRole('checkbox', { name: 'In stock?' }).check();
  await press(page, 'Escape');

  await chooseInHeader(page, 'In stock?', 'Remove column');
  expect(await fieldsOn(page, 'Drainage')).toEqual({});
  await page.evaluate(() => window.treebeard.undo());
  expect(await textAt(page, 'Drainage', 'In stock?')).toBe('Yes');
});

it('draws only what is on screen of a long, wide plan', async () => {
  const page = await openPage();
  const labels = Array.from({ length: 60 }, (_, index) => `Measure ${index}`);
  const rows = Array.from({ length: 2000 }, (_, row) => [`Row ${row}`, ...labels.map(() => 'ok')]);
  await openFile(page, 'wide.csv', [['Name', ...labels], ...rows].join('\n'));
  await showTable(page);
  await page.getByRole('gridcell', { name: 'Row 3', exact: true }).click();
  await press(page, 'End', ...Array(40).fill('ArrowRight'));
  await page.getByRole('gridcell', { name: 'Row 1999' }).waitFor();
  expect(await page.locator('.cell:focus').getAttribute('aria-colindex')).toBe('41');
  expect(await page.locator('*').count()).toBeLessThan(3000);
});

it('keeps the name in view while it scrolls sideways on a phone', async () => {
  const page = await openTable({
    viewport: { width: 390, height: 780 },
    colorScheme: 'dark',
    hasTouch: true,
    isMobile: true,
  });
  await select(page, 'Fencing');
  await clickCell(page, 'Fencing', 'Lead time');
  const name = await (await cellAt(page, 'Fencing', 'Name')).boundingBox();
  const cell = await (await cellAt(page, 'Fencing', 'Lead time')).boundingBox();
  expect(name?.x).toBe(0);
  expect(cell?.x).toBeGreaterThanOrEqual(name?.width ?? 0);
  expect((cell?.x ?? 0) + (cell?.width ?? 0)).toBeLessThanOrEqual(390);
  expect(await seriousViolations(page)).toEqual([]);
});

it('keeps F2 and a euro sign typed with Option in the cell', async () => {
  const page = await openTable();
  await clickCell(page, 'Fencing', 'Cost');
  await page.locator('.cell:focus').dispatchEvent('keydown', { key: '€', altKey: true });
  await press(page, 'F2');
  await page.keyboard.type('500\n');
  expect(await fieldsOn(page, 'Fencing')).toEqual({ cost: 500, costCurrency: 'EUR' });
});
