// What a percentage row is of. Each function returns the reason when it refuses.
import { type NodeId, nameOf } from '../../tree/node';
import { nodeAt } from '../../tree/tree';
import { isWithin } from '../../tree/walk';
import type { Project } from '../project/project';

const STEP = 'Edit percentage';

/** Those that are still there. */
export const pickedBranches = ({ tree }: Project, id: NodeId): NodeId[] =>
  nodeAt(tree, id).percentOf?.filter((picked) => tree.get(picked)) ?? [];

export function takeRowsAbove(project: Project, id: NodeId): string | undefined {
  project.flush();
  const siblings = project.tree.get(nodeAt(project.tree, id).parent ?? '')?.children ?? [];
  const cycle = project.totals().cycleIn(id, siblings.slice(0, siblings.indexOf(id)));
  if (!cycle) project.edit(STEP, (draft) => draft.update(id, { percentOf: undefined }));
  return cycle;
}

/** It takes the place of the picked branches that lie inside it. */
export function pickBranch(project: Project, id: NodeId, branch: NodeId): string | undefined {
  project.flush();
  const { tree } = project;
  const picked = pickedBranches(project, id);
  const around = picked.find((other) => isWithin(tree, branch, other));
  if (around !== undefined) return `It counts already, in ${nameOf(nodeAt(tree, around))}.`;
  const cycle = project.totals().cycleIn(id, [branch]);
  const percentOf = [...picked.filter((other) => !isWithin(tree, other, branch)), branch];
  if (!cycle) project.edit(STEP, (draft) => draft.update(id, { percentOf }));
  return cycle;
}

/** Without its last branch, the row is of the rows above it again. */
export function dropBranch(project: Project, id: NodeId, branch: NodeId): string | undefined {
  const percentOf = pickedBranches(project, id).filter((other) => other !== branch);
  if (percentOf.length === 0) return takeRowsAbove(project, id);
  project.edit(STEP, (draft) => draft.update(id, { percentOf }));
  return undefined;
}
