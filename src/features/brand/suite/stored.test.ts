import 'fake-indexeddb/auto';
import { expect, it, vi } from 'vitest';
import { createApp } from '../../../app/app';
import { QUICK_CASES } from './cases';
import type { ModelResult } from './scores';
import { failedModels, lastSuite, startSuite } from './stored';
import { runSuite } from './suite';

vi.mock('./suite');

const app = createApp([]);

async function suiteScoring(model: string, scored: number, problem?: string) {
  const cases = QUICK_CASES.slice(0, scored).map(({ id }) => ({ id, values: {}, misses: [] }));
  const results: ModelResult[] = [{ model, cases, problem }];
  vi.mocked(runSuite).mockImplementation(async (_, { onProgress }) => {
    onProgress?.(results, scored);
    return results;
  });
  await startSuite(app, {
    cases: QUICK_CASES,
    models: [{ provider: 'gemini', model }],
    repeats: 1,
  });
  const { results: latest, earlier } = lastSuite(app).value;
  return [latest[0]?.model, earlier?.results[0]?.model];
}

it('keeps the last finished scores until another suite has finished', async () => {
  app.settings.configure({ keys: { gemini: 'key' } });
  expect(await suiteScoring('first', QUICK_CASES.length)).toEqual(['first', undefined]);
  expect(await suiteScoring('refused', 0, 'No credit.')).toEqual(['first', undefined]);
  expect(failedModels(app).value).toMatchObject([{ problem: 'No credit.' }]);
  expect(await suiteScoring('short', 1, 'No credit.')).toEqual(['short', 'first']);
  expect(await suiteScoring('shorter', 1, 'No credit.')).toEqual(['shorter', 'first']);
  expect(await suiteScoring('whole', QUICK_CASES.length)).toEqual(['whole', undefined]);
  expect(failedModels(app).value).toEqual([]);
});
