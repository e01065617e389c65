import { eachOf, type Steps } from '../common/steps';
import { NodeTable } from './node-table';
import { Tree } from './tree';

/** A copy of a tree as it is at the first step, which shares its records. */
export function* snapshotOf(tree: Pick<Tree, 'rootId' | 'nodes'>): Steps<Tree> {
  const nodes = new NodeTable();
  yield* eachOf([...tree.nodes()], (node) => nodes.add(node));
  return new Tree(tree.rootId, nodes);
}
