import type { Row, VisibleRows } from '../../app/project/visible-rows';
import { addTo } from '../../common/records';
import { oncePer } from '../../common/remembered';
import type { Dependency, NodeId, TreeNode } from '../../tree/node';
import type { Tree } from '../../tree/tree';

export interface Link {
  readonly dependency: Dependency;
  /** The row that waits. */
  readonly holder: NodeId;
  /** The places of the two rows. */
  readonly fromIndex: number;
  readonly toIndex: number;
}

/** Of one row, to or from rows that are out of view. More would lie on top of each other. */
const MOST_FAR_LINKS = 30;

/** The rows that wait for each row. The tree is read once, and its patches keep this true. */
const successorsIn = oncePer((tree: Tree): Map<NodeId, NodeId[]> => {
  const successors = new Map<NodeId, NodeId[]>();
  function add({ id, dependencies = [] }: TreeNode): void {
    for (const { on } of dependencies) addTo(successors, on, id);
  }
  for (const node of tree.nodes()) add(node);
  tree.subscribe(({ changes }) => {
    const relinked = changes.filter(([one, other]) => one?.dependencies !== other?.dependencies);
    const stale = new Set(relinked.map(([before]) => before?.id));
    const left = relinked.flatMap(([before]) => before?.dependencies ?? []);
    for (const on of new Set(left.map((dependency) => dependency.on))) {
      successors.set(on, successors.get(on)?.filter((id) => !stale.has(id)) ?? []);
    }
    for (const [, after] of relinked) if (after) add(after);
  });
  return successors;
});

/** The links that have an end among `near`, and the other on any row that shows. */
export function linksAt(tree: Tree, all: VisibleRows, near: readonly Row[]): Link[] {
  const nearIndex = new Map(near.map(({ node, index }) => [node.id, index]));
  const links: Link[] = [];
  for (const { node, index } of near) {
    let far = 0;
    const farIndex = (id: NodeId): number => (far++ < MOST_FAR_LINKS ? all.indexOf(id) : -1);
    for (const dependency of node.dependencies ?? []) {
      const fromIndex = nearIndex.get(dependency.on) ?? farIndex(dependency.on);
      if (fromIndex >= 0) links.push({ dependency, holder: node.id, fromIndex, toIndex: index });
    }
    far = 0;
    for (const holder of successorsIn(tree).get(node.id) ?? []) {
      const toIndex = nearIndex.has(holder) ? -1 : farIndex(holder);
      if (toIndex < 0) continue;
      for (const dependency of tree.get(holder)?.dependencies ?? []) {
        if (dependency.on === node.id)
          links.push({ dependency, holder, fromIndex: index, toIndex });
      }
    }
  }
  return links;
}
