import type { Browser, Page } from 'playwright-core';
import {
  GENERATOR,
  LONG_TASK_MS,
  longestTask,
  openPlan,
  preparePlan,
  SETTLE_MS,
  withPage,
} from './measure';
import type { Row, Suite } from './suite';

const SIZE = 100_000;
/** For the work that follows a view's first picture, or a key. */
const AFTERMATH_MS = 600;

/** Each view, with an element that shows that it has drawn. */
const VIEWS = {
  Table: '.table-row',
  Timeline: '.timeline-chart',
  Canvas: '.spatial canvas',
  '3D': '.space-label',
  Outline: '[aria-label="Plan outline"] .row',
};

async function show(page: Page, view: string, drawn: string): Promise<void> {
  await page.evaluate(
    async ({ view, drawn }) => {
      const labels = [...document.querySelectorAll<HTMLElement>('.segmented label')];
      labels.find((label) => label.textContent === view)?.click();
      const deadline = performance.now() + 20_000;
      do {
        await probes.nextPaint();
        if (performance.now() > deadline) throw new Error(`${view} drew nothing.`);
      } while (!document.querySelector(drawn));
    },
    { view, drawn },
  );
  await page.waitForTimeout(AFTERMATH_MS);
}

const taskRow = (work: string, value: number): Row => ({
  work: `${work}: longest task`,
  value,
  unit: 'ms',
  atMost: LONG_TASK_MS,
});

async function firstDrawings(page: Page): Promise<Row[]> {
  await preparePlan(page, SIZE);
  await openPlan(page, SIZE);
  await page.evaluate(() => window.treebeard.saved());
  await page.waitForTimeout(SETTLE_MS);
  const rows: Row[] = [];
  for (const [view, drawn] of Object.entries(VIEWS)) {
    const task = await longestTask(page, () => show(page, view, drawn));
    rows.push(taskRow(`${view}, first drawn at 100,000`, task));
  }
  return rows;
}

export const views: Suite = {
  name: 'views',
  needs: [GENERATOR],
  run: (browser: Browser) => withPage(browser, firstDrawings),
};

const MEGABYTE = 2 ** 20;
const filledWith = (text: string): string =>
  text.repeat(Math.ceil(MEGABYTE / text.length)).slice(0, MEGABYTE);

const TEXTS = {
  lines: filledWith('The oven needs a three-phase supply.\r\n'),
  words: filledWith('The oven needs a three-phase supply. '),
  letters: filledWith('abcdefghij'),
};
const FIELDS = { notes: 'Notes', description: 'Description', name: 'Title' };

async function selectEach(page: Page, ids: readonly string[]): Promise<void> {
  for (const id of ids) {
    await page.evaluate((id) => probes.timeToPaint(() => window.treebeard.select(id)), id);
  }
}

async function typeInEach(page: Page, ids: readonly string[], label: string): Promise<void> {
  for (const id of ids) {
    await selectEach(page, [id]);
    await page.focus(`.details textarea[aria-label="${label}"]`);
    await page.keyboard.type('More', { delay: 80 });
    await page.keyboard.insertText(TEXTS.words);
    await page.waitForTimeout(AFTERMATH_MS);
  }
}

async function measureLongText(page: Page, part: string, label: string): Promise<Row[]> {
  const children = Object.entries(TEXTS).map(([id, text]) => ({ id, name: id, [part]: text }));
  await page.evaluate(
    (text) => window.treebeard.open(new File([text], 'long.json')).then(window.treebeard.saved),
    JSON.stringify({ id: 'root', name: 'Long texts', children }),
  );
  await page.waitForTimeout(SETTLE_MS);
  const ids = Object.keys(TEXTS);
  const selecting = await longestTask(page, async () => {
    await selectEach(page, ids);
    for (const [view, drawn] of Object.entries(VIEWS)) {
      await show(page, view, drawn);
      // 3D opens on a selected node. Without a graphics card, a flight to another has frames of
      // over 50 ms however short the texts are.
      if (view !== '3D') await selectEach(page, ids);
    }
  });
  const typing = await longestTask(page, () => typeInEach(page, ids, label));
  return [
    taskRow(`Select 1 MB of ${part}, in every view`, selecting),
    taskRow('Type in it, and paste as much again', typing),
  ];
}

export const longTexts: Suite = {
  name: 'texts',
  needs: [],
  async run(browser: Browser): Promise<Row[]> {
    const rows: Row[] = [];
    for (const [part, label] of Object.entries(FIELDS)) {
      rows.push(...(await withPage(browser, (page) => measureLongText(page, part, label))));
    }
    return rows;
  },
};
