import type { Browser, Page } from 'playwright-core';
import {
  GENERATOR,
  generator,
  longestTask,
  openPlan,
  preparePlan,
  SETTLE_MS,
  withPage,
} from './measure';
import type { Row, Suite } from './suite';

const SMALL = 10_000;
const LARGE = 100_000;
/** It holds a tenth of a generated plan. */
const PHASE = 'phase-1';

/** The longest task of some work and of storing it. It must change the number of rows. */
async function measure(page: Page, work: string, run: () => Promise<unknown>): Promise<Row> {
  const size = (): Promise<string | null> =>
    page.locator('[role=tree]').evaluate((tree) => String(tree.scrollHeight));
  const before = await size();
  const started = performance.now();
  const value = await longestTask(page, async () => {
    await run();
    await page.evaluate(() => window.treebeard.saved());
  });
  const note = `${Math.round(performance.now() - started)} ms in all`;
  if ((await size()) === before) throw new Error(`${work} changed nothing.`);
  return { work: `Longest task, ${work}`, value, unit: 'ms', atMost: 50, note };
}

function withPlan(
  browser: Browser,
  size: number,
  work: (page: Page) => Promise<Row[]>,
): Promise<Row[]> {
  return withPage(browser, async (page) => {
    await preparePlan(page, size);
    await openPlan(page, size);
    await page.evaluate(() => window.treebeard.saved());
    await page.waitForTimeout(SETTLE_MS);
    return work(page);
  });
}

async function editBranch(page: Page): Promise<Row[]> {
  const edits = { deleting: 'ControlOrMeta+Shift+Backspace', duplicating: 'ControlOrMeta+d' };
  const rows: Row[] = [];
  for (const [edit, key] of Object.entries(edits)) {
    await page.evaluate((id) => window.treebeard.select(id), PHASE);
    await page.locator('[role=treeitem][aria-selected=true]').focus();
    const press = (key: string) => (): Promise<void> => page.keyboard.press(key);
    rows.push(
      await measure(page, `${edit} 10,000 rows of 100,000`, press(key)),
      await measure(page, 'undoing that', press('ControlOrMeta+z')),
      await measure(page, 'redoing it', press('ControlOrMeta+Shift+z')),
    );
    await page.evaluate(() => window.treebeard.undo());
  }
  return rows;
}

async function appendItems(page: Page): Promise<Row[]> {
  const items = (await generator()).makeSuggestions(500);
  const append = (): Promise<unknown> =>
    page.evaluate(
      (items) =>
        window.treebeard.importAnalyzedTree({ phases: [{ name: 'Quotes', items }] }, '', true),
      items,
    );
  return [await measure(page, 'appending 500 items to 10,000', append)];
}

function sheetOf(rows: number): string {
  const lines = Array.from(
    { length: rows },
    (_, at) => `Section ${Math.floor(at / 50)},Line ${at},${(at % 900) + 1}`,
  );
  return ['Phase,Item,Cost', ...lines].join('\n');
}

/** Drops a file on the plan, and accepts it once its preview shows. */
async function appendFile(page: Page, what: string, name: string, text: string): Promise<Row[]> {
  const dataTransfer = await page.evaluateHandle(
    ({ name, text }) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], name));
      return transfer;
    },
    { name, text },
  );
  const timeout = 120_000;
  const reading = await longestTask(page, async () => {
    await page.dispatchEvent('main', 'dragover', { dataTransfer });
    await page.dispatchEvent('[data-zone="append"]', 'drop', { dataTransfer });
    await page.locator('.append-dialog').waitFor({ timeout });
  });
  const append = async (): Promise<void> => {
    await page.getByRole('button', { name: 'Show the effect on the plan' }).waitFor({ timeout });
    await page.getByRole('button', { name: 'Append to plan' }).click();
    await page.getByText(/^[\d,]+ added/).waitFor({ timeout });
  };
  return [{ work: `Longest task, reading ${what}`, value: reading, unit: 'ms' }, await measure(page, `appending ${what}`, append)];
}

export const bulk: Suite = {
  name: 'bulk',
  needs: [GENERATOR],
  async run(browser: Browser): Promise<Row[]> {
    const plan = JSON.stringify((await generator()).makeTree(LARGE));
    return [
      ...(await withPlan(browser, LARGE, editBranch)),
      ...(await withPlan(browser, SMALL, appendItems)),
      ...(await withPlan(browser, LARGE, (page) =>
        appendFile(page, '10,000 rows to 100,000', 'more.csv', sheetOf(SMALL)),
      )),
      ...(await withPage(browser, (page) =>
        appendFile(page, 'a plan of 100,000 nodes', 'plan.json', plan),
      )),
    ];
  },
};
