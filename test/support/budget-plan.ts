import type { Page } from 'playwright-core';
import { openFile } from './page';
import { nodeNamed } from './research-page';

const daysAgo = (days: number) =>
  new Date(Date.now() - days * 86_400_000).toISOString().slice(0, 10);

function researched(amount: number, site: string, age: number) {
  const retrieved = daysAgo(age);
  const domain = `${site}.example`;
  const source = {
    url: `https://${domain}/prices`,
    title: `${site} price list`,
    domain,
    retrieved,
  };
  const value = { amount, currency: 'USD' };
  const quote = `The list price is $${amount.toLocaleString('en')}.`;
  const evidence = { cost: { value, question: '', quote, source, researched: retrieved } };
  return { cost: amount, treebeard: { version: 1, sources: [source], evidence } };
}

const priced = (amount: number, currency: string, per?: string) => ({
  cost: amount,
  treebeard: { version: 1, fields: { cost: { amount, currency, per } } },
});

/** Each node's id is its name. */
const node = (name: string, more: object = {}) => ({ id: name, name, ...more });

const BUDGET = {
  id: 'root',
  name: 'Solar farm',
  type: 'root',
  pattern: { key: 'capex' },
  children: [
    node('Procurement', {
      items: [
        node('Transformer', { ...researched(90_000, 'halden', 3), leadTime: '6 months' }),
        node('Cabling', { ...researched(12_000, 'quorvex', 200), leadTime: '10 days' }),
        node('Trackers', { ...priced(50_000, 'EUR'), leadTime: '9 weeks' }),
        node('Fencing', { cost: 8000 }),
        node('Monitoring', priced(40, 'USD', 'mo')),
      ],
    }),
    node('Site works', {
      items: [node('Access road'), node('Drainage'), node('Building permit')],
    }),
  ],
};

/** Sourced, stale and typed amounts, a second currency, a rate, and rows with nothing in them. */
export const openBudget = (page: Page) => openFile(page, 'budget.json', BUDGET);

export const fieldsOn = async (page: Page, name: string) => (await nodeNamed(page, name))?.fields;

export async function showTable(page: Page) {
  await page.getByRole('radio', { name: 'Table' }).click();
  await page.getByRole('treegrid').waitFor();
}

export async function cellAt(page: Page, id: string, column: string) {
  const header = page.getByRole('columnheader', { name: column, exact: true });
  const index = await header.getAttribute('aria-colindex');
  return page.locator(`[data-node-id="${id}"] > [aria-colindex="${index}"]`);
}

export const textAt = async (page: Page, id: string, column: string) =>
  (await cellAt(page, id, column)).innerText();

export async function chooseInHeader(page: Page, column: string, item: string) {
  await page.getByRole('button', { name: `${column} column menu` }).click();
  await page.getByRole('menuitem', { name: item }).click();
}
