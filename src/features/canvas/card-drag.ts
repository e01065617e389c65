import { draggedWith } from '../../app/editing/drop';
import type { Point } from '../../common/numbers';
import { clamp } from '../../common/numbers';
import { followDrag } from '../../ui/kit';
import { Frames } from '../../ui/spatial/frames';
import { pointIn } from '../../ui/spatial/point-in';
import { panned, toPlan } from './camera';
import { type Card, contains } from './card';
import { type Carried, drawDrop, dropFor } from './card-drop';
import { pinMovedBy, reparent } from './pins';
import type { Stage } from './stage';

const SLACK = { mouse: 5, finger: 9 };
/** Within this many pixels of the edge, the canvas pans toward it. */
const EDGE = 28;

function pushAt(position: number, length: number): number {
  const depth = Math.max(0, EDGE - position) - Math.max(0, position - length + EDGE);
  return clamp(depth, -EDGE, EDGE) / 2;
}

function cardsWith(stage: Stage, card: Card): Card[] {
  const byId = stage.scene.peek()?.byId;
  if (card.depth === 0) return [card];
  return draggedWith(stage.project, card.id).flatMap((id) => byId?.get(id) ?? []);
}

function letGo(stage: Stage, { cards, by, pointer }: Carried): void {
  const { project, size } = stage;
  const ids = cards.map(({ id }) => id).filter((id) => project.tree.get(id));
  if (ids.length === 0 || !contains({ x: 0, y: 0, ...size }, pointer)) return;
  const drop = dropFor(stage, cards, pointer);
  if (drop.kind === 'pin') pinMovedBy(project, cards, by);
  else reparent(project, ids, drop.place);
}

/**
 * Call on pointerdown on a card. Escape, a second finger or letting go outside calls it off.
 * `onEnd` hears whether the press became a drag.
 */
export function watchCardDrag(
  stage: Stage,
  down: PointerEvent,
  card: Card,
  leaving: AbortSignal,
  onEnd: (dragged: boolean) => void,
): void {
  const canvas = down.currentTarget as HTMLElement;
  const start = pointIn(canvas, down);
  const grip = toPlan(stage.motion.camera, start);
  const watching = new AbortController();
  const options = { signal: watching.signal, capture: true };
  let carried: Carried | null = null;

  const carry = (pointer: Point): void => {
    const { x, y } = toPlan(stage.motion.camera, pointer);
    const cards = carried?.cards ?? cardsWith(stage, card);
    const now = { cards, pointer, by: { x: x - grip.x, y: y - grip.y } };
    carried = now;
    stage.overlay.value = (drawing): void => drawDrop(drawing, dropFor(stage, cards, pointer), now);
    edgePan.request();
  };
  const edgePan = new Frames(() => {
    if (!carried) return;
    const { pointer } = carried;
    const [x, y] = [pushAt(pointer.x, stage.size.width), pushAt(pointer.y, stage.size.height)];
    if (x === 0 && y === 0) return;
    stage.moveTo(panned(stage.motion.camera, x, y));
    carry(pointer);
  });
  const end = (): void => {
    watching.abort();
    edgePan.stop();
    stage.overlay.value = null;
    onEnd(carried !== null);
  };
  const move = (event: PointerEvent): void => {
    const pointer = pointIn(canvas, event);
    const slack = event.pointerType === 'mouse' ? SLACK.mouse : SLACK.finger;
    if (stage.project.menu.peek()) end();
    else if (carried || Math.hypot(pointer.x - start.x, pointer.y - start.y) > slack)
      carry(pointer);
  };
  const drop = (event: PointerEvent): void => {
    if (carried) carry(pointIn(canvas, event));
    end();
    if (carried) letGo(stage, carried);
  };

  followDrag({ move, drop, cancel: end }, watching.signal);
  addEventListener('pointerdown', end, options);
  leaving.addEventListener('abort', end, options);
}
