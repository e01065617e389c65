import { expect, it } from 'vitest';
import { ovenAnswer } from '../scenarios/ovens';
import {
  button,
  namesUnder,
  nodeNamed,
  research,
  select,
  seriousViolations,
  toast,
  useResearchPage,
} from '../support/research-page';

const { openPlan, standIn } = useResearchPage();

const total = (page) => page.evaluate(() => window.treebeard.total().amount);
const cellsOf = (page, label) =>
  page
    .getByRole('row')
    .filter({ has: page.getByRole('rowheader', { name: label, exact: true }) })
    .getByRole('cell');

async function withOvens(options = {}) {
  const page = await openPlan('gemini', options);
  standIn.respond(ovenAnswer());
  await research(page, 'Combi ovens');
  return page;
}

async function accept(page) {
  await button(page, 'Add findings to tree').click();
  await toast(page, '5 added').waitFor();
  await select(page, (await nodeNamed(page, 'Combi ovens')).id);
}

it('shows each role in the review, and lands a suggestion by the one that is picked', async () => {
  const page = await withOvens();
  const role = (name) => page.getByRole('combobox', { name: `Role of ${name}` });
  expect(await role('Price rise').inputValue()).toBe('risk');
  await role('Installation').press('ArrowUp');
  await expect.poll(() => role('Installation').inputValue()).toBe('option');
  await accept(page);
  expect(await namesUnder(page, 'Combi ovens')).toContain('Installation');
});

it('compares options by keyboard, and chooses one as its button says', async () => {
  const page = await withOvens({ colorScheme: 'dark' });
  await accept(page);
  const [belmark, ovens] = [
    await nodeNamed(page, 'Belmark CX5'),
    await nodeNamed(page, 'Combi ovens'),
  ];
  await page.evaluate((id) => window.treebeard.setField(id, 'Vendor', 'Harlow'), belmark.id);
  await page.evaluate((id) => window.treebeard.setField(id, 'Quantity', '2'), ovens.id);
  await page.evaluate((id) => window.treebeard.setField(id, 'Unit price', '3000'), belmark.id);
  const before = await total(page);
  await button(page, 'Compare options').press('Enter');

  await expect
    .poll(() => cellsOf(page, 'Amount').first().innerText())
    .toMatch(/\$6,000\s+2 × \$3,000/);
  expect(await cellsOf(page, 'Vendor').allTextContents()).toEqual(['HarlowTyped in', 'Not given']);
  expect(await cellsOf(page, 'Quantity').first().textContent()).toBe('2From the group');
  const cost = cellsOf(page, 'Cost').last();
  expect(await cost.locator('q').textContent()).toContain('The five-tray model costs $4,100.');
  expect(await cost.locator('mark').textContent()).toBe('$4,100');
  expect(await cost.getByRole('link').count()).toBe(1);

  const after = before - 6000 + 4100;
  const choice = cellsOf(page, 'Choice').last();
  await expect.poll(() => choice.textContent()).toContain(`→ $${after.toLocaleString('en')}`);
  for (const key of ['Tab', 'Tab', 'Tab', 'Tab', 'Enter']) await page.keyboard.press(key);
  await button(page, 'Clear the choice: Quorvex Turbo 20').waitFor();
  expect(await total(page)).toBe(after);
  expect(await seriousViolations(page)).toEqual([]);
  await page.keyboard.press('Escape');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
});

it('is on the menu of a group alone, and fits two options on a phone', async () => {
  const page = await withOvens();
  await accept(page);
  const entry = page.getByRole('menuitem', { name: 'Compare options' });
  await page.getByRole('treeitem', { name: /^Installation/ }).click({ button: 'right' });
  await page.getByRole('menu').waitFor();
  expect(await entry.count()).toBe(0);
  await page.keyboard.press('Escape');
  await page.getByRole('treeitem', { name: /^Combi ovens/ }).click({ button: 'right' });
  await entry.click();
  await page.setViewportSize({ width: 390, height: 800 });
  const { x, width } = await cellsOf(page, 'Amount').last().boundingBox();
  expect(x + width).toBeLessThanOrEqual(390);
});
