import { clamp } from '../../common/numbers';
import type { ScreenBox } from '../../ui/spatial/rename-overlay';
import type { SpaceModel } from './model';
import type { Projection } from './projection';

type Side = 'right' | 'left' | 'above' | 'below';

export interface Label extends ScreenBox {
  readonly node: number;
  readonly side: Side;
}

export interface LabelRequest {
  readonly model: Pick<SpaceModel, 'parents' | 'reach' | 'childCount'>;
  readonly points: Projection;
  readonly width: number;
  readonly height: number;
  /** These come first and may cover other nodes. One out of view is labelled at the edge. */
  readonly required: readonly number[];
  /** The selected node, whose family is favoured, or -1. */
  readonly active: number;
  /** The last frame's. They are favoured and keep their side, so that labels do not flicker. */
  readonly previous: readonly Label[];
  readonly obstacles: readonly ScreenBox[];
  widthOf(node: number): number;
}

const LABEL_HEIGHT = 20;
const MOST_LABELS = 60;
const MOST_TRIES = 160;
const NARROWEST = 84;
const CELL = 20;
const SPACING = 2;
/** A node is too far away for a label until its branch's radius covers this many pixels. */
const LEAST_REACH = 7;
/** A label may lie over nodes whose radius is under this many pixels. */
const SPECK = 4;
const STAYING_POWER = 1.3;
const FAMILY_FAVOUR = 4;
/** Up to this many main branches are labelled from any distance. */
const MOST_MAIN_BRANCHES = 40;

export const overlaps = (a: ScreenBox, b: ScreenBox, spacing = 0): boolean =>
  a.x < b.x + b.width + spacing &&
  b.x < a.x + a.width + spacing &&
  a.y < b.y + b.height + spacing &&
  b.y < a.y + a.height + spacing;

/** The most prominent node of each small cell of the screen, best first. That spares a full sort. */
function contenders({ model, points, width, height, previous, active }: LabelRequest): number[] {
  const activeParent = model.parents[active] ?? -1;
  const hasFewBranches = (model.childCount[0] as number) <= MOST_MAIN_BRANCHES;
  const columns = Math.ceil(width / CELL) + 1;
  const winners = new Int32Array(columns * (Math.ceil(height / CELL) + 1));
  const scores = new Float32Array(winners.length);
  const enter = (node: number, favour: number): void => {
    const score = (points.scale[node] as number) * (model.reach[node] as number) * favour;
    const parent = model.parents[node] as number;
    const isMain = node === 0 || (parent === 0 && hasFewBranches);
    if (score === 0 || (score < LEAST_REACH && !isMain)) return;
    const row = Math.floor((points.y[node] as number) / CELL);
    const cell = row * columns + Math.floor((points.x[node] as number) / CELL);
    const isFamily = node === activeParent || parent === active || parent === activeParent;
    const rank = score * (isFamily ? FAMILY_FAVOUR : 1) + (isMain ? width : 0);
    if (rank <= (scores[cell] as number)) return;
    scores[cell] = rank;
    winners[cell] = node;
  };
  for (let node = 0; node < model.reach.length; node++) enter(node, 1);
  for (const { node } of previous) enter(node, STAYING_POWER);
  const cells: number[] = [];
  scores.forEach((score, cell) => {
    if (score > 0) cells.push(cell);
  });
  cells.sort((a, b) => (scores[b] as number) - (scores[a] as number));
  return cells.map((cell) => winners[cell] as number);
}

function boxOf({ x, y, radius }: Projection, node: number): ScreenBox {
  const half = radius[node] as number;
  const side = 2 * half;
  return {
    x: (x[node] as number) - half,
    y: (y[node] as number) - half,
    width: side,
    height: side,
  };
}

/** A leaf's label points away from its ring, and a parent's keeps off its children. */
function sidesFor({ model, points, previous }: LabelRequest, node: number): Side[] {
  const parentX = points.x[model.parents[node] as number] ?? 0;
  const [outwards, inwards]: [Side, Side] =
    (points.x[node] as number) < parentX ? ['left', 'right'] : ['right', 'left'];
  const sides: Side[] = model.childCount[node]
    ? ['above', outwards, inwards, 'below']
    : [outwards, inwards];
  const last = previous.find((label) => label.node === node)?.side;
  return last ? [last, ...sides.filter((side) => side !== last)] : sides;
}

const within = (start: number, length: number, room: number): number =>
  clamp(start, SPACING, room - length - SPACING);

/** How much to cut from a label that crosses the view's edge, leaving enough to read. */
function overhang(x: number, width: number, view: LabelRequest): number {
  const outside = Math.max(0, SPACING - x, x + width + SPACING - view.width);
  return width - outside >= NARROWEST ? outside : 0;
}

/** Where a node's label could go, best first, moved into the view where it would stick out. */
function placesFor(request: LabelRequest, node: number): Label[] {
  const mayCut = !request.required.includes(node);
  const gap = mayCut ? 2 : 6;
  const ball = boxOf(request.points, node);
  const width = request.widthOf(node);
  const centred = {
    x: ball.x + (ball.width - width) / 2,
    y: ball.y + (ball.height - LABEL_HEIGHT) / 2,
  };
  const corners = {
    right: { ...centred, x: ball.x + ball.width + gap },
    left: { ...centred, x: ball.x - width - gap },
    above: { ...centred, y: ball.y - LABEL_HEIGHT - gap },
    below: { ...centred, y: ball.y + ball.height + gap },
  };
  return sidesFor(request, node).map((side) => {
    const { x, y } = corners[side];
    const cut = mayCut && (side === 'left' || side === 'right') ? overhang(x, width, request) : 0;
    return {
      node,
      side,
      x: within(side === 'left' ? x + cut : x, width - cut, request.width),
      y: within(y, LABEL_HEIGHT, request.height),
      width: width - cut,
      height: LABEL_HEIGHT,
    };
  });
}

/** The same label one and two lines further up and down. */
function linesAround(label: Label, height: number): Label[] {
  return [1, -1, 2, -2].map((lines) => ({
    ...label,
    y: within(label.y + lines * (LABEL_HEIGHT + SPACING), LABEL_HEIGHT, height),
  }));
}

/** Labels for the nodes that loom largest, none of them over another. */
export function placeLabels(request: LabelRequest): Label[] {
  const { points, required, model } = request;
  const ranked = contenders(request);
  const balls = ranked
    .filter((node) => (points.radius[node] as number) >= SPECK)
    .slice(0, MOST_TRIES)
    .map((node) => boxOf(points, node));
  const labels: Label[] = [];
  const taken = [...request.obstacles];
  const isFree = (label: Label): boolean => !taken.some((box) => overlaps(label, box, SPACING));
  const isClear = (label: Label): boolean =>
    isFree(label) && !balls.some((ball) => overlaps(label, ball, -SPACING));
  const add = (label: Label | undefined): void => {
    if (!label) return;
    labels.push(label);
    taken.push(label);
  };

  for (const node of required) {
    const places = placesFor(request, node);
    const offItsNode = places.filter((label) => !overlaps(label, boxOf(points, node)));
    const nearby = places.flatMap((label) => linesAround(label, request.height));
    add([...offItsNode, ...places, ...nearby].find(isFree));
  }
  for (const node of required) taken.push(boxOf(points, node));
  for (const node of ranked.slice(0, MOST_TRIES)) {
    if (labels.length >= MOST_LABELS) break;
    if (required.includes(node)) continue;
    const places = placesFor(request, node);
    const own = boxOf(points, node);
    const offItsNode = places.filter((label) => !overlaps(label, own));
    const isMain = (model.parents[node] as number) <= 0 && model.childCount[node] !== 0;
    if (isMain || node === model.parents[request.active]) {
      // These names matter more than the nodes that they cover.
      const uncut = offItsNode.filter((label) => label.width === request.widthOf(node));
      add(uncut.find(isClear) ?? uncut.find(isFree) ?? offItsNode.find(isFree));
    } else {
      add(offItsNode.find(isClear));
    }
  }
  return labels;
}
