import 'fake-indexeddb/auto';
import { expect, it, vi } from 'vitest';
import { createRun } from '../../research/run-changes';
import { saved } from '../../storage/saver';
import { runRecords, runs, saveRun, updateRun } from './store';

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
  const put = vi.spyOn(runRecords, 'put');
  for (let activeMs = 1; activeMs <= 20; activeMs++) saveRun({ ...run, activeMs });
  await saved();
  expect(put).toHaveBeenCalledTimes(1);
  expect(await runRecords.list('burst')).toMatchObject([{ activeMs: 20 }]);
  await vi.waitFor(() => expect(runs.value.get(run.id)?.activeMs).toBe(20));
});

it('never lets a waiting copy replace the finished run', async () => {
  const run = longRun('finish');
  saveRun(run);
  saveRun({ ...run, activeMs: 1 });
  saveRun({ ...run, state: 'finished' });
  await saved();
  expect(await runRecords.list('finish')).toMatchObject([{ state: 'finished' }]);
  expect(runs.value.get(run.id)?.state).toBe('finished');
});

it('shows a tick at once, on the newest copy', () => {
  const run = longRun('tick');
  saveRun(run);
  saveRun({ ...run, activeMs: 7 });
  const review = { choices: { ticks: { row: false } } };
  updateRun(run.id, (latest) => ({ ...latest, review }));
  expect(runs.value.get(run.id)).toMatchObject({ activeMs: 7, review });
});
