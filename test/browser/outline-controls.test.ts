import axe from 'axe-core';
import type { Page } from 'playwright-core';
import { expect, it } from 'vitest';
import { click, expectPlan, openPlan, press, row, selectedNames } from '../support/outline';
import { openFile, useBrowser } from '../support/page';

const { openPage } = useBrowser();
const open = async (options = {}) => openPlan(await openPage(options));
const rowCount = (page: Page) => page.getByRole('treeitem').count();
const menuItem = (page: Page, name: string) => page.getByRole('menuitem', { name, exact: true });

it('folds, and zooms into a branch with breadcrumbs back', async () => {
  const page = await open();
  await click(page, 'Pour');
  await press(page, 'Control+Alt+ArrowUp');
  expect(await rowCount(page)).toBe(4);
  expect(await selectedNames(page)).toEqual(['Build']);
  await press(page, 'Alt+.');
  expect(await rowCount(page)).toBe(2);
  await page.getByLabel('Breadcrumbs').getByRole('button', { name: 'Plan' }).click();
  await page.getByRole('button', { name: 'Folding' }).click();
  await menuItem(page, 'Unfold all').click();
  expect(await rowCount(page)).toBe(7);
});

it('keeps the keyboard on the selected row when another is folded by its arrow', async () => {
  const page = await open();
  await click(page, 'Launch');
  await row(page, 'Site').locator('[data-part=fold]').click();
  await press(page, 'Delete');
  await expectPlan(page, 'Site(Survey Permit) Build(Pour)');
  await press(page, '?');
  await page.getByRole('dialog').getByRole('button', { name: 'Undo' }).click();
  await expectPlan(page, 'Site(Survey Permit) Build(Pour) Launch');
});

it('marks alternatives from the menu, and the total follows the choice', async () => {
  const page = await open();
  const total = () => row(page, 'Plan').locator('.row-total').textContent();
  expect(await total()).toBe('$400');
  await row(page, 'Site').click({ button: 'right' });
  await menuItem(page, 'Enrich with Research').waitFor();
  await menuItem(page, 'Mark as alternatives').click();
  expect(await row(page, 'Site').locator('.row-total').textContent()).toBe('$100–$300');
  expect(await page.locator('.headline').textContent()).toBe('Total $300$100–$300');
  await row(page, 'Permit').locator('[data-part=option]').click();
  expect(await total()).toBe('$300');
});

it('opens the menu by keyboard, and gives the keyboard back', async () => {
  const page = await open();
  await click(page, 'Launch');
  await press(page, 'Shift+F10', 'End', 'Enter');
  await expectPlan(page, 'Site(Survey Permit) Build(Pour)');
  await press(page, 'Shift+F10', 'Escape', 'Tab');
  await expectPlan(page, 'Site(Survey Permit Build(Pour))');
  await row(page, 'Pour').click({ button: 'right' });
  await menuItem(page, 'Rename').click();
  await page.keyboard.type('Cast\n');
  await expectPlan(page, 'Site(Survey Permit Build(Cast))');
});

it('opens the menu by a long press, and shows one pane at a time on a phone', async () => {
  const page = await open({
    viewport: { width: 390, height: 760 },
    hasTouch: true,
    isMobile: true,
  });
  const { x, y } = (await row(page, 'Pour').boundingBox()) ?? { x: 0, y: 0 };
  const session = await page.context().newCDPSession(page);
  const touchPoints = [{ x: x + 200, y: y + 10 }];
  await session.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints });
  await page.getByRole('menu').waitFor();
  await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  await menuItem(page, 'Duplicate').tap();
  await expectPlan(page, 'Site(Survey Permit) Build(Pour Pour) Launch');
  await page.getByRole('tab', { name: 'Treebeard' }).tap();
  expect(await page.getByRole('tree').isVisible()).toBe(false);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
});

it('runs commands from the palette, despite a typo', async () => {
  const page = await open();
  await click(page, 'Launch');
  await press(page, 'Control+k');
  await page.keyboard.type('duplcate\n');
  await expectPlan(page, 'Site(Survey Permit) Build(Pour) Launch Launch');
  await press(page, 'Control+k');
  await page.keyboard.type('move to\n');
  await page.getByRole('combobox', { name: 'Move to' }).waitFor();
  await page.keyboard.type('pour\n');
  await expectPlan(page, 'Site(Survey Permit) Build(Pour(Launch)) Launch');
  await press(page, 'Control+k');
  await page.keyboard.type('rename\nOpen\n');
  await expectPlan(page, 'Site(Survey Permit) Build(Pour(Open)) Launch');
});

it('finds a folded node, shows its path, and filters to the hits', async () => {
  const page = await open();
  await press(page, 'Control+Alt+ArrowUp', 'Control+f');
  await page.keyboard.type('permt');
  await page.getByRole('option', { name: 'Permit Plan › Site' }).waitFor();
  await press(page, 'Enter');
  await expect.poll(() => selectedNames(page)).toEqual(['Permit']);
  await press(page, 'Control+f');
  await page.keyboard.type('pour');
  await page.getByRole('option', { name: 'Pour' }).waitFor();
  await page.getByRole('button', { name: 'Show only these' }).click();
  expect(await rowCount(page)).toBe(3);
  await page.getByRole('button', { name: 'Clear filter' }).click();
  expect(await rowCount(page)).toBe(7);
});

it.each(['light', 'dark'])('has no serious accessibility fault in %s', async (colorScheme) => {
  const page = await open({ colorScheme, reducedMotion: 'reduce' });
  await page.evaluate(axe.source);
  await click(page, 'Survey');
  for (const key of ['Control+Enter', 'F2', 'Shift+F10', 'Control+k', 'Control+f', '?']) {
    await press(page, key);
    const { violations } = await page.evaluate(() => window.axe.run());
    const serious = violations.filter(
      ({ impact }) => impact === 'serious' || impact === 'critical',
    );
    expect(serious.map(({ id, nodes }) => `${key}: ${id} ${nodes[0].html}`)).toEqual([]);
    if (key !== 'Control+Enter') await press(page, 'Escape');
  }
});

async function expectOnScreen(page: Page, name: string) {
  const isOnTop = (element: Element) => {
    const { left, top, height } = element.getBoundingClientRect();
    return document.elementFromPoint(left + 4, top + height / 2) === element;
  };
  const text = row(page, name).getByText(name, { exact: true });
  await expect.poll(() => text.evaluate(isOnTop)).toBe(true);
}

it('reaches every part of a list that is taller than a browser allows', async () => {
  const page = await openPage();
  await page.evaluate(async () => {
    const items = Array.from({ length: 300_000 }, (_, at) => ({
      id: `i${at}`,
      name: `Row ${at}.`,
    }));
    const plan = { id: 'root', name: 'Tall', children: [{ id: 'all', name: 'All', items }] };
    await window.treebeard.open(new File([JSON.stringify(plan)], 'tall.json'));
    window.treebeard.select('i200000');
  });
  await expectOnScreen(page, 'Row 200000.');
  await press(page, 'PageDown', 'PageDown');
  await expectOnScreen(page, 'Row 200040.');
  await press(page, 'End');
  await expectOnScreen(page, 'Row 299999.');
  expect(await page.locator('*').count()).toBeLessThan(3000);
  await page.locator('.outline').evaluate((list) => list.scrollTo(0, 0));
  await expectOnScreen(page, 'Row 0.');
  await press(page, 'ArrowUp');
  await expectOnScreen(page, 'Row 299998.');
});

it('keeps names in sight 1,000 levels down', async () => {
  const page = await openPage();
  const lines = Array.from({ length: 1000 }, (_, level) => `${'\t'.repeat(level)}Level ${level}.`);
  await openFile(page, 'deep.txt', lines.join('\n'));
  await press(page, 'End');
  await expectOnScreen(page, 'Level 999.');
  await expectOnScreen(page, 'Level 980.');
});
