import { quickHashOf } from '../common/quick-hash';
import type { NodeId, TreeNode } from '../tree/node';

/**
 * Where each node stands in a list. A `Map` cannot be given its size, and growing one to 100,000 ids
 * takes longer than scheduling them.
 */
export class Places {
  readonly #nodes: readonly TreeNode[];
  /** One more than a place, under the high bits of its id's hash. At least half are empty. */
  readonly #cells: Int32Array;
  readonly #mask: number;

  /** It finds only the places that have been added. */
  constructor(nodes: readonly TreeNode[]) {
    this.#nodes = nodes;
    this.#cells = new Int32Array(2 << (32 - Math.clz32(nodes.length)));
    this.#mask = this.#cells.length - 1;
  }

  add(place: number): void {
    const hash = quickHashOf((this.#nodes[place] as TreeNode).id);
    let cell = hash & this.#mask;
    while (this.#cells[cell] !== 0) cell = (cell + 1) & this.#mask;
    this.#cells[cell] = (hash & ~this.#mask) | (place + 1);
  }

  /** -1 for an id that no node has. */
  of(id: NodeId): number {
    const hash = quickHashOf(id);
    const mask = this.#mask;
    for (let cell = hash & mask; ; cell = (cell + 1) & mask) {
      const held = this.#cells[cell] as number;
      const place = (held & mask) - 1;
      if (place < 0) return place;
      if ((held ^ hash) <= mask && (this.#nodes[place] as TreeNode).id === id) return place;
    }
  }
}
