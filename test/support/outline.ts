import type { Page } from 'playwright-core';
import { expect } from 'vitest';
import { openFile, outlineOf } from './page';

const node = (name: string, rest = {}) => ({ id: name, name, expanded: true, ...rest });

/** Opens "Site(Survey Permit) Build(Pour) Launch". Ids are the names. */
export async function openPlan(page: Page) {
  const children = [
    node('Site', { items: [node('Survey', { cost: 100 }), node('Permit', { cost: 300 })] }),
    node('Build', { items: [node('Pour')] }),
    node('Launch'),
  ];
  await openFile(page, 'plan.json', node('Plan', { id: 'root', type: 'root', children }));
  return page;
}

export const row = (page: Page, name: string) => page.getByRole('treeitem', { name }).first();

/** Selects a row without starting to edit it. */
export const click = (page: Page, name: string) => row(page, name).click();

export async function press(page: Page, ...keys: string[]) {
  for (const key of keys) await page.keyboard.press(key);
}

export const selectedNames = (page: Page) =>
  page.getByRole('treeitem', { selected: true }).locator('.row-name').allTextContents();

type Named = { name: string; children: Named[] };

function sketch({ children }: Named): string {
  const branch = (child: Named) => (child.children.length > 0 ? `(${sketch(child)})` : '');
  return children.map((child) => child.name + branch(child)).join(' ');
}

export function expectPlan(page: Page, expected: string) {
  return expect.poll(async () => sketch(await outlineOf(page)), { timeout: 5000 }).toBe(expected);
}
