import { dependenciesOf, dependentsOf } from '../../tree/dependencies';
import { nodeAt } from '../../tree/tree';
import { type Asked, placeOf, quoted, type Reply, SELECT_FIRST } from './reply';
import { listing } from './scope';

export function predecessors({ scene: { tree }, nodes: [node] }: Asked): Reply {
  if (!node) return SELECT_FIRST;
  const found = dependenciesOf(tree, node).map(({ on }) => nodeAt(tree, on));
  if (found.length === 0) return { text: `${quoted(node)} depends on nothing.` };
  return listing(`${quoted(node)} depends on`, found, (each) => placeOf(tree, each));
}

export function successors({ scene: { tree }, nodes: [node] }: Asked): Reply {
  if (!node) return SELECT_FIRST;
  const found = dependentsOf(tree, node.id);
  if (found.length === 0) return { text: `Nothing depends on ${quoted(node)}.` };
  return listing(`Waiting for ${quoted(node)}`, found, (each) => placeOf(tree, each));
}
