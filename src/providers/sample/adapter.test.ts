// @vitest-environment node
import { expect, it } from 'vitest';
import { readAll, SEARCH } from '../../../test/support/ask-provider';
import { runFor, useRuns } from '../../../test/support/runs';
import { topicWorkflow } from '../../features/topic/workflow';
import { loadProvider } from '../catalogue';
import { SAMPLE_QUESTION } from './adapter';

async function askSample(request) {
  const provider = await loadProvider('sample', { key: '', baseUrl: '' });
  return readAll(provider.stream({ ...SEARCH, ...request }, new AbortController().signal));
}

const runs = useRuns();
const json = { name: 'findings', schema: {} };

it('replays a labelled answer', async () => {
  const { answer } = await askSample({ search: { query: SAMPLE_QUESTION } });
  expect(answer.text).toMatch(/^\*\*Sample answer.+fictional/);
});

it.each([{}, { search: undefined, json }])('answers nothing else (%j)', async (request) => {
  const { failure, answer } = await askSample(request);
  expect([failure?.kind, answer.text]).toEqual(['bad-request', '']);
});

it('passes the checks of a real run, with no key and no request', async () => {
  const run = {
    ...runFor(topicWorkflow, SAMPLE_QUESTION),
    options: { provider: 'sample' } as const,
  };
  const { report } = await runs.finish(topicWorkflow, run, []);
  expect(report?.status).toBe('complete');
  expect(report?.proposal?.suggestions.map(({ name, fields }) => [name, fields?.vendor])).toEqual([
    ['Helioform HF-100', 'Helioform'],
    ['Brightvane BV-125', 'Brightvane'],
    ['Tarnwick T60', 'Tarnwick'],
  ]);
  expect(JSON.stringify(report)).not.toMatch(/"doubt"|"fieldDoubts":\{"|omissions/);
  expect(report?.proposal?.options).toEqual({ groupName: 'String inverters (sample)' });
  expect(runs.standIn.requests).toEqual([]);
});
