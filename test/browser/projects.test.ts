import type { Page } from 'playwright-core';
import { expect, it } from 'vitest';
import { openFile, outlineOf, reload, saved, useBrowser } from '../support/page';

const { openPage, openTab } = useBrowser();

const planNamed = (name: string) => ({
  id: 'root',
  name,
  children: [{ id: 'cable', name: 'Cable', leadTime: '6 weeks' }],
});

const openName = async (page: Page) => (await outlineOf(page)).name;
const names = (page: Page) =>
  page.evaluate(() =>
    window.treebeard
      .projects()
      .map(({ name }) => name)
      .sort(),
  );

async function choose(page: Page, name: string, role: 'menuitem' | 'menuitemradio' = 'menuitem') {
  await page.getByRole('button', { name: /^Project:/ }).click();
  await page.getByRole(role, { name }).click();
}

async function openWith(...projects: string[]) {
  const page = await openPage();
  for (const name of projects) await openFile(page, 'plan.json', planNamed(name));
  await saved(page);
  return page;
}

it('keeps the first project only if something was done with it', async () => {
  const page = await openPage();
  await reload(page);
  await openFile(page, 'plan.json', planNamed('Solar farm'));
  expect(await names(page)).toEqual(['Solar farm']);

  const other = await openPage();
  await other.evaluate(() => window.treebeard.rename('root', 'Mine'));
  await openFile(other, 'plan.json', planNamed('Solar farm'));
  await saved(other);
  await reload(other);
  expect(await names(other)).toEqual(['Mine', 'Solar farm']);
});

it('starts a project from a pattern', async () => {
  const page = await openWith();
  await page.getByRole('button', { name: 'New from a pattern' }).click();
  await page.getByRole('dialog').getByRole('textbox', { name: 'Name' }).fill('Pitch');
  await page.getByRole('radio', { name: /^CAPEX/ }).check();
  await page.getByRole('button', { name: 'Create project' }).click();
  await saved(page);
  await reload(page);
  await choose(page, 'Name, pattern and currency');
  expect(await openName(page)).toBe('Pitch');
  expect((await outlineOf(page)).children.map(({ name }) => name)).toContain('Feasibility');
  expect(await page.getByRole('combobox', { name: /^Pattern/ }).inputValue()).toBe('capex');
});

it.each([
  { pattern: 'Academic Writing', step: 'Add starter rows' },
  { pattern: 'Family Tree', step: 'More' },
])('offers six patterns, and starts $pattern empty', async ({ pattern, step }) => {
  const page = await openWith();
  await page.getByRole('button', { name: 'New from a pattern' }).click();
  const dialog = page.getByRole('dialog');
  await expect.poll(() => dialog.getByRole('radio').count()).toBe(6);
  await dialog.getByText(step, { exact: true }).click();
  await dialog.getByRole('radio', { name: pattern }).check();
  await page.getByRole('button', { name: 'Create project' }).click();
  await page.getByRole('button', { name: 'Show details' }).click();
  await page.getByRole('button', { name: `${pattern} · USD` }).waitFor();
  expect((await outlineOf(page)).children).toEqual([]);
});

it('changes name, pattern and currency in one step that loses no field', async () => {
  const page = await openWith('Solar farm');
  const before = await outlineOf(page);
  await choose(page, 'Name, pattern and currency');
  await page.getByRole('dialog').getByRole('textbox', { name: 'Name' }).fill('Essay');
  await page.getByRole('combobox', { name: /^Pattern/ }).selectOption('philosophy');
  await page.getByRole('combobox', { name: /^Currency/ }).selectOption('EUR');
  await page.getByRole('button', { name: 'Save', exact: true }).click();
  expect(await outlineOf(page)).toEqual({ ...before, name: 'Essay' });
  const json = await page.evaluate(async () => (await window.treebeard.exportAs('json')).text());
  expect([JSON.parse(json).pattern.key, json.includes('EUR')]).toEqual(['philosophy', true]);
  await page.evaluate(() => window.treebeard.undo());
  expect(await outlineOf(page)).toEqual(before);
});

it('duplicates a project into one that is edited apart, and switches back', async () => {
  const page = await openWith('Solar farm');
  await choose(page, 'Duplicate project');
  await page.evaluate(() => window.treebeard.rename('cable', 'Changed in the copy'));
  await saved(page);
  await reload(page);
  expect(await openName(page)).toBe('Solar farm copy');
  await choose(page, 'All projects');
  await page.getByRole('button', { name: /^Solar farm 2 nodes/ }).click();
  await expect.poll(() => openName(page)).toBe('Solar farm');
  expect((await outlineOf(page)).children[0].name).toBe('Cable');
});

it('deletes a project with undo', async () => {
  const page = await openWith('Wind farm', 'Solar farm');
  await choose(page, 'Delete project');
  await expect.poll(() => names(page)).toEqual(['Wind farm']);
  await page.getByRole('button', { name: /^Undo: / }).click();
  await expect.poll(() => openName(page)).toBe('Solar farm');
  await reload(page);
  expect(await names(page)).toEqual(['Solar farm', 'Wind farm']);

  await choose(page, 'Delete project');
  await page.getByText('Deleted “Solar farm”').waitFor();
  await reload(page);
  expect(await names(page)).toEqual(['Wind farm']);
});

it('tells another tab that its project was deleted, and lets it undo that', async () => {
  const first = await openWith('Solar farm');
  const second = await openTab(first.context());
  await choose(first, 'Delete project');
  await second.getByText('“Solar farm” was deleted in another tab').waitFor();
  await second.getByRole('button', { name: /^Undo: / }).click();
  await expect.poll(() => openName(second)).toBe('Solar farm');
  await expect.poll(() => names(first)).toContain('Solar farm');
});

it.each([0, 250])(
  'bins one project on two clicks %i ms apart, and restores it after a reload',
  async (gap) => {
    const page = await openWith('Cafe', 'Wind farm', 'Solar farm');
    await choose(page, 'All projects');
    const { x, y } = await page.getByRole('button', { name: 'Delete Solar farm' }).boundingBox();
    await page.mouse.click(x + 10, y + 10);
    await page.waitForTimeout(gap);
    await page.mouse.click(x + 10, y + 10);
    await page.getByText('30 days left').waitFor();
    await reload(page);
    expect(await names(page)).toEqual(['Cafe', 'Wind farm']);

    await choose(page, 'Bin (1)');
    await page.getByRole('button', { name: 'Restore Solar farm' }).dblclick();
    await expect.poll(() => openName(page)).toBe('Solar farm');
    expect(await names(page)).toEqual(['Cafe', 'Solar farm', 'Wind farm']);
  },
);

it('deletes for good only on a second, separate click, in every tab', async () => {
  const page = await openWith('Cafe', 'Solar farm');
  const other = await openTab(page.context());
  await choose(page, 'All projects');
  await page.getByRole('button', { name: 'Delete Cafe' }).dblclick();
  await choose(other, 'Bin (1)');
  await page.getByRole('button', { name: 'Delete for good: Cafe' }).dblclick({ delay: 50 });
  await page.getByRole('button', { name: 'Keep' }).click();
  await page.getByRole('button', { name: 'Delete for good: Cafe' }).click();
  await page.getByRole('button', { name: 'Delete for good', exact: true }).click();
  await other.getByRole('region', { name: 'Bin' }).waitFor({ state: 'detached' });
  await reload(page);
  await choose(page, 'All projects');
  expect([await names(page), await page.getByText('Cafe').count()]).toEqual([['Solar farm'], 0]);
});
