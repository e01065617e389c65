import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import {
  cardNamed,
  cardsOf,
  overlappingCards,
  pointOn,
  showCanvas,
  surface,
} from '../support/canvas';
import { openFile, outlineOf, useBrowser } from '../support/page';
import { fixture } from '../support/plan-files';
import { button, namesUnder, select, seriousViolations, toast } from '../support/research-page';
import { describeShared, readSharedJson } from '../support/shared-data';

const { openPage } = useBrowser();

const item = (name: string, more = {}) => ({ id: name, name, ...more });
const PLAN = item('Workshop', {
  type: 'root',
  hyperedges: [{ id: 'g', name: 'Long lead', nodeIds: ['Press', 'Wiring'], color: '"/><script>' }],
  children: [
    item('Machines', { items: [item('Press', { cost: 3500 }), item('Lathe'), item('Saw')] }),
    item('Site', { items: [item('Floor'), item('Wiring', { dependencies: ['Floor'] })] }),
  ],
});
const flatPlan = (count: number) =>
  item('Long', {
    type: 'root',
    children: Array.from({ length: count }, (_, at) => item(`Task ${at}`)),
  });

async function open(plan = PLAN, options = {}) {
  const page = await openPage(options);
  await openFile(page, 'plan.json', plan);
  await showCanvas(page);
  return page;
}

async function drag(page, from: number[], to: number[], beforeDrop = async () => {}) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 4 });
  await beforeDrop();
  await page.mouse.up();
}

const exportedJson = (page) =>
  page.evaluate(async () => (await window.treebeard.exportAs('json')).text());
const spoken = (page) => page.locator('.canvas-view [role=status]').textContent();
const picture = (page) => surface(page).evaluate((canvas) => canvas.toDataURL());

async function chooseExport(page, format: string) {
  await button(page, 'Export picture').click();
  await page.getByRole('menuitem', { name: `Export as ${format}` }).click();
}

async function exported(page, format: string) {
  const [download] = await Promise.all([page.waitForEvent('download'), chooseExport(page, format)]);
  return readFileSync(await download.path());
}

describe('editing', () => {
  it('selects, renames, adds and folds with the pointer', async () => {
    const page = await open();
    expect(await overlappingCards(page)).toEqual([]);
    await page.mouse.dblclick(...(await pointOn(page, 'Lathe')));
    const lathe = await cardNamed(page, 'Lathe');
    const field = await page.locator('.rename-overlay').boundingBox();
    expect(Math.hypot(field.x - lathe.x, field.y - lathe.y)).toBeLessThan(10);
    await page.keyboard.type('Mill');
    await page.keyboard.press('Enter');
    expect(await namesUnder(page, 'Machines')).toEqual(['Press', 'Mill', 'Saw']);

    const mill = await cardNamed(page, 'Mill');
    await page.mouse.click(mill.x + mill.width + 2, mill.y + mill.height / 2);
    await page.keyboard.type('Vice');
    await page.keyboard.press('Escape');
    expect(await namesUnder(page, 'Mill')).toEqual(['Vice']);

    await page.mouse.move(...(await pointOn(page, 'Machines')));
    await select(page, 'Machines');
    const before = await cardNamed(page, 'Machines');
    await page.mouse.click(before.x + before.width + 2, before.y + before.height / 2);
    expect((await cardsOf(page)).map(({ name }) => name)).not.toContain('Press');
    expect((await cardNamed(page, 'Machines')).y).toBeCloseTo(before.y);
  });

  it('moves by keyboard, and says where it is', async () => {
    const page = await open();
    await surface(page).focus();
    const press = async (key: string) => {
      await page.keyboard.press(key);
      await cardsOf(page);
      return spoken(page);
    };
    expect(await press('ArrowDown')).toMatch(/^Workshop, \$3,500/);
    expect(await press('ArrowRight')).toBe('Machines, $3,500, level 2, 1 of 2, 3 children');
    expect(await press('ArrowDown')).toMatch(/^Site/);
    expect(await press('ArrowRight')).toMatch(/^Floor/);
    expect(await press('ArrowDown')).toMatch(/depends on Floor, in group Long lead$/);
    await press('F2');
    await page.keyboard.type('Cables');
    expect(await press('Enter')).toMatch(/^Cables/);
    await press('Shift+F10');
    const menu = await page.getByRole('menu').boundingBox();
    expect(Math.abs(menu.x - (await cardNamed(page, 'Cables')).x)).toBeLessThan(20);
    await press('Escape');
    expect(await press('ArrowUp')).toMatch(/^Floor/);
  });

  it('re-parents and reorders by dragging, unless Escape calls it off', async () => {
    const page = await open();
    const sawToSite = async (beforeDrop?) =>
      drag(page, await pointOn(page, 'Saw'), await pointOn(page, 'Site'), beforeDrop);
    await sawToSite(() => page.keyboard.press('Escape'));
    expect(await namesUnder(page, 'Site')).toEqual(['Floor', 'Wiring']);
    await sawToSite();
    await drag(page, await pointOn(page, 'Lathe'), await pointOn(page, 'Floor', 0.05));
    expect(await namesUnder(page, 'Site')).toEqual(['Lathe', 'Floor', 'Wiring', 'Saw']);
    expect(await exportedJson(page)).not.toContain('canvasX');
  });

  it('pins a card where it is dropped, writes the pin, and tidies in one undo step', async () => {
    const page = await open();
    expect(await button(page, 'Tidy').count()).toBe(0);
    const [before, root] = [await cardNamed(page, 'Saw'), await cardNamed(page, 'Workshop')];
    const [x, y] = await pointOn(page, 'Saw');
    await drag(page, [x, y], [x - 100, y + 250]);
    const after = await cardNamed(page, 'Saw');
    expect(Math.hypot(after.x - before.x + 100, after.y - before.y - 250)).toBeLessThan(2);
    expect(await cardNamed(page, 'Workshop')).toEqual(root);
    const pinned = await exportedJson(page);
    expect(pinned).toContain('canvasY');

    await button(page, 'Tidy').click();
    expect(await exportedJson(page)).not.toContain('canvasY');
    await page.keyboard.press('ControlOrMeta+z');
    expect(await exportedJson(page)).toBe(pinned);
  });

  it('keeps a pin in its place in the plan when it is made in a zoomed branch', async () => {
    const page = await open();
    const offset = async () => {
      const [site, floor] = [await cardNamed(page, 'Site'), await cardNamed(page, 'Floor')];
      return [floor.x - site.x, floor.y - site.y].map((gap) =>
        Math.round((gap * 204) / site.width),
      );
    };
    await page.mouse.click(...(await pointOn(page, 'Site')));
    await page.keyboard.press('Alt+.');
    const [x, y] = await pointOn(page, 'Floor');
    await drag(page, [x, y], [x, y + 200]);
    const zoomedIn = await offset();
    await page.keyboard.press('Alt+,');
    await cardNamed(page, 'Workshop');
    expect(await offset()).toEqual(zoomedIn);
  });

  it('brings the members of a group together', async () => {
    const page = await open();
    await button(page, 'Groups').click();
    await page.getByRole('menuitem', { name: 'Long lead' }).click();
    const names = (await cardsOf(page)).map(({ name }) => name);
    expect(names).toEqual(['Workshop', 'Machines', 'Site', 'Press', 'Wiring']);
  });
});

describe('the viewport', () => {
  it('pans, zooms, fits, follows the minimap and the selection, and is remembered', async () => {
    const page = await open(flatPlan(300));
    const area = await surface(page).boundingBox();
    const isInSight = ({ y }) => y > area.y && y < area.y + area.height;
    const start = await cardNamed(page, 'Task 3');
    await drag(page, [area.x + 20, 500], [area.x + 50, 400]);
    await page.mouse.wheel(0, 50);
    await expect.poll(async () => (await cardNamed(page, 'Task 3')).y).toBeCloseTo(start.y - 150);
    await page.keyboard.down('Control');
    await page.mouse.wheel(0, -100);
    await page.keyboard.up('Control');
    await expect
      .poll(async () => (await cardNamed(page, 'Task 3')).width)
      .toBeGreaterThan(start.width);

    await page.locator('.minimap').click();
    expect(isInSight(await cardNamed(page, 'Task 150'))).toBe(true);
    await button(page, 'Fit').click();
    expect((await cardsOf(page)).every(isInSight)).toBe(true);
    await select(page, 'Task 280');
    const found = await cardNamed(page, 'Task 280');
    expect([isInSight(found), found.height > 30]).toEqual([true, true]);

    await page.getByRole('radio', { name: 'Outline' }).click();
    await showCanvas(page);
    expect(await cardNamed(page, 'Task 280')).toEqual(found);
  });

  it('pinches and taps on a phone', async () => {
    const page = await open(PLAN, { viewport: { width: 390, height: 800 }, hasTouch: true });
    const before = await cardNamed(page, 'Machines');
    const [x, y] = await pointOn(page, 'Machines');
    await page.touchscreen.tap(x, y);
    await expect.poll(() => spoken(page)).toMatch(/^Machines/);
    const session = await page.context().newCDPSession(page);
    const touch = (type, gap?: number) =>
      session.send('Input.dispatchTouchEvent', {
        type,
        touchPoints: gap ? [-1, 1].map((side) => ({ x, y: y + side * gap })) : [],
      });
    await touch('touchStart', 40);
    await touch('touchMove', 60);
    await touch('touchMove', 80);
    await touch('touchEnd');
    expect((await cardNamed(page, 'Machines')).width / before.width).toBeCloseTo(2, 1);
    expect(await exportedJson(page)).not.toContain('canvasX');
  });

  it('is sharp, follows the theme, passes axe, and draws nothing while idle or closed', async () => {
    const page = await open(PLAN, { deviceScaleFactor: 2 });
    expect(await surface(page).evaluate((canvas) => canvas.width / canvas.clientWidth)).toBe(2);
    expect(await seriousViolations(page)).toEqual([]);
    const light = await picture(page);
    await page.emulateMedia({ colorScheme: 'dark' });
    await expect.poll(() => picture(page)).not.toBe(light);

    await page.evaluate(() => {
      const { clearRect } = CanvasRenderingContext2D.prototype;
      CanvasRenderingContext2D.prototype.clearRect = function (...box) {
        window.drawings++;
        clearRect.apply(this, box);
      };
    });
    const drawingsDuring = async (work) => {
      await page.evaluate('window.drawings = 0');
      await work();
      await page.waitForTimeout(400);
      return page.evaluate('window.drawings');
    };
    const rename = () => page.evaluate(() => window.treebeard.rename('Saw', `${Math.random()}`));
    expect(await drawingsDuring(() => {})).toBe(0);
    expect(await drawingsDuring(rename)).toBeGreaterThan(0);
    await page.getByRole('radio', { name: 'Outline' }).click();
    expect(await drawingsDuring(rename)).toBe(0);
  });
});

describe('export', () => {
  it('marks a model’s draft until it is changed', async () => {
    const page = await open(JSON.parse(String(fixture('version-2-draft.json'))));
    expect(String(await exported(page, 'SVG')).match(/>Draft</g)).toHaveLength(1);
    await page.evaluate(() => window.treebeard.rename('marquee', 'Tent'));
    await cardNamed(page, 'Tent');
    expect(String(await exported(page, 'SVG'))).not.toContain('Draft');
  });

  it('writes an SVG in which names stay text, and a PNG of the same picture', async () => {
    const page = await open();
    const name = '<script>"&\u0001</text>';
    await page.evaluate((name) => window.treebeard.rename('Saw', name), name);
    const svg = await page.evaluate((text) => {
      const picture = new DOMParser().parseFromString(text, 'image/svg+xml');
      return {
        strays: picture.querySelectorAll('script, parsererror').length,
        texts: [...picture.querySelectorAll('text')].map(({ textContent }) => textContent),
        width: Number(picture.documentElement.getAttribute('width')),
      };
    }, (await exported(page, 'SVG')).toString());
    expect(svg.strays).toBe(0);
    expect(svg.texts).toEqual(
      expect.arrayContaining(['<script>"& </text>', '$3,500', 'Long lead']),
    );
    const png = await exported(page, 'PNG');
    expect([png.toString('latin1', 1, 4), png.readUInt32BE(16)]).toEqual(['PNG', 2 * svg.width]);
  });

  it.each([
    [1000, 'PNG', /too large for a readable PNG/],
    [6000, 'SVG', /up to 5,000 cards, and 6,001 are showing/],
  ])('refuses %i cards as %s, and says why', async (count, format, message) => {
    const page = await open(flatPlan(count));
    await chooseExport(page, format);
    await toast(page, message).waitFor();
  });
});

describeShared("TreeListy's files", 'treelisty/trees', () => {
  it.each(['napoleon-lifetree', 'welcome-to-treelisty'])('%s has no overlaps', async (name) => {
    const page = await open(readSharedJson(`treelisty/trees/${name}.json`));
    const before = await outlineOf(page);
    expect((await cardsOf(page)).length).toBeGreaterThan(40);
    expect(await overlappingCards(page)).toEqual([]);
    for (const tidy of await button(page, 'Tidy').all()) await tidy.click();
    expect((await cardsOf(page)).some(({ pinned }) => pinned)).toBe(false);
    expect(await overlappingCards(page)).toEqual([]);
    expect(await outlineOf(page)).toEqual(before);
  });
});
