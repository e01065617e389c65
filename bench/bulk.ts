import type { Browser, Page } from 'playwright-core';
import { jsonOf, programme } from '../test/support/pack-plans';
import { planText } from './baselines';
import {
  GENERATOR,
  generator,
  LONG_TASK_MS,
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

/** For work that makes or schedules 100,000 rows, where collecting garbage alone can pass 50 ms. */
const reported = (rows: Row[]): Row[] => rows.map(({ atMost: _atMost, ...row }) => row);

const rowOf = (work: string, value: number): Row => ({
  work: `Longest task, ${work}`,
  value,
  unit: 'ms',
  atMost: LONG_TASK_MS,
});

/** The longest task of an edit and of storing it. It must change the rows or their total. */
async function measure(page: Page, work: string, run: () => Promise<unknown>): Promise<Row> {
  const state = (): Promise<string> =>
    page
      .locator('[role=tree], [role=treegrid]')
      .evaluate((rows) => `${rows.scrollHeight} ${window.treebeard.total().amount}`);
  const before = await state();
  const started = performance.now();
  const value = await longestTask(page, async () => {
    await run();
    await page.evaluate(() => window.treebeard.saved());
  });
  const note = `${Math.round(performance.now() - started)} ms in all`;
  if ((await state()) === before) throw new Error(`Nothing changed in ${work}.`);
  return { ...rowOf(work, value), note };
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

/** The generated plan, with every task priced, timed and linked. */
async function editScheduledBranch(page: Page): Promise<Row[]> {
  await openText(page, 'plan.json', await planText(0));
  const rows = await editBranch(page);
  return rows.map((row) => ({ ...row, work: `${row.work}, scheduled` }));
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
  return [rowOf(`reading ${what}`, reading), await measure(page, `appending ${what}`, append)];
}

async function openText(page: Page, name: string, text: string): Promise<void> {
  await page.evaluate(
    async ({ name, text }) => {
      await window.treebeard.open(new File([text], name));
      await window.treebeard.saved();
    },
    { name, text },
  );
  await page.waitForTimeout(SETTLE_MS);
}

/** Pastes new costs on a sheet's rows, and then takes them back through a baseline. */
async function pasteAndRestore(page: Page, size: number): Promise<Row[]> {
  const lines = Array.from({ length: size }, (_, at) => `Line ${at},${(at % 900) + 1}`);
  await openText(page, 'list.csv', ['Item,Cost', ...lines].join('\n'));
  await page.evaluate(() => window.treebeard.saveBaseline('Approved').then(window.treebeard.saved));
  await page.getByRole('radio', { name: 'Table' }).click();
  await page.getByRole('gridcell', { name: '$1', exact: true }).first().click();
  const clipboardData = await page.evaluateHandle((size) => {
    const transfer = new DataTransfer();
    transfer.setData('text/plain', Array.from({ length: size }, (_, at) => 1000 + at).join('\n'));
    return transfer;
  }, size);
  const rows = size.toLocaleString('en');
  const pasting = await measure(page, `pasting a column of ${rows} costs`, async () => {
    await clipboardData.evaluate((clipboardData) => {
      const event = new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true });
      document.activeElement?.dispatchEvent(event);
    });
    await page.getByText('$1,001', { exact: true }).first().waitFor();
  });
  await page.getByRole('button', { name: /^Project:/ }).click();
  await page.getByRole('menuitem', { name: 'Baselines' }).click();
  await page.getByRole('button', { name: 'Restore…' }).click();
  await page.waitForTimeout(SETTLE_MS);
  const restoring = await measure(page, `restoring a baseline, ${rows} rows off`, async () => {
    await page.getByRole('button', { name: 'Restore the plan' }).click();
    await page.getByText(/^Restored /).waitFor();
  });
  return [pasting, restoring];
}

async function exportPlan(page: Page): Promise<Row[]> {
  await openText(page, 'plan.json', await jsonOf(programme(LARGE)));
  async function exportAs(format: string): Promise<Row> {
    const write = (): Promise<number> =>
      page.evaluate(async (format) => (await window.treebeard.exportAs(format)).size, format);
    return rowOf(`exporting 100,000 tasks as ${format}`, await longestTask(page, write));
  }
  return [await exportAs('markdown'), ...reported([await exportAs('mspdi')])];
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
      ...(await withPage(browser, (page) => pasteAndRestore(page, SMALL))),
      ...(await withPage(browser, exportPlan)),
      ...reported([
        ...(await withPage(browser, editScheduledBranch)),
        ...(await withPage(browser, (page) =>
          appendFile(page, 'a plan of 100,000 nodes', 'plan.json', plan),
        )),
        ...(await withPage(browser, (page) => pasteAndRestore(page, LARGE))),
      ]),
    ];
  },
};
