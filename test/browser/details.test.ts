import type { Page } from 'playwright-core';
import { expect, it } from 'vitest';
import { fieldsOn, openBudget } from '../support/budget-plan';
import { addField, reload, useBrowser } from '../support/page';
import { nodeNamed, select, seriousViolations } from '../support/research-page';

const { openPage } = useBrowser();

const details = (page: Page) => page.getByRole('complementary', { name: 'Details' });
const field = (page: Page, name: string) => details(page).getByLabel(name, { exact: true });
const control = (page: Page, name: string | RegExp) => details(page).getByRole('button', { name });
const undo = (page: Page) => page.evaluate(() => window.treebeard.undo());
const costText = async (page: Page, id: string) => {
  await select(page, id);
  return field(page, 'Cost').inputValue();
};

async function openOn(id?: string) {
  const page = await openPage();
  await openBudget(page);
  if (id) await select(page, id);
  return page;
}

it('reads a typed rate with its currency, as one undo step', async () => {
  const page = await openOn('Drainage');
  await field(page, 'Cost').pressSequentially('1.250,50 eur per month', { delay: 25 });
  await page.keyboard.press('Tab');
  expect(await field(page, 'Cost').inputValue()).toBe('€1,250.50/mo');
  await undo(page);
  expect(await fieldsOn(page, 'Drainage')).toEqual({});
  expect(await field(page, 'Cost').inputValue()).toBe('');
});

it('keeps both the old value and the bad text, and names the cause', async () => {
  const page = await openOn('Fencing');
  await field(page, 'Cost').fill('');
  await field(page, 'Cost').pressSequentially('1200-900', { delay: 60 });
  await page.keyboard.press('Enter');
  expect(await details(page).getByRole('alert').innerText()).toContain('low end first');
  await page.getByRole('treeitem', { name: 'Fencing' }).getByText('$8,000').waitFor();

  await select(page, 'Drainage');
  expect(await costText(page, 'Fencing')).toBe('1200-900');
  await field(page, 'Cost').press('Escape');
  expect(await field(page, 'Cost').inputValue()).toBe('$8,000');
});

it('gives an edit to the node that it was typed in when the selection moves', async () => {
  const page = await openOn('Fencing');
  await field(page, 'Notes').fill('Ask about gates');
  await select(page, 'Drainage');
  expect(await field(page, 'Notes').inputValue()).toBe('');
  expect((await nodeNamed(page, 'Fencing'))?.notes).toBe('Ask about gates');
  expect((await nodeNamed(page, 'Drainage'))?.notes).toBe('');
});

it('takes the focus from a name that is being typed with one click', async () => {
  const page = await openOn();
  await page.getByRole('treeitem', { name: 'Transformer' }).click();
  await page.keyboard.type('s');
  await field(page, 'Vendor').click();
  await page.keyboard.type('Halden\n');
  expect(await fieldsOn(page, 'Transformers')).toMatchObject({ vendor: 'Halden' });
});

it('loses nothing to a reload just after typing', async () => {
  const page = await openOn('Fencing');
  await page.evaluate(() => window.treebeard.saved());
  await field(page, 'Description').pressSequentially('Two metres high');
  await reload(page);
  expect((await nodeNamed(page, 'Fencing'))?.description).toBe('Two metres high');
});

it('sets a field on every selected node', async () => {
  const page = await openOn('Fencing');
  await page.getByRole('treeitem', { name: 'Cabling' }).click({ modifiers: ['ControlOrMeta'] });
  expect(await field(page, 'Cost').getAttribute('placeholder')).toBe('Mixed');
  await details(page).getByText('$20,000').waitFor();
  await field(page, 'Status').selectOption('Blocked');
  expect(await fieldsOn(page, 'Fencing')).toMatchObject({ pmStatus: 'Blocked' });
  expect(await fieldsOn(page, 'Cabling')).toMatchObject({ pmStatus: 'Blocked' });
});

it('adds a field from the menu, and keeps it in sight while it holds text', async () => {
  const page = await openOn('Drainage');
  expect(await field(page, 'Due').count()).toBe(0);
  await addField(page, 'Due');
  await page.keyboard.type('some day\n');
  await select(page, 'Fencing');
  await select(page, 'Drainage');
  expect(await field(page, 'Due').inputValue()).toBe('some day');

  await page.evaluate(() => window.treebeard.setField('Cabling', 'Owner', 'Halden'));
  await page.getByRole('treeitem', { name: 'Cabling' }).click({ modifiers: ['ControlOrMeta'] });
  expect(await field(page, 'Owner').getAttribute('placeholder')).toBe('Mixed');
});

it('adds a dependency by name, refuses the cycle, and removes it', async () => {
  const page = await openOn('Fencing');
  async function dependOn(name: string) {
    await control(page, 'Add a dependency').click();
    await page.keyboard.type(name);
    await page.keyboard.press('Enter');
  }
  await dependOn('access road');
  await control(page, /^Access road$/).click();
  await details(page).getByText('Needed by').waitFor();
  await dependOn('fencing');
  await page.getByText('cycle: Access road → Fencing → Access road').waitFor();
  await page.keyboard.press('Escape');

  await select(page, 'Fencing');
  await control(page, 'Remove the dependency on Access road').click();
  expect(await control(page, /Access road/).count()).toBe(0);
});

it('counts only the chosen alternative', async () => {
  const page = await openOn('Procurement');
  await details(page).getByRole('switch').click();
  await control(page, /^Cabling/).click();
  await expect.poll(() => details(page).locator('strong').innerText()).toBe('$12,000');
  await control(page, 'Stale $12,000').waitFor();
  expect(await control(page, 'Sourced None').isDisabled()).toBe(true);
});

it('shows where a value came from until its source is removed', async () => {
  const page = await openOn('Cabling');
  await details(page).getByText('The list price is $12,000.').waitFor();
  await details(page).getByText('Stale', { exact: true }).waitFor();
  const link = details(page).getByRole('link', { name: 'quorvex price list' });
  expect(await link.getAttribute('href')).toBe('https://quorvex.example/prices');
  expect(await seriousViolations(page)).toEqual([]);

  await control(page, 'Remove the source').click();
  expect(await details(page).getByRole('link').count()).toBe(0);
  expect(await field(page, 'Cost').inputValue()).toBe('$12,000');
});

it('splits the total by evidence, filters to each part, and follows the set age', async () => {
  const page = await openOn();
  await page.getByRole('button', { name: 'Show details' }).click();
  await control(page, 'Sourced $90,000').waitFor();
  await control(page, 'Typed in $8,000 + €50,000 + $40/mo').waitFor();
  await control(page, 'Stale $12,000').click();
  expect(await page.locator('.row-name').allInnerTexts()).toEqual([
    'Solar farm',
    'Procurement',
    'Cabling',
  ]);

  await page.getByRole('button', { name: 'Settings', exact: true }).first().click();
  await page.getByRole('dialog').getByText('Refresh', { exact: true }).click();
  await page.getByLabel('Days until a value is stale').fill('365');
  await page.keyboard.press('Escape');
  await control(page, 'Sourced $102,000').waitFor();
});
