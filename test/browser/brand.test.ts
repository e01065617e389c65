import { readFile } from 'node:fs/promises';
import { beforeEach, expect, it } from 'vitest';
import { brandScenario } from '../scenarios/brand';
import { createGate } from '../stand-in';
import { outlineOf, reload, say } from '../support/page';
import {
  ask,
  button,
  nodeNamed,
  seriousViolations,
  useResearchPage,
} from '../support/research-page';

const QUESTION = 'Why did Nike salience increase in Q4 2025?';
const { openPlan, standIn, searches } = useResearchPage();
beforeEach(() => standIn.respond(brandScenario));

const reportOf = (page) => page.getByRole('article', { name: /^Report: / });

it('streams a graded report, exports it, and adds its findings to the tree', async () => {
  const gate = createGate();
  standIn.respond(async (request) => ({
    ...(await brandScenario(request)),
    ...(request.prompt.includes('Rival recall') && { gate }),
  }));
  const page = await openPlan();
  await ask(page, QUESTION);
  await button(page, QUESTION).click();
  const report = reportOf(page);
  await report.locator('.findings').getByText('Category sales grew 6%').first().waitFor();
  expect(await report.innerText()).not.toContain('120,000');
  gate.release();
  await report.getByText('Research complete').waitFor();

  const card = page.getByRole('article', { name: QUESTION, exact: true });
  expect(await card.innerText()).toContain('Nike · Salience · Increase · 8/12 validated');
  expect(await card.innerText()).toMatch(/· \d\d? \w{3} 20\d\d, \d\d?:\d\d/);
  const gradeBeside = (host) => report.locator('.findings .citation', { hasText: host }).first();
  for (const [host, words, tone] of [
    ['reuters.com', 'Verified source', 'accent'],
    ['cnbc.com', 'Non verified source', 'warning'],
    ['shop-notes.example', 'Non verified source', 'warning'],
  ]) {
    expect(await gradeBeside(host).locator(`.tone-${tone}`).innerText()).toBe(words);
  }
  expect(await report.innerText()).toMatch(/5 trusted, 1 reputable, 1 brand, 1 unverified/);
  expect(await page.locator('body').innerText()).not.toMatch(/tiktok|90 million/i);
  expect(await seriousViolations(page)).toEqual([]);

  await button(page, 'Export').click();
  const download = page.waitForEvent('download');
  await page.getByRole('menuitem', { name: 'Markdown' }).click();
  const markdown = await readFile(await (await download).path(), 'utf8');
  expect(await report.innerText()).toContain('Executive summary');
  expect(markdown).toMatch(/## Executive summary\n\n- [^\n]+\.\[\^\d\]/);
  expect(markdown).toContain('## Competitive landscape');
  expect(markdown).toMatch(/reuters\.com.*, Verified source/);
  expect(markdown).not.toMatch(/tiktok/i);
  expect(markdown).toMatch(/No source said them.*Hypothesis 4 \(Not validated\): “Tariffs/s);

  await button(page, 'Add findings to tree').click();
  await expect
    .poll(() => nodeNamed(page, 'Nike opened 14 flagship stores in Q4 2025.'))
    .toMatchObject({
      description: '',
      sources: [expect.anything()],
    });
  await button(page, 'How this was found: For hypothesis 10').click();
  await page.getByText('Judged by the model.').first().waitFor();
});

it("keeps two brands' findings apart in the tree", async () => {
  const page = await openPlan();
  for (const brand of ['Nike', 'Puma']) {
    await say(page, QUESTION.replace('Nike', brand));
    await button(page, 'Add findings to tree').last().click();
    await expect.poll(() => nodeNamed(page, `${brand} Salience in Q4 2025`)).toBeDefined();
  }
  const outline = JSON.stringify(await outlineOf(page));
  expect(outline).toContain('Nike opened 14');
  expect(outline).toContain('Puma opened 14');
});

it('asks for the metric without a request, even across a reload', async () => {
  const page = await openPlan();
  expect((await say(page, 'brand_research: why did it go up?')).text).toContain(
    'Which metric would you like to explore?',
  );
  await page.evaluate(() => window.treebeard.saved());
  await reload(page);
  expect((await say(page, 'not using the best ingredients')).text).toContain(
    '“Using the best ingredients”',
  );
  expect(standIn.requests).toEqual([]);
  expect(await page.getByRole('log').innerText()).toMatch(
    /Which metric.*not using the best.*The closest metric/s,
  );
  await button(page, 'Another metric').click();
  await button(page, 'Category Entry Points').waitFor();
});

it('takes a corrected brand from a reply, and a corrected period from the card', async () => {
  const gate = createGate();
  standIn.respond(async (request) => ({
    ...(await brandScenario(request)),
    ...(request.schemaName === 'brand_hypotheses' &&
      request.prompt.includes('Q4 2025') && { gate }),
  }));
  const page = await openPlan();
  await say(page, 'Why did Nike go up in Q4 2025?');
  await ask(page, 'Sorry, I meant Adidas awareness');
  await page.getByText('Read as Adidas · Global (not stated) · Q4 2025').waitFor();
  await button(page, 'Correct…').click();
  const form = page.getByRole('form', { name: 'Correct the question' });
  await form.getByLabel('Period').fill('Easter');
  await page.keyboard.press('Enter');
  await form.getByText('That is no period that I can date.').waitFor();
  expect(await seriousViolations(page)).toEqual([]);
  await form.getByLabel('Period').fill('H1 2024');
  await page.keyboard.press('Enter');
  await page.getByText('Adidas · Awareness · Increase · 8/12 validated').waitFor();
  gate.release();
  const subjects = searches().map(({ prompt }) => prompt.match(/Brand: .*?(?= \()/s)[0]);
  expect([...new Set(subjects)]).toEqual(['Brand: Adidas\nMarket: Global\nPeriod: H1 2024']);
});

it('shows a hypothesis as not judged, and retries its judging alone', async () => {
  standIn.respond((request) =>
    request.schemaName === 'brand_validation' && request.prompt.includes('Halden')
      ? { error: 'bad-request' }
      : brandScenario(request),
  );
  const page = await openPlan();
  expect((await say(page, QUESTION)).text).toContain('Not judged: 1 hypothesis');
  await page.getByText('7/11 validated · 1 not judged').waitFor();
  await button(page, 'Retry').waitFor();
  await button(page, 'Open report').click();
  const hypotheses = page.getByRole('list', { name: 'Hypotheses' });
  expect(await hypotheses.locator('li').nth(9).innerText()).toContain('Not judged');
  expect(await hypotheses.locator('.citation').count()).toBe(0);
  standIn.respond(brandScenario);
  const before = searches().length;
  await button(page, 'Retry hypothesis 10').click();
  await reportOf(page).getByText('8/12 validated').waitFor();
  expect(searches()).toHaveLength(before);
});

it('folds a very long sentence, and keeps all of it', async () => {
  const text = `Although analysts forecast a rise of 8% in ${'one region after another, '.repeat(16)}it fell 3%.`;
  standIn.respond((request) =>
    request.kind === 'search' && request.prompt.includes('Household')
      ? { prose: [{ text, sources: ['https://ft.com/a'] }] }
      : brandScenario(request),
  );
  const page = await openPlan();
  await say(page, QUESTION);
  await button(page, 'Add findings to tree').click();
  await expect.poll(() => nodeNamed(page, text)).toBeDefined();
  await button(page, 'Open report').click();
  const finding = reportOf(page).locator('.findings li', { hasText: 'For hypothesis 2:' });
  expect(await finding.innerText()).not.toContain('it fell 3%');
  await button(finding, '… Show the rest').click();
  expect(await finding.innerText()).toContain(text);
});

it('takes a typed refusal for Cancel, never for a metric', async () => {
  const page = await openPlan();
  for (const refusal of ['cancel', 'Never mind.', 'stop']) {
    await say(page, 'Why did Lego go up in 2014?');
    expect((await say(page, refusal)).text).toBe('Nothing was researched.');
    await expect.poll(() => button(page, 'Cancel').count()).toBe(0);
  }
  expect(standIn.requests).toEqual([]);
});

it("corrects the brand's site, and runs again with another model and list", async () => {
  const page = await openPlan();
  await say(page, 'Why did Nike go up in Q4 2025?');
  await say(page, 'Salience');
  await button(page, 'Why did Nike go up in Q4 2025?').click();
  const report = reportOf(page);
  await report.getByText('own site: nike.example (detected)').click();
  await report.getByRole('textbox', { name: /own sites of Nike/ }).fill('shop-notes.example');
  await page.keyboard.press('Enter');
  const tooltip = (host) =>
    report.locator('.citation', { hasText: host }).first().getAttribute('data-tooltip');
  await expect.poll(() => tooltip('shop-notes.example')).toContain('own site');
  expect(await tooltip('nike.example')).toContain('3/10');

  standIn.requests.length = 0;
  await button(page, 'Run again…').click();
  const dialog = page.getByRole('dialog', { name: 'Brand research' });
  await dialog.getByLabel('Search model').fill('another-model');
  await dialog.getByText('Sources for this run').click();
  await button(dialog, 'Remove tiktok.com').click();
  expect(await seriousViolations(page)).toEqual([]);
  await button(dialog, 'Start research').click();
  await page.getByText('9/12 validated').waitFor();
  expect([...new Set(searches().map(({ model }) => model))]).toEqual(['another-model']);
  expect(await page.evaluate(() => window.treebeard.gradeSource('https://tiktok.com').tier)).toBe(
    'blocked',
  );
});

it('takes defaults from the settings', async () => {
  const page = await openPlan();
  await button(page, 'Settings').click();
  await button(page, 'More…').click();
  await button(page, 'Brand research').click();
  await page.getByLabel('Brand', { exact: true }).fill('Halden');
  await page.getByLabel('Market').fill('Spain');
  await page.getByLabel('Period').fill('H1 2024');
  expect(await seriousViolations(page)).toEqual([]);
  await button(page, 'Close').click();
  await say(page, 'Why did awareness fall?');
  expect(searches()[0].prompt).toContain('Brand: Halden\nMarket: Spain\nPeriod: H1 2024');
});
