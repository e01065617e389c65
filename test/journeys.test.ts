// @vitest-environment node
// Whole jobs, from real files and on untidy answers.
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { expect, it } from 'vitest';
import { readIncoming } from '../src/app/files/incoming-file';
import { acceptUpdate } from '../src/app/files/update-file';
import { choose, offerOfRun } from '../src/app/review/offer';
import { newProject } from '../src/app/workspace/manage';
import { previewProposal } from '../src/merge/preview';
import { DEFAULT_TICKS } from '../src/merge/revision/ticks';
import { tickValues } from '../src/merge/ticks';
import { PARTS_QUOTE, untidyScenario } from './scenarios/journeys';
import { SPACING, WITHDRAWN } from './scenarios/papers';
import { acceptFindings, lastRun, startPlan, useApp } from './support/app';
import { describeShared, readShared } from './support/shared-data';

const { standIn, openApp } = useApp();

const say = (message: string) => window.treebeard.say(message);
const rows = (node = window.treebeard.outline()) => [node, ...node.children.flatMap(rows)];
const row = (start: string) => rows().find(({ name }) => name.startsWith(start));
const exported = async (format) => (await window.treebeard.exportAs(format)).text();

async function openShared(path: string) {
  const { app } = await openApp('gemini');
  standIn.respond(untidyScenario);
  await window.treebeard.open(new File([readShared(path)], path.split('/')[1]));
  return app;
}

const BUDGET = 'budgets/velocista-budget.xlsx';

/** The first line's quantity goes from 2 to 4, and the sums follow. */
function revisedSheet() {
  const parts = unzipSync(readShared(BUDGET));
  const sheet = strFromU8(parts['xl/worksheets/sheet1.xml'])
    .replace(/(<c r="E7"[^>]*><v>)2/, (_, cell) => `${cell}4`)
    .replace('<v>11.98<', '<v>23.96<')
    .replaceAll('361.71000000000015', '373.69');
  return new File([zipSync({ ...parts, 'xl/worksheets/sheet1.xml': strToU8(sheet) })], 'v2.xlsx');
}

describeShared('a real budget', BUDGET, () => {
  it('is priced and packed, then revised and quoted, and says what changed', async () => {
    const app = await openShared(BUDGET);
    window.treebeard.select(row('Arduino').id);
    await say('price this');
    const { data } = lastRun(app).question;
    await startPlan(app, { ...data, rows: data.rows.map((one) => ({ ...one, ticked: true })) });
    const offer = offerOfRun(lastRun(app));
    const [found] = (await previewProposal(app.project.value.tree, offer.proposal)).rows;
    expect(found.changes.map(({ ticked }) => ticked)).toEqual([false, false, false]);
    choose(app, offer, { ticks: tickValues(found, found.changes.slice(0, 1), true) });
    await acceptFindings(app);
    expect(row('Arduino').fields).toMatchObject({
      cost: 43,
      vendor: 'Voltaria',
      leadTime: '3–5 business days',
    });

    const pack = await exported('html');
    expect(pack).toContain('€375.79');
    expect(pack).toContain('down from 24,90 €');
    expect(pack).not.toContain('361.71');
    await say('save a baseline called Approved');

    await acceptUpdate(app, await readIncoming(app, revisedSheet()), { ticks: DEFAULT_TICKS });
    expect([row('Controlador').fields.cost, row('Arduino').fields.cost]).toEqual([23.96, 43]);

    window.treebeard.select(window.treebeard.outline().id);
    await say(`read_quote:${PARTS_QUOTE}`);
    await acceptFindings(app);
    const { text } = await say('what changed?');
    expect(text).toContain('Approved');
    expect((await window.treebeard.compare('Approved')).cost).toBeCloseTo(11.98 - 19 + 6);
  });
});

const SCHEDULE = 'schedules/residential-construction.xml';

describeShared('a real schedule', SCHEDULE, () => {
  it('takes a researched lead time, and says when to order', async () => {
    const app = await openShared(SCHEDULE);
    const { id } = row('Install 1st floor - kitchen cabinets');
    window.treebeard.select(id);
    await say('find the lead time for this');
    if (lastRun(app).question) await startPlan(app);
    await acceptFindings(app);
    const { finish, tasks } = window.treebeard.schedule();
    expect(finish).toBe('2014-03-27');
    expect(tasks.filter(({ orderBy }) => orderBy)).toMatchObject([
      { id, start: '2014-02-10', orderBy: '2013-10-07' },
    ]);
    expect(await exported('html')).toContain('from signed drawings');
  });
});

it('takes a thesis from its starter rows to a pack and BibTeX', async () => {
  const { app } = await openApp('wikipedia');
  newProject(app, 'Spacing', 'thesis', true);
  standIn.respond(() => ({ works: [SPACING, WITHDRAWN] }));
  window.treebeard.select(row('Prior work').id);
  await say('find papers on spaced repetition');
  await acceptFindings(app);
  expect(row('Prior work').children.map(({ name }) => name)).toEqual([SPACING.title]);
  const pack = await exported('html');
  expect(pack.toLowerCase()).toContain('doi.org/10.5555/spacing.2008');
  expect(pack).not.toMatch(/Budget|Vendor/);
  expect((await exported('bibtex')).match(/^@\w+/gm)).toEqual(['@article']);
});
