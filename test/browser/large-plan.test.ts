import { expect, it } from 'vitest';
import { cellAt, showTable } from '../support/budget-plan';
import { openFile, useBrowser } from '../support/page';

const { openPage } = useBrowser();

it('fills the Table of a large plan, sorts it, and has Details follow the keys', async () => {
  const page = await openPage();
  const children = Array.from({ length: 6000 }, (_, at) => ({
    id: `n${at}`,
    name: `Row ${at}`,
    cost: 6000 - at,
  }));
  await openFile(page, 'plan.json', { id: 'root', name: 'Plan', children });
  await showTable(page);
  const names = async () =>
    (await page.locator('.table-row .row-name').allInnerTexts()).slice(1, 21);
  const first = (rows: typeof children) => rows.slice(0, 20).map(({ name }) => name);
  await expect.poll(names).toEqual(first(children));
  await page.getByRole('button', { name: 'Sort by Cost' }).click();
  await expect.poll(names).toEqual(first(children.toReversed()));

  await (await cellAt(page, 'n5999', 'Cost')).click();
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('ArrowDown');
  const title = page.getByRole('textbox', { name: 'Title' });
  await expect.poll(() => title.inputValue()).toBe('Row 5997');
});
