import type { Page } from 'playwright-core';
import { describe, expect, it } from 'vitest';
import { openLargeAmounts } from '../support/large-amounts';
import { runCommand } from '../support/page';
import {
  ask,
  button,
  research,
  select,
  seriousViolations,
  useResearchPage,
} from '../support/research-page';

const { openPage, openPlan, standIn } = useResearchPage();

const DIALOG_COMMANDS = [
  'Move to',
  'New project',
  'Switch project',
  'Name, pattern and currency',
  'Budget, rates and brief',
];

const BUDGET_DIALOG_COMMANDS = [
  'Compare options',
  'Export as a pack',
  'Keyboard shortcuts',
  'Search the plan',
];
const PANE_COMMANDS = [
  'Forecast',
  'Baselines',
  'Risk register',
  'What to order',
  'Read a quote',
  'Open Evaluation',
];

async function expectAccessible(page: Page, place: string) {
  expect.soft(await seriousViolations(page), place).toEqual([]);
}

async function checkDialog(page: Page, place: string) {
  const dialog = page.getByRole('dialog', { name: /^(?!Command palette)/ });
  await dialog.waitFor();
  await expectAccessible(page, place);
  await page.keyboard.press('Escape');
  await dialog.waitFor({ state: 'detached' });
}

describe.each(['light', 'dark'] as const)('in %s, axe finds nothing serious', (colorScheme) => {
  const look = { colorScheme, reducedMotion: 'reduce' } as const;

  it('on the first screen, in each page of Settings, and without a key', async () => {
    const page = await openPage(look);
    await expectAccessible(page, 'first screen');
    await button(page, 'Settings').click();
    const sections = page
      .getByRole('navigation', { name: 'Sections' })
      .locator('button[aria-current]');
    await sections.first().waitFor();
    await button(page, 'More…').click();
    for (const section of await sections.all()) {
      await section.click();
      await expectAccessible(page, `Settings: ${await section.textContent()}`);
    }
    await page.keyboard.press('Escape');
    await ask(page);
    await button(page, 'Search Wikipedia').waitFor();
    await expectAccessible(page, 'no key');
  });

  it('in the project menu, the dialogs and the duplicates pane', async () => {
    const page = await openPlan('gemini', look);
    await select(page, 'press');
    await page.getByRole('button', { name: /^Project:/ }).click();
    await expectAccessible(page, 'project menu');
    await page.getByRole('menuitem', { name: 'Import' }).click();
    await expectAccessible(page, 'a submenu');
    const choosing = page.waitForEvent('filechooser');
    await page.getByRole('menuitem', { name: 'Append a file' }).click();
    const buffer = Buffer.from('Name,Cost\nVice,80\nTotal,80');
    await (await choosing).setFiles({ name: 'more.csv', mimeType: 'text/csv', buffer });
    await checkDialog(page, 'Append a file');
    for (const title of DIALOG_COMMANDS) {
      await runCommand(page, title);
      await checkDialog(page, title);
    }
    await page.evaluate(() => window.treebeard.rename('lathe', 'Quorvex P40'));
    await runCommand(page, 'duplicates');
    await page.getByRole('region', { name: 'Side pane' }).waitFor();
    await expectAccessible(page, 'duplicates');
  });

  it('in the panes and dialogs of a budget with a schedule', async () => {
    const page = await openPage(look);
    await openLargeAmounts(page, standIn);
    await page.getByRole('button', { name: 'hydraulic presses' }).click();
    await expectAccessible(page, 'report');
    for (const title of PANE_COMMANDS) {
      await runCommand(page, title);
      await expectAccessible(page, title);
    }
    await select(page, 'chillers');
    for (const title of BUDGET_DIALOG_COMMANDS) {
      await runCommand(page, title);
      await checkDialog(page, title);
    }
  });

  it('in each view and tab of a phone, with findings in the plan', async () => {
    const page = await openPlan('gemini', { ...look, viewport: { width: 390, height: 760 } });
    await select(page, 'machines');
    await research(page);
    await page.getByRole('tab', { name: 'Treebeard' }).click();
    await button(page, 'Add findings to tree').click();
    await button(page, 'Dismiss').waitFor();
    for (const name of ['Treebeard', 'Details', 'Plan']) {
      await page.getByRole('tab', { name }).click();
      await expectAccessible(page, name);
    }
    for (const name of ['Table', 'Timeline', 'Canvas', '3D']) {
      await page.getByRole('radio', { name }).check();
      await expectAccessible(page, name);
    }
  });
});
