import type { Page } from 'playwright-core';
import { describe, expect, it } from 'vitest';
import { planningScenario } from '../scenarios/planning';
import { openFile } from '../support/page';
import { fixture } from '../support/plan-files';
import {
  ask,
  button,
  namesUnder,
  nodeNamed,
  select,
  seriousViolations,
  useResearchPage,
} from '../support/research-page';
import { countGraphics, graphics, showSpace } from '../support/space';

const { openPlan, standIn } = useResearchPage();

type Options = Parameters<typeof openPlan>[1];

const label = (page: Page, name: string) => page.locator('.space-label', { hasText: name });
const labels = (page: Page) => page.locator('.space-name').allTextContents();
const surface = (page: Page) => page.getByRole('application', { name: 'Plan in 3D' });
const announced = (page: Page) => page.locator('.space').getByRole('status').textContent();

async function open(options: Options = {}) {
  const defaults = { reducedMotion: 'reduce', initScript: countGraphics } as const;
  const page = await openPlan('gemini', { ...defaults, ...options });
  await showSpace(page);
  await settle(page);
  return page;
}

/** Waits until ten frames in a row have drawn nothing. */
const settle = (page: Page) =>
  page.evaluate(async () => {
    for (let quiet = 0, last = -1; quiet < 10; quiet++) {
      if (graphicsCounts.draws !== last) quiet = 0;
      last = graphicsCounts.draws;
      await new Promise(requestAnimationFrame);
    }
  });

async function centreOf(locator: ReturnType<typeof label>): Promise<[number, number]> {
  const box = await locator.boundingBox();
  if (!box) throw new Error(`${locator} does not show.`);
  return [box.x + box.width / 2, box.y + box.height / 2];
}

/** Flies to a node, and gives the point at which it then shows. */
async function flyTo(page: Page, id: string) {
  await select(page, id);
  await settle(page);
  return centreOf(surface(page));
}

describe('research in 3D', () => {
  it('adds findings without moving the selection on screen, and undoes them', async () => {
    standIn.respond(planningScenario);
    const page = await open();
    await flyTo(page, 'site');
    await ask(page, 'Research inverter suppliers');
    await page.getByText('Research complete').first().waitFor();
    await button(page, 'Add findings to tree').click();
    await expect.poll(() => labels(page)).toContain('Inverter suppliers');
    await settle(page);
    await page.mouse.move(...(await centreOf(surface(page))));
    await label(page, 'Site works').and(page.locator('[data-hovered]')).waitFor();
    expect((await nodeNamed(page, 'Halden Power HP-250'))?.sources).toHaveLength(1);

    await surface(page).press('Control+z');
    await expect.poll(() => labels(page)).not.toContain('Inverter suppliers');
  });

  it('enriches a node from its right-click menu', async () => {
    standIn.respond(planningScenario);
    const page = await open();
    await page.mouse.click(...(await centreOf(label(page, 'Bench lathe'))), { button: 'right' });
    await page.getByRole('menuitem', { name: 'Enrich with Research' }).click();
    await button(page, 'Add findings to tree').click();
    await expect.poll(() => namesUnder(page, 'Bench lathe')).toContain('Spare parts kit');
    await expect.poll(() => announced(page)).toMatch(/^Bench lathe, \$48,000.* sources/);
    await page.getByRole('button', { name: 'Fit', exact: true }).click();
    await expect.poll(() => labels(page)).toContain('Spare parts kit');
  });
});

describe('editing in 3D', () => {
  it('moves, folds, renames, adds and zooms by keyboard', async () => {
    const page = await open();
    await page.mouse.click(...(await centreOf(label(page, 'Machines'))));
    await expect.poll(() => announced(page)).toMatch(/^Machines, \$3,500, level 2, 1 of 2/);
    await page.keyboard.press('ArrowLeft');
    await expect.poll(() => label(page, 'Machines').textContent()).toContain('+2');
    expect(await labels(page)).not.toContain('Bench lathe');

    for (const key of ['ArrowRight', 'ArrowDown', 'ArrowDown', 'F2'])
      await page.keyboard.press(key);
    await page.keyboard.type('Mill\n');
    await expect.poll(() => labels(page)).toContain('Mill');
    await page.keyboard.press('Enter');
    await page.keyboard.type('Drill');
    await page.keyboard.press('Escape');
    expect(await namesUnder(page, 'Machines')).toEqual(['Quorvex P40', 'Mill', 'Drill']);

    await select(page, 'machines');
    await page.keyboard.press('Alt+.');
    await expect.poll(() => labels(page)).not.toContain('Site works');
  });

  it('flies to the selection, and picks the node itself', async () => {
    const page = await open({ reducedMotion: 'no-preference' });
    const centre = await flyTo(page, 'lathe');
    await surface(page).press('Escape');
    await expect.poll(() => announced(page)).toBe('');
    await page.mouse.click(...centre);
    await expect.poll(() => announced(page)).toMatch(/^Bench lathe/);
  });

  it('turns by dragging and by keyboard without changing the selection', async () => {
    const page = await open();
    await page.mouse.click(...(await centreOf(label(page, 'Machines'))));
    const [x, y] = await centreOf(surface(page));
    const places = [await centreOf(label(page, 'Machines'))];
    await page.mouse.move(x - 300, y);
    await page.mouse.down();
    await page.mouse.move(x - 150, y, { steps: 3 });
    await page.mouse.up();
    await settle(page);
    places.push(await centreOf(label(page, 'Machines')));
    await page.keyboard.press('Shift+ArrowLeft');
    await settle(page);
    places.push(await centreOf(label(page, 'Machines')));
    expect(new Set(places.map(String)).size).toBe(3);
    expect(await announced(page)).toMatch(/^Machines, .*2 children$/);
  });

  it('selects by a tap, zooms by a pinch and opens the menu by a long press', async () => {
    const page = await open({ viewport: { width: 390, height: 760 }, hasTouch: true });
    const session = await page.context().newCDPSession(page);
    const touch = (type: 'touchStart' | 'touchMove' | 'touchEnd', ...points: number[][]) =>
      session.send('Input.dispatchTouchEvent', {
        type,
        touchPoints: points.map(([x, y], id) => ({ x, y, id })),
      });
    await page.touchscreen.tap(...(await centreOf(label(page, 'Site works'))));
    await expect.poll(() => announced(page)).toMatch(/^Site works/);

    const [, topBefore] = await centreOf(label(page, 'Workshop'));
    await touch('touchStart', [100, 400], [290, 400]);
    await touch('touchMove', [130, 400], [260, 400]);
    await touch('touchEnd');
    await settle(page);
    expect((await centreOf(label(page, 'Workshop')))[1]).toBeGreaterThan(topBefore + 20);

    await touch('touchStart', await centreOf(label(page, 'Machines')));
    await page.getByRole('menuitem', { name: 'Enrich with Research' }).waitFor();
    await touch('touchEnd');
    expect(await announced(page)).toMatch(/^Machines/);
  });

  it('offers the first node of an empty plan, and shows markup in a name as text', async () => {
    const page = await open();
    await openFile(page, 'empty.json', { id: 'root', type: 'root', name: 'Empty', children: [] });
    await page.locator('.space').getByRole('button', { name: /^Add / }).click();
    await page.keyboard.type('<b>Bold</b>');
    await expect.poll(() => labels(page)).toContain('<b>Bold</b>');
  });
});

describe('drawing in 3D', () => {
  it('is sharp, accessible, follows the theme and rests while idle', async () => {
    const page = await open({ deviceScaleFactor: 2 });
    const canvas = surface(page).locator('canvas');
    expect(await canvas.evaluate((it: HTMLCanvasElement) => it.width / it.clientWidth)).toBe(2);
    expect(await page.getByRole('region', { name: 'Legend' }).textContent()).toMatch(
      /Machines.*Colour: branch.*Size: cost in USD.*Researched.*Folded/,
    );
    const { draws } = await graphics(page);
    await page.mouse.move(...(await centreOf(label(page, 'Machines'))));
    expect(await seriousViolations(page)).toEqual([]);
    expect(await graphics(page)).toMatchObject({ draws, background: [255, 255, 255] });

    await page.emulateMedia({ colorScheme: 'dark' });
    await expect.poll(async () => (await graphics(page)).background).toEqual([23, 25, 27]);
  });

  it('frees what it made, and the context, each time that it is left', async () => {
    const page = await open();
    expect(await graphics(page)).toMatchObject({ contexts: 1 });
    expect((await graphics(page)).objects).toBeGreaterThan(0);
    for (let visit = 0; visit < 3; visit++) {
      await page.getByRole('radio', { name: 'Outline' }).click();
      await expect.poll(() => graphics(page)).toMatchObject({ contexts: 0, objects: 0 });
      await showSpace(page);
    }
  });

  it('says so without WebGL, and leads to another view', async () => {
    const initScript = () => {
      HTMLCanvasElement.prototype.getContext = () => null;
    };
    const page = await openPlan('gemini', { initScript });
    await page.getByRole('radio', { name: '3D' }).click();
    await page.getByRole('alert').getByText('3D needs WebGL').waitFor();
    await button(page, 'Open the outline').click();
    await page.getByRole('treeitem', { name: 'Bench lathe' }).waitFor();
  });

  it('says so when the context is lost, and goes on when it returns or is made anew', async () => {
    const page = await open();
    const notice = page.getByRole('alert').getByText('the WebGL context was lost');
    const context = await page.evaluateHandle(() =>
      document
        .querySelector<HTMLCanvasElement>('.space canvas')
        ?.getContext('webgl2')
        ?.getExtension('WEBGL_lose_context'),
    );
    await context.evaluate((it) => it?.loseContext());
    await notice.waitFor();
    const { draws } = await graphics(page);
    await context.evaluate((it) => it?.restoreContext());
    await notice.waitFor({ state: 'detached' });
    await expect.poll(async () => (await graphics(page)).draws).toBeGreaterThan(draws);

    await context.evaluate((it) => it?.loseContext());
    await page.evaluate(() => window.treebeard.rename('lathe', 'Mill'));
    await button(page, 'Try again').click();
    await label(page, 'Mill').waitFor();
    expect(await graphics(page)).toMatchObject({ contexts: 1 });
  });
});

it('marks a model’s draft', async () => {
  const page = await open();
  await openFile(page, 'draft.json', String(fixture('version-2-draft.json')));
  await label(page, 'Marquee').getByText('draft').waitFor();
  expect(await label(page, 'Garden party').textContent()).toBe('Garden party');
});
