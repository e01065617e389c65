import { expect, it } from 'vitest';
import { planOf } from '../../../test/support/plans';
import { Draft } from '../../tree/draft';
import { editInTurn } from './one-revision';
import { Project } from './project';

it('keeps what is typed while a large edit waits for its task, and after it', async () => {
  const project = new Project('plan', planOf(['Site']));
  function* addRows() {
    const draft = new Draft(project.tree);
    for (let row = 0; row < 1000; row++) draft.add('Site', { name: `Row ${row}` });
    return { patch: yield* draft.patchInSteps('Add rows') };
  }
  const adding = editInTurn(project, addRows, ({ patch }) => project.commit(patch));
  project.editSoon('Rename', (draft) => draft.update('Site', { name: 'Yard' }), {});
  await adding;

  project.flush();
  expect(project.tree.get('Site')).toMatchObject({ name: 'Yard', children: { length: 1000 } });
  expect([project.undo(), project.undo()]).toEqual(['Rename', 'Add rows']);
  expect(project.tree.get('Site')).toMatchObject({ name: 'Site', children: [] });
});

function pasteSlowly(project: Project) {
  function* rename() {
    const draft = new Draft(project.tree);
    draft.update('Site', { name: 'Pasted' });
    for (const until = performance.now() + 30; performance.now() < until; ) yield;
    return { patch: draft.toPatch('Paste') };
  }
  return editInTurn(project, rename, ({ patch }) => project.commit(patch));
}

it('counts a long edit as unsaved until it lands', async () => {
  const project = new Project('plan', planOf(['Site']));
  const pasting = pasteSlowly(project);
  expect([project.tree.get('Site').name, project.holdsEdit.value]).toEqual(['Site', true]);
  await pasting;
  expect([project.tree.get('Site').name, project.holdsEdit.value]).toEqual(['Pasted', false]);
});

it('puts a long edit before whatever is edited or undone while it is drafted', async () => {
  const project = new Project('plan', planOf(['Site']));
  const first = pasteSlowly(project);
  project.edit('Rename', (draft) => draft.update('Site', { name: 'Typed' }));
  await first;
  expect(project.tree.get('Site').name).toBe('Typed');

  const second = pasteSlowly(project);
  expect(project.undo()).toBe('Paste');
  await second;
  expect(project.tree.get('Site').name).toBe('Typed');
  expect([project.undo(), project.undo(), project.undo()]).toEqual(['Rename', 'Paste', null]);
});

it('drafts again over an edit from another tab', async () => {
  const project = new Project('plan', planOf(['Site']));
  const pasting = pasteSlowly(project);
  const elsewhere = new Draft(project.tree);
  elsewhere.update('Site', { notes: 'From another tab' });
  project.tree.apply(elsewhere.toPatch('Notes'));
  await pasting;
  expect(project.tree.get('Site')).toMatchObject({ name: 'Pasted', notes: 'From another tab' });
});

it('rejects a long edit that cannot be drafted, and holds nothing', async () => {
  const project = new Project('plan', planOf(['Site']));
  function* refuse() {
    yield;
    throw new Error('No cell.');
  }
  await expect(editInTurn(project, refuse, () => {})).rejects.toThrow('No cell.');
  await expect.poll(() => project.holdsEdit.value).toBe(false);
});
