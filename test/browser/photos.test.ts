import type { Page } from 'playwright-core';
import { expect, it } from 'vitest';
import { reload } from '../support/page';
import { bytesOf, drawPicture, handOver } from '../support/pictures';
import {
  button,
  select,
  seriousViolations,
  toast,
  useResearchPage,
} from '../support/research-page';

const { openPlan } = useResearchPage();
const PLACE = 'GPS 51.4779N 0.0015W';

/** Adds camera data that says "turn a quarter clockwise", and names a place. */
function withExif(jpeg: Buffer) {
  const orientation = '4d4d002a00000008' + '0001' + '011200030000000100060000' + '00000000';
  const exif = Buffer.concat([
    Buffer.from('Exif\0\0'),
    Buffer.from(orientation, 'hex'),
    Buffer.from(PLACE),
  ]);
  const header = Buffer.from([0xff, 0xe1, 0, exif.length + 2]);
  return Buffer.concat([jpeg.subarray(0, 2), header, exif, jpeg.subarray(2)]);
}

async function openNode() {
  const page = await openPlan();
  await select(page, 'press');
  return { page, zone: page.getByRole('group', { name: /^Add photos/ }) };
}

const exported = (page: Page) =>
  page.evaluate(async () => (await window.treebeard.exportAs('json')).text());

it('stores a picked photo small, upright and without its camera data', async () => {
  const { page, zone } = await openNode();
  const buffer = withExif(bytesOf(await drawPicture(page, 'navy', 2560, 1280)));
  await zone.locator('input').setInputFiles({ name: 'press.jpg', mimeType: 'image/jpeg', buffer });
  await zone.locator('img').waitFor();
  await page.evaluate(() => window.treebeard.saved());
  await reload(page);
  await select(page, 'press');

  const stored = await zone.locator('img').evaluate(async (image: HTMLImageElement) => {
    await image.decode();
    const { naturalWidth: width, naturalHeight: height, src } = image;
    const pen = new OffscreenCanvas(width, height).getContext('2d');
    pen?.drawImage(image, 0, 0);
    return { width, height, src, topRightRed: pen?.getImageData(width - 9, 9, 1, 1).data[0] };
  });
  expect(stored).toMatchObject({ width: 640, height: 1280, topRightRed: 255 });
  expect(bytesOf(stored.src).toString('latin1')).not.toMatch(/Exif|GPS/);
  expect(await exported(page)).toContain(stored.src);
  expect(await seriousViolations(page)).toEqual([]);
});

it('takes dropped and pasted photos once each, and undoes a removal', async () => {
  const { page, zone } = await openNode();
  const red = await drawPicture(page, 'red');
  await handOver(zone, 'drop', red);
  await handOver(zone, 'paste', await drawPicture(page, 'green'));
  await expect.poll(() => zone.locator('img').count()).toBe(2);
  await handOver(zone, 'paste', red);
  await toast(page, /already has that photo/).waitFor();
  await button(page, 'Remove photo 1').click();
  await expect.poll(() => zone.locator('img').count()).toBe(1);
  await page.evaluate(() => window.treebeard.undo());
  await expect.poll(() => zone.locator('img').count()).toBe(2);
});

it('says why it refuses a file, and keeps the good one beside it', async () => {
  const { page, zone } = await openNode();
  await zone.locator('input').setInputFiles([
    { name: 'notes.txt', mimeType: 'text/plain', buffer: Buffer.from('hello') },
    { name: 'broken.png', mimeType: 'image/png', buffer: Buffer.from('hello') },
    { name: 'good.jpg', mimeType: 'image/jpeg', buffer: bytesOf(await drawPicture(page, 'red')) },
  ]);
  await toast(page, /“notes.txt” is not a picture/).waitFor();
  await toast(page, /“broken.png” is a picture that this browser cannot read/).waitFor();
  await expect.poll(() => zone.locator('img').count()).toBe(1);
});

it('gives a picture to the row that it is dropped on, and a pasted one to the selected node', async () => {
  const { page, zone } = await openNode();
  const row = page.getByRole('treeitem', { name: /^Bench lathe/ });
  await handOver(row, 'drop', await drawPicture(page, 'red'));
  await zone.locator('img').waitFor();
  await handOver(page.locator('body'), 'paste', await drawPicture(page, 'green'));
  await expect.poll(() => zone.locator('img').count()).toBe(2);
  await select(page, 'press');
  await expect.poll(() => zone.locator('img').count()).toBe(0);
});
