import type { Project } from '../../app/project/project';
import { pause } from '../../common/pause';
import { eachOf, runSliced, type Steps } from '../../common/steps';
import { clip } from '../../common/text';
import type { Baseline } from '../../tree/baseline';
import { type Change, isLarge } from '../../tree/patch';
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
  const wanted = await project.baselines.treeOf(id);
  const copyName = clip(`Before restoring ${name}`, LONGEST_NAME);
  let isKept = !keepsPresent;
  for (;;) {
    project.flush();
    const revision = project.revision.peek();
    const changes = await runSliced(changesTo(wanted, project.tree));
    if (changes.length === 0) return false;
    if (!isKept) await project.baselines.save(copyName, { isAutomatic: true });
    isKept = true;
    const patch = { label: 'Restore baseline', changes };
    if (isLarge(patch)) await pause();
    project.flush();
    // An edit made meanwhile would not be in the step, and so not come back with Undo.
    if (project.revision.peek() !== revision) continue;
    project.commit(patch);
    return true;
  }
}
