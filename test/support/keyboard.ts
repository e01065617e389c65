import type { Locator, Page } from 'playwright-core';
import { expect } from 'vitest';

const MOST_PRESSES = 40;

const hasFocus = (target: Locator) =>
  target.evaluateAll((all) => all.some((element) => element === document.activeElement));

export const focusShows = (page: Page) =>
  page.waitForFunction(() => {
    const focused = document.activeElement;
    const { left, right, top, bottom } = focused.getBoundingClientRect();
    const isOnScreen = right > 0 && left < innerWidth && bottom > 0 && top < innerHeight;
    return focused !== document.body && isOnScreen;
  });

/** Presses a key until the target has the focus. */
export async function reach(target: Locator, key: string) {
  await target.first().waitFor();
  for (let presses = 0; presses < MOST_PRESSES && !(await hasFocus(target)); presses++) {
    await target.page().keyboard.press(key);
  }
  expect(await hasFocus(target), `${key} reaches ${target}`).toBe(true);
  await focusShows(target.page());
}

export async function activate(target: Locator, key: string) {
  await reach(target, key);
  await target.page().keyboard.press('Enter');
  await focusShows(target.page());
}
