import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { describe, expect, it } from 'vitest';
import { openFile, outlineOf, reload, saved, useBrowser } from '../support/page';
import { putRecords } from '../support/stored';

const { openPage, openTab } = useBrowser();

const PLAN = {
  id: 'root',
  name: 'Solar farm',
  children: [
    { id: 'buy', name: 'Procurement', items: [{ id: 'cable', name: 'Cable' }] },
    { id: 'build', name: 'Construction' },
  ],
};

const rename = (page: Page, id: string, name: string) =>
  page.evaluate(([id, name]) => window.treebeard.rename(id, name), [id, name]);
const phases = async (page: Page) => (await outlineOf(page)).children.map(({ name }) => name);

async function openSavedPlan() {
  const page = await openPage();
  await openFile(page, 'plan.json', PLAN);
  await saved(page);
  return page;
}

const openProjectId = (page: Page) => page.evaluate(() => window.treebeard.projects()[0].id);

describe('a reload', () => {
  it('keeps an edit that was made in the same moment', async () => {
    const page = await openSavedPlan();
    const reloaded = page.waitForEvent('load');
    await page.evaluate(() => {
      addEventListener('pagehide', () => window.treebeard.rename('build', 'Last word'));
      window.treebeard.rename('buy', 'Just typed');
      location.reload();
    });
    await reloaded;
    await page.evaluate(() => window.treebeard.ready);
    expect(await phases(page)).toEqual(['Just typed', 'Last word']);
  });

  it('opens what version 1 stored, with its folds and selection', async () => {
    const page = await openPage();
    await putRecords(
      page,
      JSON.parse(readFileSync('test/fixtures/stored/v1-project.json', 'utf8')),
    );
    await reload(page);
    const [buy, build] = (await outlineOf(page)).children;
    expect(buy.children).toMatchObject([
      {
        name: 'Transformer T9',
        notes: 'Two lines:\n東京',
        fields: { cost: 3900, vendor: 'Quorvex' },
        sources: [{ url: 'https://quorvex.example/t9' }],
      },
    ]);
    expect(build.children).toMatchObject([{ name: 'Crane hire' }]);
    await page.getByRole('treeitem', { name: /^Transformer T9/, selected: true }).waitFor();
    await page.getByRole('treeitem', { name: /^Construction/, expanded: false }).waitFor();
  });

  it('returns to the selection', async () => {
    const page = await openSavedPlan();
    await page.evaluate(() => window.treebeard.select('cable'));
    await saved(page);
    await reload(page);
    await page.getByRole('treeitem', { name: /^Cable/, selected: true }).waitFor();
  });
});

describe('a tab that is closed while it stores a large plan', () => {
  it('leaves that plan whole or absent, and the saved ones as they were', async () => {
    const page = await openSavedPlan();
    await page.evaluate(async () => {
      const notes = 'x'.repeat(2000);
      const children = Array.from({ length: 20_000 }, (_, id) => ({ id, name: `N${id}`, notes }));
      const text = JSON.stringify({ id: 'root', name: 'Large', children });
      await window.treebeard.open(new File([text], 'large.json'));
    });
    await page.close();

    const next = await openTab(page.context());
    const opened = await next.evaluate(() => {
      const { name, children } = window.treebeard.outline();
      return `${name}: ${children.length}`;
    });
    expect(['Solar farm: 2', 'Large: 20000']).toContain(opened);
    expect(await next.evaluate(() => window.treebeard.projects())).toContainEqual(
      expect.objectContaining({ name: 'Solar farm' }),
    );
  });
});

describe('two tabs', () => {
  it('both keep their edits, and show each other’s', async () => {
    const first = await openSavedPlan();
    const second = await openTab(first.context());
    await Promise.all([rename(first, 'buy', 'First'), rename(second, 'build', 'Second')]);
    await expect.poll(() => phases(first)).toEqual(['First', 'Second']);
    await expect.poll(() => phases(second)).toEqual(['First', 'Second']);
    await reload(first);
    expect(await phases(first)).toEqual(['First', 'Second']);
  });

  it('undo only their own steps', async () => {
    const first = await openSavedPlan();
    const second = await openTab(first.context());
    const append = (page: Page, name: string) =>
      page.evaluate(
        (name) =>
          window.treebeard.importAnalyzedTree({ phases: [{ name, items: [{ name }] }] }, '', true),
        name,
      );
    await append(first, 'Permits');
    await expect.poll(() => phases(second)).toContain('Permits');
    await append(second, 'Insurance');
    await expect.poll(() => phases(first)).toContain('Insurance');
    await first.evaluate(() => window.treebeard.undo());
    await expect.poll(() => phases(second)).toEqual(['Procurement', 'Construction', 'Insurance']);
  });

  it('each return to their own project', async () => {
    const first = await openSavedPlan();
    const second = await openTab(first.context());
    await openFile(second, 'other.json', { ...PLAN, name: 'Wind farm' });
    await saved(second);
    await reload(first);
    expect((await outlineOf(first)).name).toBe('Solar farm');
  });
});

describe('a store that fails', () => {
  it('warns while it is full, offers a download, and saves once there is room', async () => {
    const page = await openSavedPlan();
    const prototype = await page.evaluateHandle(() => {
      const { put } = IDBObjectStore.prototype;
      IDBObjectStore.prototype.put = () => {
        throw new DOMException('No room.', 'QuotaExceededError');
      };
      return { put };
    });
    await rename(page, 'buy', 'Unsaved');
    await page.getByRole('alert').getByText('storage is full').waitFor();
    await page.getByText('Not saved', { exact: true }).waitFor();
    await expect(saved(page)).rejects.toThrow(/storage is full/);

    const downloading = page.waitForEvent('download');
    await page.getByRole('button', { name: 'Download a copy' }).click();
    expect(readFileSync(await (await downloading).path(), 'utf8')).toContain('Unsaved');

    await prototype.evaluate((original) => void Object.assign(IDBObjectStore.prototype, original));
    await page.getByText('Saved', { exact: true }).waitFor();
    expect(await page.getByText('storage is full').count()).toBe(0);
    await reload(page);
    expect(await phases(page)).toContain('Unsaved');
  });

  it('warns from the start when there is none, and keeps projects in memory', async () => {
    const page = await openPage({
      initScript: () => {
        for (const name of ['indexedDB', 'localStorage', 'sessionStorage']) {
          Object.defineProperty(window, name, {
            get() {
              throw new DOMException('Denied.', 'SecurityError');
            },
          });
        }
      },
    });
    await page.getByRole('alert').getByText('storage is not available').waitFor();
    await openFile(page, 'plan.json', PLAN);
    await openFile(page, 'other.json', { ...PLAN, name: 'Wind farm' });
    await page.getByRole('button', { name: /^Project:/ }).click();
    await page.getByRole('menuitemradio', { name: 'Solar farm' }).click();
    expect((await outlineOf(page)).name).toBe('Solar farm');
  });

  it('says so when the last project is from a newer version', async () => {
    const page = await openSavedPlan();
    const key = ['head', await openProjectId(page)];
    await putRecords(page, [{ key, value: { version: 3, name: 'Solar farm' } }]);
    await reload(page);
    await page.getByText('“Solar farm” was saved by a newer version').waitFor();
    expect((await outlineOf(page)).name).toBe('Untitled plan');
  });

  it('opens a recovered copy of a damaged project', async () => {
    const page = await openSavedPlan();
    await putRecords(page, [{ key: ['head', await openProjectId(page)], value: 'damaged' }]);
    await reload(page);
    await page.getByText('stored data is damaged').waitFor();
    expect((await outlineOf(page)).name).toBe('Solar farm (recovered)');
    expect(await phases(page)).toEqual(['Procurement', 'Construction']);
  });
});
