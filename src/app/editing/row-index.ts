import type { NodeId, TreeNode } from '../../tree/node';
import type { Patch } from '../../tree/patch';
import { nodeAt, type Tree } from '../../tree/tree';
import { ancestorsOf } from '../../tree/walk';

export type RowOrder = (a: TreeNode, b: TreeNode) => number;

/** The rows under a node, were it unfolded. */
export interface Branch {
  readonly children: readonly NodeId[];
  /** How many rows come before each child; the last entry counts them all. */
  readonly offsets: Int32Array;
}

const LEAF: Branch = { children: [], offsets: Int32Array.of(0) };

export const rowsUnder = ({ offsets }: Branch): number => offsets.at(-1) ?? 0;

/**
 * Counts the visible rows in each branch, so that a row is found by its number without listing
 * them all. An edit or a fold makes it recount only the branches above that node.
 */
export class RowIndex {
  readonly #tree: Tree;
  readonly #order: RowOrder | null;
  /** Under a filter: its nodes, whatever was added since, and the way to them. */
  readonly #shown: Set<NodeId> | null;
  /** Has every node with children; `null` until it is counted. Leaves cost nothing. */
  readonly #branches = new Map<NodeId, Branch | null>();
  #folded: ReadonlySet<NodeId> = new Set();

  constructor(tree: Tree, only: ReadonlySet<NodeId> | null, order: RowOrder | null) {
    this.#tree = tree;
    this.#order = order;
    this.#shown = only && ancestorsOf(tree, only);
    for (const id of only ?? []) this.#shown?.add(id);
    for (const node of tree.nodes()) {
      if (node.children.length > 0) this.#branches.set(node.id, null);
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

  /** Call after each patch has been applied. */
  update(patch: Patch): void {
    for (const [before, after] of patch.changes) {
      if (!after) {
        if (before) this.#branches.delete(before.id);
        continue;
      }
      const reshaped = before?.children !== after.children;
      if (reshaped && after.children.length > 0) this.#branches.set(after.id, null);
      else if (reshaped) this.#branches.delete(after.id);
      if (reshaped || this.#order) this.#forgetAbove(after.id);
      if (this.#shown && (!before || this.#shown.has(after.id))) this.#showWayTo(after);
    }
  }

  branchAt(start: NodeId): Branch {
    const pending = this.#branches.get(start) === null ? [start] : [];
    const uncounted: [NodeId, readonly NodeId[]][] = [];
    for (let id = pending.pop(); id !== undefined; id = pending.pop()) {
      const children = this.#arrange(nodeAt(this.#tree, id).children);
      uncounted.push([id, children]);
      for (const child of children) {
        if (this.#branches.get(child) === null && !this.#folded.has(child)) pending.push(child);
      }
    }
    for (const [id, children] of uncounted.reverse()) this.#branches.set(id, this.#count(children));
    return this.#branches.get(start) ?? LEAF;
  }

  #count(children: readonly NodeId[]): Branch {
    const offsets = new Int32Array(children.length + 1);
    let rows = 0;
    for (let index = 0; index < children.length; index++) {
      const child = children[index] as NodeId;
      const branch = this.#branches.get(child);
      rows += branch && !this.#folded.has(child) ? 1 + rowsUnder(branch) : 1;
      offsets[index + 1] = rows;
    }
    return { children, offsets };
  }

  #arrange(children: readonly NodeId[]): readonly NodeId[] {
    const shown = this.#shown ? children.filter((id) => this.passesFilter(id)) : children;
    if (!this.#order) return shown;
    const nodes = shown.map((id) => nodeAt(this.#tree, id));
    return nodes.sort(this.#order).map((node) => node.id);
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
    while (parent !== null && this.#branches.get(parent)) {
      this.#branches.set(parent, null);
      parent = nodeAt(this.#tree, parent).parent;
    }
  }
}
