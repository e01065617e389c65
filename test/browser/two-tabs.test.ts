import type { Page } from 'playwright-core';
import { expect, it } from 'vitest';
import { openFile, outlineOf, reload, saved, useBrowser } from '../support/page';

const { openPage, openTab } = useBrowser();

const OVEN = { id: 'oven', name: 'Oven', description: 'Oven', notes: 'Oven' };
const [FIRST, SECOND] = ['a small, well-built, all-steel ', ' to sell rolls, all week long'];

const field = (page: Page, name: string) => page.getByRole('textbox', { name, exact: true });

/** Two tabs, each with the caret at the end of that field. */
async function openBoth(name: string) {
  const first = await openPage();
  await openFile(first, 'plan.json', { id: 'root', name: 'Cafe', children: [OVEN] });
  await saved(first);
  const tabs = [first, await openTab(first.context())];
  for (const page of tabs) {
    await page.getByRole('treeitem', { name: /^Oven/ }).click();
    if (name === 'Name') await page.keyboard.press('F2');
    else if (!(await field(page, name).isVisible()))
      await page
        .getByRole('button', { name: /details/i })
        .first()
        .click();
    await field(page, name).focus();
    await page.keyboard.press('End');
  }
  return tabs;
}

const typeInBoth = ([first, second]: Page[]) =>
  Promise.all([
    first.keyboard.type(FIRST, { delay: 35 }),
    second.keyboard.type(SECOND, { delay: 45 }),
  ]);

async function expectInBoth(tabs: Page[], name: string, text: string) {
  for (const page of tabs) await expect.poll(() => field(page, name).inputValue()).toBe(text);
}

it.each([
  ['Description', 'description'],
  ['Title', 'name'],
  ['Name', 'name'],
])('keeps what two tabs type at once in %s, and undoes only one’s own', async (name, part) => {
  const tabs = await openBoth(name);
  await tabs[0].keyboard.press('Home');
  await typeInBoth(tabs);
  await expectInBoth(tabs, name, `${FIRST}Oven${SECOND}`);
  const carets = tabs.map((page) =>
    field(page, name).evaluate((control) => control.selectionStart),
  );
  expect(await Promise.all(carets)).toEqual([FIRST.length, `${FIRST}Oven${SECOND}`.length]);

  await tabs[0].keyboard.press('ControlOrMeta+z');
  await expectInBoth(tabs, name, `Oven${SECOND}`);
  await reload(tabs[1]);
  expect((await outlineOf(tabs[1])).children[0][part]).toBe(`Oven${SECOND}`);
});

it('keeps the words of two tabs apart when both type at the end', async () => {
  const tabs = await openBoth('Notes');
  await typeInBoth(tabs);
  const whole = expect.toBeOneOf([`Oven${FIRST}${SECOND}`, `Oven${SECOND}${FIRST}`]);
  await expect.poll(() => field(tabs[0], 'Notes').inputValue()).toEqual(whole);
  await expectInBoth(tabs, 'Notes', await field(tabs[0], 'Notes').inputValue());
});

it('lets an input method finish its word while the other tab types', async () => {
  const tabs = await openBoth('Description');
  const session = await tabs[0].context().newCDPSession(tabs[0]);
  await session.send('Input.imeSetComposition', {
    text: 'かま',
    selectionStart: 2,
    selectionEnd: 2,
  });
  await tabs[1].keyboard.press('Home');
  await tabs[1].keyboard.type('Gas ');
  await expect
    .poll(async () => (await outlineOf(tabs[0])).children[0].description)
    .toBe('Gas Ovenかま');
  await session.send('Input.insertText', { text: '窯' });
  await expectInBoth(tabs, 'Description', 'Gas Oven窯');
});

it('loses no typing to a tab that deletes the project meanwhile', async () => {
  const [typist, other] = await openBoth('Notes');
  await other.getByRole('button', { name: /^Project:/ }).click();
  await typist.keyboard.insertText(' on gas');
  await other.getByRole('menuitem', { name: 'Delete project' }).click();
  await other.getByRole('button', { name: /^Undo: Deleted/ }).click();
  await expect.poll(async () => (await outlineOf(other)).children[0]?.notes).toBe('Oven on gas');
});

it('never runs an amount on from the one that another tab has set', async () => {
  const [first, second] = await openBoth('Cost');
  const costIn = async (page: Page) => (await outlineOf(page)).children[0].fields.cost;
  async function setElsewhere(cost: number) {
    await first.evaluate((text) => window.treebeard.setField('oven', 'Cost', text), `${cost}`);
    await expect.poll(() => costIn(second)).toBe(cost);
  }
  await setElsewhere(111);
  await second.keyboard.type('22');
  await expect.poll(() => costIn(first)).toBe(22);
  await setElsewhere(333);
  await second.keyboard.type('2\n');
  await expect.poll(() => costIn(first)).toBe(222);
});
