/** The radius of the smallest node, and what the largest adds to it, in the layout's units. */
export const RADIUS = { least: 0.24, added: 0.46 };
/** The same in pixels. From afar nodes shrink no further, so that sizes still tell. */
export const FAR_RADIUS = { least: 1.1, added: 11 };
/** From close by they grow no further than this many pixels to the unit. */
export const LARGEST_SCALE = 32;

/** In CSS pixels, for a size from 0 to 1 at `scale` pixels to the unit. The shaders do the same. */
export function radiusOf(size: number, scale: number): number {
  const near = (RADIUS.least + RADIUS.added * size) * Math.min(scale, LARGEST_SCALE);
  return Math.max(near, FAR_RADIUS.least + FAR_RADIUS.added * size);
}
