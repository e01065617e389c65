import { ChildCache } from '../../tree/child-cache';
import type { NodeId, TreeNode } from '../../tree/node';
import type { Patch } from '../../tree/patch';
import { nodeAt, type Survey, type Tree } from '../../tree/tree';
import { ancestorsOf } from '../../tree/walk';

/** Gives siblings in the order in which they show. */
export type RowOrder = (siblings: readonly NodeId[]) => readonly NodeId[];

/** The rows under a node, were it unfolded. */
export interface Branch {
  readonly children: readonly NodeId[];
  /** How many rows come before each child; the last entry counts them all. */
  readonly offsets: Int32Array;
}

interface Uncounted {
  readonly id: NodeId;
  readonly children: readonly NodeId[];
  /** At each child's position plus one: its rows, where they need no counting. */
  readonly offsets: Int32Array;
  /** The positions of the children whose rows must be counted first. */
  readonly open: readonly number[];
}

const LEAF: Branch = { children: [], offsets: Int32Array.of(0) };

export const rowsUnder = ({ offsets }: Branch): number => offsets[offsets.length - 1] ?? 0;

/**
 * Counts the visible rows in each branch, so that a row is found by its number without listing
 * them all. An edit or a fold makes it recount only the branches above that node.
 */
export class RowIndex {
  readonly #tree: Tree;
  /** Under a filter: its nodes, whatever was added since, and the way to them. */
  readonly #shown: Set<NodeId> | null;
  readonly #counted = new Map<NodeId, Branch>();
  readonly #childCounts: ChildCache<number>;
  /** Those that have, or once had, grandchildren. Any other node has one row for each child. */
  readonly #deep = new Set<NodeId | null>();
  #order: RowOrder | null = null;
  #folded: ReadonlySet<NodeId> = new Set();

  constructor(tree: Tree, only: ReadonlySet<NodeId> | null) {
    this.#tree = tree;
    this.#shown = only && ancestorsOf(tree, only);
    for (const id of only ?? []) this.#shown?.add(id);
    this.#childCounts = new ChildCache(tree, (child) => child.children.length);
    if (tree.survey && !only) this.#adopt(tree.survey);
    else {
      for (const node of tree.nodes()) if (node.children.length > 0) this.#deep.add(node.parent);
    }
  }

  isFolded(id: NodeId): boolean {
    return this.#folded.has(id);
  }

  passesFilter(id: NodeId): boolean {
    return this.#shown?.has(id) ?? true;
  }

  setFolded(folded: ReadonlySet<NodeId>): void {
    const previous = this.#folded;
    if (folded === previous) return;
    this.#folded = folded;
    for (const id of folded) if (!previous.has(id)) this.#forgetAbove(id);
    for (const id of previous) if (!folded.has(id)) this.#forgetAbove(id);
  }

  setOrder(order: RowOrder | null): void {
    if (order !== this.#order) this.#counted.clear();
    this.#order = order;
  }

  /** Call after each patch has been applied. */
  update(patch: Patch): void {
    this.#childCounts.update(patch);
    for (const { 0: before, 1: after } of patch.changes) {
      const reshaped = before?.children !== after?.children;
      if (before && reshaped) this.#counted.delete(before.id);
      if (!after) continue;
      if (after.children.length > 0) this.#noteGrandchildren(after.parent);
      // What lies above a new node is forgotten with its parent, whose list has changed.
      if (before && (reshaped || this.#order)) this.#forgetAbove(after.id);
      if (this.#shown && (!before || this.#shown.has(after.id))) this.#showWayTo(after);
    }
  }

  branchAt(start: NodeId): Branch {
    const known = this.#counted.get(start);
    if (known || !this.#tree.get(start)?.children.length) return known ?? LEAF;
    const pending = [start];
    const uncounted: Uncounted[] = [];
    for (let id = pending.pop(); id !== undefined; id = pending.pop()) {
      const branch = this.#lookAt(id);
      uncounted.push(branch);
      for (const position of branch.open) {
        const child = branch.children[position] as NodeId;
        if (!this.#counted.has(child)) pending.push(child);
      }
    }
    for (const branch of uncounted.reverse()) this.#counted.set(branch.id, this.#count(branch));
    return this.#counted.get(start) ?? LEAF;
  }

  #adopt({ beneath }: Survey): void {
    for (const [id, counts] of beneath) {
      const { children } = nodeAt(this.#tree, id);
      const offsets = new Int32Array(children.length + 1);
      offsets.set(counts, 1);
      this.#deep.add(id);
      this.#counted.set(id, this.#count({ id, children, offsets, open: [] }));
    }
  }

  #lookAt(id: NodeId): Uncounted {
    const children = this.#arrange(nodeAt(this.#tree, id).children);
    const counts = this.#deep.has(id) ? this.#childCounts.valuesOf(id, children) : [];
    const offsets = new Int32Array(children.length + 1);
    const open: number[] = [];
    for (let at = 0; at < counts.length; at++) {
      const child = children[at] as NodeId;
      if (counts[at] === 0 || this.#folded.has(child)) continue;
      if (this.#shown || this.#deep.has(child)) open.push(at);
      else offsets[at + 1] = counts[at] as number;
    }
    return { id, children, offsets, open };
  }

  #count({ children, offsets, open }: Uncounted): Branch {
    for (const position of open) {
      offsets[position + 1] = rowsUnder(this.#counted.get(children[position] as NodeId) ?? LEAF);
    }
    let rows = 0;
    for (let index = 1; index < offsets.length; index++) {
      rows += 1 + (offsets[index] as number);
      offsets[index] = rows;
    }
    return { children, offsets };
  }

  #arrange(children: readonly NodeId[]): readonly NodeId[] {
    const ordered = this.#order?.(children) ?? children;
    return this.#shown ? ordered.filter((id) => this.passesFilter(id)) : ordered;
  }

  #noteGrandchildren(id: NodeId | null): void {
    if (id === null || this.#deep.has(id)) return;
    this.#deep.add(id);
    this.#forgetAbove(id);
  }

  #showWayTo(start: TreeNode): void {
    let node: TreeNode | undefined = start;
    while (node && (node === start || !this.passesFilter(node.id))) {
      if (!this.passesFilter(node.id)) this.#forgetAbove(node.id);
      this.#shown?.add(node.id);
      node = node.parent === null ? undefined : this.#tree.get(node.parent);
    }
  }

  #forgetAbove(id: NodeId): void {
    let parent = this.#tree.get(id)?.parent ?? null;
    while (parent !== null && this.#counted.delete(parent)) {
      parent = nodeAt(this.#tree, parent).parent;
    }
  }
}
