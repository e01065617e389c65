// @vitest-environment node
import { expect, it } from 'vitest';
import { planningScenario, questionOf } from '../../../test/scenarios/planning';
import type { Handler } from '../../../test/stand-in';
import { accept, linesOf, planOf } from '../../../test/support/plans';
import { requestFor, runFor, useRuns } from '../../../test/support/runs';
import { withReply, withRetry } from '../../research/run-changes';
import { deepWorkflow } from './workflow';

const runs = useRuns();
const searched = () => runs.sent('search').map(questionOf);

function plan(request = requestFor('battery storage'), handler: Handler = planningScenario) {
  runs.standIn.respond(handler);
  return runs.finish(deepWorkflow, runFor(deepWorkflow, request));
}
const start = (asking, data = asking.question.data) =>
  runs.finish(deepWorkflow, withReply(asking, data));

it('shows its plan, and searches nothing before the go-ahead', async () => {
  const asking = await plan();
  expect(asking.question).toMatchObject({ kind: 'plan', searches: 4 });
  expect(searched()).toEqual([]);
});

it('proposes a nested subtree with each thing once, both sides of a conflict, and the gaps', async () => {
  const done = await start(await plan());
  expect(done.report).toMatchObject({
    status: 'complete',
    summary:
      'Lithium iron phosphate: It leads new grid projects. Cycle life: Cells last 6,000 cycles.',
    gaps: ['What does insurance cost?'],
  });
  // These sections' summaries would only repeat their first findings.
  expect(done.report?.sections.flatMap(({ summary }) => summary ?? [])).toEqual([]);
  const conflict = done.report?.sections.at(-1)?.findings ?? [];
  expect(conflict.map(({ topic, sources }) => [topic, sources[0].domain])).toEqual([
    ['Cost of Ardent Cube 2 ($410,000)', 'dealer.example'],
    ['Cost of Ardent Cube 2 ($385,000)', 'maker.example'],
  ]);

  const tree = planOf([]);
  await accept(tree, done);
  expect(linesOf(tree)).toEqual([
    'Research Findings',
    '  Battery storage',
    '    Technology',
    '      Which battery chemistries are in use?',
    '        Lithium iron phosphate',
    '        Ardent Cube 2',
    '        Cycle life',
    '      Which containers are on sale?',
    '        Borealis Stack',
    '    Risk',
    '      Which fire codes apply?',
    '        Spacing rule',
  ]);
  const disputed = [...tree.nodes()].find(({ name }) => name === 'Ardent Cube 2');
  expect(disputed?.fields.cost).toBeUndefined();
  expect(disputed?.notes).toContain('$410,000 (dealer.example) or $385,000 (maker.example)');
  expect((await accept(tree, done)).patch.changes).toEqual([]);
});

it('follows the plan as the user edited it', async () => {
  await start(await plan(), {
    rows: [
      { text: 'Which fire codes apply?', depth: 0 },
      { text: ' ', depth: 1 },
    ],
  });
  expect(searched()).toEqual(['Which fire codes apply?', 'How long do the cells last?']);
});

it("takes a branch's outline as the plan, and fills its own nodes", async () => {
  const tree = planOf(['Thesis', '  Methods', '    Surveys', '  Results']);
  const request = requestFor('', { tree, selection: ['Thesis'], destination: 'Thesis' });
  const asking = await plan(request, (sent) =>
    sent.schemaName === 'gaps' ? { json: { followUps: [] } } : planningScenario(sent),
  );
  expect([asking.question?.items, runs.standIn.requests]).toEqual([['Surveys', 'Results'], []]);
  await accept(tree, await start(asking));
  expect(linesOf(tree)).toEqual([
    'Thesis',
    '  Methods',
    '    Surveys',
    '      Evidence on Surveys',
    '  Results',
    '    Evidence on Results',
  ]);
});

it('still plans, follows up and sums up when every structuring call is garbage', async () => {
  const handler = (sent) =>
    sent.kind === 'structure' ? { text: 'Hello!' } : planningScenario(sent);
  const asking = await plan(undefined, handler);
  expect(asking.question?.searches).toBe(4);
  const { report } = await start(asking);
  expect(report).toMatchObject({ status: 'complete', summary: expect.stringContaining('review') });
});

it('keeps the others when one sub-question fails, and retries that one alone', async () => {
  const failing = 'Which fire codes apply?';
  const handler = (sent) =>
    sent.kind === 'search' && questionOf(sent) === failing
      ? { error: 'overloaded' }
      : planningScenario(sent);
  const partial = await start(await plan(undefined, handler));
  expect(partial.report?.status).toBe('partial');
  expect(partial.report?.gaps?.[0]).toMatch(/fire codes.*overloaded/);

  runs.standIn.requests.length = 0;
  runs.standIn.respond(planningScenario);
  const done = await runs.finish(deepWorkflow, withRetry(partial));
  expect([done.report?.status, searched()]).toEqual(['complete', [failing]]);
});

it('shows none of the words that the model writes in summing up', async () => {
  const json = {
    summary: 'The market is worth $9 billion.',
    disagreements: [{ about: 'Fraud', sentences: [1, 2] }],
  };
  const { report } = await start(
    await plan(undefined, (sent) =>
      sent.schemaName === 'synthesis' ? { json } : planningScenario(sent),
    ),
  );
  expect(report?.summary).not.toContain('billion');
  expect(JSON.stringify(report?.sections)).not.toContain('Fraud');
});
