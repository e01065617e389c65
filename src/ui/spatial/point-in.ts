import type { Point } from '../../common/numbers';

/** From the element's own corner. */
export function pointIn(element: Element, event: Pick<MouseEvent, 'clientX' | 'clientY'>): Point {
  const { left, top } = element.getBoundingClientRect();
  return { x: event.clientX - left, y: event.clientY - top };
}
