import type { Browser, Page } from 'playwright-core';
import {
  GENERATOR,
  generator,
  heapSize,
  LONG_TASK_MS,
  longestTask,
  measureFloor,
  median,
  medianOf,
  NEXT_FRAME_MS,
  openPlan,
  preparePlan,
  timeToUsable,
  withPage,
} from './measure';
import type { Row, Suite } from './suite';

const SMALL = 10_000;
const LARGE = 100_000;
/** The first item of every generated plan with ten phases, and the phase that holds it. */
const ITEM = 'item-11';
const PHASE = 'phase-1';

type Figures = Awaited<ReturnType<typeof measurePlan>>;

const saved = (page: Page): Promise<number> =>
  page.evaluate(async () => {
    const start = performance.now();
    await window.treebeard.saved();
    return performance.now() - start;
  });

/** Presses each key in turn on a node's row, and checks that every press changed the rows. */
async function timeKeys(page: Page, id: string, keys: KeyboardEventInit[]): Promise<number> {
  await page.evaluate((id) => window.treebeard.select(id), id);
  return medianOf(10, (run) =>
    page.evaluate(
      async (key) => {
        const rowsText = (): unknown => document.querySelector('[role=tree]')?.textContent;
        await probes.nextPaint();
        const before = rowsText();
        const row = document.querySelector('[role=treeitem][aria-selected=true]');
        const modifier = key?.ctrlKey && /Mac/.test(navigator.platform);
        const init = { ...key, ...(modifier && { ctrlKey: false, metaKey: true }), bubbles: true };
        const ms = await probes.timeToPaint(() =>
          row?.dispatchEvent(new KeyboardEvent('keydown', init)),
        );
        if (rowsText() === before) throw new Error(`${JSON.stringify(key)} changed nothing.`);
        return ms;
      },
      keys[run % keys.length],
    ),
  );
}

async function measureEdits(page: Page) {
  await page.evaluate((id) => window.treebeard.select(id), ITEM);
  const storing: number[] = [];
  const rename = await medianOf(9, async (run) => {
    const { painted, stored } = await page.evaluate(
      async ({ id, name }) => {
        let start = 0;
        const painted = await probes.timeToPaint(() => {
          start = performance.now();
          window.treebeard.rename(id, name);
        });
        await window.treebeard.saved();
        return { painted, stored: performance.now() - start };
      },
      { id: ITEM, name: `Renamed ${run}` },
    );
    storing.push(stored);
    return painted;
  });
  const undo = await medianOf(9, () =>
    page.evaluate(() => probes.timeToPaint(() => window.treebeard.undo())),
  );
  const move = await timeKeys(page, ITEM, [
    { key: 'ArrowDown', altKey: true },
    { key: 'ArrowUp', altKey: true },
  ]);
  const fold = await timeKeys(page, PHASE, [
    { key: 'ArrowUp', ctrlKey: true },
    { key: 'ArrowDown', ctrlKey: true },
  ]);
  return { rename, undo, move, fold, storeEdit: Math.max(...storing) };
}

/** From typing the query to the paint of its first hit. */
async function timeSearch(page: Page, query: string): Promise<number> {
  await page.getByRole('button', { name: 'Search', exact: true }).click();
  await page.getByRole('dialog').waitFor();
  const ms = await page.evaluate(
    (query) =>
      probes.timeToPaint(async () => {
        const shown = new Promise((resolve, reject) => {
          const check = (): unknown =>
            document.querySelector('[role=option] mark') && resolve(null);
          new MutationObserver(check).observe(document.body, { childList: true, subtree: true });
          setTimeout(reject, 20_000, new Error(`"${query}" found nothing.`));
        });
        document.execCommand('insertText', false, query);
        await shown;
      }),
    query,
  );
  await page.keyboard.press('Escape');
  return ms;
}

async function measureSearch(page: Page, size: number) {
  const lastNode = `subtask-${size - 1}`;
  await page.evaluate((id) => window.treebeard.rename(id, 'Quorvex switchgear'), lastNode);
  const time = (query: string): Promise<number> => medianOf(3, () => timeSearch(page, query));
  const times = { search: 0, searchTypo: 0, searchLast: 0 };
  const searchTask = await longestTask(page, async () => {
    times.search = await time('solar turbine');
    times.searchTypo = await time('transfromer');
    times.searchLast = await time('quorvex');
  });
  return { ...times, searchTask };
}

async function timeRestore(page: Page): Promise<number> {
  await saved(page);
  await page.reload();
  return timeToUsable(page);
}

async function measurePlan(page: Page, size: number) {
  const opens: number[] = [];
  const stores: number[] = [];
  const storeTasks: number[] = [];
  for (let run = 0; run < 3; run++) {
    opens.push(await openPlan(page, size));
    storeTasks.push(await longestTask(page, async () => stores.push(await saved(page))));
  }
  const edits = await measureEdits(page);
  const search = await measureSearch(page, size);
  return {
    open: median(opens),
    store: median(stores),
    storeTask: median(storeTasks),
    ...edits,
    ...search,
    elements: await page.evaluate(() => document.querySelectorAll('*').length),
    heap: await heapSize(page),
    restore: await medianOf(3, () => timeRestore(page)),
  };
}

/** Each run opens the plan afresh, so that it pays for the index of names too. */
async function measureAppend(page: Page): Promise<number> {
  await preparePlan(page, SMALL);
  const data = { phases: [{ name: 'Quotes', items: (await generator()).makeSuggestions(500) }] };
  return medianOf(3, async () => {
    await openPlan(page, SMALL);
    await saved(page);
    return page.evaluate(
      (data) =>
        probes.timeToPaint(() => window.treebeard.importAnalyzedTree(data, 'generic', true)),
      data,
    );
  });
}

function speedRows(floor: number, large: Figures, append: number): Row[] {
  const ms = (work: string, value: number, atMost?: number): Row => ({
    work,
    value,
    unit: 'ms',
    atMost,
  });
  const floors = (work: string, value: number, times?: number): Row => ({
    ...ms(work, value, times && times * floor),
    note: `${(value / floor).toFixed(1)} × floor`,
  });
  return [
    ms('Floor: JSON.parse and one walk of 100,000 nodes', floor),
    floors('Open 100,000 nodes', large.open, 4),
    floors('Store them, after the first paint', large.store),
    ms('Longest task while storing (0: none over 50 ms)', large.storeTask, LONG_TASK_MS),
    floors('Restore them after a reload, from navigation', large.restore),
    ms('Rename at 100,000', large.rename, NEXT_FRAME_MS),
    ms('Move at 100,000', large.move, NEXT_FRAME_MS),
    ms('Fold or unfold 10,000 rows at 100,000', large.fold, NEXT_FRAME_MS),
    ms('Undo at 100,000', large.undo, NEXT_FRAME_MS),
    ms('An edit is stored, slowest of 9', large.storeEdit, 500),
    floors('Search at 100,000: first hits', large.search, 2),
    floors('Search with a typo: first hits', large.searchTypo, 2),
    floors('Search whose only hit is the last node', large.searchLast, 2),
    ms('Longest task while searching (0: none over 50 ms)', large.searchTask, LONG_TASK_MS),
    floors('Append 500 items to 10,000, with dedupe', append, 8),
    { work: 'Elements at 100,000', value: large.elements, unit: '', atMost: 3000 },
    { work: 'Heap at 100,000', value: large.heap, unit: 'MB', atMost: 200 },
  ];
}

function growthRows(small: Figures, large: Figures): Row[] {
  const works = {
    open: 'open',
    restore: 'restore',
    rename: 'rename',
    move: 'move',
    fold: 'fold',
    undo: 'undo',
    searchLast: 'a whole search',
    heap: 'heap',
  };
  return Object.entries(works).map(([key, work]) => ({
    work: `Growth from 10,000 to 100,000: ${work}`,
    value: large[key as keyof Figures] / small[key as keyof Figures],
    unit: '×',
    atMost: LARGE / SMALL,
  }));
}

export const editor: Suite = {
  name: 'editor',
  needs: [GENERATOR],
  async run(browser: Browser): Promise<Row[]> {
    const { floor, large } = await withPage(browser, async (page) => {
      await preparePlan(page, LARGE);
      return { floor: await measureFloor(page), large: await measurePlan(page, LARGE) };
    });
    const small = await withPage(browser, async (page) => {
      await preparePlan(page, SMALL);
      return measurePlan(page, SMALL);
    });
    const append = await withPage(browser, measureAppend);
    return [...speedRows(floor, large, append), ...growthRows(small, large)];
  },
};
