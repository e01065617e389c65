// @vitest-environment node
import { expect, it } from 'vitest';
import { requestFor, runFor, useRuns } from '../../../test/support/runs';
import { Draft } from '../../tree/draft';
import { Tree } from '../../tree/tree';
import { enrichWorkflow } from './workflow';

const runs = useRuns();
const prose = [
  { text: 'The Quorvex P40 is a borehole pump.', sources: ['https://a.example/'] },
  { text: ' It costs 3,900 EUR.\n\n', sources: ['https://b.example/'] },
  { text: '- **Seal kit**: Replaced yearly.', sources: ['https://a.example/'] },
  { text: '\n\nWon an award in 2019.' },
];

async function enrich(json: unknown) {
  const tree = Tree.empty('Well');
  const draft = new Draft(tree);
  const id = draft.add(tree.rootId, { name: 'Quorvex P40', description: 'Ours' });
  tree.apply(draft.toPatch('Add'));
  runs.standIn.respond(({ kind }) => (kind === 'search' ? { prose } : { json }));
  const run = runFor(enrichWorkflow, requestFor('', { tree, selection: [id] }));
  const { report } = await runs.finish(enrichWorkflow, run);
  return { id, proposal: report?.proposal };
}

it('asks for a selection', () => {
  expect(enrichWorkflow.prepare(requestFor(''))).toEqual({ refusal: 'Select a node first' });
});

it('gives each value its own source, and takes no note that is uncited', async () => {
  const { id, proposal } = await enrich({
    findings: [{ topic: 'Price', sentences: [2] }],
    subject: {
      sentences: [1],
      notes: [3, 4],
      values: [{ field: 'cost', sentence: 2, words: '3,900 EUR' }],
    },
  });
  const [subject] = proposal?.suggestions ?? [];
  expect(subject).toMatchObject({
    target: id,
    notes: 'Seal kit: Replaced yearly.',
    seen: { description: 'Ours' },
  });
  expect(subject.evidence?.description.source.domain).toBe('a.example');
  expect(subject.evidence?.cost.source.domain).toBe('b.example');
});

it('proposes values and children without the structuring call', async () => {
  const { id, proposal } = await enrich('no object');
  expect(proposal?.destination).toBe(id);
  expect(proposal?.suggestions).toMatchObject([
    {
      target: id,
      description: 'The Quorvex P40 is a borehole pump. It costs 3,900 EUR.',
      fields: { cost: { amount: 3900 } },
    },
    { name: 'Seal kit', description: 'Seal kit: Replaced yearly.' },
  ]);
});
