import { addTo } from '../common/records';
import { eachOf, type Steps } from '../common/steps';
import type { NodeId, TreeNode } from '../tree/node';
import { rootOf, type Tree } from '../tree/tree';
import { Totals } from './totals';

const NODES_PER_STEP = 1024;

/** Adds a plan up in short steps. The tree must take no patch meanwhile. */
export function* totalsInSteps(tree: Tree): Steps<Totals> {
  /** A long list is shown to the totals a part at a time. */
  let partial: TreeNode | undefined;
  const get = (id: NodeId): TreeNode | undefined => (id === partial?.id ? partial : tree.get(id));
  let isRead = false;
  const nodes = (): IterableIterator<TreeNode> => (isRead ? tree.nodes() : [].values());
  const totals = new Totals({ rootId: tree.rootId, get, nodes });
  const beneath = new Map<NodeId | null, TreeNode[]>();
  yield* eachOf(tree.nodesWithValues(), (node) => {
    totals.meet(node);
    if (node.children.length > 0) addTo(beneath, node.parent, node);
  });
  const branches = [rootOf(tree)];
  yield* eachOf(branches, ({ id }) => {
    for (const one of beneath.get(id) ?? []) if (totals.hasAmountsUnder(one.id)) branches.push(one);
  });
  isRead = true;

  let done = 0;
  for (const branch of branches.reverse()) {
    const { id, children, alternatives } = branch;
    const isLong = children.length > NODES_PER_STEP && !alternatives;
    for (let shown = 0; isLong && shown < children.length; ) {
      const before = partial ?? branch;
      shown += NODES_PER_STEP;
      partial = { ...branch, children: children.slice(0, shown) };
      totals.update({ label: '', changes: [[before, partial]] });
      totals.of(id);
      yield;
    }
    partial = undefined;
    totals.of(id);
    done += children.length;
    if (done < NODES_PER_STEP) continue;
    done = 0;
    yield;
  }
  return totals;
}
