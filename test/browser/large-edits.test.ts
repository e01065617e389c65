import { expect, it } from 'vitest';
import { click, press, row, selectedNames } from '../support/outline';
import { useBrowser } from '../support/page';

const { openPage } = useBrowser();

async function openLargePlan() {
  const page = await openPage();
  const lines = Array.from({ length: 2000 }, (_, at) => `Big,Line ${at},1`);
  const text = ['Phase,Item,Cost', 'First,Gate,5', ...lines, 'Last,Fence,7'].join('\n');
  await page.evaluate((text) => window.treebeard.open(new File([text], 'plan.csv')), text);
  await click(page, 'Big');
  return page;
}

it('draws a large deletion and its undo, with their totals and the focus', async () => {
  const page = await openLargePlan();
  await press(page, 'Delete');
  await row(page, 'Fence').waitFor();
  await page.getByText('$12', { exact: true }).first().waitFor();
  expect(await page.evaluate(() => document.activeElement?.textContent)).toContain('Last');
  await press(page, 'Control+z');
  await row(page, 'Line 0').waitFor();
  await page.getByText('$2,012', { exact: true }).first().waitFor();
});

it.each([
  ['Line 1', 'Last'],
  ['Gate', 'Gate'],
])('takes a click on “%s” before the deletion is drawn, and selects “%s”', async (name, wanted) => {
  const page = await openLargePlan();
  const wasStillDrawn = await row(page, name).evaluate(async (target) => {
    const key = new KeyboardEvent('keydown', { key: 'Delete', bubbles: true, cancelable: true });
    document.activeElement?.dispatchEvent(key);
    for (let turn = 0; turn < 5; turn++) await null;
    const isDrawn = document.querySelector('[role=tree]')?.textContent?.includes('Line 1');
    const pointer = { bubbles: true, isPrimary: true, pointerType: 'mouse' };
    for (const type of ['pointerdown', 'mousedown', 'pointerup', 'click']) {
      target.dispatchEvent(new PointerEvent(type, pointer));
    }
    return isDrawn;
  });
  expect(wasStillDrawn).toBe(true);
  await expect.poll(() => selectedNames(page)).toEqual([wanted]);
});
