// What the first release stored must go on opening. docs/internals.md says how it was saved.
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import type { Locator, Page } from 'playwright-core';
import { describe, expect, it } from 'vitest';
import type { Run, Step } from '../../src/research/run';
import { brandScenario } from '../scenarios/brand';
import { connect, type Handler } from '../stand-in';
import { openFile, outlineOf, reload } from '../support/page';
import { button, toast, useResearchPage } from '../support/research-page';
import { putRecords, storedRecords } from '../support/stored';

const { openPage, standIn } = useResearchPage();

const WORKFLOWS = ['topic', 'enrich', 'deep', 'column', 'refresh', 'brand', 'shopping', 'listing'];
const ENDING = /Research complete|Partial result|Unsourced answer|Nothing found|Research failed/;
const BROKEN = /internal error|could not be drawn|undefined|NaN|\[object /;

/** Every search finds one cited sentence, and every other call gets chatter, whatever it asks. */
const searchesOnly: Handler = (request) => {
  const { kind, schemaName } = request;
  // A brand question that cannot be read is put back to the user, so its run would not end.
  if (schemaName === 'brand_question') return brandScenario(request);
  if (kind === 'structure') return { text: 'Glad to help.' };
  return { prose: [{ text: 'The Quorvex P40 costs 3,900 USD.', sources: ['https://a.example/'] }] };
};

function storedThread(workflow: string) {
  const file = readFileSync(`test/fixtures/stored/v1-threads/${workflow}.json.gz`);
  const records = JSON.parse(gunzipSync(file).toString());
  const runs: Run[] = records
    .filter(({ key }) => key[2] === 'run')
    .map(({ value }) => JSON.parse(value.json))
    .sort((a, b) => a.createdAt - b.createdAt);
  return { records, runs };
}

const searchesOf = ({ calls }: Step) =>
  calls.filter(({ tool }) => tool !== 'structure').map(({ key }) => key);

const report = (page: Page) => page.getByRole('article', { name: /^Report/ });

async function openReport(card: Locator) {
  await card.getByRole('heading').first().getByRole('button').click();
  await card.getByText('Shown in the report').waitFor();
  return report(card.page());
}

async function exportedMarkdown(page: Page) {
  await button(page, 'Export').click();
  const saving = page.waitForEvent('download');
  await page.getByRole('menuitem', { name: 'Markdown' }).click();
  return readFileSync(await (await saving).path(), 'utf8');
}

async function expectStatedEnding(card: Locator) {
  await expect.poll(() => card.getAttribute('data-state'), { timeout: 60_000 }).toBe('finished');
  const shown = await (await openReport(card)).innerText();
  expect(shown).toMatch(ENDING);
  expect(shown).not.toMatch(BROKEN);
}

describe.each(WORKFLOWS)('a stored thread of %s research', (workflow) => {
  const { records, runs } = storedThread(workflow);
  const [accepted, waiting, interrupted, asking] = runs;

  async function openThread() {
    const page = await openPage();
    await putRecords(page, records);
    await reload(page);
    await connect(page, standIn, accepted.steps.flatMap(({ calls }) => calls)[0].provider as never);
    standIn.respond(searchesOnly);
    const cards = page.getByRole('log').locator('.run-card');
    await expect.poll(() => cards.count()).toBe(runs.length);
    return { page, cardOf: (run: Run) => cards.nth(runs.indexOf(run)) };
  }

  it('shows and exports its results, and accepts and undoes the one that waits', async () => {
    const { page, cardOf } = await openThread();
    expect(await page.getByRole('log').innerText()).not.toMatch(BROKEN);
    for (const run of [accepted, waiting]) {
      const shown = await (await openReport(cardOf(run))).innerText();
      expect(shown).toContain('Research complete');
      expect(shown).not.toMatch(BROKEN);
      const markdown = await exportedMarkdown(page);
      expect(markdown).not.toMatch(BROKEN);
      for (const { url } of run.report.sources) expect(markdown).toContain(url);
    }

    const before = await outlineOf(page);
    await report(page).getByRole('button', { name: 'Add findings to tree' }).click();
    await toast(page, /added|updated/).waitFor();
    expect(await outlineOf(page)).not.toEqual(before);
    await page.evaluate(() => window.treebeard.undo());
    expect(await outlineOf(page)).toEqual(before);
    expect(standIn.requests).toEqual([]);
  });

  it('goes on with the runs that were interrupted or asking', async () => {
    const { page, cardOf } = await openThread();
    await cardOf(interrupted).getByRole('button', { name: 'Resume' }).click();
    await expectStatedEnding(cardOf(interrupted));
    expect(standIn.requests.length).toBeGreaterThan(0);
    const stored = (await storedRecords(page)).split('\n').map((json) => JSON.parse(json));
    const resumed: Run = stored.find(({ id, steps }) => id === interrupted.id && steps);
    // Shopping reads its request anew, and chatter there leaves it with other search terms.
    const keptSteps = workflow === 'shopping' ? [] : interrupted.steps;
    for (const step of keptSteps.filter((one) => searchesOf(one).length > 0)) {
      const after = resumed.steps.find(({ id }) => id === step.id);
      expect(searchesOf(after), `${step.id} is not paid for again`).toEqual(searchesOf(step));
    }
    if (!asking) return;

    standIn.requests.length = 0;
    const name = asking.question.kind === 'plan' ? 'Start research' : 'Salience';
    await cardOf(asking).getByRole('button', { name, exact: true }).click();
    await expectStatedEnding(cardOf(asking));
    expect(standIn.requests.length).toBeGreaterThan(0);
  });
});

it('opens an exported file whole, with its evidence and alternatives', async () => {
  const text = readFileSync('test/fixtures/files/version-1-researched.json', 'utf8');
  const page = await openPage();
  expect(await openFile(page, 'plan.json', text)).toEqual({ nodes: 16, warnings: [] });
  await page.getByRole('treeitem', { name: 'Procurement $164,500' }).waitFor();
  const again = await page.evaluate(async () => (await window.treebeard.exportAs('json')).text());
  expect(JSON.parse(again)).toMatchObject(JSON.parse(text));
});
