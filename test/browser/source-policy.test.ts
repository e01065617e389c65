import { expect, it } from 'vitest';
import { reload } from '../support/page';
import { button, research, seriousViolations, useResearchPage } from '../support/research-page';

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
  await page.getByText('1 unverified').waitFor();
});
