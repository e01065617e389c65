// @vitest-environment node
import { expect, it } from 'vitest';
import { planningScenario, weeksFor } from '../../../test/scenarios/planning';
import type { Handler } from '../../../test/stand-in';
import { accept, planOf } from '../../../test/support/plans';
import { requestFor, runFor, useRuns } from '../../../test/support/runs';
import { withReply } from '../../research/engine';
import { projectOf } from '../../tree/tree';
import { columnWorkflow } from './workflow';

const runs = useRuns();
const ROWS = ['Procurement', '  Inverters', '  Cables', '  Grid permit', 'Build', '  Fencing'];

async function research(
  text: string,
  handler: Handler = planningScenario,
  selection = ['Procurement'],
) {
  const tree = planOf(ROWS, { Cables: { fields: { leadTime: '2 weeks' } } });
  runs.standIn.respond(handler);
  const asking = await runs.finish(
    columnWorkflow,
    runFor(columnWorkflow, requestFor(text, { tree, selection })),
  );
  expect(runs.standIn.requests).toEqual([]);
  const done = await runs.finish(columnWorkflow, withReply(asking, asking.question?.data));
  return { tree, asking, done };
}

it('fills the empty cells under the selection, and says what it did not find', async () => {
  const { tree, asking, done } = await research('lead times');
  expect(asking.question).toMatchObject({ searches: 2, items: ['Inverters', 'Grid permit'] });
  expect(done.report).toMatchObject({
    status: 'complete',
    gaps: ['Not found: Lead time of Grid permit'],
  });
  expect(runs.sent('structure')).toEqual([]);

  await accept(tree, done);
  const value = `${weeksFor('Inverters')} weeks`;
  expect(tree.get('Inverters')).toMatchObject({
    fields: { leadTime: value },
    evidence: {
      leadTime: {
        value,
        question: 'Lead time of Inverters',
        quote: expect.stringContaining(value),
        researched: '2026-12-25',
      },
    },
  });
  expect(tree.get('Grid permit')?.fields).toEqual({});
});

it('adds a column for a question', async () => {
  const { tree, done } = await research('Ships to Canada?');
  await accept(tree, done);
  const [column] = projectOf(tree).columns ?? [];
  expect(column).toMatchObject({ label: 'Ships to Canada?', type: 'select' });
  expect(tree.get('Cables')?.fields[column.key]).toBe('Yes');
});

const sources = ['https://a.example/'];
const answering =
  (text: string, json: unknown, cited = true): Handler =>
  ({ kind }) =>
    kind === 'search' ? { prose: [{ text, sources: cited ? sources : [] }] } : { json };

it.each([
  ['a guess', answering('Inverters vary in price.', { value: '$900', sources: [1] })],
  ['an uncited figure', answering('Inverters cost $900.', { value: '$900', sources: [1] }, false)],
  [
    "another item's figure",
    answering('Inverters have no list price, but similar units cost $900.', { value: null }),
  ],
  ['one of two figures, without the model', answering('Inverters cost $900 or $1,200.', 'garbage')],
  [
    'a charge that is not the price',
    answering('Inverters carry a $50 shipping charge.', { value: null }),
  ],
])('takes no value from %s', async (_, handler) => {
  const { done } = await research('price', handler, ['Inverters']);
  expect(done.report).toMatchObject({ status: 'empty', proposal: undefined });
});

it('lets the model choose among several figures', async () => {
  const handler = answering('Inverters were €1,400 and are now €1.250,50.', {
    value: '1250.50 EUR',
    sources: [1],
  });
  const { tree, done } = await research('cost', handler, ['Inverters']);
  await accept(tree, done);
  expect(tree.get('Inverters')?.fields.cost).toEqual({ amount: 1250.5, currency: 'EUR' });
});

it('refuses when there is nothing to research', () => {
  expect(columnWorkflow.prepare(requestFor('cost'))).toEqual({
    refusal: expect.stringMatching(/no rows/),
  });
});
