import type { SpaceModel } from './model';
import type { Projection } from './projection';

export interface DrawRequest {
  readonly model: Pick<SpaceModel, 'parents'>;
  readonly points: Projection;
  readonly width: number;
  readonly height: number;
}

/** A node whose centre is this many pixels outside the view may still reach into it. */
const MARGIN = 44;
/** In a larger tree, one speck in each small square of the screen stands for all that are there. */
const MOST_UNTHINNED = 15_000;
const SQUARE = 3;
const SPECK_RADIUS = 2;
const SHORTEST_LINE = 4;
/** The first nodes have the longest lines, which may cross the view with both ends outside it. */
const LONG_LINES = 1000;

function isNearView({ points, width, height }: DrawRequest, node: number): boolean {
  const x = points.x[node] as number;
  const y = points.y[node] as number;
  return x > -MARGIN && x < width + MARGIN && y > -MARGIN && y < height + MARGIN;
}

/** Fills `list` with the nodes that are worth drawing, and returns how many there are. */
export function listNodes(request: DrawRequest, selected: Uint8Array, list: Float32Array): number {
  const { x, y, radius } = request.points;
  const thins = x.length > MOST_UNTHINNED;
  const columns = Math.ceil((request.width + 2 * MARGIN) / SQUARE);
  const rows = Math.ceil((request.height + 2 * MARGIN) / SQUARE);
  const taken = new Uint8Array(thins ? columns * rows : 0);
  let count = 0;
  for (let node = 0; node < x.length; node++) {
    if (!isNearView(request, node)) continue;
    if (thins && (radius[node] as number) < SPECK_RADIUS && !selected[node]) {
      const row = Math.floor(((y[node] as number) + MARGIN) / SQUARE);
      const square = row * columns + Math.floor(((x[node] as number) + MARGIN) / SQUARE);
      if (taken[square]) continue;
      taken[square] = 1;
    }
    list[count++] = node;
  }
  return count;
}

/** The same for the lines to parents, of the nodes for which `hasLine` holds. */
export function listLines(request: DrawRequest, hasLine: Uint8Array, list: Float32Array): number {
  const { x, y } = request.points;
  const shortest = x.length > MOST_UNTHINNED ? 3 * SHORTEST_LINE : SHORTEST_LINE;
  let count = 0;
  for (let node = 1; node < x.length; node++) {
    if (!hasLine[node]) continue;
    const parent = request.model.parents[node] as number;
    const across = Math.abs((x[node] as number) - (x[parent] as number));
    if (across + Math.abs((y[node] as number) - (y[parent] as number)) < shortest) continue;
    if (node < LONG_LINES || isNearView(request, node) || isNearView(request, parent)) {
      list[count++] = node;
    }
  }
  return count;
}
