// The main job, from a file to a pack, in the browsers that the other tests do not use.
import { expect, it, onTestFinished } from 'vitest';
import { DrivenPage, KEYS } from '../other-browsers/driven-page';
import { Sandbox } from '../other-browsers/driver';
import { firefox } from '../other-browsers/firefox';
import { webkit } from '../other-browsers/webkit';
import { OVEN_FINDINGS, ovenAnswer } from '../scenarios/ovens';
import { connect, startStandIn } from '../stand-in';
import { openFile, outlineOf, saved } from '../support/page';

const NOTES = 'The landlord wants the old tiles kept wherever they are sound. '.repeat(6).trim();
const PLAN = {
  name: 'Bakery',
  pattern: 'capex',
  children: [
    { id: 'floor', name: 'Floor', notes: NOTES },
    { id: 'oven', name: 'Oven' },
  ],
};
const QUESTION =
  'research:what a fitter charges to connect a combi oven to water and power in a small bakery';
const INSTALLATION = OVEN_FINDINGS.filter(({ role }) => role === 'add-on');

async function editPlan(page: DrivenPage) {
  await openFile(page, 'plan.json', PLAN);
  await page.click('[role=treeitem]', 'Oven');
  await page.type(KEYS.f2);
  await page.poll(() => document.activeElement.value).toBe('Oven');
  await page.type(`${KEYS.end} bay${KEYS.enter}`);
  await page.evaluate(() => {
    const { setProject, setField } = window.treebeard;
    setProject({ start: '2027-01-04' });
    setField('floor', 'Cost', '30 m² x $60');
    setField('floor', 'Duration', '5 days');
    setField('oven', 'Duration', '2 days');
    setField('oven', 'Depends on', 'Floor');
  });
}

/** The box that holds this text shows all of it, on several lines. */
function expectWhole(page: DrivenPage, text: string) {
  const measure = (text) => {
    const box = [...document.querySelectorAll('textarea')].find(({ value }) => value === text);
    const line = Number.parseFloat(getComputedStyle(box).lineHeight);
    return { wraps: box.clientHeight >= 2 * line, hidden: box.scrollHeight - box.clientHeight };
  };
  return page.poll(measure, text).toEqual({ wraps: true, hidden: 0 });
}

async function research(page: DrivenPage) {
  const standIn = await startStandIn();
  onTestFinished(() => standIn.close());
  standIn.respond(ovenAnswer(INSTALLATION, ''));
  await connect(page, standIn, 'anthropic');
  await page.click('textarea', 'Message Treebeard');
  await page.type(QUESTION);
  await expectWhole(page, QUESTION);
  await page.type(KEYS.enter);
  await page.textOf('.run-card [role=status]').toContain('Research complete');
  await page.click('button', 'Add findings to tree');
  await page.textOf('[role=tree]').toContain('Installation');
}

async function readNotes(page: DrivenPage) {
  await page.click('[role=treeitem]', 'Floor');
  const isOpen = await page.evaluate(() => Boolean(document.querySelector('.pane-details')));
  if (!isOpen) await page.click('button', 'Show details');
  await expectWhole(page, NOTES);
}

async function expectFigures(page: DrivenPage) {
  const total = await page.evaluate(() => window.treebeard.total());
  expect(total).toMatchObject({ amount: 2700, currency: 'USD', leftOut: [] });
  const schedule = await page.evaluate(() => window.treebeard.schedule());
  expect(schedule).toMatchObject({ start: '2027-01-04', finish: '2027-01-12' });
}

async function forecastInWorker() {
  let isAnswered = false;
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (...given) {
    this.addEventListener('message', () => {
      isAnswered = true;
    });
    postMessage.apply(this, given);
  };
  const forecast = await window.treebeard.forecast({ runs: 1000, defaultSpreads: false });
  return { isAnswered, cost: forecast.cost.p80, finish: forecast.finish.p80 };
}

async function doMainJob(page: DrivenPage) {
  await page.load();
  await editPlan(page);
  await research(page);
  await readNotes(page);
  await expectFigures(page);
  expect(await page.evaluate(forecastInWorker)).toEqual({
    isAnswered: true,
    cost: 2700,
    finish: '2027-01-12',
  });
  const pack = await page.evaluate(async () => (await window.treebeard.exportAs('html')).text());
  for (const words of ['Oven bay', '$2,700', INSTALLATION[0].says]) expect(pack).toContain(words);

  const outline = await outlineOf(page);
  await saved(page);
  expect(await page.errors()).toEqual([]);
  await page.load();
  expect(await outlineOf(page)).toEqual(outline);
  await expectFigures(page);
  await page.textOf('[role=tree]').toContain('Oven bay');
  expect(await page.errors()).toEqual([]);
}

for (const { name, missing, launch } of [firefox, webkit]) {
  const title = missing ? `${name} (skipped: Debian's ${missing} is not installed)` : name;
  it(`does the main job in ${title}`, { skip: Boolean(missing), timeout: 300_000 }, async () => {
    const sandbox = new Sandbox();
    onTestFinished(() => sandbox.close());
    await doMainJob(new DrivenPage(await launch(sandbox)));
  });
}
