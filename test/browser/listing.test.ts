import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { expect, it } from 'vitest';
import { isMarketSearch, LISTING_ITEMS, listingScenario, productIn } from '../scenarios/listing';
import { connect, createGate, type Handler } from '../stand-in';
import { openFile, reload } from '../support/page';
import { drawPicture, handOver } from '../support/pictures';
import {
  ask,
  button,
  nodeNamed,
  select,
  seriousViolations,
  useResearchPage,
} from '../support/research-page';

const { openPage, standIn } = useResearchPage();
const COLOURS = ['gold', 'seagreen', 'steelblue'];

async function openInventory(handler: Handler = listingScenario(), initScript?: () => void) {
  const page = await openPage({ initScript });
  const items = await Promise.all(
    LISTING_ITEMS.map(async (item, index) => {
      const photos = [{ id: item.id, dataUrl: await drawPicture(page, COLOURS[index]) }];
      return { ...item, type: 'item', treebeard: { photos } };
    }),
  );
  const lot = { id: 'lot', name: 'Surplus', type: 'phase', items };
  const root = { id: 'root', name: 'Workshop sale', type: 'root', pattern: { key: 'listing' } };
  await openFile(page, 'sale.json', { ...root, children: [lot] });
  await connect(page, standIn, 'gemini');
  standIn.respond(handler);
  return page;
}

async function openReport(page: Page) {
  await page.getByRole('button', { name: /^(3 listings|Listing: )/ }).click();
  return page.getByRole('article', { name: /^Report/ });
}

async function research(page: Page, id: string) {
  await select(page, id);
  await ask(page, 'research_listing');
  if (id === 'lot') await button(page, 'Start research').click();
  await page.getByText('Research complete').first().waitFor();
  return openReport(page);
}

async function downloaded(page: Page, click: Promise<void>) {
  const [download] = await Promise.all([page.waitForEvent('download'), click]);
  return readFileSync(await download.path());
}

const queueOf = (page: Page, name: string) => page.getByRole('region', { name, exact: true });
const priceOf = async (page: Page, name: string) => (await nodeNamed(page, name))?.fields.price;

it('takes three items with photos into the three queues, each identified before it is priced', async () => {
  const gate = createGate();
  const usual = listingScenario();
  const page = await openInventory(async (request) => {
    const isLastTry =
      productIn(request) === 'pump' && request.prompt.includes('<identify>\nBlue pump');
    return { ...(await usual(request)), ...(isLastTry && { gate }) };
  });
  await page.getByRole('treeitem', { name: /^Surplus/ }).click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Research listing' }).click();
  await page.getByText('9 searches').waitFor();
  expect(standIn.requests).toEqual([]);
  await button(page, 'Start research').click();

  const report = await openReport(page);
  await queueOf(page, 'Spot check').getByText('Halden drill').waitFor();
  await queueOf(page, 'No review needed').getByText('Multimeter').waitFor();
  const priced = () => standIn.requests.filter(isMarketSearch).map(productIn).sort();
  expect(priced()).toEqual(['drill', 'meter']);
  gate.release();
  await queueOf(page, 'Full review').getByText('Blue pump').waitFor();
  await report.getByText('Research complete').waitFor();
  for (const market of standIn.requests.filter(isMarketSearch)) {
    const identifying = standIn.requests.filter(
      (one) => one.prompt.includes('identify>') && productIn(one) === productIn(market),
    );
    expect(identifying.length).toBeGreaterThan(0);
    expect(identifying.filter(({ endedAt = Infinity }) => endedAt > market.startedAt)).toEqual([]);
  }
  expect(await seriousViolations(page)).toEqual([]);

  expect(await priceOf(page, 'Multimeter')).toBeUndefined();
  await button(page, 'Accept 1 listing').click();
  await expect.poll(() => priceOf(page, 'Multimeter')).toBe(255.38);
  expect((await nodeNamed(page, 'Halden drill'))?.fields).toEqual({});
  await button(page, 'Add findings to tree').click();
  await expect.poll(() => priceOf(page, 'Halden drill')).toBe(66.12);
});

it('leads with the photos, and puts every listing on paper and in Markdown', async () => {
  const page = await openInventory();
  await page.getByRole('treeitem', { name: /^Multimeter.*1 photo/ }).click();
  await button(page, 'Research listing').waitFor();
  expect(await page.locator('.details').innerText()).toMatch(/Photos.*Price/s);

  const report = await research(page, 'lot');
  await button(page, 'Export').click();
  const markdown = await downloaded(page, page.getByRole('menuitem', { name: 'Markdown' }).click());
  expect(String(markdown)).toMatch(
    /## Halden drill\n.+- \*\*Price\*\*: \$66\.12 _\(.+Our estimate/s,
  );
  expect(String(markdown)).toMatch(
    /- \*\*Comparable\*\*: Halden HD-18 driver: sold for 68 USD\.\[\^\d+\]/,
  );
  await page.evaluate(() => dispatchEvent(new Event('beforeprint')));
  await page.emulateMedia({ media: 'print' });
  expect(await report.getByRole('region', { name: /^Draft: / }).count()).toBe(3);
  expect(await report.locator('.button:visible').count()).toBe(0);

  await page.emulateMedia({ media: 'screen' });
  await report.getByText(/^Cost: /).click();
  await report.getByRole('row', { name: /^Multimeter \(Multimeters\) \d/ }).waitFor();
  await report.getByRole('row', { name: /^Blue pump \(no category\) \d/ }).waitFor();
  await report.getByRole('row', { name: /^Search total \d/ }).waitFor();
  await button(page, 'Trace').click();
  await page.locator('.trace-step', { hasText: /Research market\s*Halden drill/ }).waitFor();
});

it('opens the review when a guess leaves nothing ticked', async () => {
  const page = await openPage();
  await openFile(page, 'sale.md', '# Sale\n\n- Blue pump');
  await connect(page, standIn, 'gemini');
  standIn.respond(listingScenario());
  await ask(page, 'research listing for Blue pump');
  await button(page, 'Add findings to tree').click();
  await page.getByText('Nothing is ticked.').waitFor();
  await page.getByRole('list', { name: 'Suggestions' }).waitFor();
});

it('keeps edits and struck comparables over a reload, and exports and accepts them', async () => {
  const page = await openInventory();
  const report = await research(page, 'meter');
  await report.getByText('Estimate $255.38').waitFor();
  await button(page, 'Strike out Quorvex QM-87, boxed').click();
  await report.getByText('Estimate $249.50').waitFor();

  await report.getByRole('button', { name: /^Edit Price:/ }).click();
  const price = report.getByRole('textbox', { name: 'Price', exact: true });
  await price.fill('a lot');
  await price.press('Enter');
  await report.getByRole('alert').waitFor();
  await price.fill('260');
  await price.press('Enter');
  await report.getByRole('button', { name: /^Edit Title:/ }).click();
  await page.keyboard.type('=1+1');
  await page.keyboard.press('Enter');

  await page.evaluate(() => window.treebeard.saved());
  await reload(page);
  await openReport(page);
  await report.getByText('Estimate $249.50').waitFor();
  await report.page().getByRole('button', { name: 'Export' }).last().click();
  const csv = await downloaded(
    page,
    page.getByRole('menuitem', { name: 'Listings as CSV' }).click(),
  );
  expect(csv.toString()).toMatch(/Multimeter,260,USD,"?'=1\+1.*036000291452/);
  await report.page().getByRole('button', { name: 'Export' }).last().click();
  const xlsx = await downloaded(
    page,
    page.getByRole('menuitem', { name: 'Listings as Excel' }).click(),
  );
  expect(xlsx.subarray(0, 2).toString()).toBe('PK');
  await button(page, 'Add findings to tree').click();
  await expect.poll(() => priceOf(page, 'Multimeter')).toBe(260);
});

it('validates a comparable by eye, or after a reload by a pasted picture', async () => {
  const page = await openInventory();
  const report = await research(page, 'drill');
  await report.getByText('Low Confidence Estimate (3 comps)', { exact: true }).first().waitFor();
  expect(await report.getByText('picture unchecked').count()).toBe(2);
  await button(page, 'Confirm Category').click();
  await report.getByText('4 fields to check').waitFor();
  await button(page, 'Confirm Halden HD-18, scuffed').click();

  await page.evaluate(() => window.treebeard.saved());
  await reload(page);
  await connect(page, standIn, 'gemini');
  await openReport(page);
  standIn.requests.length = 0;
  await button(page, 'Compare a picture of Halden HD-18 body').click();
  await handOver(page.locator(':focus'), 'paste', await drawPicture(page, 'green'));
  await report.locator('.comparables').getByText('Recommended (5 comps)').waitFor();
  expect(standIn.requests.map(({ schemaName }) => schemaName)).toEqual(['listing_likeness']);
});

it('shows each sentence, follows a correction, and researches what is flagged', async () => {
  const page = await openInventory();
  const report = await research(page, 'meter');
  const offer = report.getByRole('listitem').filter({ hasText: 'Quorvex QM-87, boxed: asking' });
  expect(await offer.locator('mark').innerText()).toBe('289 USD');
  expect(await report.locator('.listing-grounds mark').allInnerTexts()).toContain('QM-87');
  await offer.getByRole('combobox').selectOption('For parts');
  await offer.getByText('left out: another condition').waitFor();
  await report.getByText('Estimate $249.50').waitFor();

  await report.getByRole('button', { name: /^Edit Model:/ }).click();
  await page.keyboard.type('QM-88');
  await page.keyboard.press('Enter');
  await button(page, 'Edit Title: Quorvex QM-88 multimeter, used').waitFor();
  await report
    .locator('.listing-card')
    .getByText('Reworded after you changed: Model.')
    .first()
    .waitFor();
  standIn.requests.length = 0;
  await button(page, 'Research more').click();
  await expect.poll(() => standIn.requests.find(isMarketSearch)?.prompt).toContain('Quorvex QM-88');
});

it('looks up a barcode that the browser reads', async () => {
  const page = await openInventory(listingScenario(), () => {
    class BarcodeDetector {
      detect = async ({ width }: ImageBitmap) => (width ? [{ rawValue: '4006381333931' }] : []);
    }
    Object.assign(window, { BarcodeDetector });
  });
  await research(page, 'pump');
  expect(standIn.requests.some(({ prompt }) => prompt.includes('EAN 4006381333931'))).toBe(true);
});

it('previews the thresholds live, routes by them, and shares them as a file', async () => {
  const page = await openInventory();
  const report = await research(page, 'lot');
  await report.getByRole('link', { name: 'Settings' }).click();
  const preview = page.getByRole('status', { name: 'Share of items in each queue' });
  await preview.getByText('No review needed 33%').waitFor();
  await page.getByRole('slider', { name: /^No review from/ }).fill('65');
  await preview.getByText('No review needed 67%').waitFor();
  expect(await seriousViolations(page)).toEqual([]);
  const exported = await downloaded(page, button(page, 'Export settings').click());
  await button(page, 'Reset').click();

  async function pick(buffer: Buffer) {
    const [chooser] = await Promise.all([
      page.waitForEvent('filechooser'),
      button(page, 'Import settings').click(),
    ]);
    await chooser.setFiles({ name: 'team.json', mimeType: 'application/json', buffer });
  }
  await pick(Buffer.from('{"listingSettings":{"flagBelow":7}}'));
  await page.getByText('has an invalid value for flagBelow').waitFor();
  await preview.getByText('No review needed 33%').waitFor();
  await pick(exported);
  await preview.getByText('No review needed 67%').waitFor();
  await page.keyboard.press('Escape');
  await queueOf(page, 'No review needed').getByText('Halden drill').waitFor();
});

it('prices comparables for scripts', async () => {
  const page = await openPage();
  const comps = [100, 110, 120].map((price) => ({
    price,
    matchType: 'BRAND_MODEL_KEYWORD',
    imageScore: 0.8,
  }));
  expect(await page.evaluate((comps) => window.treebeard.priceComps(comps), comps)).toEqual({
    confidenceLevel: 'low',
    validatedCompCount: 3,
    estimatedPrice: 110,
  });
});

it('shows the words of the seller beside copy that they do not bear out', async () => {
  const usual = listingScenario();
  const json = { title: [], description: ['light wear'], omitted: ['No battery'] };
  const page = await openInventory((request) =>
    request.schemaName === 'listing_copy_check' ? { json } : usual(request),
  );
  const report = await research(page, 'drill');
  expect(await report.locator('.listing-hints').innerText()).toMatch(/^Your words.+No battery/s);
  await report.getByText('It may leave out your “No battery”.').first().waitFor();
});
