import { progressOf } from '../../ui/spatial/frames';
import type { SpaceModel } from './model';

/** Larger trees take their new shape at once. */
const MOST_NODES_TO_ANIMATE = 12_000;

/** The positions on show, as they glide from the last layout to a new one. */
export class Morph {
  readonly positions: Float32Array;
  readonly #model: SpaceModel;
  #from: Float32Array | null = null;
  #start = 0;

  constructor(model: SpaceModel) {
    this.#model = model;
    this.positions = model.positions.slice();
  }

  /**
   * Starts each node where it was, and a new one at its parent. The layouts are lined up on the
   * `anchor` node or its nearest ancestor in both. Returns how far that node has moved.
   */
  continueFrom(last: Morph, anchor: number): number[] {
    const { ids, parents, positions } = this.#model;
    const before = (node: number): number => last.#model.indexOf.get(ids[node] ?? '') ?? -1;
    let fixed = Math.max(0, anchor);
    while (fixed > 0 && before(fixed) < 0) fixed = parents[fixed] as number;
    const shift = [0, 1, 2].map(
      (axis) =>
        (positions[fixed * 3 + axis] as number) - (last.positions[before(fixed) * 3 + axis] ?? 0),
    );
    if (ids.length > MOST_NODES_TO_ANIMATE) return shift;

    const from = positions.slice();
    for (let node = 0; node < ids.length; node++) {
      const old = before(node);
      if (old < 0 && node === 0) continue;
      for (let axis = 0; axis < 3; axis++) {
        from[node * 3 + axis] =
          old < 0
            ? (from[(parents[node] as number) * 3 + axis] as number)
            : (last.positions[old * 3 + axis] as number) + (shift[axis] as number);
      }
    }
    if (from.some((value, at) => value !== positions[at])) this.#from = from;
    this.#start = performance.now();
    return shift;
  }

  /** Returns whether the positions have changed. */
  advance(now: number): boolean {
    const from = this.#from;
    if (!from) return false;
    const to = this.#model.positions;
    const remaining = 1 - progressOf(this.#start, now);
    for (let at = 0; at < to.length; at++) {
      const end = to[at] as number;
      this.positions[at] = end + ((from[at] as number) - end) * remaining;
    }
    if (remaining === 0) this.#from = null;
    return true;
  }
}
