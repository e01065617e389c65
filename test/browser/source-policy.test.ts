import { readFile } from 'node:fs/promises';
import { expect, it } from 'vitest';
import { reload } from '../support/page';
import {
  button,
  nodeNamed,
  research,
  seriousViolations,
  useResearchPage,
} from '../support/research-page';

const { openPlan, standIn } = useResearchPage();

const grade = (page, url) =>
  page.evaluate((url) => Object.values(window.treebeard.gradeSource(url)).join(' '), url);

async function openSources(page) {
  await button(page, 'Settings').click();
  const dialog = page.getByRole('dialog', { name: 'Settings' });
  await button(dialog, 'Sources').click();
  return dialog;
}

async function add(dialog, name, text) {
  const box = dialog.getByRole('textbox', { name });
  await box.fill(text);
  await box.press('Enter');
}

it('edits, exports, resets and imports the list', async () => {
  const page = await openPlan();
  const dialog = await openSources(page);
  await add(dialog, 'New graded domain', 'nonsense');
  await dialog.getByText('“nonsense” is not a domain').waitFor();
  await add(dialog, 'New graded domain', 'https://www.trade.example/news');
  await dialog.getByLabel('Tier of trade.example').selectOption('Reputable');
  await dialog.getByLabel('Score of trade.example').fill('6');
  await button(dialog, 'Remove reuters.com').click();
  expect([await grade(page, 'trade.example'), await grade(page, 'reuters.com')]).toEqual([
    'reputable 6',
    'unverified 3',
  ]);
  expect(await seriousViolations(page)).toEqual([]);

  const download = page.waitForEvent('download');
  await button(dialog, 'Export').click();
  const file = await (await download).path();
  await button(dialog, 'Reset').click();
  expect(await grade(page, 'reuters.com')).toBe('trusted 10');
  const picker = dialog.locator('input[type=file]');
  await picker.setInputFiles({
    name: 'plan.json',
    mimeType: 'application/json',
    buffer: Buffer.from('{}'),
  });
  await dialog.getByText('This file is not a source list').waitFor();
  await picker.setInputFiles(file);
  await dialog.getByText(/^Imported/).waitFor();
  await reload(page);
  expect(await grade(page, 'trade.example')).toBe('reputable 6');
});

it('keeps tier and score in agreement, and points out an imported list that does not', async () => {
  const page = await openPlan();
  const dialog = await openSources(page);
  await dialog.getByLabel('Tier of reuters.com').selectOption('Unverified');
  await dialog.getByLabel('Score of ft.com').fill('5');
  expect([await grade(page, 'reuters.com'), await grade(page, 'ft.com')]).toEqual([
    'unverified 3',
    'reputable 5',
  ]);
  const graded = [{ domain: 'a.example', tier: 'unverified', score: 10 }];
  await dialog.locator('input[type=file]').setInputFiles({
    name: 'list.json',
    mimeType: 'application/json',
    buffer: Buffer.from(JSON.stringify({ graded })),
  });
  await dialog.getByText('a.example is unverified and scores 10').waitFor();
  await button(dialog, 'Fit scores to tiers').click();
  expect(await grade(page, 'a.example')).toBe('unverified 3');
});

it("applies the user's own blocks to any research, and the default lists to none but brands", async () => {
  const page = await openPlan();
  await add(await openSources(page), 'New domain for Blocked everywhere', 'spam.example');
  await button(page, 'Close').click();
  standIn.respond({
    prose: [
      { text: '- Owners like the P40.\n', sources: ['https://reddit.com/r/presses'] },
      { text: '- The H2 is a bargain.\n', sources: ['https://spam.example/h2'] },
    ],
  });
  const result = JSON.stringify(await research(page));
  expect(result).toContain('Owners like the P40');
  expect(result).not.toMatch(/spam\.example|bargain/);
});

it('shows no grade for an unlisted source, on the card, in the export or in the details', async () => {
  const page = await openPlan();
  standIn.respond({
    prose: [
      { text: '- **Cells**: They last 25 years.\n', sources: ['https://www.nature.com/a'] },
      { text: '- **P40**: It weighs 62 kg.\n', sources: ['https://quorvex.example/p40'] },
      { text: '- **Demand**: It doubled.\n', sources: ['https://www.bbc.com/news/a'] },
    ],
  });
  await research(page, 'Research presses');
  await page.locator('.run-card h3 button').click();
  const rows = page.getByRole('list', { name: 'Sources' }).locator('li');
  await rows.first().waitFor();
  expect(await rows.locator('.badge').allInnerTexts()).toEqual(['Reputable source']);
  const GRADED = /trusted|verified/i;
  expect(await page.getByRole('article', { name: /^Report: / }).innerHTML()).not.toMatch(
    /% trusted|verified (source|pub)/i,
  );

  await button(page, 'Export').click();
  const download = page.waitForEvent('download');
  await page.getByRole('menuitem', { name: 'Markdown' }).click();
  const markdown = await readFile(await (await download).path(), 'utf8');
  expect(markdown).toMatch(/bbc\.com.*, Reputable source/);
  expect(markdown).not.toMatch(GRADED);

  await button(page, 'Add findings to tree').click();
  await expect.poll(() => nodeNamed(page, 'Cells')).toBeDefined();
  await button(page, 'Close the report').click();
  await page.evaluate((id) => window.treebeard.select(id), (await nodeNamed(page, 'Cells')).id);
  const source = page.locator('.details-source');
  await source.waitFor({ state: 'attached' });
  expect(await source.textContent()).not.toMatch(GRADED);
});
