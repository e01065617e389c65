import type { Page } from 'playwright-core';
import { expect, it } from 'vitest';
import { say, useBrowser } from '../support/page';

const { openPage } = useBrowser();

/** Gives the newest card each height in turn, within one frame, and then says how far down it is. */
const resized = (page: Page, ...heights: number[]) =>
  page.getByRole('log').evaluate(async (scroller, heights) => {
    const newest = scroller.firstElementChild.lastElementChild as HTMLElement;
    for (const height of heights) {
      newest.style.height = `${height}px`;
      newest.getBoundingClientRect();
    }
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    return Math.round(newest.offsetTop - scroller.scrollTop);
  }, heights);

async function scrollBy(page: Page, pixels: number) {
  await page.getByRole('log').evaluate((scroller, top) => scroller.scrollBy({ top }), pixels);
  await resized(page);
}

it('rests on the newest card however that shrinks and grows, unless the user reads back', async () => {
  const page = await openPage();
  for (const message of ['help', 'help', 'what is the total?']) await say(page, message);
  expect(await resized(page, 2000)).toBe(12);
  expect(await resized(page, 40, 1500)).toBe(12);

  // As a card does whose Start button was scrolled to and pressed.
  await scrollBy(page, 300);
  expect(await resized(page, 1600)).toBe(-288);
  await resized(page, 40);
  expect(await resized(page, 2000)).toBe(12);

  await scrollBy(page, -200);
  expect(await resized(page, 2500)).toBe(212);
});
