import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { expect, it } from 'vitest';
import { chooseInProjectMenu, openFile, outlineOf, useBrowser } from '../support/page';

const { openPage } = useBrowser();

const PLAN = '# Solar farm\n\n- Procurement\n  - Transformer T1\n  - Crane hire\n';
const MORE = '# Quotes\n\n- Procurement\n  - Transformer T2\n  - Crane hire\n';

const openName = async (page: Page) => (await outlineOf(page)).name;
const itemNames = async (page: Page) =>
  (await outlineOf(page)).children.flatMap((phase) => phase.children.map(({ name }) => name));

async function pick(page: Page, command: string, name: string, text: string) {
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    chooseInProjectMenu(page, command),
  ]);
  await chooser.setFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
}

async function drop(page: Page, zone: string, name: string, text: string) {
  const dataTransfer = await page.evaluateHandle(
    ([name, text]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], name));
      return transfer;
    },
    [name, text],
  );
  await page.dispatchEvent('main', 'dragover', { dataTransfer });
  await page.getByText(zone).dispatchEvent('drop', { dataTransfer });
}

async function openPlan() {
  const page = await openPage();
  await openFile(page, 'plan.md', PLAN);
  return page;
}

it('opens a picked file and a dropped one, each as a new project', async () => {
  const page = await openPage();
  await pick(page, 'Open a file', 'plan.md', PLAN);
  await expect.poll(() => openName(page)).toBe('Solar farm');
  await drop(page, 'Open as a new project', 'more.md', MORE);
  await expect.poll(() => openName(page)).toBe('Quotes');
  expect(await page.evaluate(() => window.treebeard.projects())).toHaveLength(2);
});

it('leaves the open project alone for a bad file, and shows what it rejects with', async () => {
  const page = await openPlan();
  const before = await outlineOf(page);
  const message = await page.evaluate(() =>
    window.treebeard.open(new File(['{"name": "cut'], 'cut.json')).catch((error) => error.message),
  );
  expect(message).toMatch(/damaged/);
  await page.getByText(message).waitFor();
  expect(await outlineOf(page)).toEqual(before);
});

it('shows the warnings about a file until they are dismissed', async () => {
  const page = await openPage();
  const twins = [1, 2].map((number) => ({ id: 'same', name: `Phase ${number}` }));
  const plan = { id: 'root', name: 'Twins', children: twins };
  const { nodes, warnings } = await openFile(page, 'twins.json', plan);
  expect(nodes).toBe(3);
  await page.getByText(warnings[0]).waitFor();
  await page.getByRole('button', { name: 'Dismiss', exact: true }).click();
  await page.getByText(warnings[0]).waitFor({ state: 'detached' });
});

it('appends a file after a preview, without duplicates, in one undo step', async () => {
  const page = await openPlan();
  await drop(page, 'Append to this plan', 'more.md', MORE);
  await page.getByRole('dialog').getByText('Transformer T2').first().waitFor();
  await page.getByRole('dialog').getByRole('button', { name: 'Cancel' }).click();
  expect(await itemNames(page)).toEqual(['Transformer T1', 'Crane hire']);

  await pick(page, 'Append a file', 'more.md', MORE);
  await page.getByRole('button', { name: 'Append to plan' }).click();
  await expect
    .poll(() => itemNames(page))
    .toEqual(['Transformer T1', 'Crane hire', 'Transformer T2']);
  await page.evaluate(() => window.treebeard.undo());
  expect(await itemNames(page)).toEqual(['Transformer T1', 'Crane hire']);
});

it('appends what a file’s top node says as a node of its own', async () => {
  const page = await openPlan();
  await pick(page, 'Append a file', 'quote.md', '# Quote\n\nValid until March.\n\n- Fencing\n');
  await page.getByRole('button', { name: 'Append to plan' }).click();
  await page.getByRole('treeitem', { name: /^Quote Valid until March/ }).waitFor();
});

it('downloads every format under a safe name, and opens each again', async () => {
  const page = await openPlan();
  const formats = { JSON: 'json', OPML: 'opml', Markdown: 'md', CSV: 'csv', Excel: 'xlsx' };
  for (const [label, extension] of Object.entries(formats)) {
    await page.evaluate(() => window.treebeard.rename(window.treebeard.outline().id, '../A: B'));
    const downloading = page.waitForEvent('download');
    await chooseInProjectMenu(page, `Export as ${label}`);
    const file = await downloading;
    expect(file.suggestedFilename()).toBe(`A B.${extension}`);
    await page.evaluate(
      ({ bytes, name }) => window.treebeard.open(new File([new Uint8Array(bytes)], name)),
      { bytes: [...readFileSync(await file.path())], name: file.suggestedFilename() },
    );
    expect(await itemNames(page)).toEqual(['Transformer T1', 'Crane hire']);
  }
});

it('imports items from a script, into a new project and then into its phases', async () => {
  const page = await openPage();
  const counts = await page.evaluate(() => {
    const data = (...items: object[]) => ({
      projectName: 'Budget',
      phases: [{ name: 'Procurement', items }],
    });
    const more = data({ name: 'Crane hire', cost: 900 }, { name: 'Cable' });
    return Promise.all([
      window.treebeard.importAnalyzedTree(data({ name: 'Crane hire' }), 'capex', false),
      window.treebeard.importAnalyzedTree(more, 'capex', true),
      window.treebeard.importAnalyzedTree(more, 'capex', true),
    ]);
  });
  expect(counts).toEqual([
    { added: 1, updated: 0, unchanged: 0 },
    { added: 1, updated: 1, unchanged: 0 },
    { added: 0, updated: 0, unchanged: 2 },
  ]);
  expect([await openName(page), await itemNames(page)]).toEqual([
    'Budget',
    ['Crane hire', 'Cable'],
  ]);
});
