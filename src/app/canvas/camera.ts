import { type Box, grown, middleOf, type Point } from './card';
import type { Scene } from './scene';

/**
 * Where the plan's origin is on screen, and how large the plan is drawn. A large plan is far taller
 * than wide, so once its width fits, zooming out only flattens it and names keep their room.
 */
export interface Camera extends Point {
  readonly scaleX: number;
  readonly scaleY: number;
}

export type Size = Pick<Box, 'width' | 'height'>;

/** From here up, cards are drawn whole. */
export const READABLE_SCALE = 0.7;
const LARGEST_SCALE = 2.5;
const MARGIN = 20;
/** Leaves the toolbars clear. */
const MARGIN_Y = 52;

const clamp = (value: number, least: number, most: number): number =>
  Math.max(least, Math.min(value, most));

export function toScreen(camera: Camera, box: Box): Box {
  return {
    x: box.x * camera.scaleX + camera.x,
    y: box.y * camera.scaleY + camera.y,
    width: box.width * camera.scaleX,
    height: box.height * camera.scaleY,
  };
}

export function toPlan(camera: Camera, { x, y }: Point): Point {
  return { x: (x - camera.x) / camera.scaleX, y: (y - camera.y) / camera.scaleY };
}

/** The part of the plan that shows, with `margin` pixels around it. */
export function viewOf(camera: Camera, size: Size, margin = 0): Box {
  const screen = grown({ x: 0, y: 0, width: size.width, height: size.height }, margin);
  const { x, y } = toPlan(camera, screen);
  return { x, y, width: screen.width / camera.scaleX, height: screen.height / camera.scaleY };
}

export function panned(camera: Camera, x: number, y: number): Camera {
  return { ...camera, x: camera.x + x, y: camera.y + y };
}

export function centredOn(camera: Omit<Camera, 'x' | 'y'>, point: Point, size: Size): Camera {
  const { scaleX, scaleY } = camera;
  const x = size.width / 2 - point.x * scaleX;
  return { scaleX, scaleY, x, y: size.height / 2 - point.y * scaleY };
}

const widthScale = (bounds: Box, size: Size): number =>
  Math.max(1, size.width - 2 * MARGIN) / bounds.width;

export function fitted(bounds: Box, size: Size): Camera {
  const across = widthScale(bounds, size);
  const scaleY = Math.min(1, across, Math.max(1, size.height - 2 * MARGIN_Y) / bounds.height);
  const scaleX = Math.max(scaleY, Math.min(across, scaleY < READABLE_SCALE ? 1 : 0));
  return centredOn({ scaleX, scaleY }, middleOf(bounds), size);
}

/** Zooms about a point on screen, from a little past the whole plan up to a few cards. */
export function zoomed(camera: Camera, factor: number, at: Point, bounds: Box, size: Size): Camera {
  const least = Math.min(camera.scaleY, fitted(bounds, size).scaleY * 0.7, 0.4);
  const scaleY = clamp(camera.scaleY * factor, least, LARGEST_SCALE);
  const narrowest = Math.min(READABLE_SCALE, widthScale(bounds, size));
  let scaleX = Math.max(scaleY, camera.scaleX);
  if (scaleY >= READABLE_SCALE) scaleX = scaleY;
  else if (factor < 1 && camera.scaleX > narrowest) {
    scaleX = Math.max(scaleY, narrowest, camera.scaleX * factor);
  }
  const { x, y } = toPlan(camera, at);
  return { scaleX, scaleY, x: at.x - x * scaleX, y: at.y - y * scaleY };
}

/** Some of the plan's bounds always stay in sight. */
export function keptNear(camera: Camera, bounds: Box, size: Size): Camera {
  const { x, y, width, height } = toScreen(camera, bounds);
  const kept = 2 * MARGIN_Y;
  const left = clamp(x, Math.min(kept, width) - width, size.width - Math.min(kept, width));
  const top = clamp(y, Math.min(kept, height) - height, size.height - Math.min(kept, height));
  return panned(camera, left - x, top - y);
}

/** The least move that brings a box into sight, at a scale where it can be read. */
export function showing(camera: Camera, box: Box, size: Size): Camera {
  if (toScreen(camera, box).height < 12 || camera.scaleX < 0.3) {
    return centredOn({ scaleX: 1, scaleY: 1 }, middleOf(box), size);
  }
  const { x, y, width, height } = toScreen(camera, box);
  const left = clamp(x, MARGIN, size.width - MARGIN - width);
  const top = clamp(y, MARGIN_Y, size.height - MARGIN_Y - height);
  if (Math.abs(top - y) > size.height) return centredOn(camera, middleOf(box), size);
  return panned(camera, left - x, top - y);
}

/** The whole plan if its cards can then be read, and otherwise the part around its top card. */
export function firstView({ bounds, top }: Scene, size: Size): Camera {
  const whole = fitted(bounds, size);
  if (whole.scaleY >= READABLE_SCALE) return whole;
  const scale = clamp(widthScale(bounds, size), READABLE_SCALE, 1);
  const around = centredOn({ scaleX: scale, scaleY: scale }, middleOf(top), size);
  const { x, y, width, height } = toScreen(around, bounds);
  const within = (start: number, length: number, room: number, margin: number): number =>
    length <= room - 2 * margin
      ? (room - length) / 2
      : clamp(start, room - margin - length, margin);
  const left = within(x, width, size.width, MARGIN);
  return panned(around, left - x, within(y, height, size.height, MARGIN_Y) - y);
}

/** The camera `share` of the way from one to another. */
export function between(from: Camera, to: Camera, share: number): Camera {
  const mix = (key: keyof Camera): number => from[key] + (to[key] - from[key]) * share;
  return { x: mix('x'), y: mix('y'), scaleX: mix('scaleX'), scaleY: mix('scaleY') };
}
