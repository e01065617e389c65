import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { chooseInProjectMenu, openFile, useBrowser } from '../support/page';

const { openPage } = useBrowser();

it('downloads MS Project XML from the menu and the chat, and says what it changed', async () => {
  const page = await openPage();
  const plan = readFileSync('test/fixtures/files/version-2-schedule.json', 'utf8');
  await openFile(page, 'plan.json', plan);
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    chooseInProjectMenu(page, 'Export as MS Project XML'),
  ]);
  expect(download.suggestedFilename()).toMatch(/^substation.*\.xml$/i);
  expect(readFileSync(await download.path(), 'utf8')).toContain('<Name>Switchgear</Name>');
  await page.getByText(/Lead times became constraints or lags \(2 tasks\)/).waitFor();

  const [asked] = await Promise.all([
    page.waitForEvent('download'),
    page.evaluate(() => window.treebeard.say('export to MS Project')),
  ]);
  expect(asked.suggestedFilename()).toBe(download.suggestedFilename());
});
