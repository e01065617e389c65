import type { Page } from 'playwright-core';
import { expect, it } from 'vitest';
import { DRAFTED_BUDGET } from '../../src/tree/drafted';
import { projectOf } from '../../src/tree/tree';
import { costing } from '../support/cafe';
import { addField, openFile, reload, saved, useBrowser } from '../support/page';
import { saveText } from '../support/plan-files';
import { edit, planOf } from '../support/plans';
import { useRateServer } from '../support/rate-server';

const { openPage } = useBrowser();
const service = useRateServer();
const row = (id: string, ...items: object[]) => ({ id, name: id, items });
const PLAN = row('Cafe', row('Build', row('Floor'), row('Spare')), row('Kit', row('Oven')));

const headline = (page: Page) => page.getByRole('group', { name: 'Project total' });
const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const total = (page: Page) => page.evaluate(() => window.treebeard.total().amount);

async function openPlan(costs: Record<string, string>, options = {}) {
  const page = await openPage(options);
  await openFile(page, 'plan.json', PLAN);
  expect(await headline(page).count()).toBe(0);
  await page.evaluate(
    ([costs, frankfurter]) => {
      window.treebeard.configure({ baseUrls: { frankfurter } });
      for (const [id, text] of Object.entries(costs)) window.treebeard.setField(id, 'Cost', text);
    },
    [costs, service.url],
  );
  return page;
}

it('shows what is left out on a phone, and counts it once its rate is fetched', async () => {
  const page = await openPlan(
    { Floor: '10 x $70 ($55–$90)', Oven: '€1,000' },
    { viewport: { width: 390, height: 780 } },
  );
  await button(page, '1 row is not counted').click();
  await expect.poll(() => page.getByRole('treeitem').count()).toBe(3);
  const { x, width } = await button(page, 'Set a rate for EUR').boundingBox();
  expect(x + width).toBeLessThanOrEqual(390);

  await button(page, 'Set a rate for EUR').click();
  await page.locator('[aria-label="1 EUR in USD"]:focus').waitFor();
  expect(service.requests).toEqual([]);
  await button(page, 'Fetch from Frankfurter').click();
  await page.getByText('Frankfurter (ECB), 2 Mar 2026').waitFor();
  await page.getByLabel('Approved budget').fill('1,900');
  await page.keyboard.press('Escape');
  await expect
    .poll(() => headline(page).textContent())
    .toBe('Total $1,950$1,800–$2,150$50 over budget');
});

it('shows the rows that wait for a price, until they have one', async () => {
  const page = await openPlan({ Floor: '100' });
  await page.evaluate(() => window.treebeard.setField('Oven', 'Quantity', '2'));
  await button(page, '1 row has no price yet').click();
  await expect.poll(() => page.getByRole('treeitem').count()).toBe(3);
  await page.evaluate(() => window.treebeard.setField('Oven', 'Cost', '0'));
  await expect.poll(() => headline(page).textContent()).toBe('Total $100');
});

it('offers the currency that every amount is in', async () => {
  const page = await openPlan({ Floor: '€300', Oven: '€200' });
  expect(await headline(page).textContent()).toContain('Total €500');
  await button(page, 'Make EUR the project’s currency').click();
  await expect.poll(() => headline(page).textContent()).toBe('Total €500');
});

it('starts a quantity, and picks what a percentage is of, in Details', async () => {
  const page = await openPlan({ Floor: '100', Spare: '10%' });
  await page.evaluate(() => window.treebeard.select('Oven'));
  await addField(page, 'Quantity');
  for (const text of ['4', '250']) {
    await page.keyboard.type(text);
    await page.keyboard.press('Tab');
  }
  expect(await total(page)).toBe(1110);

  await page.evaluate(() => window.treebeard.select('Spare'));
  await page.getByRole('radio', { name: 'Picked branches' }).click();
  await page.getByRole('combobox', { name: 'Percentage of' }).fill('Build');
  await page.keyboard.press('Enter');
  await page.getByText('whose total depends on it').waitFor();
  await page.getByRole('combobox', { name: 'Percentage of' }).fill('Kit');
  await page.keyboard.press('Enter');
  await expect.poll(() => total(page)).toBe(1200);
  await page.getByRole('radio', { name: 'The rows above' }).click();
  expect(await total(page)).toBe(1110);
});

it('offers to link a stored plan’s own columns', async () => {
  const page = await openPage();
  const columns = [
    { key: 'menge', label: 'Menge', type: 'number' },
    { key: 'ep', label: 'EP', type: 'money' },
  ];
  const items = [{ name: 'Ovens', menge: 4, ep: 250, cost: 1000 }];
  await openFile(page, 'plan.json', { name: 'Cafe', items, treebeard: { version: 1, columns } });
  await saved(page);
  await reload(page);
  await button(page, 'Link 1 row').click();
  await page.getByRole('treeitem').getByText('4 × $250').waitFor();
  expect(await total(page)).toBe(1000);
});

it('says in the dialog, too, that a row has no price yet', async () => {
  const page = await openPlan({ Floor: '$700' });
  await page.evaluate(async () => {
    window.treebeard.setField('Oven', 'Quantity', '2');
    await window.treebeard.say('budget_settings');
  });
  const outcome = page.getByRole('dialog').locator('.budget-outcome');
  await expect.poll(() => outcome.textContent()).toBe('Total $700 · 1 row has no price yet');
});

it('counts days at a price by the week once the user says what a week is', async () => {
  const page = await openPage();
  await openFile(
    page,
    'hire.csv',
    'Item,Quantity,Unit price\nTower,10 days,$300 per week\nSkip,2,$200',
  );
  const total = () => page.evaluate(() => window.treebeard.total().amount);
  expect(await total()).toBe(400);
  await page.getByRole('treeitem', { name: /^Tower/ }).click();
  await page.getByText('7-day weeks, in proportion').waitFor();
  await page.getByRole('button', { name: '1 3/7 weeks: $428.57' }).click();
  await expect.poll(total).toBeCloseTo(828.57, 2);
});

it('says beside the headroom that a budget is a guess', async () => {
  const page = await openPage();
  const budget = { amount: 5000, currency: 'USD' };
  const tree = planOf(['Oven'], { Oven: costing(1000) });
  edit(tree, (draft) =>
    draft.update(tree.rootId, {
      project: { ...projectOf(tree), budget },
      drafted: { [DRAFTED_BUDGET]: budget },
    }),
  );
  await openFile(page, 'plan.json', JSON.parse(await saveText(tree, 'json')));
  await headline(page).getByText('$4,000 headroom (the budget is a guess)').waitFor();
});
