import 'fake-indexeddb/auto';
import { expect, it, vi } from 'vitest';
import { createRun } from '../../research/run-changes';
import { saved } from '../../storage/saver';
import { createApp } from '../app';
import { RECENT_RUNS } from './runs';

const { runs } = createApp([]);

function longRun(projectId: string) {
  const steps = Array.from({ length: 50 }, (_, index) => ({
    id: `step-${index}`,
    title: 'Row',
    status: 'pending',
    calls: [],
    notes: [],
  }));
  return { ...createRun({ projectId, workflow: 'column', title: 'Lead times', input: {} }), steps };
}

it('stores a burst of changes to a long run once, by the time that saved() resolves', async () => {
  const run = longRun('burst');
  const live = runs.add(run);
  const put = vi.spyOn(runs.records, 'put');
  for (let activeMs = 1; activeMs <= 20; activeMs++) live.save({ ...run, activeMs });
  await saved();
  expect(put).toHaveBeenCalledTimes(1);
  expect(await runs.records.list('burst')).toMatchObject([{ activeMs: 20 }]);
  await vi.waitFor(() => expect(runs.byId.value.get(run.id)?.activeMs).toBe(20));
});

it('never lets a waiting copy replace the finished run', async () => {
  const run = longRun('finish');
  const live = runs.add(run);
  live.save(run);
  live.save({ ...run, activeMs: 1 });
  live.save({ ...run, state: 'finished' });
  await saved();
  expect(await runs.records.list('finish')).toMatchObject([{ state: 'finished' }]);
  expect(runs.byId.value.get(run.id)?.state).toBe('finished');
});

it('shows a tick at once, on the newest copy', () => {
  const run = longRun('tick');
  const live = runs.add(run);
  live.save(run);
  live.save({ ...run, activeMs: 7 });
  const review = { choices: { ticks: { row: false } } };
  live.update((latest) => ({ ...latest, review }));
  expect(runs.byId.value.get(run.id)).toMatchObject({ activeMs: 7, review });
});

it('shelves old runs, which read, hide keys, change and store as before', async () => {
  const app = createApp([]);
  const key = 'pasted-before-it-was-a-key';
  const all = Array.from({ length: RECENT_RUNS + 2 }, (_, createdAt) => ({
    ...longRun('shelved'),
    title: `Łódź ${key}`,
    state: 'finished',
    createdAt: Date.now() + createdAt,
  }));
  const [oldest, , recent] = all.map((run) => app.runs.add(run));
  app.runs.tidy('shelved');
  await vi.waitFor(() => expect(oldest.run).not.toBe(all[0]));
  expect(recent.run).toBe(all[2]);
  expect(structuredClone(oldest.run)).toEqual(all[0]);
  expect(oldest.run.steps).toBe(oldest.run.steps);

  app.settings.configure({ keys: { gemini: key } });
  expect(oldest.run.title).toBe('Łódź [key removed]');
  const review = { choices: {}, dismissed: true };
  oldest.update((run) => ({ ...run, review }));
  await saved();
  expect(oldest.run.review).toEqual(review);
  expect(await app.runs.records.list('shelved')).toMatchObject([{ steps: all[0].steps, review }]);
});
