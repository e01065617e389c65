import { expect, it } from 'vitest';
import { openFile, outlineOf, reload, saved, say, useBrowser } from '../support/page';

const { openPage } = useBrowser();

const unfilled = (name: string) => ({ id: name, name, cost: 0 });
const PLAN = {
  id: 'root',
  name: 'Cafe',
  children: [
    {
      id: 'Fridge',
      name: 'Fridge',
      cost: 900,
      treebeard: { alternatives: { chosen: 'Donated' } },
      items: [unfilled('Donated')],
    },
    ...['Sign', 'Logo', 'Menu', 'Till'].map(unfilled),
  ],
};

it('takes 0 from Details, the Table, a paste and the chat, and keeps it', async () => {
  const page = await openPage({ permissions: ['clipboard-read', 'clipboard-write'] });
  await openFile(page, 'plan.json', PLAN);
  const row = (name: RegExp) => page.getByRole('treeitem', { name });
  await row(/^Cafe.*\$900/).waitFor();
  await row(/^Donated/).click();
  const cost = page.getByRole('textbox', { name: 'Cost', exact: true });
  if (!(await cost.isVisible()))
    await page
      .getByRole('button', { name: /details/i })
      .first()
      .click();
  expect(await cost.inputValue()).toBe('');
  await cost.fill('free');
  await cost.press('Enter');
  await row(/^Cafe.*\$0/).waitFor();
  expect(await cost.inputValue()).toBe('$0');

  await page.getByRole('radio', { name: 'Table' }).click();
  await page
    .getByRole('row', { name: /Donated/ })
    .getByText('$0')
    .click();
  await page.keyboard.press('ArrowDown');
  await page.keyboard.type('0');
  await page.keyboard.press('Enter');
  await page.evaluate(() => navigator.clipboard.writeText('$0'));
  await page.keyboard.press('ControlOrMeta+v');
  await page.getByRole('row', { name: /Logo/ }).getByText('$0').waitFor();
  await say(page, 'set the cost of Menu to 0');
  await saved(page);
  await reload(page);

  const [fridge, ...others] = (await outlineOf(page)).children;
  const costs = [...fridge.children, ...others].map(({ fields }) => fields.cost);
  expect(costs).toEqual([0, 0, 0, 0, undefined]);
  expect((await say(page, 'what has no cost')).text).toBe('1 node with no cost: “Till”.');
});
