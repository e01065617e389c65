import { select } from 'd3-selection';
import { type D3ZoomEvent, zoom, zoomIdentity } from 'd3-zoom';
import type { Point } from '../../common/numbers';
import { clamp, mean } from '../../common/numbers';
import { pointIn } from '../../ui/spatial/point-in';
import { panned } from './camera';
import type { Stage } from './stage';

const LINE_PIXELS = 32;
/** One notch of a mouse wheel reports a far larger step than a pinch on a trackpad. */
const LARGEST_WHEEL_STEP = 0.4;

const pixelsOf = (event: WheelEvent, delta: number): number =>
  event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? delta : delta * LINE_PIXELS;

const isZooming = (event: WheelEvent): boolean => event.ctrlKey || event.metaKey;

function wheelStep(event: WheelEvent): number {
  const step = -pixelsOf(event, event.deltaY) / 70;
  return clamp(step, -LARGEST_WHEEL_STEP, LARGEST_WHEEL_STEP);
}

function focusOf(canvas: Element, event: MouseEvent | TouchEvent): Point {
  const touches = 'touches' in event ? [...event.touches] : [event];
  const points = touches.map((touch) => pointIn(canvas, touch));
  const middle = (axis: keyof Point): number => mean(points.map((point) => point[axis])) ?? 0;
  return { x: middle('x'), y: middle('y') };
}

/**
 * Dragging the background and the wheel pan; a pinch, or the wheel with Ctrl, zooms.
 * d3-zoom reads the gestures. Its transform has one scale and the camera two, so only the changes
 * in it are passed on.
 */
export function listenForPanAndZoom(
  stage: Stage,
  canvas: HTMLCanvasElement,
  holdsCard: () => boolean,
  signal: AbortSignal,
): void {
  let last = zoomIdentity;
  const follow = ({ transform, sourceEvent }: D3ZoomEvent<HTMLCanvasElement, unknown>): void => {
    const at = focusOf(canvas, sourceEvent);
    const [x, y] = transform.apply(last.invert([at.x, at.y]));
    const factor = transform.k / last.k;
    last = transform;
    const camera = factor === 1 ? stage.motion.camera : stage.zoomed(factor, at);
    if (!holdsCard() || factor !== 1) stage.moveTo(panned(camera, x - at.x, y - at.y));
  };
  const takes = (event: MouseEvent): boolean => {
    if (event instanceof WheelEvent) return isZooming(event);
    return event.type === 'touchstart' || (event.button <= 1 && !holdsCard());
  };
  const gestures = zoom<HTMLCanvasElement, unknown>()
    .filter(takes)
    .touchable(true)
    .clickDistance(4)
    .wheelDelta(wheelStep)
    .on('zoom', follow);
  const surface = select(canvas).call(gestures).on('dblclick.zoom', null);
  signal.addEventListener('abort', () => surface.on('.zoom', null));

  const scroll = (event: WheelEvent): void => {
    event.preventDefault();
    if (isZooming(event)) return;
    const [x, y] = [-pixelsOf(event, event.deltaX), -pixelsOf(event, event.deltaY)];
    const isSideways = event.shiftKey && x === 0;
    stage.moveTo(panned(stage.motion.camera, isSideways ? y : x, isSideways ? 0 : y));
  };
  canvas.addEventListener('wheel', scroll, { passive: false, signal });
}
