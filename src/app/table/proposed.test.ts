import 'fake-indexeddb/auto';
import { afterEach, beforeEach, expect, it } from 'vitest';
import { planOf } from '../../../test/support/plans';
import { DEFAULT_PRICES } from '../../providers/models';
import type { Run } from '../../research/run';
import { createRun } from '../../research/run-changes';
import { ACCEPTED } from '../../workflows/evaluation/usage-measures';
import { postMessage } from '../chat/thread';
import { Project, project } from '../project';
import { acceptOffer } from '../review/accept';
import { type Offer, offerOfRun, setDismissed } from '../review/offer';
import { pendingPreviews } from '../review/pending';
import { runs, saveRun } from '../runs/store';
import { acceptValue, proposedIn, rejectValue } from './proposed';

const NAMES = ['A', 'B', 'C', 'D', 'E', 'F', 'G'];
let opened = 0;
let id = '';
let stopReading: () => void;

const run = () => runs.value.get(id) as Run;
const offer = () => offerOfRun(run()) as Offer;
const share = () => ACCEPTED.of(run(), DEFAULT_PRICES);
const cells = () => pendingPreviews.value.flatMap(proposedIn);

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
  project.value = new Project(projectId, planOf([...NAMES, 'Known', 'Late'], content));
  stopReading = pendingPreviews.subscribe(() => {});
  const created = createRun({ projectId, workflow: 'research_column', title: '', input: {} });
  id = created.id;
  saveRun({ ...created, state: 'finished', report: reportOn([...NAMES, 'Known']) });
  postMessage({ kind: 'run', runId: id });
  await expect.poll(cells).toHaveLength(7);
});
afterEach(() => stopReading());

it('counts six of seven cells that were accepted by their ticks as 86%', async () => {
  expect(share()).toBeNull();
  for (const cell of cells().slice(0, 6)) await acceptValue(cell);
  expect(share()).toBe(6 / 7);
  setDismissed(offer(), true);
  expect(share()).toBe(6 / 7);
  project.value.undo();
  expect(share()).toBe(5 / 7);
  project.value.redo();
  expect(share()).toBe(6 / 7);
});

it('adds the rest to the ticks, less what was turned down', async () => {
  const [first, second, third] = cells();
  await acceptValue(first);
  await acceptValue(second);
  rejectValue(third);
  await acceptOffer(offer());
  expect(share()).toBe(6 / 7);
  project.value.undo();
  expect(share()).toBe(2 / 7);
});

it('counts values that arrive after a tick as offered', async () => {
  await acceptValue(cells()[0]);
  saveRun({ ...run(), report: reportOn([...NAMES, 'Known', 'Late']) });
  expect(share()).toBe(1 / 8);
});

it('counts none once the last cell is turned down', () => {
  const [last, ...others] = cells();
  for (const cell of others) rejectValue(cell);
  expect(share()).toBeNull();
  rejectValue(last);
  expect(share()).toBe(0);
});

it('reads the count that an earlier version stored', () => {
  saveRun({ ...run(), review: { choices: {}, accepted: { offered: 4, taken: 3 } } });
  expect(share()).toBe(0.75);
});
