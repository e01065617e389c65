import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { expect, it } from 'vitest';
import { STAND_IN_KEY } from '../stand-in';
import { outlineOf, say } from '../support/page';
import { button, select, toast, useResearchPage } from '../support/research-page';
import { storedRecords } from '../support/stored';

const { openPlan, standIn } = useResearchPage();

/** The printed report, its Markdown with the file's name, and the plan once it has the findings. */
async function everythingThatLeaves(page: Page) {
  await page.getByRole('log').getByRole('heading').first().getByRole('button').click();
  await button(page, 'Export').click();
  const saving = page.waitForEvent('download');
  await page.getByRole('menuitem', { name: 'Markdown' }).click();
  const file = await saving;
  await button(page, 'Add findings to tree').click();
  await toast(page, /added/).waitFor();
  const plan = JSON.stringify(await outlineOf(page));
  const onScreen = await page.locator('body').innerHTML();
  await page.emulateMedia({ media: 'print' });
  const printed = await page.locator('body').innerText();
  expect(printed).toContain('[key removed]');
  const markdown = readFileSync(await file.path(), 'utf8');
  return [printed, onScreen, file.suggestedFilename(), markdown, plan].join('\n').toLowerCase();
}

it('takes a key out of a question before it is sent, stored or shown', async () => {
  const page = await openPlan();
  const { text } = await say(page, `Research ${STAND_IN_KEY} hydraulic presses`);
  expect(text).toContain('[key removed] hydraulic presses');
  expect(JSON.stringify(standIn.requests.map(({ body }) => body))).not.toContain(STAND_IN_KEY);
  expect(await everythingThatLeaves(page)).not.toContain(STAND_IN_KEY);
  expect(await storedRecords(page)).not.toContain(STAND_IN_KEY);
});

it('hides a key that is entered in Settings only after it was pasted', async () => {
  const key = 'gateway-token-9876543210';
  const page = await openPlan();
  await say(page, `Research ${key} hydraulic presses`);
  await page.evaluate((openai) => window.treebeard.configure({ keys: { openai } }), key);
  expect(await everythingThatLeaves(page)).not.toContain(key);
});

it("leaves a key in a node out of the node's research and the plan's exports", async () => {
  const page = await openPlan();
  await page.evaluate((key) => window.treebeard.rename('lathe', `Lathe ${key}`), STAND_IN_KEY);
  await select(page, 'lathe');
  await say(page, 'enrich_node');
  expect(standIn.requests[0].prompt).toContain('Lathe [key removed]');
  for (const format of ['json', 'opml', 'markdown', 'csv'] as const) {
    const file = await page.evaluate(
      async (format) => (await window.treebeard.exportAs(format)).text(),
      format,
    );
    expect(file, format).toMatch(/Lathe \\?\[key removed/);
    expect(file, format).not.toContain(STAND_IN_KEY);
  }
});
