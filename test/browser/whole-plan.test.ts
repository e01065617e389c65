import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { planningScenario, questionOf, weeksFor } from '../scenarios/planning';
import { connect, createGate } from '../stand-in';
import { outlineOf, reload } from '../support/page';
import {
  ask,
  button,
  namesUnder,
  nodeNamed,
  select,
  seriousViolations,
  toast,
  useResearchPage,
} from '../support/research-page';

const { openPlan, standIn, searches } = useResearchPage();
const searched = () => searches().map(questionOf);
const finished = (page) => page.getByText('Research complete').first().waitFor();

/** Changes the script of the searches whose question holds these words. */
const except = (words: string, changes: object) => async (request) => ({
  ...(await planningScenario(request)),
  ...(request.kind === 'search' && questionOf(request).includes(words) && changes),
});

it('researches an edited plan into a subtree', async () => {
  const page = await openPlan('openai');
  const before = await outlineOf(page);
  standIn.respond(planningScenario);
  await select(page, 'site');
  await ask(page, 'deep_research:battery storage');
  await page.getByText('4 searches').waitFor();
  await page.getByRole('textbox', { name: 'Question 6' }).fill('Who recycles cells?');
  await page.keyboard.press('Enter');
  await page.keyboard.type('Who audits sites?');
  await page.getByText('5 searches').waitFor();
  expect([searched(), await seriousViolations(page)]).toEqual([[], []]);

  await button(page, 'Start research').click();
  await finished(page);
  expect(searched()).toEqual(expect.arrayContaining(['Who recycles cells?', 'Who audits sites?']));
  await page.getByRole('button', { name: /Battery storage/ }).click();
  const report = page.getByRole('article', { name: 'Report: Battery storage' });
  await report.getByText('Where sources disagree').waitFor();
  await button(page, 'Export').click();
  const saving = page.waitForEvent('download');
  await page.getByRole('menuitem', { name: 'Markdown' }).click();
  expect(readFileSync(await (await saving).path(), 'utf8')).toMatch(
    /Cells last 6,000 cycles\..*\[\^\d+\]/,
  );

  await button(page, 'Add findings to tree').click();
  await toast(page, /added/).waitFor();
  expect(await namesUnder(page, 'Battery storage')).toEqual(['Technology', 'Risk']);
  expect((await nodeNamed(page, 'Borealis Stack'))?.sources).toHaveLength(1);
  await page.evaluate(() => window.treebeard.undo());
  expect(await outlineOf(page)).toEqual(before);
});

it('shows the wait of a limited step, cancels during it, and retries it alone', async () => {
  const page = await openPlan();
  standIn.respond(
    except('fire codes', { error: 'rate-limit', retryAfterSeconds: 50, delayMs: 1500 }),
  );
  await ask(page, 'deep_research:battery storage');
  await button(page, 'Start research').click();
  await page
    .getByText(/Rate limit reached/)
    .first()
    .waitFor();
  await button(page, 'Cancel').click();
  await page.getByText('Partial result').first().waitFor();

  standIn.respond(planningScenario);
  await page.getByRole('button', { name: 'Retry step: Which fire codes apply?' }).click();
  await page
    .getByText(/\b6 findings/)
    .first()
    .waitFor();
  expect(searched().filter((question) => /chemistries|containers/.test(question))).toHaveLength(2);
  expect(searched().filter((question) => /fire codes/.test(question))).toHaveLength(2);
});

it('keeps typing and finished steps over a reload, and resumes with one search', async () => {
  const page = await openPlan();
  standIn.respond(except('Site works', { gate: createGate() }));
  await select(page, 'root');
  await ask(page, 'research_column:lead time');
  await button(page, 'Start research').click();
  await page.getByText('2 of 3 steps').first().waitFor();
  await page.getByRole('treeitem', { name: /^Bench lathe/ }).click();
  await page.keyboard.press('F2');
  await page.keyboard.press('End');
  await page.keyboard.type(' 750');
  await expect.poll(() => nodeNamed(page, 'Bench lathe 750')).toBeDefined();
  await page.evaluate(() => window.treebeard.saved());
  await reload(page);

  standIn.requests.length = 0;
  standIn.respond(planningScenario);
  await connect(page, standIn, 'gemini');
  await button(page, 'Resume').click();
  await finished(page);
  expect(searched()).toEqual(['Lead time of Site works']);
  await button(page, 'Add findings to tree').click();
  await toast(page, '3 updated').waitFor();
  expect((await nodeNamed(page, 'Bench lathe 750'))?.fields.leadTime).toBe(
    `${weeksFor('Bench lathe')} weeks`,
  );
});

it('refreshes past a failure and a reload, and renews a value in one click', async () => {
  const page = await openPlan();
  standIn.respond(planningScenario);
  await select(page, 'machines');
  await ask(page, 'research_column:lead time');
  await button(page, 'Start research').click();
  await button(page, 'Add findings to tree').click();
  await toast(page, '2 updated').waitFor();

  await select(page, 'machines');
  standIn.respond(except('Quorvex', { error: 'bad-request' }));
  await ask(page, 'refresh_research');
  await button(page, 'Start research').click();
  await page.getByText('Partial result').first().waitFor();
  await page.evaluate(() => window.treebeard.saved());
  await reload(page);

  const prose = [
    {
      text: 'The lead time of Quorvex P40 is 30 weeks.',
      sources: ['https://catalogue.example/new'],
    },
  ];
  standIn.respond(except('Quorvex', { prose }));
  await connect(page, standIn, 'gemini');
  await page.getByRole('button', { name: /Refresh of 2/ }).click();
  await button(page, 'Retry').click();
  const report = page.getByRole('article', { name: /^Report/ });
  await report
    .getByText(`${weeksFor('Quorvex P40')} weeks → 30 weeks`)
    .first()
    .waitFor();
  expect(await report.getByRole('list', { name: 'Suggestions' }).innerText()).not.toContain(
    'Bench lathe',
  );
  await report.getByRole('button', { name: 'Add findings to tree' }).click();
  await expect
    .poll(async () => (await nodeNamed(page, 'Quorvex P40'))?.fields.leadTime)
    .toBe('30 weeks');
});
