import { quickHashOf } from '../common/quick-hash';
import { eachOf, type Steps } from '../common/steps';
import type { NodeId, TreeNode } from './node';

/** What a tree needs of the map that holds its nodes. */
export interface NodeMap {
  readonly size: number;
  get(id: NodeId): TreeNode | undefined;
  set(id: NodeId, node: TreeNode): unknown;
  delete(id: NodeId): unknown;
  values(): IterableIterator<TreeNode>;
}

const FIRST_SLOTS = 64;

/**
 * A `NodeMap` for a whole plan that is read at once. A `Map` visits every key again each time it
 * grows, and filling one took longer than parsing the file. Here the hashes stand in the table.
 */
export class NodeTable implements NodeMap {
  /**
   * A removed node leaves its id, so nothing moves under an iterator and undo finds its place.
   * The first stands for no node.
   */
  #records: (TreeNode | NodeId)[] = [''];
  /** Two numbers a slot: a hash, and its record's position. At most half are taken. */
  #slots: Int32Array;
  #size = 0;
  /** Every record before this position is frozen. */
  #frozenUpTo = 1;
  #lastFound = 0;

  /** It grows past `expected` too, but that is much of the cost of filling it. */
  constructor(expected: number = 0) {
    const slots = Math.max(FIRST_SLOTS, 2 ** Math.ceil(Math.log2((expected + 1) * 2)));
    this.#slots = new Int32Array(slots * 2);
  }

  get size(): number {
    return this.#size;
  }

  get(id: NodeId): TreeNode | undefined {
    // Scripts may pass anything for an id.
    return typeof id === 'string' ? this.at(this.positionOf(id)) : undefined;
  }

  set(id: NodeId, node: TreeNode): void {
    if (!this.add(Object.freeze(node))) this.#records[this.positionOf(id)] = node;
  }

  /** False, and nothing is changed, where a node has that id already. It is frozen on first use. */
  add(node: TreeNode): boolean {
    const hash = quickHashOf(node.id);
    const slot = this.#slotOf(node.id, hash);
    const position = this.#slots[slot + 1] as number;
    if (position === 0) {
      this.#slots[slot] = hash;
      this.#slots[slot + 1] = this.#records.push(node) - 1;
      if (this.#records.length * 4 > this.#slots.length) this.#grow();
    } else if (typeof this.#records[position] === 'string')
      this.#records[position] = Object.freeze(node);
    else return false;
    this.#size++;
    return true;
  }

  delete(id: NodeId): void {
    if (!this.get(id)) return;
    this.#records[this.positionOf(id)] = id;
    this.#size--;
  }

  copy(): NodeTable {
    const copy = new NodeTable();
    copy.#records = this.#records.slice();
    copy.#slots = this.#slots.slice();
    copy.#size = this.#size;
    copy.#frozenUpTo = this.#frozenUpTo;
    return copy;
  }

  *values(): IterableIterator<TreeNode> {
    for (let position = 1; position < this.#records.length; position++) {
      const node = this.at(position);
      if (node) yield node;
    }
  }

  /** One past the last position. */
  get end(): number {
    return this.#records.length;
  }

  at(position: number): TreeNode | undefined {
    const record = this.#records[position];
    // Freezing every record as it came took a third of the time in which a plan is built.
    if (position >= this.#frozenUpTo) Object.freeze(record);
    if (position === this.#frozenUpTo) this.#frozenUpTo++;
    return typeof record === 'object' ? record : undefined;
  }

  /** It never changes, and outlasts the node. 0 for an id that the table has never had. */
  positionOf(id: NodeId): number {
    // Plans are mostly read in the order in which they were added, and hashing is most of the cost.
    const next = this.#records[(this.#lastFound + 1) % this.#records.length];
    if (typeof next === 'object' && next.id === id) return ++this.#lastFound;
    this.#lastFound = this.#slots[this.#slotOf(id, quickHashOf(id)) + 1] as number;
    return this.#lastFound;
  }

  /** The id's slot, or the free one that it would take. */
  #slotOf(id: NodeId, hash: number): number {
    const slots = this.#slots;
    const mask = slots.length - 1;
    for (let slot = (hash << 1) & mask; ; slot = (slot + 2) & mask) {
      const position = slots[slot + 1] as number;
      if (position === 0) return slot;
      if (slots[slot] !== hash) continue;
      const record = this.#records[position] as TreeNode | NodeId;
      if ((typeof record === 'string' ? record : record.id) === id) return slot;
    }
  }

  #grow(): void {
    const old = this.#slots;
    const slots = new Int32Array(old.length * 4);
    const mask = slots.length - 1;
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      let slot = ((old[from] as number) << 1) & mask;
      while (slots[slot + 1] !== 0) slot = (slot + 2) & mask;
      slots[slot] = old[from] as number;
      slots[slot + 1] = old[from + 1] as number;
    }
    this.#slots = slots;
  }
}

export function* tableOf(
  nodes: readonly TreeNode[],
  table: NodeTable = new NodeTable(nodes.length),
): Steps<NodeTable> {
  yield* eachOf(nodes, (node) => table.add(node));
  return table;
}
