import type { Browser, Page } from 'playwright-core';
import { floorIn, GENERATOR, generator, longestTask, median, SETTLE_MS, withPage } from './measure';
import type { Row, Suite } from './suite';

const SIZE = 100_000;
const RUNS = 3;

interface Item {
  subItems: { id: string; cost?: number; work_duration?: string; dependencies?: string[] }[];
}

/** The generated plan, with every task priced, timed and linked, and the first `edits` dearer. */
export async function planText(edits: number): Promise<string> {
  const plan = (await generator()).makeTree(SIZE) as { children: { items: Item[] }[] };
  let count = 0;
  for (const { subItems } of plan.children.flatMap(({ items }) => items)) {
    for (const [at, task] of subItems.entries()) {
      const rise = count < edits ? 1 + ((count * 104_729) % 997) : 0;
      task.cost = 500 + ((count * 7919) % 20_000) + rise;
      task.work_duration = `${1 + (count++ % 9)} days`;
      task.dependencies = subItems.slice(Math.max(0, at - 1), at).map(({ id }) => id);
    }
  }
  return JSON.stringify(plan);
}

async function openEdited(page: Page, edits: number): Promise<void> {
  await page.evaluate(
    async ([approved = '', revised = '']) => {
      const { treebeard } = window;
      await treebeard.open(new File([approved], 'plan.json'));
      treebeard.setProject({ start: '2027-01-04' });
      await treebeard.saveBaseline('Earlier');
      await treebeard.saveBaseline('Approved');
      await treebeard.update(new File([revised], 'plan.json'));
      await treebeard.saved();
    },
    [await planText(0), await planText(edits)],
  );
}

function timeComparison(page: Page, baseline: string, edits: number): Promise<number> {
  return page.evaluate(
    async ({ baseline, edits }) => {
      const start = performance.now();
      const { changes } = await window.treebeard.compare(baseline);
      if (changes.length !== edits)
        throw new Error(`${changes.length} of ${edits} changes were found.`);
      return performance.now() - start;
    },
    { baseline, edits },
  );
}

async function measure(browser: Browser, edits: number, floor: number): Promise<Row[]> {
  const [latest, earlier, tasks]: [number[], number[], number[]] = [[], [], []];
  for (let run = 0; run < RUNS; run++) {
    await withPage(browser, async (page) => {
      await openEdited(page, edits);
      // Details adds up the plan's evidence after a change, which is no part of a comparison.
      await page.waitForTimeout(SETTLE_MS);
      const compareTwice = async (): Promise<void> => {
        latest.push(await timeComparison(page, 'Approved', edits));
        earlier.push(await timeComparison(page, 'Earlier', edits));
      };
      tasks.push(await longestTask(page, compareTwice));
    });
  }
  const timed = (work: string, values: number[]): Row => {
    const value = median(values);
    const note = `${(value / floor).toFixed(1)} × floor`;
    return { work, value, unit: 'ms', atMost: 10 * floor, note };
  };
  const note = '0 means none over 50 ms';
  return [
    timed(`First comparison at 100,000 rows, ${edits.toLocaleString('en')} changed`, latest),
    timed('With an earlier baseline, which is not prepared while idle', earlier),
    { work: 'Longest task in them', value: median(tasks), unit: 'ms', atMost: 50, note },
  ];
}

export const baselines: Suite = {
  name: 'baselines',
  needs: [GENERATOR],
  async run(browser: Browser): Promise<Row[]> {
    const floor = await floorIn(browser);
    return [
      { work: 'Floor', value: floor, unit: 'ms' },
      ...(await measure(browser, 10, floor)),
      ...(await measure(browser, 50_000, floor)),
    ];
  },
};
