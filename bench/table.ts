import type { Browser, Page } from 'playwright-core';
import {
  GENERATOR,
  measureFloor,
  medianOf,
  NEXT_FRAME_MS,
  openPlan,
  preparePlan,
  withPage,
} from './measure';
import type { Row, Suite } from './suite';

const SIZE = 100_000;
const ITEM = 'item-11';

/** Presses a key where the focus is, and checks that the cursor or the rows changed. */
const timeKey = (page: Page, init: KeyboardEventInit): Promise<number> =>
  page.evaluate(async (init) => {
    const state = (): unknown => document.querySelector('[role=treegrid]')?.innerHTML;
    const before = state();
    const event = new KeyboardEvent('keydown', { ...init, bubbles: true, cancelable: true });
    const ms = await probes.timeToPaint(() => document.activeElement?.dispatchEvent(event));
    if (state() === before) throw new Error(`${JSON.stringify(init)} changed nothing.`);
    return ms;
  }, init);

const timeSort = (page: Page, label: string): Promise<number> =>
  page
    .getByRole('button', { name: `Sort by ${label}` })
    .evaluate((button: HTMLElement) => probes.timeToPaint(() => button.click()));

async function measure(page: Page): Promise<Row[]> {
  await preparePlan(page, SIZE);
  const floor = await measureFloor(page);
  await openPlan(page, SIZE);
  await page.evaluate(() => window.treebeard.saved());
  const show = await page
    .getByRole('radio', { name: 'Table' })
    .evaluate((radio: HTMLElement) => probes.timeToPaint(() => radio.click()));
  await page.locator(`[data-node-id="${ITEM}"] > [aria-colindex="2"]`).click();
  const move = await medianOf(9, () => timeKey(page, { key: 'ArrowDown' }));
  const edit = await medianOf(9, async (run) => {
    await page.keyboard.type(`${run + 1}00`);
    return timeKey(page, { key: 'Enter' });
  });
  const floors = (work: string, value: number): Row => ({
    work,
    value,
    unit: 'ms',
    note: `${(value / floor).toFixed(1)} × floor`,
  });
  const elements = await page.locator('*').count();
  return [
    floors('Show the Table at 100,000', show),
    { work: 'Move the cursor', value: move, unit: 'ms', atMost: NEXT_FRAME_MS },
    { work: 'Enter a cost, with new totals', value: edit, unit: 'ms', atMost: NEXT_FRAME_MS },
    floors('Sort by cost', await timeSort(page, 'Cost')),
    floors('Sort by lead time', await timeSort(page, 'Lead time')),
    floors('Sort by name', await timeSort(page, 'Name')),
    { work: 'Elements', value: elements, unit: '', atMost: 3000 },
  ];
}

export const table: Suite = {
  name: 'table',
  needs: [GENERATOR],
  run: (browser: Browser) => withPage(browser, measure),
};
