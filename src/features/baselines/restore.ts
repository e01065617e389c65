import { editInTurn } from '../../app/project/one-revision';
import type { Project } from '../../app/project/project';
import { eachOf, type Steps } from '../../common/steps';
import { clip } from '../../common/text';
import type { Baseline } from '../../tree/baseline';
import type { Change } from '../../tree/patch';
import { sameData } from '../../tree/three-way';
import type { Tree } from '../../tree/tree';
import { LONGEST_NAME } from './names';

function* changesTo(wanted: Tree, present: Tree): Steps<Change[]> {
  const changes: Change[] = [];
  yield* eachOf(wanted.nodes(), (after) => {
    const before = present.get(after.id) ?? null;
    if (before !== after && !sameData(before, after)) changes.push([before, after]);
  });
  yield* eachOf(present.nodes(), (before) => {
    if (!wanted.get(before.id)) changes.push([before, null]);
  });
  return changes;
}

/**
 * Puts the plan back as the baseline has it, in one undo step. Undo lasts only until the page is
 * closed, so `keepsPresent` first saves the plan as another baseline. False if nothing differs.
 */
export async function restoreBaseline(
  project: Project,
  { id, name }: Baseline,
  keepsPresent: boolean,
): Promise<boolean> {
  const { baselines, tree } = project;
  function* draft(): Steps<Change[]> {
    return yield* changesTo(yield* baselines.treeInSteps(id), tree);
  }
  async function commit(changes: Change[]): Promise<boolean> {
    if (changes.length === 0) return false;
    const copyName = clip(`Before restoring ${name}`, LONGEST_NAME);
    // Both reach the store in one write, so the plan is never restored there without its copy.
    const saving = keepsPresent && baselines.save(copyName, { isAutomatic: true });
    project.commit({ label: 'Restore baseline', changes });
    await saving;
    return true;
  }
  return editInTurn(project, draft, commit);
}
