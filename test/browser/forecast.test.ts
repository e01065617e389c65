import type { Page } from 'playwright-core';
import { expect, it } from 'vitest';
import { openFile, reload, saved, useBrowser } from '../support/page';

const { openPage } = useBrowser();

const setField = (page: Page, ...given: [id: string, field: string, text: string]) =>
  page.evaluate((given) => window.treebeard.setField(...given), given);

async function openPane(page: Page) {
  await page.keyboard.press('ControlOrMeta+k');
  await page.keyboard.type('Forecast');
  await page.getByRole('option', { name: /^Forecast/ }).click();
}

it('says what to add, follows the plan, and keeps edited assumptions', async () => {
  const page = await openPage();
  const children = [{ id: 'dig', name: '<b>Dig</b>' }];
  await openFile(page, 'plan.json', { id: 'root', name: 'Pond', children });
  await openPane(page);
  await page.getByText('Nothing to forecast yet').waitFor();

  await page.evaluate(() => window.treebeard.setProject({ start: '2027-01-04' }));
  await setField(page, 'dig', 'Cost', '$1,000');
  await setField(page, 'dig', 'Duration', '1–5 days');
  await setField(page, 'root', 'Due', '2027-01-06');
  const words = () => page.locator('.forecast-words').textContent();
  await expect.poll(words).toMatch(/under \$1,1\d0, and to finish by 8 January 2027/);
  await page.getByText('Assumed spreads give 100% of the doubt in the cost.').waitFor();
  const finish = page.getByRole('region', { name: 'Finish' });
  await finish.getByText(/^(49|50|51)% likely to be met/).waitFor();
  expect(await finish.getByRole('table').count()).toBe(2);
  await finish.getByRole('button', { name: '<b>Dig</b>' }).waitFor();

  const above = page.getByRole('textbox', { name: 'Unsourced: percent above' });
  await above.fill('much');
  await above.press('Enter');
  await page.getByText('“much” is no spread.').waitFor();
  await above.fill('400');
  await above.press('Enter');
  await expect.poll(words).toMatch(/under \$3,\d{3},/);
  expect(await above.evaluate((box) => box === document.activeElement)).toBe(true);
  await saved(page);
  await reload(page);
  expect((await page.evaluate(() => window.treebeard.forecast())).cost.p80).toBeGreaterThan(3000);
});

it('runs in a worker, which a change to the plan ends', async () => {
  const page = await openPage();
  const children = Array.from({ length: 2000 }, (_, at) => ({
    id: `row-${at}`,
    name: `Row ${at}`,
    cost: 100,
    work_duration: '2–9 days',
  }));
  // A plan with amounts may get its worker before the pane is opened.
  const started = page.waitForEvent('worker');
  await openFile(page, 'plan.json', { name: 'Long', children });
  await openPane(page);
  const worker = await started;
  await page.getByText('First figures').waitFor();
  await page.getByRole('progressbar', { name: 'Runs of the forecast' }).waitFor();
  await Promise.all([worker.waitForEvent('close'), setField(page, 'row-0', 'Cost', '$9,000,000')]);
  await page.getByText(/80% likely to cost under \$1\d(\.\d)?M/).waitFor();
  await page.getByText('10,000 runs').waitFor({ timeout: 90_000 });
});

it('says so when the worker that was kept ready could not start', async () => {
  const page = await openPage();
  const failed = page.evaluate(
    () =>
      new Promise<void>((resolve) => {
        window.Worker = class extends Worker {
          constructor() {
            super(URL.createObjectURL(new Blob(['throw new Error("Blocked")'])));
            this.addEventListener('error', () => resolve());
          }
        };
      }),
  );
  await openFile(page, 'plan.json', { name: 'Pond', children: [{ name: 'Dig', cost: 100 }] });
  await failed;
  await expect(page.evaluate(() => window.treebeard.forecast())).rejects.toThrow(
    'The forecast could not run',
  );
});
