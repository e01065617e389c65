import type { Page } from 'playwright-core';
import { expect, it } from 'vitest';
import { planningScenario, questionOf, weeksFor } from '../scenarios/planning';
import { pointAt } from '../scenarios/selecting';
import { connect, createGate } from '../stand-in';
import {
  cellAt,
  chooseInHeader,
  fieldsOn,
  openBudget,
  showTable,
  textAt,
} from '../support/budget-plan';
import { reload } from '../support/page';
import {
  ask,
  button,
  nodeNamed,
  select,
  seriousViolations,
  useResearchPage,
} from '../support/research-page';

const { openPage, standIn, searches } = useResearchPage();

const bar = (page: Page) => page.getByRole('region', { name: 'Proposed values' });
const expectCell = (page: Page, id: string, column: string) =>
  expect.poll(() => textAt(page, id, column), { timeout: 20_000 });

async function openTable(vendor: 'gemini' | 'openai' = 'gemini') {
  standIn.respond(planningScenario);
  const page = await openPage();
  await openBudget(page);
  await connect(page, standIn, vendor);
  await showTable(page);
  await select(page, 'Site works');
  return page;
}

it('researches a column from its header and accepts it in one step', async () => {
  const page = await openTable('openai');
  await chooseInHeader(page, 'Cost', 'Research this column');
  await button(page, 'Start research').click();
  await page.getByText('Research complete').first().waitFor();
  await bar(page).getByText('2 values proposed, 1 not found').waitFor();
  expect(searches()).toHaveLength(3);
  expect(await textAt(page, 'Building permit', 'Cost')).toBe('Not found');
  expect(await textAt(page, 'Drainage', 'Cost')).toBe('$12,000');
  expect(await fieldsOn(page, 'Drainage')).toEqual({});
  expect(await bar(page).innerText()).toMatch(/\$110,000.* → \$137,000/);
  await (await cellAt(page, 'Drainage', 'Cost')).click();
  await page.getByRole('main').getByText('Drainage costs $12,000.').waitFor();
  expect(await seriousViolations(page)).toEqual([]);

  await button(page, 'Accept all').click();
  await expectCell(page, 'Site works', 'Cost').toBe('$27,000');
  expect((await nodeNamed(page, 'Drainage'))?.sources).toHaveLength(1);
  await page.evaluate(() => window.treebeard.undo());
  expect(await textAt(page, 'Site works', 'Cost')).toBe('');
  await button(page, 'Accept all').waitFor();
});

it('shows values while the run is going, and takes or drops them by cell', async () => {
  const page = await openTable();
  const gate = createGate();
  standIn.respond(async (request) => ({
    ...(await planningScenario(request)),
    ...(questionOf(request).includes('Drainage') && { gate }),
  }));
  await chooseInHeader(page, 'Lead time', 'Research this column');
  await button(page, 'Start research').click();
  const leadTime = `${weeksFor('Access road')} weeks`;
  await expectCell(page, 'Access road', 'Lead time').toBe(leadTime);
  expect(await textAt(page, 'Drainage', 'Lead time')).toBe('Searching…');
  await button(page, 'Accept the proposed Lead time of Access road').click();
  await expect.poll(() => fieldsOn(page, 'Access road')).toEqual({ leadTime });

  gate.release();
  await page.getByText('Research complete').first().waitFor();
  await page.evaluate(() => window.treebeard.saved());
  await reload(page);
  await showTable(page);
  await expectCell(page, 'Drainage', 'Lead time').toBe(`${weeksFor('Drainage')} weeks`);
  await (await cellAt(page, 'Drainage', 'Lead time')).click();
  await page.keyboard.press('Delete');
  await expectCell(page, 'Drainage', 'Lead time').toBe('');
  expect(await fieldsOn(page, 'Drainage')).toEqual({});
});

it('shows a question asked in the chat as a column before the plan has it', async () => {
  const page = await openTable();
  await ask(page, 'research_column:Ships to Canada?');
  await button(page, 'Start research').click();
  await bar(page).getByText('2 values proposed, 1 not found').waitFor();
  const cell = await cellAt(page, 'Drainage', 'Ships to Canada?');
  expect(await cell.getAttribute('aria-readonly')).toBe('true');
  await cell.click({ position: { x: 8, y: 8 } });
  await page.keyboard.press('Space');
  await expect.poll(() => fieldsOn(page, 'Drainage')).toEqual({ 'column-ships-to-canada': 'Yes' });
  expect(await fieldsOn(page, 'Access road')).toEqual({});
  expect(await cell.getAttribute('aria-readonly')).toBeNull();
});

it('refreshes a stale value from the details, with old beside new', async () => {
  const page = await openTable();
  const prose = [{ text: 'Cabling costs $11,000.', sources: ['https://quorvex.example/'] }];
  standIn.respond((request) => (request.kind === 'search' ? { prose } : planningScenario(request)));
  await select(page, 'Procurement');
  await button(page, 'Refresh research').click();
  await button(page, 'Start research').click();
  await expectCell(page, 'Cabling', 'Cost').toBe('$12,000 → $11,000');
  expect(searches()).toHaveLength(1);
  await bar(page).getByText('Cost total $110,000 → $109,000').waitFor();
  await button(page, 'Accept all').click();
  await select(page, 'Procurement');
  await button(page, 'Sourced $101,000').waitFor();
});

it('leaves a value that was typed during the run out of Accept all', async () => {
  const page = await openTable();
  await chooseInHeader(page, 'Cost', 'Research this column');
  await button(page, 'Start research').waitFor();
  await (await cellAt(page, 'Drainage', 'Cost')).click();
  await page.keyboard.type('500\n');
  await button(page, 'Start research').click();
  await page.getByText('Research complete').first().waitFor();
  await bar(page).getByText('2 values proposed').waitFor();
  await button(page, 'Accept 1').click();
  await expectCell(page, 'Site works', 'Cost').toBe('$15,500');
  expect(await textAt(page, 'Drainage', 'Cost')).toBe('$500 → $12,000');
});

it('prices a branch, and asks whether a price is for one or for all', async () => {
  const page = await openTable();
  standIn.respond((request) => {
    const text = `${questionOf(request).replace('Offer for ', '')} costs $900 at Acme, and takes 6 weeks.`;
    if (request.kind === 'search') return { prose: [{ text, sources: ['https://acme.example/'] }] };
    const [price, vendor, leadTime] = ['$900', 'Acme', '6 weeks'].map((words) =>
      pointAt(request, words),
    );
    return {
      json: { offers: [{ price: { ...price, meaning: '900 USD for one' }, vendor, leadTime }] },
    };
  });
  await page.evaluate(() => window.treebeard.setField('Drainage', 'Quantity', '4'));
  await ask(page, 'price this branch');
  await page.getByLabel('Question for each row').fill('Offer for {row}');
  await button(page, 'Start research').click();
  await page.getByText('Research complete').first().waitFor();
  await page.getByText('This is taken as the price of one: 4 × $900 = $3,600.').first().waitFor();
  await (await cellAt(page, 'Drainage', 'Unit price')).click();
  expect(await seriousViolations(page)).toEqual([]);
  await page.getByRole('radio', { name: '$900 for all 4' }).click();
  await expectCell(page, 'Drainage', 'Cost').toBe('$900');
  await button(page, 'Accept all').click();
  await expect
    .poll(() => fieldsOn(page, 'Drainage'))
    .toMatchObject({ cost: 900, vendor: 'Acme', leadTime: '6 weeks' });
});

it.each([
  ['$900 for all 4', 'Add findings to tree', '$900'],
  ['For 3 pcs: 2 × $900 = $1,800, which buys 6 pcs', 'Add findings to tree', '$1,800'],
  ['For 3 pcs: 2 × $900 = $1,800, which buys 6 pcs', 'Accept', '$1,800'],
])('puts a price that waits first on the card, and takes “%s” with %s', async (name, by, cost) => {
  const page = await openTable();
  standIn.respond((request) => {
    const name = questionOf(request).replace('Offer for ', '');
    const text = `${name} costs $900 at Acme${name === 'Drainage' ? ', as a set of 3' : ''}.`;
    if (request.kind === 'search') return { prose: [{ text, sources: ['https://acme.example/'] }] };
    const [price, vendor] = ['$900', 'Acme'].map((words) => pointAt(request, words));
    return { json: { offers: [{ price, vendor }] } };
  });
  await page.evaluate(() => window.treebeard.setField('Drainage', 'Quantity', '4'));
  await ask(page, 'price this branch');
  await page.getByLabel('Question for each row').fill('Offer for {row}');
  await button(page, 'Start research').click();
  await page.getByText('Research complete').first().waitFor();
  await page.getByText('Left out: 1 price needs your choice.').waitFor();
  const entries = page.getByRole('list', { name: 'Values found' }).locator('> li');
  expect(await entries.count()).toBe(3);
  expect(await entries.first().innerText()).toMatch(/^Drainage\s+Needs.*Left out: Vendor Acme$/s);
  await entries.getByRole('radio', { name }).click();
  await page.getByText('Left out:').first().waitFor({ state: 'detached' });
  if (by === 'Accept') await (await cellAt(page, 'Drainage', 'Unit price')).click();
  await button(page, by).click();
  await expectCell(page, 'Drainage', 'Cost').toBe(cost);
  expect((await fieldsOn(page, 'Drainage')).vendor).toBe(by === 'Accept' ? undefined : 'Acme');
});
