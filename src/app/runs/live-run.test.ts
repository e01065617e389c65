import 'fake-indexeddb/auto';
import { expect, it, vi } from 'vitest';
import { createRun } from '../../research/run-changes';
import { saved } from '../../storage/saver';
import { createApp } from '../app';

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
