import { createRequire } from 'node:module';
import type { Page } from 'playwright-core';
import { afterAll, beforeAll, beforeEach } from 'vitest';
import { connect, type Script, type StandIn, type StandInRequest, startStandIn } from '../stand-in';
import { openFile, outlineOf, useBrowser } from './page';

export const PLAN = {
  id: 'root',
  name: 'Workshop fit-out',
  type: 'root',
  children: [
    {
      id: 'machines',
      name: 'Machines',
      type: 'phase',
      items: [
        { id: 'press', name: 'Quorvex P40', type: 'item', cost: 3500 },
        { id: 'lathe', name: 'Bench lathe', type: 'item' },
      ],
    },
    { id: 'site', name: 'Site works', type: 'phase', items: [] },
  ],
};

export const QUESTION = 'Research hydraulic presses';

const ANSWER: Script = {
  queries: ['hydraulic press prices'],
  searchSuggestions:
    '<div><a class="chip" href="https://search.example/?q=presses">presses</a></div>',
  prose: [
    { text: 'Three presses are on sale.\n\n' },
    {
      text: '- The Quorvex P40 costs $3,900.\n',
      sources: [{ url: 'https://quorvex.example/p40', title: 'Quorvex P40' }],
    },
    {
      text: '- The Belmark H2 costs $5,200.\n',
      sources: [{ url: 'https://belmark.example/h2', title: 'Belmark H2' }],
    },
    {
      text: '- The Tessaly Compact is made in Greece.\n',
      sources: [{ url: 'https://trade.example/tessaly', title: 'Trade news' }],
    },
  ],
};

/** Sentence 1 is the opening line, and each press has one of the next three. */
export const ARRANGEMENT = {
  summary: [1],
  findings: [
    { topic: 'Quorvex', sentences: [2] },
    { topic: 'Belmark', sentences: [3] },
    { topic: 'Tessaly', sentences: [4] },
  ],
  suggestedNodes: [
    {
      name: 'Quorvex P40',
      sentences: [2],
      values: [{ field: 'cost', sentence: 2, words: '$3,900' }],
    },
    {
      name: 'Belmark H2',
      sentences: [3],
      values: [{ field: 'cost', sentence: 3, words: '$5,200' }],
    },
    { name: 'Tessaly Compact', sentences: [4] },
  ],
};

/** The usual answers, with changes to the search's script or to the second call's reply. */
export const answering =
  (search: Script = {}, changes: object = {}) =>
  ({ kind }: StandInRequest): Script =>
    kind === 'structure' ? { json: { ...ARRANGEMENT, ...changes } } : { ...ANSWER, ...search };

export const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });

export const toast = (page: Page, text: string | RegExp) =>
  page.getByRole('region', { name: 'Notifications' }).getByText(text);

export async function ask(page: Page, message = QUESTION) {
  const box = page.getByRole('textbox', { name: 'Message Treebeard' });
  await box.fill(message);
  await box.press('Enter');
}

export const research = (page: Page, query = QUESTION) =>
  page.evaluate((query) => window.treebeard.initiateResearch(query), query);

export const select = (page: Page, id: string) =>
  page.evaluate((id) => window.treebeard.select(id), id);

/** The first node of this name in the open project. */
export async function nodeNamed(page: Page, name: string) {
  const nodes = [await outlineOf(page)];
  for (const node of nodes) nodes.push(...node.children);
  return nodes.find((node) => node.name === name);
}

export const namesUnder = async (page: Page, name: string) =>
  (await nodeNamed(page, name))?.children.map((child) => child.name);

/** The ids and places of what axe finds serious or critical. */
export async function seriousViolations(page: Page) {
  await page.evaluate(createRequire(import.meta.url)('axe-core').source);
  const { violations } = await page.evaluate('axe.run({ iframes: false })');
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target).join(', ')}`);
}

/** Call once at the top of a test file. `openPlan` gives a page with PLAN and one provider. */
export function useResearchPage() {
  const browser = useBrowser();
  const standIn = {} as StandIn;
  beforeAll(async () => {
    Object.assign(standIn, await startStandIn());
  });
  beforeEach(() => {
    standIn.requests.length = 0;
    standIn.respond(answering());
  });
  afterAll(() => standIn.close());

  async function openPlan(
    vendor: Parameters<typeof connect>[2] = 'gemini',
    options: Parameters<typeof browser.openPage>[0] = {},
  ) {
    const page = await browser.openPage(options);
    await openFile(page, 'plan.json', PLAN);
    await connect(page, standIn, vendor);
    return page;
  }

  const searches = () => standIn.requests.filter(({ kind }) => kind === 'search');
  return { ...browser, standIn, openPlan, searches };
}
