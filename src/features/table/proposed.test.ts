import 'fake-indexeddb/auto';
import { afterEach, beforeEach, expect, it } from 'vitest';
import { planOf } from '../../../test/support/plans';
import { createApp } from '../../app/app';
import { Project } from '../../app/project/project';
import { acceptOffer } from '../../app/review/accept';
import { type Offer, offerOfRun, setDismissed } from '../../app/review/offer';
import { pendingPreviews } from '../../app/review/pending';
import { DEFAULT_PRICES } from '../../providers/prices';
import { ACCEPTED } from '../../research/measure';
import type { Run } from '../../research/run';
import { createRun } from '../../research/run-changes';
import { acceptValue, proposedIn, rejectValue } from './proposed';

const NAMES = ['A', 'B', 'C', 'D', 'E', 'F', 'G'];
const app = createApp([]);
let opened = 0;
let id = '';
let stopReading: () => void;

const run = () => app.runs.byId.value.get(id) as Run;
const offer = () => offerOfRun(run()) as Offer;
const share = () => ACCEPTED.of(run(), DEFAULT_PRICES);
const cells = () => pendingPreviews(app).value.flatMap(proposedIn);

function reportOn(names: string[]): Run['report'] {
  const suggestions = names.map((name) => ({
    key: name,
    name,
    target: name,
    fields: { leadTime: '6 weeks' },
  }));
  const proposal = { label: 'Fill', destination: null, suggestions };
  return { status: 'complete', summary: '', sections: [], sources: [], proposal };
}

beforeEach(async () => {
  const projectId = `project-${++opened}`;
  const content = { Known: { fields: { leadTime: '6 weeks' } } };
  app.project.value = new Project(projectId, planOf([...NAMES, 'Known', 'Late'], content));
  stopReading = pendingPreviews(app).subscribe(() => {});
  const created = createRun({ projectId, workflow: 'research_column', title: '', input: {} });
  id = created.id;
  app.runs.add({ ...created, state: 'finished', report: reportOn([...NAMES, 'Known']) });
  app.chat.post({ kind: 'run', runId: id });
  await expect.poll(cells).toHaveLength(7);
});
afterEach(() => stopReading());

it('counts six of seven cells that were accepted by their ticks as 86%', async () => {
  expect(share()).toBeNull();
  for (const cell of cells().slice(0, 6)) await acceptValue(app, cell);
  expect(share()).toBe(6 / 7);
  setDismissed(app, offer(), true);
  expect(share()).toBe(6 / 7);
  app.project.value.undo();
  expect(share()).toBe(5 / 7);
  app.project.value.redo();
  expect(share()).toBe(6 / 7);
});

it('adds the rest to the ticks, less what was turned down', async () => {
  const [first, second, third] = cells();
  await acceptValue(app, first);
  await acceptValue(app, second);
  rejectValue(app, third);
  await acceptOffer(app, offer());
  expect(share()).toBe(6 / 7);
  app.project.value.undo();
  expect(share()).toBe(2 / 7);
});

it('counts values that arrive after a tick as offered', async () => {
  await acceptValue(app, cells()[0]);
  app.runs.get(id).save({ ...run(), report: reportOn([...NAMES, 'Known', 'Late']) });
  expect(share()).toBe(1 / 8);
});

it('counts none once the last cell is turned down', () => {
  const [last, ...others] = cells();
  for (const cell of others) rejectValue(app, cell);
  expect(share()).toBeNull();
  rejectValue(app, last);
  expect(share()).toBe(0);
});

it('reads the count that an earlier version stored', () => {
  app.runs.get(id).save({ ...run(), review: { choices: {}, accepted: { offered: 4, taken: 3 } } });
  expect(share()).toBe(0.75);
});
