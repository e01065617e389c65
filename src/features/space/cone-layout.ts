import { inRanges, type Steps } from '../../common/steps';

/** A tree in breadth-first order, so that each node's children lie side by side. Node 0 is the top. */
export interface Shape {
  readonly firstChild: Int32Array;
  readonly childCount: Int32Array;
}

export interface ConeLayout {
  /** x, y and z of each node. The top is at the origin, and y points up. */
  readonly positions: Float32Array;
  /** The radius around each node, seen from above, within which its whole branch lies. */
  readonly reach: Float32Array;
  /** No node is further than this from the top. */
  readonly span: number;
}

/** The room that a node has to itself, as a radius. It is the layout's unit. */
const ROOM = 1;
const LONGEST_SINGLE_RING = 32;
const SHORTEST_DROP = 2.8;
/** A cone's height for each unit of its radius. A full disc needs more to show its lines. */
const STEEPNESS = { ring: 0.8, top: 0.95, disc: 1.5 };
/** A branch this many times wider than every sibling hangs below them instead of among them. */
const DOMINANCE = 3;
const EVENNESS = 0.9;
const GAP = 1.06;
/** Turns each ring against its parent's, so that a deep tree winds instead of leaning. */
const TWIST = 2.4;

/** The smallest ring on which circles fit, each in a wedge in proportion to its radius. */
function ringRadius(widest: number, sum: number): number {
  return widest / Math.sin(Math.min(Math.PI / 2, (Math.PI * widest) / sum));
}

function steepnessOf(node: number, children: number): number {
  if (children > LONGEST_SINGLE_RING) return STEEPNESS.disc;
  return node === 0 ? STEEPNESS.top : STEEPNESS.ring;
}

class Cones {
  readonly #shape: Shape;
  readonly reach: Float32Array;
  /** The radius that a node takes up on its parent's ring. */
  readonly #slot: Float32Array;
  /** From a node down to its children, and down to the lowest node of its branch. */
  readonly #drop: Float32Array;
  readonly #height: Float32Array;
  /** Where a node lies around its parent. */
  readonly #distance: Float32Array;
  readonly #angle: Float32Array;

  constructor(shape: Shape) {
    const count = shape.firstChild.length;
    this.#shape = shape;
    this.reach = new Float32Array(count).fill(ROOM);
    this.#slot = new Float32Array(count).fill(ROOM);
    this.#drop = new Float32Array(count);
    this.#height = new Float32Array(count);
    this.#distance = new Float32Array(count);
    this.#angle = new Float32Array(count);
  }

  get span(): number {
    return Math.hypot(this.reach[0] as number, this.#height[0] as number);
  }

  /** Call for children before their parents. */
  measure(node: number): void {
    const start = this.#shape.firstChild[node] as number;
    const end = start + (this.#shape.childCount[node] as number);
    if (start === end) return;
    if (end - start > 1) {
      this.#lowerDominant(start, end);
      if (node === 0 && end - start <= LONGEST_SINGLE_RING) this.#evenOut(start, end);
      this.#fillRings(start, end);
    }
    let reach = 0;
    let height = 0;
    for (let child = start; child < end; child++) {
      reach = Math.max(reach, (this.#distance[child] as number) + (this.reach[child] as number));
      height = Math.max(height, this.#height[child] as number);
    }
    // The top must stand clear of an only child too, when seen from afar.
    const spread = Math.max(this.#distance[end - 1] as number, node === 0 ? reach / 3 : 0);
    const drop = SHORTEST_DROP + steepnessOf(node, end - start) * spread;
    this.reach[node] = reach;
    this.#slot[node] = reach * GAP;
    this.#drop[node] = drop;
    this.#height[node] = drop + height;
  }

  place(): Float32Array {
    const { firstChild, childCount } = this.#shape;
    const positions = new Float32Array(firstChild.length * 3);
    const turns = new Float32Array(firstChild.length);
    for (let node = 0; node < firstChild.length; node++) {
      const start = firstChild[node] as number;
      const turn = turns[node] as number;
      for (let child = start; child < start + (childCount[node] as number); child++) {
        const angle = turn + (this.#angle[child] as number);
        const distance = this.#distance[child] as number;
        turns[child] = (turn + TWIST) % (2 * Math.PI);
        positions[child * 3] = (positions[node * 3] as number) + distance * Math.sin(angle);
        positions[child * 3 + 1] =
          (positions[node * 3 + 1] as number) - (this.#drop[node] as number);
        positions[child * 3 + 2] = (positions[node * 3 + 2] as number) - distance * Math.cos(angle);
      }
    }
    return positions;
  }

  /** Without this, a lopsided tree would double its width at every level. */
  #lowerDominant(start: number, end: number): void {
    let widest = start;
    for (let child = start; child < end; child++) {
      if ((this.#slot[child] as number) > (this.#slot[widest] as number)) widest = child;
    }
    let othersSlot = 0;
    let othersHeight = 0;
    for (let child = start; child < end; child++) {
      if (child === widest) continue;
      othersSlot = Math.max(othersSlot, this.#slot[child] as number);
      othersHeight = Math.max(othersHeight, this.#height[child] as number);
    }
    if ((this.#slot[widest] as number) < DOMINANCE * othersSlot) return;
    this.#slot[widest] = othersSlot;
    this.#drop[widest] = (this.#drop[widest] as number) + othersHeight;
    this.#height[widest] = (this.#height[widest] as number) + othersHeight;
  }

  /** Small main branches need room for their labels as much as large ones do. */
  #evenOut(start: number, end: number): void {
    const slots = this.#slot.subarray(start, end);
    const least = (EVENNESS * slots.reduce((sum, slot) => sum + slot)) / slots.length;
    slots.set(slots.map((slot) => Math.max(slot, least)));
  }

  /** A few children share one ring. Many fill a disc, ring by ring from the middle. */
  #fillRings(start: number, end: number): void {
    const isDisc = end - start > LONGEST_SINGLE_RING;
    let inner = isDisc ? ROOM : 0;
    for (let first = start; first < end; ) {
      let widest = 0;
      let sum = 0;
      let next = first;
      for (; next < end; next++) {
        const slot = this.#slot[next] as number;
        const wider = Math.max(widest, slot);
        if (isDisc && ringRadius(wider, sum + slot) > inner + wider) break;
        widest = wider;
        sum += slot;
      }
      const radius = Math.max(inner + widest, ringRadius(widest, sum));
      this.#spread(first, next, radius, sum);
      inner = radius + widest;
      first = next;
    }
  }

  #spread(start: number, end: number, radius: number, sum: number): void {
    let before = 0;
    for (let child = start; child < end; child++) {
      const slot = this.#slot[child] as number;
      this.#distance[child] = radius;
      this.#angle[child] = (2 * Math.PI * (before + slot / 2)) / sum;
      before += slot;
    }
  }
}

/** Hangs each node's children on a ring below it, clockwise from above, and clear of each other. */
export function* layOutCones(shape: Shape): Steps<ConeLayout> {
  const cones = new Cones(shape);
  const count = shape.firstChild.length;
  yield* inRanges(count, (from, to) => {
    for (let done = from; done < to; done++) cones.measure(count - 1 - done);
  });
  yield;
  return { positions: cones.place(), reach: cones.reach, span: cones.span };
}
