import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { expect, it } from 'vitest';
import { usd } from '../support/estimate-plans';
import {
  bakery,
  evidence,
  jsonOf,
  programme,
  sourceAt,
  thesis,
  treeOf,
} from '../support/pack-plans';
import { openFile, reload, saved, say, useBrowser } from '../support/page';
import { button, seriousViolations } from '../support/research-page';

const { openPage } = useBrowser();

async function openPlan(tree) {
  const page = await openPage();
  await openFile(page, 'plan.json', await jsonOf(tree));
  return page;
}

const exported = (page: Page) =>
  page.evaluate(async () => (await window.treebeard.exportAs('html')).text());

const tick = (page: Page, name: string) => page.getByRole('checkbox', { name, exact: true });

async function openDialog(page: Page) {
  await page.getByRole('button', { name: /^Project:/ }).click();
  await page.getByRole('menuitem', { name: /^Export as a pack/ }).click();
  await tick(page, 'Outline').waitFor();
}

async function download(page: Page) {
  const saving = page.waitForEvent('download');
  await button(page, 'Download').click();
  return readFileSync(await (await saving).path(), 'utf8');
}

const partsIn = (file: string) => [...file.matchAll(/<section id="(\w+)"/g)].map(([, id]) => id);

/** The file in a tab of its own, which notes every request. */
async function read(page: Page, file: string) {
  const reader = await page.context().newPage();
  const requests: string[] = [];
  reader.on('request', (request) => requests.push(request.url()));
  await reader.setContent(file);
  return { reader, requests };
}

/** Prints as the browser's menu does, and gives the text that was on the paper. */
async function printed(page: Page) {
  await page.evaluate(() => {
    const note = () =>
      Object.assign(window, { onPaper: document.getElementById('paper')?.textContent });
    addEventListener('beforeprint', note, { once: true });
  });
  const pdf = (await page.pdf({ format: 'A4' })).toString('latin1');
  const text: string | undefined = await page.evaluate('onPaper');
  return { text, pages: pdf.match(/\/Type \/Page\b/g).length };
}

/** Headless Chromium has no print dialog, so this counts the calls. */
const watchPrint = (page: Page) =>
  page.evaluate(() => void Object.assign(window, { prints: 0, print: () => window.prints++ }));

it('makes a document with every part and the app’s own figures, which fits a phone and paper', async () => {
  const page = await openPlan(bakery());
  await page.evaluate(async () => {
    await window.treebeard.saveBaseline('Approved');
    window.treebeard.setField('Strip-out', 'Cost', '15,900');
  });
  const file = await exported(page);
  expect(partsIn(file).join(' ')).toBe(
    'summary budget timeline forecast orders decisions risks changes outline sources',
  );
  const total = await page.locator('.headline-total strong').first().innerText();
  const odds = await page.evaluate(async () => (await window.treebeard.forecast()).cost.p80);

  const { reader, requests } = await read(page, file);
  const figures = await reader.locator('.key-figures strong').allInnerTexts();
  expect(figures[0]).toBe(total);
  expect(figures[4]).toBe(`$${(Math.ceil(odds / 1000) * 1000).toLocaleString('en')}`);
  expect(await reader.locator('#changes').innerText()).toContain('Amount: $12,400 → $15,900');
  expect(await reader.locator('#forecast').innerText()).toContain('not calibrated');
  // A phone, and what A4 leaves between its margins.
  for (const [width, media] of [
    [360, 'screen'],
    [672, 'print'],
  ] as const) {
    await reader.setViewportSize({ width, height: 800 });
    await reader.emulateMedia({ media });
    expect(await reader.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  }
  expect(requests).toEqual([]);
});

it('keeps markup as text and keys out, and links only to the web', async () => {
  const key = 'my-own-secret-key';
  const text = `</style></title><script>document.title = 'ran'</script><img src="x"> "& ${key}`;
  const source = sourceAt('https://shop.example/a?b="><i>', text);
  const cost = {
    fields: { cost: usd(5), vendor: text },
    evidence: { cost: evidence(usd(5), text, source) },
  };
  const rows = {
    a: { ...cost, name: text, description: text, takes: '1 day', lead: '1 week' },
    b: { name: key },
  };
  const page = await openPlan(treeOf(text, rows));
  await page.evaluate(async (key) => {
    window.treebeard.configure({ keys: { gemini: key } });
    await window.treebeard.saveBaseline(key);
    window.treebeard.rename('b', 'Renamed');
  }, key);
  const file = await exported(page);
  expect(file).not.toMatch(/secret/);
  expect(file).toContain(`content="default-src 'none'; style-src 'unsafe-inline'`);
  const { reader, requests } = await read(page, file);
  expect(await reader.locator('h1').innerText()).toBe(text.replace(key, '[key removed]'));
  expect(await reader.locator('script, img').count()).toBe(0);
  const links = await reader
    .locator('a')
    .evaluateAll((all) => all.map((a) => a.getAttribute('href')));
  expect(links.filter((href) => !href.startsWith('#'))).toEqual([source.url]);
  expect(requests).toEqual([]);
});

it('remembers the ticks, compares with the picked baseline, and shares notes only when asked', async () => {
  const tree = bakery();
  const page = await openPlan(tree);
  await page.evaluate(async () => {
    await window.treebeard.saveBaseline('Tender');
    window.treebeard.select('Shopfront');
  });
  await page.getByRole('textbox', { name: 'Notes' }).fill('Walk away above 22k.');
  await saved(page);
  await page.evaluate(() => window.treebeard.saveBaseline('Award'));

  await openDialog(page);
  expect(await seriousViolations(page)).toEqual([]);
  expect(await page.getByText('Google’s terms').count()).toBe(0);
  const baseline = page.getByRole('combobox', { name: 'Baseline to compare with' });
  expect(await baseline.locator('option:checked').innerText()).toMatch(/^Award/);
  await baseline.selectOption({ index: 1 });
  await tick(page, 'Forecast').uncheck();
  await tick(page, 'Timeline').uncheck();
  const plain = await download(page);
  expect(partsIn(plain)).not.toContain('timeline');
  expect(plain).toContain('Since Tender');
  expect(plain).not.toMatch(/17k|22k/);

  await openDialog(page);
  await baseline.selectOption({ index: 1 });
  await tick(page, 'Private notes').check();
  expect((await download(page)).match(/17k|22k/g)).toEqual(['22k']);

  await saved(page);
  await reload(page);
  await say(page, 'export as PDF');
  expect(await tick(page, 'Timeline').isChecked()).toBe(false);
  expect(await tick(page, 'Private notes').isChecked()).toBe(false);
});

it('offers a thesis only what it has, names Google’s terms, and prints what is ticked', async () => {
  const tree = thesis();
  const redirect = sourceAt(
    'https://vertexaisearch.cloud.google.com/grounding-api-redirect/a',
    'trees.example',
  );
  const before = tree.get('Method');
  tree.apply({ label: '', changes: [[before, { ...before, sources: [redirect] }]] });
  const page = await openPlan(tree);
  await openDialog(page);
  expect(await page.locator('.pack-tick label').allInnerTexts()).toEqual([
    'Outline',
    'Sources',
    'Private notes',
    'Keep this version as a baseline',
  ]);
  await page.getByText(/only to the person who asked/).waitFor();
  await tick(page, 'Private notes').check();
  await watchPrint(page);
  await button(page, 'Print').click();
  await expect.poll(() => page.evaluate('prints')).toBe(1);
  expect((await printed(page)).text).toContain('Ask the supervisor');
  expect((await printed(page)).text).not.toContain('Ask the supervisor');
});

it('prints every row, however the plan is folded and whichever view is open', async () => {
  const page = await openPlan(programme(300));
  await say(page, 'fold_all');
  await watchPrint(page);
  await page.keyboard.press('ControlOrMeta+p');
  await expect.poll(() => page.evaluate('prints')).toBe(1);
  const outline = await printed(page);
  expect(new Set(outline.text.match(/(?:Task|Risk|Phase) \d+(?=\D)/g)).size).toBeGreaterThanOrEqual(
    300,
  );
  expect(outline.text).toContain('Task 299');
  expect(outline.pages).toBeGreaterThan(6);

  await say(page, 'view_timeline');
  const timeline = await printed(page);
  expect(timeline.text).toContain('Critical: any delay moves the finish');
  expect(timeline.pages).toBeGreaterThan(outline.pages);
  expect(await page.locator('#paper, style[media]').count()).toBe(0);
});

it('leaves an open report to print by itself', async () => {
  const page = await openPage();
  await say(page, 'try_sample');
  await page.getByRole('log').getByRole('heading').first().getByRole('button').click();
  await page.getByRole('article', { name: /^Report/ }).waitFor();
  expect((await printed(page)).text).toBeUndefined();
  await button(page, 'Close the report').click();
  expect((await printed(page)).text).toContain('This is a sample. The plan, its companies');
});

it('prints the plan beside a pane that is no document, and own columns only when ticked', async () => {
  const page = await openPage();
  await openFile(page, 'plan.csv', 'Item,Cost,Margin,Room\nSofa,1000,SECRET,Hall\nLamp,250,,Den');
  await page.evaluate(() => window.treebeard.saveBaseline('Approved'));
  await say(page, 'show my baselines');
  await button(page, 'Close the baselines').waitFor();
  const { text } = await printed(page);
  expect(text).toContain('Sofa');
  expect(text).not.toMatch(/SECRET|Hall/);
  await openDialog(page);
  expect(await tick(page, 'Margin column').isChecked()).toBe(false);
  await tick(page, 'Room column').check();
  expect(await seriousViolations(page)).toEqual([]);
  const file = await download(page);
  expect(file).toContain('Hall');
  expect(file).not.toContain('SECRET');
});

it('says so where a plan is too long to print, and leaves its slow forecast unticked', async () => {
  const page = await openPlan(programme(5001));
  await watchPrint(page);
  await page.keyboard.press('ControlOrMeta+p');
  await button(page, 'Make a pack').click();
  expect(await tick(page, 'Forecast').isChecked()).toBe(false);
  expect(await button(page, 'Print').isDisabled()).toBe(true);
  expect(await page.evaluate('prints')).toBe(0);
  expect(await printed(page)).toEqual({
    pages: 1,
    text: expect.stringContaining('up to 5,000 rows'),
  });
});

it('keeps the packed version as a baseline when asked, for the next pack to compare with', async () => {
  const page = await openPlan(thesis());
  await openDialog(page);
  await tick(page, 'Keep this version as a baseline').check();
  expect(partsIn(await download(page))).not.toContain('changes');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await page.evaluate(() => window.treebeard.rename('Method', 'Approach'));
  await openDialog(page);
  expect(await tick(page, 'Keep this version as a baseline').count()).toBe(0);
  expect(await download(page)).toMatch(/id="changes".*Pack of .*Approach/s);
});
