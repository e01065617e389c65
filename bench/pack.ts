import type { Browser, Page } from 'playwright-core';
import { jsonOf, programme } from '../test/support/pack-plans';
import {
  floorIn,
  GENERATOR,
  longestTask,
  median,
  medianOf,
  openPlan,
  preparePlan,
  SETTLE_MS,
  withPage,
} from './measure';
import type { Row, Suite } from './suite';

const ROWS = 10_000;
const PAGES = 3;

async function openProgramme(page: Page, text: string): Promise<void> {
  await page.evaluate(async (text) => {
    const { treebeard } = window;
    await treebeard.open(new File([text], 'programme.json'));
    await treebeard.saveBaseline('Approved');
    for (let row = 1; row < 40; row++) treebeard.setField(`Task ${row}`, 'Cost', '900');
    await treebeard.saved();
  }, text);
}

/** The first pack of a page, whose code has not run yet. */
function timeExport(page: Page): Promise<number> {
  return page.evaluate(async () => {
    const start = performance.now();
    const blob = await window.treebeard.exportAs('html');
    const time = performance.now() - start;
    Object.assign(window, { pack: blob });
    return time;
  });
}

async function checkPack(page: Page): Promise<void> {
  const text: string = await page.evaluate('pack.text()');
  const wanted = [
    `Task ${ROWS - 1}`,
    'id="timeline"',
    'id="risks"',
    'id="changes"',
    'id="sources"',
  ];
  const missing = wanted.find((piece) => !text.includes(piece));
  if (missing) throw new Error(`The pack lacks ${missing}.`);
}

async function timeWithForecast(page: Page): Promise<number> {
  await page.getByRole('button', { name: /^Project:/ }).click();
  await page.getByRole('menuitem', { name: /^Export as a pack/ }).click();
  await page.getByRole('checkbox', { name: 'Forecast' }).check();
  const saving = page.waitForEvent('download', { timeout: 300_000 });
  const start = performance.now();
  await page.getByRole('button', { name: 'Download' }).click();
  await saving;
  return performance.now() - start;
}

export const pack: Suite = {
  name: 'pack',
  needs: [GENERATOR],
  async run(browser: Browser): Promise<Row[]> {
    const floor = await floorIn(browser);
    const text = await jsonOf(programme(ROWS));
    const measure = (time: (page: Page) => Promise<number>, check?: typeof checkPack) =>
      withPage(browser, async (page) => {
        await openProgramme(page, text);
        await page.waitForTimeout(SETTLE_MS);
        let value = 0;
        const longest = await longestTask(page, async () => {
          value = await time(page);
        });
        await check?.(page);
        return { value, longest };
      });
    const generated = await medianOf(PAGES, () =>
      withPage(browser, async (page) => {
        await preparePlan(page, ROWS);
        await openPlan(page, ROWS);
        await page.waitForTimeout(SETTLE_MS);
        return timeExport(page);
      }),
    );
    const usual = [];
    for (let run = 0; run < PAGES; run++) usual.push(await measure(timeExport, checkPack));
    const value = median(usual.map((one) => one.value));
    const full = await measure(timeWithForecast);
    const floors = (time: number): string => `${(time / floor).toFixed(1)} × floor`;
    const task = { unit: 'ms', atMost: 50, note: '0 means none over 50 ms' };
    return [
      { work: 'Floor', value: floor, unit: 'ms' },
      {
        work: 'Pack of the generated plan of 10,000 rows',
        value: generated,
        unit: 'ms',
        atMost: 10 * floor,
        note: floors(generated),
      },
      {
        work: 'Pack of 10,000 priced, linked rows, with a baseline',
        value,
        unit: 'ms',
        atMost: 10 * floor,
        note: `${floors(value)}; the forecast starts unticked at this size`,
      },
      { work: 'Longest task in it', value: median(usual.map((one) => one.longest)), ...task },
      {
        work: 'The same with the forecast ticked',
        value: full.value,
        unit: 'ms',
        note: `${floors(full.value)}; its runs are made in workers`,
      },
      { work: 'Longest task in that, from opening the dialog', value: full.longest, ...task },
    ];
  },
};
