import { WIDE } from './child-cache';
import type { NodeId, TreeNode } from './node';
import { nodeAt, type TreeReader } from './tree';

/** A long list is searched this often before an index of it pays. */
const MOST_SEARCHES = 8;

interface WideList {
  readonly children: readonly NodeId[];
  /** Rows are mostly asked for in order. */
  latest: number;
  searches: number;
  positions?: ReadonlyMap<NodeId, number>;
}

/** Work breakdown numbers, in the plan's own order. They hold through any edit. */
export class Numbering {
  readonly #tree: TreeReader;
  readonly #wide = new Map<NodeId, WideList>();

  constructor(tree: TreeReader) {
    this.#tree = tree;
  }

  /** "1.2.3", or '' for the root. */
  of(id: NodeId): string {
    const places: number[] = [];
    for (let node = nodeAt(this.#tree, id); node.parent !== null; ) {
      const parent = nodeAt(this.#tree, node.parent);
      places.push(this.#positionIn(parent, node.id) + 1);
      node = parent;
    }
    return places.reverse().join('.');
  }

  #positionIn({ id: parent, children }: TreeNode, id: NodeId): number {
    if (children.length < WIDE) return children.indexOf(id);
    const known = this.#wide.get(parent);
    const list = known?.children === children ? known : { children, latest: 0, searches: 0 };
    this.#wide.set(parent, list);
    if (children[list.latest] !== id) {
      list.latest = children[list.latest + 1] === id ? list.latest + 1 : search(list, id);
    }
    return list.latest;
  }
}

function search(list: WideList, id: NodeId): number {
  if (++list.searches <= MOST_SEARCHES) return list.children.indexOf(id);
  list.positions ??= new Map(list.children.map((child, at) => [child, at]));
  return list.positions.get(id) ?? -1;
}
