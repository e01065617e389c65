import { expect, it } from 'vitest';
import { planOf } from '../../../test/support/plans';
import { Draft } from '../../tree/draft';
import { commitWhenDrafted } from './one-revision';
import { Project } from './project';

it('keeps what is typed while a large edit waits for its task', async () => {
  const project = new Project('plan', planOf(['Site']));
  function* addRows() {
    const draft = new Draft(project.tree);
    for (let row = 0; row < 1000; row++) draft.add('Site', { name: `Row ${row}` });
    return { patch: yield* draft.patchInSteps('Add rows') };
  }
  const adding = commitWhenDrafted(project, addRows, ({ patch }) => project.commit(patch));
  project.editSoon('Rename', (draft) => draft.update('Site', { name: 'Yard' }), {});
  await adding;

  expect(project.tree.get('Site')).toMatchObject({ name: 'Yard', children: { length: 1000 } });
  expect(project.undo()).toBe('Add rows');
  expect(project.tree.get('Site')).toMatchObject({ name: 'Yard', children: [] });
});
