import type { NodeId, TreeNode } from '../../tree/node';
import { nodeAt, type TreeReader } from '../../tree/tree';
import { type RowIndex, rowsUnder } from './row-index';

export interface Row {
  readonly node: TreeNode;
  readonly index: number;
  /** 0 for the top row. */
  readonly depth: number;
  /** Among its visible siblings, from 0. */
  readonly position: number;
  readonly siblings: number;
  /** `undefined` when there is nothing to unfold. */
  readonly expanded: boolean | undefined;
}

/** The last position whose offset is at most `row`. */
function positionOf(offsets: Int32Array, row: number): number {
  let low = 0;
  let high = offsets.length - 2;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if ((offsets[middle] as number) <= row) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** What folding, zoom and the filter leave in view, in outline order. The top is never folded. */
export class VisibleRows {
  /** The root, or the node that is zoomed into. It is row 0. */
  readonly top: NodeId;
  readonly #tree: TreeReader;
  readonly #index: RowIndex;

  constructor(tree: TreeReader, index: RowIndex, top: NodeId) {
    this.#tree = tree;
    this.#index = index;
    this.top = top;
  }

  get count(): number {
    return 1 + rowsUnder(this.#index.branchAt(this.top));
  }

  /** The children that show: none under a folded node. */
  childrenOf(id: NodeId): readonly NodeId[] {
    return this.#isOpen(id) ? this.#index.branchAt(id).children : [];
  }

  at(index: number): Row | undefined {
    if (index < 0 || index >= this.count) return undefined;
    let id = this.top;
    let depth = 0;
    let position = 0;
    let siblings = 1;
    for (let remaining = index; remaining > 0; depth++) {
      const { children, offsets } = this.#index.branchAt(id);
      position = positionOf(offsets, remaining - 1);
      siblings = children.length;
      remaining -= 1 + (offsets[position] as number);
      id = children[position] as NodeId;
    }
    const node = nodeAt(this.#tree, id);
    const expanded = node.children.length > 0 ? this.#isOpen(id) : undefined;
    return { node, index, depth, position, siblings, expanded };
  }

  slice(start: number, end: number): Row[] {
    const rows: Row[] = [];
    for (let index = Math.max(0, start); index < end; index++) {
      const row = this.at(index);
      if (!row) break;
      rows.push(row);
    }
    return rows;
  }

  /** -1 when the node does not show. */
  indexOf(id: NodeId): number {
    let index = 0;
    for (let current = id; current !== this.top; ) {
      const parent = this.#tree.get(current)?.parent ?? null;
      if (parent === null || !this.#isOpen(parent)) return -1;
      const { children, offsets } = this.#index.branchAt(parent);
      const position = children.indexOf(current);
      if (position < 0) return -1;
      index += 1 + (offsets[position] as number);
      current = parent;
    }
    return index;
  }

  rowOf(id: NodeId): Row | undefined {
    return this.at(this.indexOf(id));
  }

  #isOpen(id: NodeId): boolean {
    return id === this.top || !this.#index.isFolded(id);
  }
}
