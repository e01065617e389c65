// @vitest-environment node
import * as v from 'valibot';
import { beforeEach, expect, it } from 'vitest';
import { useRuns } from '../../test/support/runs';
import type { StepContext } from './context';
import { executeRun } from './engine';
import type { Run } from './run';
import { createRun } from './run-changes';

const runs = useRuns();
beforeEach(() =>
  runs.standIn.respond(({ kind }) =>
    kind === 'structure'
      ? { json: {} }
      : { prose: [{ text: 'It is red.', sources: ['https://a.example/'] }] },
  ),
);

const NEW_RUN = createRun({ projectId: 'p', workflow: 'test', title: 'Test', input: null });

function execute(run: Run, work: (step: StepContext) => Promise<unknown>) {
  const oneStep = async (_input, context) => {
    await context.step({ id: 'step', title: 'Step' }, work);
    return { status: 'complete', summary: '', sections: [], sources: [] } as const;
  };
  return executeRun(run, oneStep, runs.environment()).finished;
}

const asking = (instructions: string, prompt = 'Colour?') => ({
  instructions,
  prompt,
  temperature: 0,
});
const search = (step: StepContext, instructions: string, prompt?: string) =>
  step.search({ ...asking(instructions, prompt), query: 'colour' });
const kinds = () => runs.standIn.requests.map(({ kind }) => kind);

it('reuses the calls whose instructions were reworded', async () => {
  const work = (instructions: string) => async (step: StepContext) => {
    expect((await search(step, instructions)).answer.text).toContain('It is red.');
    await step.read({ ...asking(instructions), urls: ['https://a.example/'] });
    await step.structure({ ...asking(instructions), name: 'nothing', schema: v.object({}) });
  };
  const replayed = await execute(await execute(NEW_RUN, work('Old words.')), work('New words.'));
  expect(replayed.report.status).toBe('complete');
  expect(kinds()).toEqual(['search', 'read', 'structure']);
});

it('asks again for a reply whose shape has changed', async () => {
  const work = (schema) => (step: StepContext) =>
    step.structure({ ...asking('Same words.'), name: 'colour', schema });
  const first = await execute(NEW_RUN, work(v.object({})));
  await execute(first, work(v.object({ colour: v.optional(v.string()) })));
  expect(kinds()).toEqual(['structure', 'structure']);
});

it('keeps a reply to the shape that a call names as its former one', async () => {
  const [former, schema] = [v.object({}), v.object({ colour: v.optional(v.string()) })];
  const work = (shapes) => (step: StepContext) =>
    step.structure({ ...asking('Same words.'), name: 'colour', ...shapes });
  const first = await execute(NEW_RUN, work({ schema: former }));
  await execute(first, work({ schema, formerSchema: former }));
  expect(kinds()).toEqual(['structure']);
});

it('searches again when the question differs too', async () => {
  const first = await execute(NEW_RUN, (step) => search(step, 'Old words.'));
  await execute(first, (step) => search(step, 'New words.', 'Size?'));
  expect(kinds()).toEqual(['search', 'search']);
});

it('keeps apart two searches of one step that differ only in their instructions', async () => {
  const work = (release: string) => async (step: StepContext) => {
    await search(step, `Be brief, ${release}.`);
    await search(step, `Be thorough, ${release}.`);
  };
  const first = await execute(NEW_RUN, work('old'));
  expect(kinds()).toHaveLength(2);
  await execute(first, work('new'));
  expect(kinds()).toHaveLength(2);
});
