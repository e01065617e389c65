import { expect, it } from 'vitest';
import { cellAt, showTable } from '../support/budget-plan';
import { openFile, outlineOf, useBrowser } from '../support/page';
import { button, select, seriousViolations } from '../support/research-page';

const { openPage } = useBrowser();
const LONG = Array.from({ length: 100_000 }, (_, at) => `Line ${at}`).join('\n');

async function openWith(content: object) {
  const page = await openPage();
  const children = [{ id: 'a', name: 'Oven', ...content }];
  await openFile(page, 'plan.json', { id: 'root', name: 'Plan', children });
  await select(page, 'a');
  const stored = async (part: 'name' | 'description' | 'notes') =>
    (await outlineOf(page)).children[0]?.[part];
  // A failed comparison of such texts would print them whole.
  const expectStored = (part: Parameters<typeof stored>[0], text: string) =>
    expect.poll(async () => (await stored(part)) === text).toBe(true);
  return { page, expectStored };
}

it('edits a 1 MB note a part at a time, and keeps the rest', async () => {
  const { page, expectStored } = await openWith({ notes: LONG });
  const notes = page.getByRole('textbox', { name: 'Notes' });
  await page.getByText(/^Characters 1–[\d,]+ of 1,088,889$/).waitFor();
  expect(await seriousViolations(page)).toEqual([]);
  const first = await notes.inputValue();
  await notes.press('ControlOrMeta+End');
  await notes.press('PageDown');
  await page.keyboard.type('New ');
  await expectStored('notes', `${first}New ${LONG.slice(first.length)}`);
  await page.keyboard.press('ControlOrMeta+z');
  await expectStored('notes', LONG);

  await button(page, 'Previous part').click();
  await button(page, 'Previous part').click();
  await notes.press('ControlOrMeta+End');
  await page.keyboard.insertText(LONG);
  await page.keyboard.type('!');
  await expectStored('notes', `${LONG}${LONG}!`);
  expect((await notes.inputValue()).length).toBeLessThanOrEqual(10_000);
  await button(page, 'Delete the whole text').click();
  await expectStored('notes', '');
});

it('adds to a long text in its cell, or replaces all of it', async () => {
  const { page, expectStored } = await openWith({ description: LONG });
  await showTable(page);
  await (await cellAt(page, 'a', 'Description')).dblclick();
  await page.keyboard.type('!\n');
  await expectStored('description', `${LONG}!`);
  await page.keyboard.type('Short\n');
  await expectStored('description', 'Short');
});

it('edits a very long value of a field in parts too', async () => {
  const vendor = LONG.replaceAll('\n', ' ');
  const { page } = await openWith({ vendor });
  const field = page.getByRole('textbox', { name: 'Vendor' });
  await field.press('ControlOrMeta+Home');
  await page.keyboard.type('New \n');
  expect((await field.inputValue()).length).toBeLessThanOrEqual(10_000);
  const stored = async () => (await outlineOf(page)).children[0]?.fields.vendor;
  await expect.poll(async () => (await stored()) === `New ${vendor}`).toBe(true);
});

it('sends a name that is too long for its row to Details, whole', async () => {
  const { page, expectStored } = await openWith({});
  const name = LONG.replaceAll('\n', ' ');
  await page.getByRole('treeitem', { name: /^Oven/ }).press('F2');
  await page.keyboard.insertText(name);
  await page.getByText('This name is too long for its row.').waitFor();
  await page.getByText(/^Characters [\d,–]+ of 1,088,889$/).waitFor();
  await expectStored('name', name);
});
