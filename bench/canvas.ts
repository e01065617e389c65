import type { Browser, Page } from 'playwright-core';
import {
  GENERATOR,
  heapSize,
  longestTask,
  measureFloor,
  median,
  medianOf,
  openPlan,
  preparePlan,
  withPage,
} from './measure';
import type { Row, Suite } from './suite';

const SMALL = 10_000;
const LARGE = 100_000;
const FRAME_SCRIPT_MS = 8;
const LONG_TASK_MS = 50;
const PAN_FRAMES = 60;
const SWITCHES = 200;

/** Switches view, and gives the milliseconds until the canvas has drawn cards. */
function switchTo(page: Page, key: '1' | '3'): Promise<number> {
  return page.evaluate(async (key) => {
    await probes.nextPaint();
    const start = performance.now();
    document.body.dispatchEvent(new KeyboardEvent('keydown', { key, altKey: true, bubbles: true }));
    // The minimap appears in the first frame that has cards.
    do await probes.nextPaint();
    while (key === '3' && !document.querySelector('.minimap'));
    return performance.now() - start;
  }, key);
}

/** The milliseconds of script in each frame, wheel handling and the minimap included. */
async function panFrames(page: Page, step: number): Promise<number[]> {
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable');
  const scriptSeconds = async (): Promise<number> => {
    const { metrics } = await session.send('Performance.getMetrics');
    return metrics.find(({ name }) => name === 'ScriptDuration')?.value ?? Number.NaN;
  };
  const picture = (): Promise<string> =>
    page.getByRole('application').evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
  const before = await picture();
  await page.getByRole('application').hover();
  const frames: number[] = [];
  for (let frame = 0; frame < PAN_FRAMES; frame++) {
    const start = await scriptSeconds();
    await page.mouse.wheel(0, step);
    await page.evaluate(() => probes.nextPaint());
    frames.push(((await scriptSeconds()) - start) * 1000);
  }
  await session.detach();
  if ((await picture()) === before) throw new Error('Panning changed nothing.');
  return frames;
}

async function measurePanning(
  page: Page,
  work: string,
  step: number,
  atMost?: number,
): Promise<Row> {
  const frames = (await panFrames(page, step)).toSorted((a, b) => a - b);
  const note = `95th percentile ${frames[Math.floor(frames.length * 0.95)]?.toFixed(1)} ms`;
  return { work, value: median(frames), unit: 'ms', atMost, note };
}

async function measurePlan(page: Page, size: number, floor: number): Promise<Row[]> {
  const nodes = size.toLocaleString('en');
  const isTarget = size === SMALL;
  const atMost = isTarget ? FRAME_SCRIPT_MS : undefined;
  await openPlan(page, size);
  await page.evaluate(() => window.treebeard.saved());
  let firstPaint = 0;
  const opening = await longestTask(page, async () => {
    firstPaint = await switchTo(page, '3');
  });
  const near = await measurePanning(page, `Script a frame, panning ${nodes} nodes`, 90, atMost);
  const editing = await longestTask(page, async () => {
    await page.evaluate(() => window.treebeard.rename('item-11', 'Renamed'));
    await page.waitForTimeout(1000);
  });
  await page.getByRole('button', { name: 'Fit', exact: true }).click();
  await page.waitForTimeout(500);
  const far = await measurePanning(page, `The same with all ${nodes} in view`, 2, atMost);
  await switchTo(page, '1');
  return [
    {
      work: `First paint at ${nodes} nodes`,
      value: firstPaint,
      unit: 'ms',
      atMost: isTarget ? 4 * floor : undefined,
      note: `${(firstPaint / floor).toFixed(1)} × floor`,
    },
    near,
    far,
    {
      work: `Longest task in opening and renaming, ${nodes} nodes`,
      value: Math.max(opening, editing),
      unit: 'ms',
      atMost: isTarget ? LONG_TASK_MS : undefined,
      note: '0 means none over 50 ms',
    },
  ];
}

async function measureSwitching(page: Page): Promise<Row> {
  const visit = async (): Promise<number> =>
    (await switchTo(page, '3')) + (await switchTo(page, '1'));
  await preparePlan(page, 1000);
  await openPlan(page, 1000);
  await medianOf(20, visit);
  const before = await heapSize(page);
  await medianOf(SWITCHES / 2, visit);
  const value = (await heapSize(page)) - before;
  return { work: `Heap growth over ${SWITCHES} view switches`, value, unit: 'MB', atMost: 2 };
}

async function measurePlans(page: Page): Promise<Row[]> {
  await preparePlan(page, SMALL);
  await preparePlan(page, LARGE);
  const floor = await measureFloor(page);
  return [
    { work: 'Floor: parse and walk 100,000 nodes', value: floor, unit: 'ms' },
    ...(await measurePlan(page, SMALL, floor)),
    ...(await measurePlan(page, LARGE, floor)),
  ];
}

export const canvas: Suite = {
  name: 'canvas',
  needs: [GENERATOR],
  async run(browser: Browser): Promise<Row[]> {
    return [...(await withPage(browser, measurePlans)), await withPage(browser, measureSwitching)];
  },
};
