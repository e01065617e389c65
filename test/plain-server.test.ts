// @vitest-environment node
// A gateway that searches well, and knows nothing of schemas.
import { describe, expect, it } from 'vitest';
import { columnWorkflow } from '../src/features/column/workflow';
import { deepWorkflow } from '../src/features/deep/workflow';
import { enrichWorkflow } from '../src/features/enrich/workflow';
import type { ShoppingDetail } from '../src/features/shopping/detail';
import { shoppingWorkflow } from '../src/features/shopping/workflow';
import { topicWorkflow } from '../src/features/topic/workflow';
import { withReply } from '../src/research/run-changes';
import { toResearchResult } from '../src/research/steps/research-result';
import type { Workflow, WorkflowRequest } from '../src/research/workflow';
import { Draft } from '../src/tree/draft';
import { Tree } from '../src/tree/tree';
import { cited, SHELF } from './scenarios/answers';
import type { Script, StandInRequest } from './stand-in/script';
import { requestFor, runFor, useRuns } from './support/runs';

const runs = useRuns();

const PUMPS = cited(
  '⟦a|The Quorvex P40 costs 3,900 EUR, with a lead time of 6 weeks. It ships to Canada.⟧ ' +
    '⟦b|The Halden H2 costs 2,500 EUR and is delivered in 14 weeks. It does not ship to Canada.⟧',
);

function filler(schema): unknown {
  const { type, properties = {}, enum: choices } = schema.anyOf?.[0] ?? schema;
  if (type === 'array') return [];
  if (type === 'number') return 0;
  if (type !== 'object') return choices?.[0] ?? '';
  return Object.fromEntries(Object.entries(properties).map(([key, each]) => [key, filler(each)]));
}

const schemaIn = ({ body }: StandInRequest) => body.generationConfig.responseJsonSchema;

const REPLIES: Record<string, (request: StandInRequest, answer: Script) => Script> = {
  chatter: () => ({ text: 'Happy to help!' }),
  'an empty object': () => ({ json: {} }),
  'empty values': (request) => ({ json: filler(schemaIn(request)) }),
  'a result about something else': () => ({
    json: {
      summary: 'Mock summary',
      findings: [{ topic: 'Mock', detail: 'Mock detail', source: 'https://own.example/1' }],
      suggestedNodes: [{ name: 'Mock node', description: 'Mock description', type: 'item' }],
      sources: [{ title: 'Mock', url: 'https://own.example/1', relevance: 'high' }],
    },
  }),
  'the search answer': (_, answer) => answer,
  'a server error': () => ({ error: 'overloaded' }),
  'a missing route': () => ({ raw: { status: 404, body: 'Not found' } }),
};

function inPlan(text: string, selected?: string): WorkflowRequest {
  const tree = Tree.empty('Waterworks');
  const draft = new Draft(tree);
  const phase = draft.add(tree.rootId, { name: 'Pumps' });
  const ids = new Map(
    ['Quorvex P40', 'Halden H2', 'Quorvex P50'].map((name) => [name, draft.add(phase, { name })]),
  );
  tree.apply(draft.toPatch('Add'));
  return requestFor(text, { tree, selection: [ids.get(selected) ?? phase] });
}

describe.each(Object.entries(REPLIES))('when every other call gets %s', (_, reply) => {
  async function finish(workflow: Workflow, request: WorkflowRequest | string, answer = PUMPS) {
    runs.standIn.respond((sent) => {
      if (sent.kind === 'models') return { raw: { status: 404, body: '' } };
      return sent.kind === 'structure' ? reply(sent, answer) : answer;
    });
    let run = await runs.finish(workflow, runFor(workflow, request));
    if (run.question?.kind === 'plan')
      run = await runs.finish(workflow, withReply(run, run.question.data));
    const result = toResearchResult(run);
    expect(result.status).toBe('complete');
    expect(JSON.stringify(run.report)).not.toMatch(/own\.example|mock/i);
    const values = result.suggestedNodes.map(({ name }) => {
      const own = result.unticked?.filter((one) => one.name === name) ?? [];
      return [name, ...own.flatMap(({ fields = {} }) => Object.values(fields))].join(' ');
    });
    return { run, result, values, searches: runs.sent('search').length };
  }

  it('answers a question', async () => {
    const { values, searches, result } = await finish(topicWorkflow, 'Research pumps');
    expect(values).toEqual(['Quorvex P40 3900 EUR 6 weeks', 'Halden H2 2500 EUR 14 weeks']);
    expect(result.summary).toContain('Quorvex');
    expect(searches).toBe(1);
  });

  it('enriches a node with its own values', async () => {
    const { values } = await finish(enrichWorkflow, inPlan('', 'Halden H2'));
    expect(values[0]).toBe('Halden H2 2500 EUR 14 weeks');
  });

  it.each([
    ['lead time', ['Quorvex P40 6 weeks', 'Halden H2 14 weeks']],
    ['prices', ['Quorvex P40 3900 EUR', 'Halden H2 2500 EUR']],
    ['Ships to Canada?', ['Quorvex P40 Yes', 'Halden H2 No']],
  ])('fills the column "%s" for the rows that the answer is about', async (field, expected) => {
    const { values, searches } = await finish(columnWorkflow, inPlan(field));
    expect([values, searches]).toEqual([expected, 3]);
  });

  it('researches deeply, and suggests each thing once', async () => {
    const { run, searches } = await finish(deepWorkflow, 'irrigation pumps');
    expect(JSON.stringify(run.report?.proposal).match(/"name":"Halden H2"/g)).toHaveLength(1);
    expect(searches).toBe(4);
  });

  it('shops', async () => {
    runs.standIn.respond((sent) => (sent.kind === 'structure' ? reply(sent, SHELF) : SHELF));
    const start = runFor(shoppingWorkflow, 'an RTX 4060 laptop under $900');
    const { report } = await runs.finish(shoppingWorkflow, start);
    const { products, recommendation } = (report?.detail ?? {}) as ShoppingDetail;
    // An empty list is the model's own answer, which is final.
    const isDeclined = reply === REPLIES['empty values'];
    expect(report?.status).toBe(isDeclined ? 'empty' : 'complete');
    expect(JSON.stringify(report)).not.toMatch(/own\.example|mock|\bstring\b/i);
    const offers = products.flatMap((product) => product.offers);
    offers.sort((a, b) => a.price.amount - b.price.amount);
    expect(offers.map(({ price, doubts }) => [price.amount, doubts?.price])).toEqual(
      (isDeclined ? [] : [779, 849.99, 879, 1099]).map((amount) => [
        amount,
        expect.stringContaining('No model read'),
      ]),
    );
    expect(recommendation).toBeUndefined();
    expect(runs.sent('search').length).toBeLessThanOrEqual(5);
  });
});
