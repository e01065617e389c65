import type { Browser, JSHandle, Page } from 'playwright-core';
import { longestTask, withPage } from './measure';
import type { Row, Suite } from './suite';

const SECTION_ROWS = 50;

/** The revision changes one line in a hundred, and drops and adds one in a thousand each. */
function sheetOf(rows: number, isRevised: boolean): string {
  const lines = Array.from({ length: rows }, (_, at) => {
    const name = isRevised && at % 1000 === 7 ? `Extra ${at}` : `Line ${at}`;
    const cost = (at % 900) + (isRevised && at % 100 === 3 ? 50 : 1);
    return `Section ${Math.floor(at / SECTION_ROWS)},${name},${cost}`;
  });
  return ['Phase,Item,Cost', ...lines].join('\n');
}

/** The file is made beforehand: a picked one would be decoded in the page, on the clock. */
async function review(page: Page, dataTransfer: JSHandle): Promise<void> {
  await page.dispatchEvent('main', 'dragover', { dataTransfer });
  await page.dispatchEvent('[data-zone="update"]', 'drop', { dataTransfer });
  await page.locator('.update-summary').waitFor({ timeout: 120_000 });
}

function measure(browser: Browser, rows: number): Promise<{ ms: number; tasks: number[] }> {
  return withPage(browser, async (page) => {
    await page.evaluate(
      async (text) => {
        await window.treebeard.open(new File([text], 'budget.csv'));
        await window.treebeard.saved();
      },
      sheetOf(rows, false),
    );
    const revised = await page.evaluateHandle(
      (text) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([text], 'revised.csv'));
        return transfer;
      },
      sheetOf(rows, true),
    );
    const started = performance.now();
    const reviewing = await longestTask(page, () => review(page, revised));
    const ms = performance.now() - started;
    const taking = await longestTask(page, async () => {
      await page.getByRole('button', { name: 'Update plan' }).click();
      await page.getByText(/^Updated from/).waitFor({ timeout: 120_000 });
    });
    return { ms, tasks: [reviewing, taking] };
  });
}

export const revisions: Suite = {
  name: 'revisions',
  needs: [],
  async run(browser: Browser): Promise<Row[]> {
    const small = await measure(browser, 10_000);
    const large = await measure(browser, 100_000);
    const [reviewing = 0, taking = 0] = large.tasks;
    return [
      {
        work: 'Review a revision, 10,000 rows and 100,000',
        value: large.ms / small.ms,
        unit: '×',
        atMost: 12,
        note: `${Math.round(small.ms)} ms, then ${Math.round(large.ms)} ms`,
      },
      { work: 'Longest task, reviewing 100,000 rows', value: reviewing, unit: 'ms', atMost: 50 },
      { work: 'Longest task, taking its 1,200 changes', value: taking, unit: 'ms', atMost: 50 },
    ];
  },
};
