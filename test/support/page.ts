import type { Browser, BrowserContext, BrowserContextOptions, Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { launchChromium, PAGE_URL } from './chromium';

async function waitUntilReady(page: Page) {
  await page.evaluate(() => window.treebeard.ready);
}

export async function reload(page: Page) {
  await page.reload();
  await waitUntilReady(page);
}

/** Opens text or a JSON value as a new project. */
export function openFile(page: Page, name: string, content: unknown) {
  const text = typeof content === 'string' ? content : JSON.stringify(content);
  return page.evaluate(
    ([name, text]) => window.treebeard.open(new File([text], name)),
    [name, text],
  );
}

export const say = (page: Page, message: string) =>
  page.evaluate((message) => window.treebeard.say(message), message);

/** Shows one of the selected row's empty fields in Details. */
export async function addField(page: Page, name: string) {
  await page.getByRole('button', { name: 'Add a field' }).click();
  await page.getByRole('menuitem', { name, exact: true }).click();
}

export const saved = (page: Page) => page.evaluate(() => window.treebeard.saved());

export const outlineOf = (page: Page) => page.evaluate(() => window.treebeard.outline());

/**
 * Call once at the top of a test file. Each `openPage` gives the built page with empty storage,
 * and a test fails if any of its pages raised an error.
 */
export function useBrowser() {
  let browser: Browser;
  const contexts: BrowserContext[] = [];
  const errors: string[] = [];

  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterEach(async () => {
    await Promise.all(contexts.splice(0).map((context) => context.close()));
    expect(errors.splice(0), 'page errors').toEqual([]);
  });
  afterAll(() => browser.close());

  /** Another tab that shares a page's storage. */
  async function openTab(context: BrowserContext, url = PAGE_URL) {
    const page = await context.newPage();
    page.on('pageerror', (error) => errors.push(error.stack ?? error.message));
    await page.goto(url);
    await waitUntilReady(page);
    return page;
  }

  async function openPage(
    options: BrowserContextOptions & { url?: string; initScript?: () => void } = {},
  ) {
    const { url, initScript, ...contextOptions } = options;
    const viewport = { width: 1440, height: 900 };
    const context = await browser.newContext({ viewport, ...contextOptions });
    context.setDefaultTimeout(20_000);
    contexts.push(context);
    if (initScript) await context.addInitScript(initScript);
    return openTab(context, url);
  }

  return { openPage, openTab };
}

const SUBMENUS = {
  Import: /^(Update from|Append a|Read a quote|Review import)/,
  Export: /^Export (?!as a pack)/,
  Backups: /^(Save to a file|Back up|Restore a backup)/,
};

export async function chooseInProjectMenu(page: Page, name: string) {
  await page.getByRole('button', { name: /^Project:/ }).click();
  const submenu = Object.keys(SUBMENUS).find((label) => SUBMENUS[label].test(name));
  if (submenu) await page.getByRole('menuitem', { name: submenu, exact: true }).click();
  await page.getByRole('menuitem', { name }).click();
}

export async function runCommand(page: Page, title: string) {
  await page.keyboard.press('ControlOrMeta+k');
  await page.getByRole('dialog').getByRole('combobox').fill(title);
  await page.getByRole('option', { name: title }).first().click();
}
