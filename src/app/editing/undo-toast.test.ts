import { beforeEach, expect, it } from 'vitest';
import { outlineOf, plan } from '../../../test/support/plans';
import { Project, project } from '../project';
import { toasts } from '../toasts';
import { showUndoToast } from './undo-toast';

const add = (name: string) => (draft) => draft.add(draft.rootId, { name });
const pressUndo = () => toasts.value.find(({ text }) => text === 'Added').action.run();

beforeEach(() => {
  project.value = new Project('open', plan('Build'));
  project.value.edit('Add', add('Crane'));
  showUndoToast(project.value, 'Added');
});

it('undoes its own edit', () => {
  pressUndo();
  expect(outlineOf(project.value.tree)).toBe('Build');
});

it('spares typing that has yet to reach the plan, and says why it did nothing', () => {
  project.value.editSoon('Add', add('Fence'), {});
  pressUndo();
  expect(outlineOf(project.value.tree)).toBe('Build, Crane, Fence');
  expect(toasts.value.at(-1).text).toContain('The plan has changed since');
});
