// What a file's own rows come to in the plan, which is what its total can be held against.
import { eachOf, type Steps } from '../../common/steps';
import type { Total } from '../../estimate/total';
import { totalsInSteps } from '../../estimate/totals-in-steps';
import type { NodeId, TreeNode } from '../../tree/node';
import { changedId, type Patch } from '../../tree/patch';
import { nodeAt, rootOf, Tree } from '../../tree/tree';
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
  const nodes = new Map<NodeId, TreeNode>();
  yield* eachOf(plan.nodes(), (row) => nodes.set(row.id, row));
  yield* eachOf(patch.changes, (change) =>
    change[1] ? nodes.set(change[1].id, change[1]) : nodes.delete(changedId(change)),
  );
  yield* eachOf(others, (id) =>
    nodes.set(id, { ...(nodes.get(id) ?? nodeAt(plan, id)), fields: {} }),
  );
  return (yield* totalsInSteps(new Tree(plan.rootId, nodes))).of(plan.rootId);
}
