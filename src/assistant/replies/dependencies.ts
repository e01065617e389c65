import {
  addDependency,
  dependenciesOf,
  dependentsOf,
  removeDependency,
} from '../../tree/dependencies';
import { Draft } from '../../tree/draft';
import type { TreeNode } from '../../tree/node';
import { nodeAt } from '../../tree/tree';
import { type Asked, named, placeOf, quoted, type Reply, SELECT_FIRST, targetsOf } from './reply';
import { listing } from './scope';

/** The request's `parent` is the node to wait for. */
export function link(asked: Asked): Reply {
  const { scene, parent: first } = asked;
  const nodes = targetsOf(asked);
  if (!first || nodes.length === 0) return SELECT_FIRST;
  const draft = new Draft(scene.tree);
  for (const { id } of nodes) {
    const refusal = addDependency(draft, id, { on: first.id });
    if (refusal) return { text: `Nothing changed. ${refusal}` };
  }
  return {
    text: `${named(nodes)} now ${nodes.length > 1 ? 'depend' : 'depends'} on ${quoted(first)}.`,
    patch: draft.toPatch('Add dependency'),
  };
}

/** "between A and B" does not say which waits, so the link goes whichever way it points. */
export function unlink({ scene, nodes: [node], parent: other }: Asked): Reply {
  if (!node || !other) return SELECT_FIRST;
  const waits = (a: TreeNode, b: TreeNode): boolean =>
    dependenciesOf(scene.tree, a).some(({ on }) => on === b.id);
  const [later, first] = waits(node, other) ? [node, other] : [other, node];
  if (!waits(later, first)) return { text: `${named([node, other])} are not linked.` };
  const draft = new Draft(scene.tree);
  removeDependency(draft, later.id, first.id);
  return {
    text: `${quoted(later)} no longer depends on ${quoted(first)}.`,
    patch: draft.toPatch('Remove dependency'),
  };
}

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
