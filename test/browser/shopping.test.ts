import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { LAPTOP_GOAL, shoppingScenario } from '../scenarios/shopping';
import type { Script, StandInRequest } from '../stand-in';
import { reload } from '../support/page';
import {
  ask,
  button,
  namesUnder,
  nodeNamed,
  select,
  seriousViolations,
  toast,
  useResearchPage,
} from '../support/research-page';

const { openPlan, standIn } = useResearchPage();

const isVendorCall = ({ instructions }: StandInRequest) =>
  instructions.includes('products on sale');
const learning = (kind: string) =>
  standIn.requests.filter((sent) => sent.kind === kind && !isVendorCall(sent));
const shop = (page) =>
  page.evaluate((goal) => window.treebeard.say(`Find me ${goal}`), LAPTOP_GOAL);

function play(override: (request: StandInRequest) => Script | false = () => false) {
  standIn.requests.length = 0;
  standIn.respond((request) => override(request) || shoppingScenario(request));
}

async function openReport(page) {
  await page
    .getByRole('button', { name: /cheapest RTX/ })
    .last()
    .click();
  return page.getByRole('article', { name: /^Report/ });
}

it('runs both phases, lands alternatives, and skips the learning next time', async () => {
  const page = await openPlan('openai');
  play();
  await select(page, 'lathe');
  await shop(page);
  const report = await openReport(page);
  const names = () =>
    report.getByRole('table', { name: 'Offers' }).getByRole('rowheader').allInnerTexts();
  expect((await names())[0]).toMatch(/Ardent Blaze.*Recommended/s);
  await button(page, 'Price').click();
  expect((await names())[0]).toContain('Quorvex Volt');
  expect((await names())[3]).toContain('Borealis');
  const dearest = report.getByRole('rowgroup').last();
  expect(await dearest.innerText()).toMatch(/Nova 16: \$1,049.00, in stock\..*Over budget/s);
  expect(await dearest.locator('mark').innerText()).toBe('$1,049.00');
  expect(await seriousViolations(page)).toEqual([]);

  await button(page, 'Export').click();
  const saving = page.waitForEvent('download');
  await page.getByRole('menuitem', { name: 'research_state.md' }).click();
  expect(readFileSync(await (await saving).path(), 'utf8')).toContain('## Intelligence summary');

  await button(page, 'Add findings to tree').click();
  await toast(page, '5 added').waitFor();
  expect(await namesUnder(page, 'RTX 4060 laptop')).toHaveLength(4);
  expect((await nodeNamed(page, 'Nimbral Arc 17'))?.fields).toMatchObject({
    cost: 889,
    vendor: 'Newegg',
  });
  await page
    .getByRole('treeitem', { name: /^RTX 4060 laptop/ })
    .getByText('$779–$1,049')
    .waitFor();

  play();
  await shop(page);
  expect(learning('search')).toEqual([]);
  await (await openReport(page)).getByText('skipped the learning phase').waitFor();
  await button(page, 'Take a fresh look').click();
  await expect.poll(() => learning('search').length).toBe(1);
});

it('searches a vendor whose page is blocked, and else shows what it learned', async () => {
  const page = await openPlan('openai');
  const blocked = ({ readUrls: [url] }) => ({
    text: 'It costs $1.',
    visits: [{ url, retrieved: false }],
  });
  play((request) => request.kind === 'read' && isVendorCall(request) && blocked(request));
  await shop(page);
  await (await openReport(page)).getByText('Amazon: site searched').waitFor();

  play(
    (request) =>
      isVendorCall(request) && (request.kind === 'read' ? blocked(request) : { text: '' }),
  );
  await shop(page);
  const report = await openReport(page);
  await report
    .getByText("Could not find products with prices. Here's what I learned instead:")
    .waitFor();
  await report.getByText('Newegg: failed').waitFor();
  await report.getByText('Look for 16 GB of memory.').first().waitFor();
});

it('leads the card with the recommendation, and follows corrections across a reload', async () => {
  const page = await openPlan();
  play();
  await shop(page);
  const card = page.getByRole('article', { name: /cheapest RTX/ });
  const lead = () => card.locator('.run-jump + *').innerText();
  expect(await lead()).toMatch(/^Recommended: Ardent Blaze.*\$829 at Best Buy/);
  expect(await card.locator('mark').first().innerText()).toBe('$829.00');
  const sent = standIn.requests.length;

  await button(page, 'Change the budget or the priority').click();
  await page.getByRole('textbox', { name: 'Budget' }).fill('lots');
  await button(page, 'Save').click();
  await page.getByRole('alert').getByText('is not an amount').waitFor();
  await page.getByRole('textbox', { name: 'Budget' }).fill('800');
  await button(page, 'Save').click();
  await expect.poll(lead).toMatch(/^Nothing is recommended.*\$800/);

  await button(page, 'Show 1 more').click();
  await button(page, 'Correct Quorvex Volt 14 at Best Buy').click();
  await page.getByRole('combobox', { name: 'Stock' }).selectOption('in stock');
  expect(await seriousViolations(page)).toEqual([]);
  await button(page, 'Save').click();
  await page.evaluate(() => window.treebeard.saved());
  await reload(page);
  await expect.poll(lead).toMatch(/^Recommended: Quorvex Volt 14.*budget of \$800/);
  expect(standIn.requests).toHaveLength(sent);

  await openReport(page);
  await button(page, 'Export').click();
  const saving = page.waitForEvent('download');
  await page.getByRole('menuitem', { name: 'JSON' }).click();
  const data = JSON.parse(readFileSync(await (await saving).path(), 'utf8'));
  expect(Object.keys(data)).toEqual(
    expect.arrayContaining(['products', 'price_assessment', 'intelligence', 'sources']),
  );
  expect(data.recommendation.offer).toMatchObject({ name: 'Quorvex Volt 14', stock: 'in stock' });
  await button(page, 'Add findings to tree').click();
  await toast(page, 'added').waitFor();
  expect((await nodeNamed(page, 'Quorvex Volt 14'))?.notes).toContain('Recommended:');
});

it('lets the user type a price or rule one out', async () => {
  const page = await openPlan();
  play();
  await shop(page);
  const card = page.getByRole('article', { name: /cheapest RTX/ });
  const field = (name: string) => page.getByRole('textbox', { name, exact: true });
  await card.getByRole('button', { name: /^Correct Ardent/ }).click();
  await field('Price').fill('');
  await button(page, 'Save').click();
  await card.getByText(/^Recommended: Ardent.*\$849.99 at Amazon/).waitFor();

  await button(page, 'Correct Nimbral Arc 17 at Newegg').click();
  await field('Price').fill('700');
  await field('Delivery charge').fill('£20');
  await button(page, 'Save').click();
  await page.getByRole('alert').getByText('Enter it in USD').waitFor();
  await field('Delivery charge').fill('20');
  await button(page, 'Save').click();
  await card.getByText('(typed by you) + $20 delivery').waitFor();
  expect(await card.getByRole('listitem').first().locator('mark').count()).toBe(0);
  await button(page, 'Add findings to tree').click();
  await toast(page, 'added').waitFor();
  const node = await nodeNamed(page, 'Nimbral Arc 17');
  expect([node?.fields.cost, node?.evidence?.cost]).toEqual([700, undefined]);
});

it('speaks of no findings when it is cancelled before any', async () => {
  const page = await openPlan();
  play(({ kind }) => kind === 'search' && { text: 'Soon.', stallAt: 0 });
  const finished = shop(page);
  await expect.poll(() => learning('search').length).toBe(1);
  const card = page.getByRole('article', { name: /cheapest RTX/ });
  await card.getByRole('button', { name: /^Cancel/ }).click();
  await finished;
  await card.getByText('Cancelled.').first().waitFor();
  expect(await card.innerText()).not.toContain('had been found');
});

it('applies no budget and ticks no price that a model has not read', async () => {
  const page = await openPlan();
  play(({ kind }) => kind === 'structure' && { text: 'Hello!' });
  await shop(page);
  const card = page.getByRole('article', { name: /cheapest RTX/ });
  await card.getByText('Nothing is recommended yet').waitFor();
  await card.getByText('Your budget could not be read, so none is applied.').waitFor();
  await button(page, 'Use $900').click();
  await card.getByRole('button', { name: /^It is right: Ardent.*Best Buy/ }).click();
  await card.getByText(/^Recommended: Ardent.*budget of \$900/).waitFor();
  await button(page, 'Add findings to tree').click();
  await toast(page, 'added').waitFor();
  const costOf = async (name: string) => (await nodeNamed(page, name))?.fields.cost;
  expect(await costOf('Ardent Blaze 15 (AB15-4060) Gaming Laptop')).toBe(829);
  expect((await nodeNamed(page, 'Nimbral Arc 17'))?.fields).toEqual({ vendor: 'Newegg' });
});

it('offers "Find prices" on a node and on a plain result about a product', async () => {
  const page = await openPlan();
  await ask(page);
  await page.getByText('Research complete').waitFor();
  play();
  await page.getByRole('article').getByRole('button', { name: 'Find prices' }).click();
  await expect.poll(() => standIn.requests[0]?.prompt).toContain('hydraulic presses');
  await expect.poll(() => page.getByText('Research complete').count()).toBe(2);

  play();
  await page.getByRole('treeitem', { name: /^Bench lathe/ }).click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Find prices' }).click();
  await expect.poll(() => standIn.requests[0]?.prompt).toContain('<question>\nBench lathe');
});
