import type { Page } from 'playwright-core';
import { expect, it } from 'vitest';
import { openFile, useBrowser } from '../support/page';
import { namesUnder } from '../support/research-page';

const { openPage } = useBrowser();
const ROWS = Array.from({ length: 200 }, (_, row) => `Row ${row}`);

async function openPhone() {
  const viewport = { width: 390, height: 700 };
  const page = await openPage({ viewport, hasTouch: true, isMobile: true });
  await openFile(page, 'Plan.txt', ROWS.join('\n'));
  return page;
}

const showPane = (page: Page, name: string) =>
  page.locator('.pane-tabs').getByText(name, { exact: true }).tap();

/** Whether a row is drawn at each height of the list. */
const isFull = (page: Page) =>
  page.evaluate(() =>
    [200, 300, 400, 500].every((y) => document.elementFromPoint(100, y)?.closest('[data-node-id]')),
  );

it.each(['Outline', 'Table'])('draws the whole %s after a look at Details', async (view) => {
  const page = await openPhone();
  await page.getByRole('radio', { name: view }).tap();
  await page.getByText('Row 3', { exact: true }).waitFor();
  await page.evaluate(async () => {
    let list = document.querySelector('[data-node-id]');
    while (getComputedStyle(list).overflowY !== 'auto') list = list.parentElement;
    list.scrollTop = 2000;
    await new Promise((scrolled) => list.addEventListener('scroll', scrolled));
    const tabs = [...document.querySelectorAll<HTMLElement>('.pane-tabs button')];
    tabs.find((tab) => tab.textContent === 'Details').click();
  });
  await page.waitForTimeout(400);
  await showPane(page, 'Plan');
  await expect.poll(() => isFull(page)).toBe(true);
  expect(await page.getByText('Row 3', { exact: true }).count()).toBe(0);
});

it('moves a row from its menu', async () => {
  const page = await openPhone();
  async function choose(name: string) {
    await page.getByText('Row 1', { exact: true }).first().click({ button: 'right' });
    await page.getByRole('menuitem', { name }).tap();
  }
  await choose('Indent');
  expect(await namesUnder(page, 'Row 0')).toEqual(['Row 1']);
  await choose('Outdent');
  await choose('Move up');
  expect((await namesUnder(page, 'Plan')).slice(0, 2)).toEqual(['Row 1', 'Row 0']);
  await choose('Move down');
  expect(await namesUnder(page, 'Plan')).toEqual(ROWS);
});

it.each(['Plan', 'Treebeard'])('keeps a toast clear of %s, and of Settings', async (pane) => {
  const page = await openPhone();
  await page.getByText('Row 1', { exact: true }).click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Delete' }).tap();
  await showPane(page, pane);
  const panes = await page.locator('.shell-panes').boundingBox();
  expect((await page.locator('.toast').boundingBox()).y).toBeGreaterThanOrEqual(
    panes.y + panes.height,
  );
  await page.getByRole('button', { name: 'Settings' }).first().tap();
  const toast = await page.locator('dialog .toast').boundingBox();
  const body = await page.locator('dialog .dialog-body').boundingBox();
  expect(toast.y).toBeGreaterThanOrEqual(body.y + body.height - 8);
  expect(toast.y + toast.height).toBeLessThanOrEqual(700);
});
