import type { Browser, Page } from 'playwright-core';
import { countGraphics, graphics } from '../test/support/space';
import {
  GENERATOR,
  heapSize,
  longestTask,
  median,
  openPlan,
  preparePlan,
  withPage,
} from './measure';
import type { Row, Suite } from './suite';

const SOFTWARE = 'software-rendered';
const SWITCHES = 200;

interface Frames {
  /** For each frame, the milliseconds of script in its input handlers and its drawing. */
  scripts: number[];
  perSecond: number;
  drawCalls: number;
}

/** Clicks a view's switch, and gives the milliseconds until that view has been drawn. */
const switchTo = (page: Page, name: 'Outline' | '3D'): Promise<number> =>
  page.getByRole('radio', { name }).evaluate(
    (radio: HTMLElement, drawn) =>
      probes.timeToPaint(async () => {
        radio.click();
        while (!document.querySelector(drawn)) await new Promise((done) => setTimeout(done));
      }),
    name === '3D' ? '.space-label' : '[role=treeitem]',
  );

/** Each frame zooms about a moving pointer, so it projects, draws, picks and places labels. */
function measureFrames(page: Page, count: number): Promise<Frames> {
  return page.locator('.space .spatial-surface').evaluate(async (surface, count) => {
    const request = requestAnimationFrame;
    let script = 0;
    const timed = (work: () => void): void => {
      const start = performance.now();
      work();
      script += performance.now() - start;
    };
    globalThis.requestAnimationFrame = (draw: FrameRequestCallback): number =>
      request((now) => timed(() => draw(now)));
    const { left, top, width, height } = surface.getBoundingClientRect();
    const scripts: number[] = [];
    const { draws } = graphicsCounts;
    const start = performance.now();
    for (let frame = 0; frame < count; frame++) {
      const at = { clientX: left + width / 2 + (frame % 7) * 9, clientY: top + height / 2 };
      script = 0;
      timed(() => {
        surface.dispatchEvent(new PointerEvent('pointermove', { ...at, pointerType: 'mouse' }));
        surface.dispatchEvent(new WheelEvent('wheel', { ...at, deltaY: frame % 2 ? 12 : -16 }));
      });
      await probes.nextPaint();
      scripts.push(script);
    }
    globalThis.requestAnimationFrame = request;
    const perSecond = (1000 * count) / (performance.now() - start);
    return { scripts, perSecond, drawCalls: (graphicsCounts.draws - draws) / count };
  }, count);
}

async function drawsWhileIdle(page: Page): Promise<number> {
  const { draws } = await graphics(page);
  await page.waitForTimeout(1000);
  return (await graphics(page)).draws - draws;
}

async function openSized(page: Page, size: number): Promise<void> {
  await page.evaluate(countGraphics);
  await preparePlan(page, size);
  await openPlan(page, size);
  await page.evaluate(() => window.treebeard.saved());
}

async function tenThousand(page: Page): Promise<Row[]> {
  await openSized(page, 10_000);
  const first = await switchTo(page, '3D');
  const far = await measureFrames(page, 40);
  await page.evaluate(() => window.treebeard.select('subtask-5003'));
  await page.waitForTimeout(1500);
  const near = await measureFrames(page, 40);
  const script = { unit: 'ms', atMost: 8, note: 'median, with picking and labels' };
  return [
    {
      work: 'First drawing of 10,000 nodes, with three.js',
      value: first,
      unit: 'ms',
      note: SOFTWARE,
    },
    { work: 'Draw calls a frame', value: far.drawCalls, unit: 'calls', atMost: 19 },
    { work: 'Script a frame, all in view', value: median(far.scripts), ...script },
    { work: 'Script a frame, close up', value: median(near.scripts), ...script },
    { work: 'Frame rate, all in view', value: far.perSecond, unit: '/s', note: SOFTWARE },
    { work: 'Frame rate, close up', value: near.perSecond, unit: '/s', note: SOFTWARE },
    {
      work: 'Draw calls in an idle second',
      value: await drawsWhileIdle(page),
      unit: 'calls',
      atMost: 0,
    },
  ];
}

async function hundredThousand(page: Page): Promise<Row[]> {
  await openSized(page, 100_000);
  const first = await switchTo(page, '3D');
  const { scripts, perSecond } = await measureFrames(page, 12);
  const rename = await longestTask(page, async () => {
    await page.evaluate(() => window.treebeard.rename('root', 'Renamed'));
    await page.locator('.space-label', { hasText: 'Renamed' }).waitFor();
  });
  return [
    { work: 'First drawing of 100,000 nodes', value: first, unit: 'ms', note: SOFTWARE },
    { work: 'Script a frame at 100,000', value: median(scripts), unit: 'ms' },
    { work: 'Frame rate at 100,000', value: perSecond, unit: '/s', note: SOFTWARE },
    { work: 'Longest task of a rename at 100,000', value: rename, unit: 'ms', note: SOFTWARE },
  ];
}

async function switches(page: Page): Promise<Row[]> {
  await openSized(page, 1000);
  const switchOften = async (times: number): Promise<void> => {
    for (let done = 0; done < times; done++) await switchTo(page, done % 2 ? 'Outline' : '3D');
  };
  await switchOften(20);
  const before = await heapSize(page);
  await switchOften(SWITCHES);
  const growth = (await heapSize(page)) - before;
  const { contexts } = await graphics(page);
  return [
    { work: `Heap growth over ${SWITCHES} view switches`, value: growth, unit: 'MB', atMost: 2 },
    { work: 'WebGL contexts left after them', value: contexts, unit: '', atMost: 0 },
  ];
}

export const space: Suite = {
  name: 'space',
  needs: [GENERATOR],
  async run(browser: Browser): Promise<Row[]> {
    const rows: Row[] = [];
    for (const part of [tenThousand, hundredThousand, switches]) {
      rows.push(...(await withPage(browser, part)));
    }
    return rows;
  },
};
