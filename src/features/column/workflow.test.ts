// @vitest-environment node
import { expect, it } from 'vitest';
import { planningScenario, weeksFor } from '../../../test/scenarios/planning';
import type { Handler } from '../../../test/stand-in';
import { accept, planOf } from '../../../test/support/plans';
import { requestFor, runFor, useRuns } from '../../../test/support/runs';
import { withReply, withRetry } from '../../research/run-changes';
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
  expect(runs.sent('structure')).toHaveLength(1);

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

const at = (words: string) => ({ value: { sentence: 1, words } });

it.each([
  ['an uncited figure', answering('Inverters cost $900.', at('$900'), false)],
  [
    'a sentence that the model says does not state it',
    answering('Inverters cost $900.', { value: null }),
  ],
])('takes no value from %s', async (_, handler) => {
  const { done } = await research('price', handler, ['Inverters']);
  expect(done.report).toMatchObject({ status: 'empty', proposal: undefined });
});

it('shows the sentence of a value that is stated and cannot be entered', async () => {
  const text = 'Inverters are priced on request.';
  const { done } = await research('price', answering(text, at('on request')), ['Inverters']);
  expect(done.report).toMatchObject({
    proposal: undefined,
    gaps: [],
    sections: [
      {
        title: 'Stated, but not entered',
        findings: [{ detail: text, doubt: 'Those words hold no price.' }],
      },
    ],
  });
});

it('counts words that are not in their sentence as a failed reading', async () => {
  const { done } = await research('price', answering('Inverters vary in price.', at('$900')), [
    'Inverters',
  ]);
  expect(done.report).toMatchObject({
    proposal: undefined,
    gaps: [],
    message: expect.stringMatching(/failed/),
  });
});

it('offers a value that no model read unticked, and retries only the reading', async () => {
  const text = 'Inverters cost $900.';
  const { tree, done } = await research('price', answering(text, 'garbage'), ['Inverters']);
  await accept(tree, done);
  expect(done.report?.proposal?.suggestions[0].fields).toMatchObject({ cost: { amount: 900 } });
  expect(tree.get('Inverters')).toMatchObject({ fields: {}, sources: [] });
  expect(tree.get('Inverters')?.fields.cost).toBeUndefined();

  runs.standIn.respond(answering(text, at('$900')));
  await accept(tree, await runs.finish(columnWorkflow, withRetry(done)));
  expect(tree.get('Inverters')?.fields.cost).toMatchObject({ amount: 900 });
  expect(runs.sent('search')).toHaveLength(1);
});

it('lets the model choose among several figures', async () => {
  const handler = answering('Inverters were €1,400 and are now €1.250,50.', at('€1.250,50'));
  const { tree, done } = await research('cost', handler, ['Inverters']);
  await accept(tree, done);
  expect(tree.get('Inverters')?.fields.cost).toEqual({ amount: 1250.5, currency: 'EUR' });
});

it('refuses when there is nothing to research', () => {
  expect(columnWorkflow.prepare(requestFor('cost'))).toEqual({
    refusal: expect.stringMatching(/no rows/),
  });
});
