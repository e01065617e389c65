// What a file's own rows come to in the plan, which is what its total can be held against.
import { eachOf, type Steps } from '../../common/steps';
import type { Total } from '../../estimate/total';
import { totalsInSteps } from '../../estimate/totals-in-steps';
import type { NodeId, TreeNode } from '../../tree/node';
import { changedId, type Patch } from '../../tree/patch';
import { nodeAt, rootOf } from '../../tree/tree';
import type { Revision } from './compare';

/** With the patch applied and all other rows' amounts left out. Nothing, if there are no others. */
export function* totalOfOwnRows(revision: Revision, patch: Patch): Steps<Total | undefined> {
  const { plan, file, anchor, inFile, byKind, exported } = revision;
  if (exported) return undefined;
  const lacking = new Set<TreeNode>();
  yield* eachOf(byKind.removed.concat(byKind.kept), ({ row }) => lacking.add(row));
  const hasTopFields = Object.keys(rootOf(file).fields).length > 0;
  const others: NodeId[] = [];
  yield* eachOf(plan.nodes(), (row) => {
    const isOwn = row === anchor ? hasTopFields : inFile.has(row) || lacking.has(row);
    if (!isOwn && Object.keys(row.fields).length > 0) others.push(row.id);
  });
  if (others.length === 0) return undefined;
  const changed = new Map<NodeId, TreeNode | null>();
  yield* eachOf(patch.changes, (change) => changed.set(changedId(change), change[1]));
  yield* eachOf(others, (id) =>
    changed.set(id, { ...(changed.get(id) ?? nodeAt(plan, id)), fields: {} }),
  );
  return (yield* totalsInSteps(yield* plan.copy([changed]))).of(plan.rootId);
}
