import type { Browser, Page } from 'playwright-core';
import {
  GENERATOR,
  generator,
  LONG_TASK_MS,
  longestTask,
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

/** From the click until the sorted rows are drawn. */
async function measureSort(page: Page, label: string): Promise<{ ms: number; task: number }> {
  const button = await page.getByRole('button', { name: `Sort by ${label}` }).elementHandle();
  let ms = 0;
  const task = await longestTask(page, async () => {
    ms = await page.evaluate(
      (button) =>
        probes.timeToPaint(async () => {
          (button as HTMLElement).click();
          do await probes.nextPaint();
          while (document.querySelector('[role=treegrid][aria-busy]'));
        }),
      button,
    );
  });
  return { ms, task };
}

async function sortRows(page: Page, floor: number, place: string): Promise<Row[]> {
  const rows: Row[] = [];
  for (const label of ['Cost', 'Lead time', 'Name']) {
    const { ms, task } = await measureSort(page, label);
    rows.push({
      work: `Sort by ${label.toLowerCase()}${place}: longest task`,
      value: task,
      unit: 'ms',
      atMost: LONG_TASK_MS,
      note: `sorted in ${ms.toFixed(0)} ms, ${(ms / floor).toFixed(1)} × floor`,
    });
  }
  return rows;
}

async function openOneList(page: Page): Promise<void> {
  const text = JSON.stringify((await generator()).makeTree(SIZE, { flat: true }));
  await page.evaluate(async (text) => {
    await window.treebeard.open(new File([text], 'list.json'));
    await window.treebeard.saved();
  }, text);
}

async function measure(page: Page): Promise<Row[]> {
  await preparePlan(page, SIZE);
  const floor = await measureFloor(page);
  await openPlan(page, SIZE);
  await page.evaluate(() => window.treebeard.saved());
  const show = await page.getByRole('radio', { name: 'Table' }).evaluate((radio: HTMLElement) =>
    probes.timeToPaint(async () => {
      radio.click();
      const lastRow = (): Element | null => document.querySelector('.table-row:last-child');
      while ((lastRow()?.getBoundingClientRect().bottom ?? 0) < innerHeight)
        await probes.nextPaint();
    }),
  );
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
  const sorts = await sortRows(page, floor, '');
  await openOneList(page);
  return [
    floors('Show the Table at 100,000', show),
    { work: 'Move the cursor', value: move, unit: 'ms', atMost: NEXT_FRAME_MS },
    { work: 'Enter a cost, with new totals', value: edit, unit: 'ms', atMost: NEXT_FRAME_MS },
    ...sorts,
    ...(await sortRows(page, floor, ' in one list')),
    { work: 'Elements', value: elements, unit: '', atMost: 3000 },
  ];
}

export const table: Suite = {
  name: 'table',
  needs: [GENERATOR],
  run: (browser: Browser) => withPage(browser, measure),
};
