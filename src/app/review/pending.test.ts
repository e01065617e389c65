import 'fake-indexeddb/auto';
import { afterEach, beforeEach, expect, it } from 'vitest';
import { Tree } from '../../tree/tree';
import { createApp } from '../app';
import { Project } from '../project/project';
import { acceptOffer } from './accept';
import { choose, setDismissed } from './offer';
import { pendingPreviews } from './pending';

const app = createApp([]);
let opened = 0;
let stopReading: () => void;

function openProject() {
  app.project.value = new Project(`project-${++opened}`, Tree.empty('Plan'));
}

function propose(name: string) {
  const proposal = { label: 'Add', destination: 'root', suggestions: [{ key: 'a', name }] };
  app.chat.post({ kind: 'proposal', text: '', proposal, acceptLabel: 'Apply' });
}

const pending = () =>
  expect.poll(() =>
    pendingPreviews(app).value.flatMap(({ preview }) =>
      preview.rows.map((row) => `${row.suggestion.name} ${row.status} ${row.ticked}`),
    ),
  );

beforeEach(() => {
  openProject();
  stopReading = pendingPreviews(app).subscribe(() => {});
});
afterEach(() => stopReading());

it('follows ticks and edits to the plan', async () => {
  propose('Crane');
  await pending().toEqual(['Crane new true']);
  choose(app, pendingPreviews(app).value[0].offer, { ticks: { a: false } });
  await pending().toEqual(['Crane new false']);
  app.project.value.edit('Add', (draft) => draft.add('root', { name: 'Crane' }));
  await pending().toEqual(['Crane present false']);
});

it('drops what is accepted, and has it again after an undo', async () => {
  propose('Crane');
  await pending().toHaveLength(1);
  await acceptOffer(app, pendingPreviews(app).value[0].offer);
  await pending().toEqual([]);
  app.project.value.undo();
  await pending().toEqual(['Crane new true']);
  app.project.value.redo();
  await pending().toEqual([]);
});

it('holds the three newest that are not dismissed, and none of another project', async () => {
  for (const name of ['Crane', 'Fence', 'Gravel', 'Lighting']) propose(name);
  await pending().toEqual(['Fence new true', 'Gravel new true', 'Lighting new true']);
  const { offer } = pendingPreviews(app).value[0];
  setDismissed(app, pendingPreviews(app).value[1].offer, true);
  await pending().toEqual(['Fence new true', 'Lighting new true']);
  openProject();
  await pending().toEqual([]);
  expect(await acceptOffer(app, offer)).toBe(false);
  expect(app.project.value.tree.size).toBe(1);
});
