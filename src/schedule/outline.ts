// A tree's nodes by number, read once, so that the network is built without asking the tree again.
import { inRanges, type Steps } from '../common/steps';
import type { NodeId, TreeNode } from '../tree/node';
import type { NodeTable } from '../tree/node-table';

export interface Outline {
  /** A node's place is its position here. 0 is no node's. */
  readonly table: NodeTable;
  /** In outline order. */
  readonly nodes: readonly TreeNode[];
  /** The place of each of them. */
  readonly order: Int32Array;
  /** By place. */
  readonly parents: Int32Array;
}

export function* outlineOf(table: NodeTable, rootId: NodeId): Steps<Outline> {
  const nodes: TreeNode[] = [];
  const order = new Int32Array(table.size);
  const parents = new Int32Array(table.end);
  const waiting = [rootId];
  const waitingParents = [0];
  yield* inRanges(table.size, (_from, to) => {
    while (nodes.length < to && waiting.length > 0) {
      const place = table.positionOf(waiting.pop() as NodeId);
      const node = table.at(place) as TreeNode;
      order[nodes.length] = place;
      nodes.push(node);
      parents[place] = waitingParents.pop() as number;
      for (let index = node.children.length - 1; index >= 0; index--) {
        waiting.push(node.children[index] as NodeId);
        waitingParents.push(place);
      }
    }
  });
  return { table, nodes, order, parents };
}
