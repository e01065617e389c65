import type { Point } from '../../common/numbers';

/** The radius of the smallest node, and what the largest adds to it, in the layout's units. */
export const RADIUS = { least: 0.24, added: 0.46 };
/** The same in pixels. From afar nodes shrink no further, so that sizes still tell. */
export const FAR_RADIUS = { least: 1.1, added: 11 };
/** From close by they grow no further than this many pixels to the unit. */
export const LARGEST_SCALE = 32;

/** In CSS pixels, for a size from 0 to 1 at `scale` pixels to the unit. The shaders do the same. */
function radiusOf(size: number, scale: number): number {
  const near = (RADIUS.least + RADIUS.added * size) * Math.min(scale, LARGEST_SCALE);
  return Math.max(near, FAR_RADIUS.least + FAR_RADIUS.added * size);
}

interface Lens {
  /** A 4 × 4 matrix, by columns. */
  readonly viewProjection: readonly number[];
  /** The pixels that one unit covers at a distance of one unit. */
  readonly focalLength: number;
}

/** Where each node shows, in CSS pixels. Labels and picking both work from it. */
export class Projection {
  readonly x: Float32Array;
  readonly y: Float32Array;
  readonly radius: Float32Array;
  /** Pixels to the unit at the node, so the nearer the larger. 0 for a node out of view. */
  readonly scale: Float32Array;
  readonly #sizes: Float32Array;

  constructor(sizes: Float32Array) {
    this.#sizes = sizes;
    this.x = new Float32Array(sizes.length);
    this.y = new Float32Array(sizes.length);
    this.radius = new Float32Array(sizes.length);
    this.scale = new Float32Array(sizes.length);
  }

  update(positions: Float32Array, lens: Lens, width: number, height: number): void {
    const { focalLength, viewProjection } = lens;
    const [xx = 0, yx = 0, , wx = 0, xy = 0, yy = 0, , wy = 0] = viewProjection;
    const [xz = 0, yz = 0, , wz = 0, x1 = 0, y1 = 0, , w1 = 0] = viewProjection.slice(8);
    for (let node = 0; node < this.x.length; node++) {
      const px = positions[node * 3] as number;
      const py = positions[node * 3 + 1] as number;
      const pz = positions[node * 3 + 2] as number;
      const depth = wx * px + wy * py + wz * pz + w1;
      // A node behind the camera lands far out on its own side.
      const divisor = Math.max(depth, 1e-3);
      const x = (1 + (xx * px + xy * py + xz * pz + x1) / divisor) * (width / 2);
      const y = (1 - (yx * px + yy * py + yz * pz + y1) / divisor) * (height / 2);
      const inView = depth > 0 && x >= 0 && x < width && y >= 0 && y < height;
      const scale = inView ? focalLength / depth : 0;
      this.x[node] = x;
      this.y[node] = y;
      this.scale[node] = scale;
      this.radius[node] = radiusOf(this.#sizes[node] as number, scale);
    }
  }

  /** The front node under a point, or else the closest within `slack` pixels, or else -1. */
  pick({ x, y }: Point, slack: number): number {
    let best = -1;
    let bestGap = slack;
    let bestScale = 0;
    for (let node = 0; node < this.x.length; node++) {
      const scale = this.scale[node] as number;
      if (scale === 0) continue;
      const dx = (this.x[node] as number) - x;
      const dy = (this.y[node] as number) - y;
      const gap = Math.max(0, Math.sqrt(dx * dx + dy * dy) - (this.radius[node] as number));
      if (gap > bestGap || (gap === bestGap && scale <= bestScale)) continue;
      best = node;
      bestGap = gap;
      bestScale = scale;
    }
    return best;
  }
}
