import { pathToFileURL } from 'node:url';
import type { Browser, Page } from 'playwright-core';
import { PAGE_URL } from '../test/support/chromium';
import { sharedPath } from '../test/support/shared-path';
import { installProbes } from './page-probes';

/** For a suite's `needs`. */
export const GENERATOR = 'make-tree.mjs';

/** Work that starts just after a frame and misses the next one takes two frames, or 33 ms. */
export const NEXT_FRAME_MS = 25;

export const LONG_TASK_MS = 50;

/** For a page to finish what it does while idle after it starts, and after an edit. */
export const SETTLE_MS = 2000;

interface Generator {
  makeTree(count: number, options?: { flat?: boolean }): unknown;
  makeSuggestions(count: number, seed?: number): { name: string; description: string }[];
}

export const generator = (): Promise<Generator> =>
  import(pathToFileURL(sharedPath(GENERATOR)).href);

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}

export async function medianOf(
  runs: number,
  measure: (run: number) => Promise<number>,
): Promise<number> {
  const values: number[] = [];
  for (let run = 0; run < runs; run++) values.push(await measure(run));
  return median(values);
}

/** The built page with empty storage and `probes` in it, closed again after `work`. */
export async function withPage<Result>(
  browser: Browser,
  work: (page: Page) => Promise<Result>,
): Promise<Result> {
  const context = await browser.newContext({ viewport: { width: 1440, height: 900 } });
  try {
    await context.addInitScript(installProbes);
    const page = await context.newPage();
    await page.goto(PAGE_URL);
    await page.evaluate(() => window.treebeard.ready);
    return await work(page);
  } finally {
    await context.close();
  }
}

export const timeToUsable = (page: Page): Promise<number> => page.evaluate(() => probes.usable);

/** Puts a generated plan, fully expanded, in `probes.files[size]`. */
export async function preparePlan(page: Page, size: number): Promise<void> {
  const text = JSON.stringify((await generator()).makeTree(size));
  const keep = ({ size, text }: { size: number; text: string }): void => {
    probes.files[size] = new File([text], 'plan.json');
  };
  await page.evaluate(keep, { size, text });
}

/** Opens a prepared plan, and gives the milliseconds to its first paint. Saving goes on after. */
export function openPlan(page: Page, size: number): Promise<number> {
  return page.evaluate(
    (size) => probes.timeToPaint(() => window.treebeard.open(probes.files[size] as File)),
    size,
  );
}

/** `JSON.parse` and one walk of the prepared 100,000-node file, in milliseconds. */
export function measureFloor(page: Page): Promise<number> {
  return medianOf(5, () =>
    page.evaluate(async () => {
      const text = await (probes.files[100_000] as File).text();
      const start = performance.now();
      const waiting = [JSON.parse(text)];
      let nodes = 0;
      for (let node = waiting.pop(); node; node = waiting.pop(), nodes++) {
        for (const child of node.children ?? node.items ?? node.subItems ?? []) waiting.push(child);
      }
      if (nodes !== 100_000) throw new Error(`The walk met ${nodes} nodes.`);
      return performance.now() - start;
    }),
  );
}

/** The floor, in pages of its own. From one page to the next it differs by up to a third. */
export function floorIn(browser: Browser): Promise<number> {
  return medianOf(3, () =>
    withPage(browser, async (page) => {
      await preparePlan(page, 100_000);
      return measureFloor(page);
    }),
  );
}

/** The longest task during `work` in milliseconds, or 0 when none passed 50 ms. */
export async function longestTask(page: Page, work: () => Promise<unknown>): Promise<number> {
  await page.evaluate(() => probes.nextPaint().then(probes.takeLongTasks));
  await work();
  return Math.max(0, ...(await page.evaluate(() => probes.nextPaint().then(probes.takeLongTasks))));
}

/** Megabytes, after a full collection. */
export async function heapSize(page: Page): Promise<number> {
  const session = await page.context().newCDPSession(page);
  await session.send('HeapProfiler.collectGarbage');
  const { usedSize } = await session.send('Runtime.getHeapUsage');
  await session.detach();
  return usedSize / 2 ** 20;
}
