import { readFile } from 'node:fs/promises';
import type { Page } from 'playwright-core';
import { expect, it } from 'vitest';
import { planningScenario, questionOf, weeksFor } from '../scenarios/planning';
import { connect, createGate } from '../stand-in';
import { activate, focusShows, reach } from '../support/keyboard';
import { reload } from '../support/page';
import { ask, button, nodeNamed, useResearchPage } from '../support/research-page';

const { openPage, standIn, searches } = useResearchPage();

const BUDGET = `Solar farm budget;;;
Item;Quantity;Unit price;Total
Procurement;;;
Modules;9100;115;1046500
Inverters;1;180000;180000
Transformer;2;96500;193000
Subtotal;;;1419500
Construction;;;
Piling;2400;58;139200
Subtotal;;;139200
Total;;;1558700`;

const messageBox = (page: Page) => page.getByRole('textbox', { name: 'Message Treebeard' });
const row = (page: Page, name: string) => page.getByRole('treeitem', { name });

async function pressOnCard(page: Page, title: string, name: string) {
  const target = page.getByRole('article', { name: title }).getByRole('button', { name });
  await target.waitFor();
  await reach(messageBox(page), 'F6');
  await activate(target, 'Shift+Tab');
}

async function enterKey(page: Page) {
  await page.keyboard.press('Control+,');
  await reach(page.getByLabel('Gemini API key'), 'Tab');
  await page.keyboard.type('typed-key');
  await page.keyboard.press('Escape');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
}

async function switchView(page: Page, name: string) {
  await reach(page.getByRole('button', { name: /^Project:/ }), 'F6');
  await reach(page.getByRole('radio', { checked: true }), 'Tab');
  await reach(page.getByRole('radio', { name }), 'ArrowRight');
}

it('goes from the empty page to cited nodes by the sample, with no request', async () => {
  const page = await openPage();
  await connect(page, standIn, 'wikipedia');
  await ask(page, 'try_sample');
  await button(page, 'Add findings to tree').click();
  await row(page, 'Tarnwick T60').waitFor();
  expect((await nodeNamed(page, 'Tarnwick T60')).sources).toHaveLength(1);
  expect(standIn.requests).toEqual([]);
});

it('goes from the empty page to cited nodes by Wikipedia', async () => {
  const article = { title: 'Solar tracker', url: 'https://wiki.example/Solar_tracker' };
  standIn.respond(() => ({ prose: [{ text: 'It follows the sun.', sources: [article] }] }));
  const page = await openPage();
  await connect(page, standIn, 'wikipedia');
  await ask(page, 'What do I need for a solar farm?');
  await button(page, 'Search Wikipedia').waitFor();
  expect(await button(page, 'Try a sample').count()).toBe(1);
  await activate(button(page, 'Search Wikipedia'), 'Shift+Tab');
  await activate(button(page, 'Add findings to tree'), 'Tab');
  await row(page, 'Solar tracker').waitFor();
  expect((await nodeNamed(page, 'Solar tracker')).sources).toMatchObject([article]);
});

async function importBudget(page: Page) {
  const choosing = page.waitForEvent('filechooser');
  await activate(button(page, 'Open a file'), 'Tab');
  const file = { name: 'budget.csv', mimeType: 'text/csv', buffer: Buffer.from(BUDGET) };
  await (await choosing).setFiles(file);
  await row(page, 'Procurement $1,419,500').waitFor();
  await focusShows(page);
}

async function chooseVendor(page: Page) {
  await reach(row(page, 'Inverters'), 'ArrowDown');
  await reach(messageBox(page), 'F6');
  await page.keyboard.type('Research vendors\n');
  await pressOnCard(page, 'vendors', 'Add findings to tree');
  await row(page, 'Quorvex').waitFor();
  await page.keyboard.press('Shift+F6');
  await activate(page.getByLabel('Details').getByRole('button', { name: 'Quorvex' }), 'Tab');
  await row(page, 'Procurement $1,404,000').waitFor();
}

async function startLeadTimes(page: Page) {
  await switchView(page, 'Table');
  await page.keyboard.press('F6');
  await reach(button(page, 'Sort by Name'), 'ArrowUp');
  await reach(button(page, 'Sort by Lead time'), 'ArrowRight');
  await activate(button(page, 'Lead time column menu'), 'Tab');
  await activate(page.getByRole('menuitem', { name: 'Research this column' }), 'ArrowDown');
  await pressOnCard(page, 'Lead time', 'Start research');
}

async function resumeAfterReload(page: Page) {
  await page.evaluate(() => window.treebeard.saved());
  await reload(page);
  await page.getByText('Your key was not kept').waitFor();
  await enterKey(page);
  await pressOnCard(page, 'Lead time', 'Resume');
  await page
    .getByLabel('Values found')
    .getByText(`Piling ${weeksFor('Piling')} weeks`)
    .waitFor();
  await pressOnCard(page, 'Lead time', 'Add findings to tree');
}

async function enrichOnCanvas(page: Page) {
  await switchView(page, 'Canvas');
  await reach(page.getByRole('application'), 'F6');
  await page.keyboard.press('End');
  await page.keyboard.press('Shift+F10');
  await activate(page.getByRole('menuitem', { name: 'Enrich with Research' }), 'ArrowDown');
  await pressOnCard(page, 'Piling', 'Add findings to tree');
  await expect.poll(() => nodeNamed(page, 'Commissioning test')).toBeDefined();
}

async function exportCsv(page: Page) {
  const downloading = page.waitForEvent('download');
  await activate(page.getByRole('button', { name: /^Project:/ }), 'F6');
  await activate(page.getByRole('menuitem', { name: 'Export', exact: true }), 'ArrowUp');
  await activate(page.getByRole('menuitem', { name: 'Export as CSV' }), 'ArrowUp');
  return readFile(await (await downloading).path(), 'utf8');
}

it('turns a spreadsheet into a cited budget by keyboard alone', { timeout: 120_000 }, async () => {
  const gate = createGate();
  standIn.respond((request) => ({
    ...planningScenario(request),
    ...(questionOf(request) === 'Lead time of Piling' && { gate }),
  }));
  const page = await openPage({ viewport: { width: 1280, height: 720 } });
  await connect(page, standIn, 'wikipedia');
  await importBudget(page);
  await enterKey(page);
  await chooseVendor(page);
  await startLeadTimes(page);
  await page.getByText('2 of 3').first().waitFor();
  const resuming = resumeAfterReload(page);
  await page.waitForEvent('load');
  gate.release();
  await resuming;
  await enrichOnCanvas(page);
  const csv = await exportCsv(page);

  expect(searches().filter((one) => questionOf(one) === 'Lead time of Modules')).toHaveLength(1);
  expect(csv).toContain('0,Solar farm budget,1543200,');
  expect(csv).toMatch(/Quorvex String 350,,Chosen,+164500,USD,.*quorvex\.example/);
  expect(csv).toContain('Halden Power HP-250,,Not counted');
  expect(csv).toContain(`Quote: The lead time of Piling is ${weeksFor('Piling')} weeks.`);
});
