import type { FieldValue } from '../../fields/values';
import { fieldOf, type TreeNode } from '../../tree/node';
import { rootOf } from '../../tree/tree';
import { walk } from '../../tree/walk';
import { type Asked, listed, MOST_LISTED, named, quoted, type Reply } from './reply';

/** The branch that a question is about: the one it names, or else the whole plan. */
export const scopeOf = ({ nodes, scene }: Asked): TreeNode => nodes[0] ?? rootOf(scene.tree);

export const subjectOf = (node: TreeNode): string =>
  node.parent === null ? 'the plan' : quoted(node);

/** " under “Site”", or nothing for the whole plan. */
export function under(asked: Asked): string {
  const scope = scopeOf(asked);
  if (scope.parent === null) return asked.request.ofGroups ? ' at the top level' : '';
  return `${asked.request.ofGroups ? ' directly' : ''} under ${quoted(scope)}`;
}

/** The nodes below the scope that pass the test, in outline order. */
export function nodesIn(asked: Asked, test: (node: TreeNode) => unknown): TreeNode[] {
  const found: TreeNode[] = [];
  walk(asked.scene.tree, scopeOf(asked).id, (node, depth) => {
    if (depth > 0 && (depth === 1 || !asked.request.ofGroups) && test(node)) found.push(node);
  });
  return found;
}

/** Description and notes count as fields here. */
export function valueIn(node: TreeNode, key: string): FieldValue | undefined {
  return key === 'description' || key === 'notes' ? node[key] : fieldOf(node, key);
}

/** A heading such as "3 nodes are overdue", with the first of the nodes to click. */
export function listing<Node extends Pick<TreeNode, 'id' | 'name'>>(
  heading: string,
  nodes: readonly Node[],
  detailOf: (node: Node) => string,
): Reply {
  return { text: `${heading}: ${named(nodes, MOST_LISTED)}.`, nodes: listed(nodes, detailOf) };
}
