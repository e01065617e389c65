import { beforeEach, expect, it } from 'vitest';
import { outlineOf, plan } from '../../../test/support/plans';
import { createApp } from '../app';
import { Project } from '../project/project';
import { showUndoToast } from './undo-toast';

const app = createApp([]);
const add = (name: string) => (draft) => draft.add(draft.rootId, { name });
const pressUndo = () => app.toasts.shown.value.find(({ text }) => text === 'Added').action.run();

beforeEach(() => {
  app.project.value = new Project('open', plan('Build'));
  app.project.value.edit('Add', add('Crane'));
  showUndoToast(app, app.project.value, 'Added');
});

it('undoes its own edit', () => {
  pressUndo();
  expect(outlineOf(app.project.value.tree)).toBe('Build');
});

it('spares typing that has yet to reach the plan, and says why it did nothing', () => {
  app.project.value.editSoon('Add', add('Fence'), {});
  pressUndo();
  expect(outlineOf(app.project.value.tree)).toBe('Build, Crane, Fence');
  expect(app.toasts.shown.value.at(-1).text).toContain('The plan has changed since');
});
