import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { describe, expect, it } from 'vitest';
import { chooseInProjectMenu, openFile, outlineOf, reload, saved } from '../support/page';
import { research, useResearchPage } from '../support/research-page';
import { storedRecords } from '../support/stored';

const { openPage, openPlan, openTab } = useResearchPage();

const WITH_BASELINES = readFileSync('test/fixtures/files/version-2-baselines.json', 'utf8');

const exported = (page: Page) =>
  page.evaluate(async () => (await window.treebeard.exportAs('json')).text());

async function baselinesIn(page: Page) {
  const { treebeardBaselines = [] } = JSON.parse(await exported(page));
  return treebeardBaselines.flatMap(({ baseline }) => baseline?.name ?? []);
}

/** Of everything in the page's IndexedDB, in characters. */
function storedLength(page: Page) {
  return page.evaluate(async () => {
    await window.treebeard.saved();
    const opening = indexedDB.open('treebeard');
    await new Promise((resolve) => opening.addEventListener('success', resolve));
    const reading = opening.result.transaction('data').objectStore('data').getAll();
    await new Promise((resolve) => reading.addEventListener('success', resolve));
    opening.result.close();
    return JSON.stringify(reading.result).length;
  });
}

/** Opens rows that each have a photo of this many characters. */
function openPhotos(page: Page, rows: number, length: number) {
  return page.evaluate(
    ([rows, length]) => {
      const children = Array.from({ length: rows }, (_, row) => {
        const dataUrl = `data:image/jpeg;base64,${String(row).padEnd(length, 'A')}`;
        const treebeard = { photos: [{ id: `photo${row}`, dataUrl }] };
        const line = JSON.stringify({ id: `row${row}`, name: `Row ${row}`, treebeard, items: [] });
        return `${line}${row + 1 < rows ? ',' : ']}'}\n`;
      });
      const root = '{"id":"root","name":"Site","treebeard":{"version":1},"children":[\n';
      return window.treebeard.open(new File([root, ...children], 'site.json'));
    },
    [rows, length],
  );
}

it('keeps baselines through a reload, a second tab, a duplicate and the bin', async () => {
  const page = await openPage();
  await openFile(page, 'plan.json', WITH_BASELINES);
  await saved(page);
  const other = await openTab(page.context());
  await other.evaluate(() => window.treebeard.saveBaseline('May'));
  await other.close();
  await expect.poll(() => baselinesIn(page)).toEqual(['May', 'April', 'March']);
  const before = await exported(page);
  await reload(page);
  expect(await exported(page)).toBe(before);

  const choose = async (name: string) => {
    await chooseInProjectMenu(page, name);
  };
  await choose('Duplicate project');
  await choose('Delete project');
  await page
    .getByRole('region', { name: 'Notifications' })
    .getByRole('button', { name: 'Undo' })
    .click();
  await expect.poll(async () => (await outlineOf(page)).name).toBe('root copy');
  await saved(page);
  await reload(page);
  expect(await baselinesIn(page)).toEqual(['May', 'April', 'March']);
});

it('stores no photo again for 100 renames', async () => {
  const page = await openPage();
  await openPhotos(page, 1, 460_000);
  const before = await storedLength(page);
  await page.evaluate(async () => {
    for (let count = 1; count <= 100; count++) {
      window.treebeard.rename('row0', `Name ${count}`);
      await window.treebeard.saved();
    }
  });
  expect((await storedLength(page)) - before).toBeLessThan(30_000);
  const file = await exported(page);
  await reload(page);
  expect((await exported(page)) === file).toBe(true);
});

it('opens its own exports of 300 photos, which are larger than another file may be', async () => {
  const page = await openPage();
  await openPhotos(page, 300, 540_000);
  const sizes = await page.evaluate(async () => {
    const sizes = [];
    for (const format of ['json', 'opml'] as const) {
      const blob = await window.treebeard.exportAs(format);
      await window.treebeard.open(new File([blob], `site.${format}`));
      sizes.push(blob.size, (await window.treebeard.exportAs(format)).size);
    }
    return sizes;
  });
  for (const size of sizes) expect(size).toBeGreaterThan(300 * 540_000);
  expect((await outlineOf(page)).children).toHaveLength(300);
});

it('says when an export will not open again', async () => {
  const page = await openPage();
  const deep = `${'{"name":"Part","children":['.repeat(2005)}${']}'.repeat(2005)}`;
  await openFile(page, 'deep.json', `{"name":"Deep","treebeard":{},"children":[${deep}]}`);
  await chooseInProjectMenu(page, 'Export as OPML');
  await page.getByText('The OPML export is complete, but will not open here again.').waitFor();
});

describe('a store that is cleared under an open tab', () => {
  async function clearSiteData(page: Page) {
    const session = await page.context().newCDPSession(page);
    await session.send('Storage.clearDataForOrigin', { origin: 'file://', storageTypes: 'all' });
  }
  const deleteDatabase = (page: Page) =>
    page.evaluate(async () => {
      const deleting = indexedDB.deleteDatabase('treebeard');
      await new Promise((resolve) => deleting.addEventListener('success', resolve));
    });
  const emptyDatabase = (page: Page) =>
    page.evaluate(async () => {
      const opening = indexedDB.open('treebeard');
      await new Promise((resolve) => opening.addEventListener('success', resolve));
      opening.result.transaction('data', 'readwrite').objectStore('data').clear();
      opening.result.close();
    });

  it.each([clearSiteData, deleteDatabase, emptyDatabase])(
    'gets the plan, its baselines, chat and runs again, without an edit (%#)',
    async (clear) => {
      const page = await openPlan();
      await research(page);
      await page.evaluate(() => window.treebeard.saveBaseline('March'));
      const file = await exported(page);
      await clear(page);
      await page.getByText('It is saved again, with its baselines and chat.').waitFor();
      await reload(page);
      expect(await exported(page)).toBe(file);
      expect(await storedRecords(page)).toContain('"kind":"run"');
      await page.getByText('Research complete').first().waitFor();
    },
  );
});
