// @vitest-environment node
import { expect, it } from 'vitest';
import { describeAccepting } from '../src/app/review/effect';
import { startWorkflow } from '../src/app/runs/start';
import { withRate } from '../src/estimate/rates';
import { previewProposal } from '../src/merge/preview';
import { projectOf } from '../src/tree/tree';
import { planningScenario, weeksFor } from './scenarios/planning';
import { acceptFindings, lastRun, startPlan, useApp } from './support/app';
import { totalOf } from './support/cafe';
import { edit, planOf } from './support/plans';
import { useRateServer } from './support/rate-server';

const { standIn, openApp } = useApp();
const service = useRateServer();

const source = {
  url: 'https://catalogue.example/',
  title: 'Old',
  domain: 'catalogue.example',
  retrieved: '2026-01-02',
};
const fetched = (price: number) => ({ price, in: 'USD', date: '2026-01-02', source });
const RATES = {
  EUR: fetched(1.1),
  GBP: fetched(1.5625),
  IDR: { price: 0.001, in: 'USD', date: '2026-01-02' },
};
const costing = (currency: string) => ({ fields: { cost: { amount: 1000, currency } } });

async function refresh(selection = [], content = {}) {
  const plan = planOf(['Oven', 'Tiles', 'Teak', 'Sign'], {
    Oven: costing('EUR'),
    Tiles: costing('GBP'),
    Teak: costing('IDR'),
    ...content,
  });
  edit(plan, (draft) =>
    draft.update(plan.rootId, { project: { ...projectOf(plan), rates: RATES } }),
  );
  const { app } = await openApp('gemini');
  window.treebeard.configure({ baseUrls: { frankfurter: service.url } });
  standIn.respond(planningScenario);
  app.workspace.create(plan);
  const started = await startWorkflow(app, app.workflow('refresh_research'), {
    text: '',
    selection,
  });
  return { app, started, tree: app.project.peek().tree };
}

it('proposes a rate that moved, renews one that did not, and leaves a typed one', async () => {
  const { app, tree } = await refresh();
  const { report } = lastRun(app);
  expect(report).toMatchObject({ status: 'complete', counts: ['1 changed', '1 unchanged'] });
  expect(report.sections[0].findings[0].topic).toBe('Rate of EUR: 1.1 → 1.25 USD');
  expect(standIn.requests).toEqual([]);
  expect(projectOf(tree).rates).toEqual(RATES);
  const words = await describeAccepting(tree, await previewProposal(tree, report.proposal));
  expect(words.total).toBe('Plan total $2,663.50 → $2,813.50');

  await acceptFindings(app);
  expect(totalOf(tree)).toBe('$2,813.50');
  expect(projectOf(tree).rates).toMatchObject({ GBP: { date: '2026-03-02' }, IDR: RATES.IDR });
  app.project.peek().undo();
  expect(projectOf(tree).rates).toEqual(RATES);
});

it('keeps a rate that was typed meanwhile', async () => {
  const { app, tree } = await refresh();
  const project = withRate(projectOf(tree), 'EUR', { price: 2, date: '2026-03-05' });
  app.project.peek().edit('Rate', (draft) => draft.update(tree.rootId, { project }));
  await acceptFindings(app);
  expect(projectOf(tree).rates.EUR.price).toBe(2);
});

it('takes only the rates that the selection uses', async () => {
  const { app } = await refresh(['Tiles']);
  expect(lastRun(app).report.counts).toEqual(['0 changed', '1 unchanged']);
  expect((await refresh(['Teak'])).started).toHaveProperty('refusal');
});

it('keeps what the searches found when the rates fail, and retries the rates alone', async () => {
  const evidence = {
    value: '1 week',
    question: 'Lead time of Sign',
    quote: '',
    source,
    researched: '2026-01-02',
  };
  const Sign = { fields: { leadTime: '1 week' }, evidence: { leadTime: evidence } };
  service.answer = (response) => response.writeHead(503).end();
  const { app, tree } = await refresh([], { Sign });
  expect(service.requests).toEqual([]);
  await startPlan(app);
  expect(lastRun(app).report).toMatchObject({
    status: 'partial',
    message: expect.stringContaining('503'),
  });

  service.answer = undefined;
  await app.runs.get(lastRun(app).id).retry();
  expect(lastRun(app).report.status).toBe('complete');
  expect(standIn.requests.filter(({ kind }) => kind === 'search')).toHaveLength(1);
  await acceptFindings(app);
  expect(tree.get('Sign').fields.leadTime).toBe(`${weeksFor('Sign')} weeks`);
  expect(projectOf(tree).rates.EUR.price).toBe(1.25);
});

it('stops waiting for the rates when it is cancelled', async () => {
  const { app } = await refresh();
  service.answer = () => app.runs.get(lastRun(app).id).cancel();
  await startWorkflow(app, app.workflow('refresh_research'), { text: '', selection: [] });
  expect(lastRun(app).report.message).toBe('Fetching rates was cancelled.');
  expect(lastRun(app).report.proposal).toBeUndefined();
});
