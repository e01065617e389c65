import 'fake-indexeddb/auto';
import { expect, it, vi } from 'vitest';
import { QUICK_CASES } from '../../workflows/evaluation/cases';
import type { ModelResult } from '../../workflows/evaluation/scores';
import { runSuite } from '../../workflows/evaluation/suite';
import { researchSettings } from '../settings';
import { failedModels, lastSuite, startSuite } from './suite';

vi.mock('../../workflows/evaluation/suite');

async function suiteScoring(model: string, scored: number, problem?: string) {
  const cases = QUICK_CASES.slice(0, scored).map(({ id }) => ({ id, values: {}, misses: [] }));
  const results: ModelResult[] = [{ model, cases, problem }];
  vi.mocked(runSuite).mockImplementation(async (_, { onProgress }) => {
    onProgress?.(results, scored);
    return results;
  });
  await startSuite({ cases: QUICK_CASES, models: [{ provider: 'gemini', model }], repeats: 1 });
  const { results: latest, earlier } = lastSuite.value;
  return [latest[0]?.model, earlier?.results[0]?.model];
}

it('keeps the last finished scores until another suite has finished', async () => {
  researchSettings.update({ keys: { gemini: 'key' } });
  expect(await suiteScoring('first', QUICK_CASES.length)).toEqual(['first', undefined]);
  expect(await suiteScoring('refused', 0, 'No credit.')).toEqual(['first', undefined]);
  expect(failedModels.value).toMatchObject([{ problem: 'No credit.' }]);
  expect(await suiteScoring('short', 1, 'No credit.')).toEqual(['short', 'first']);
  expect(await suiteScoring('shorter', 1, 'No credit.')).toEqual(['shorter', 'first']);
  expect(await suiteScoring('whole', QUICK_CASES.length)).toEqual(['whole', undefined]);
  expect(failedModels.value).toEqual([]);
});
