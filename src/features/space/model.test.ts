import { expect, it, onTestFinished, vi } from 'vitest';
import { solarPlan } from '../../../test/support/solar-plan';
import { setFolded, zoomTo } from '../../app/editing/folding';
import { Project } from '../../app/project/project';
import { TimeSlice } from '../../common/pause';
import { buildModel, type SpaceModel } from './model';

const open = () => new Project('plan', solarPlan());

async function modelOf(project: Project) {
  const model = (await buildModel(project, new AbortController().signal)) as SpaceModel;
  const of = (values: ArrayLike<number>, id: string) => values[model.indexOf.get(id) ?? -1];
  return { ...model, of };
}

it('gives a node the number of its main branch', async () => {
  const { of, branches } = await modelOf(open());
  expect(['Phase 1', 'Design', 'Cables'].map((id) => of(branches, id))).toEqual([0, 0, 2]);
});

it('makes the area follow the cost in the plan’s currency', async () => {
  const { of, sizes, sizedBy } = await modelOf(open());
  expect(sizedBy?.currency).toBe('USD');
  expect(sizes[0]).toBe(1);
  expect(of(sizes, 'Transformer T1') ** 2).toBeCloseTo(90 / 145);
  expect(of(sizes, 'Procurement') ** 2).toBeCloseTo(125 / 145);
  expect(of(sizes, 'Transformer T2')).toBe(0);
});

it('counts nodes instead in a branch without costs', async () => {
  const project = open();
  zoomTo(project, 'Marketing');
  const { ids, sizes, sizedBy } = await modelOf(project);
  expect(ids[0]).toBe('Marketing');
  expect([sizedBy, ...sizes]).toEqual([null, 1, 0, 0, 0]);
});

it('marks folded and researched nodes, and leaves out what a fold hides', async () => {
  const project = open();
  const sources = [{ title: 'Cable guide', url: 'https://cables.example/guide' }];
  project.edit('Cite', (draft) => draft.update('Cables', { sources }));
  setFolded(project, ['Phase 1'], true);
  const { ids, folded, researched } = await modelOf(project);
  expect(ids.filter((_, node) => folded[node])).toEqual(['Phase 1']);
  expect(ids.filter((_, node) => researched[node])).toEqual(['Cables']);
  expect(ids).not.toContain('Design');
});

it('shows only the way to what passes a filter', async () => {
  const project = open();
  project.filter.value = { ids: new Set(['Cables']), label: 'Cables' };
  expect((await modelOf(project)).ids.slice(1)).toEqual(['Procurement', 'Cables']);
});

it('gives up when the tree changes between two slices', async () => {
  const project = open();
  const isOver = vi.spyOn(TimeSlice.prototype, 'isOver').mockReturnValue(true);
  onTestFinished(() => isOver.mockRestore());
  const building = buildModel(project, new AbortController().signal);
  project.edit('Delete', (draft) => draft.remove('Procurement'));
  expect(await building).toBeNull();
});
