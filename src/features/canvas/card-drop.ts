import { type Place, placeAfter, placeBefore } from '../../app/editing/places';
import { canMove } from '../../app/editing/structure';
import type { Box, Point } from '../../common/numbers';
import { clamp } from '../../common/numbers';
import { shortNameOf } from '../../tree/node';
import type { Font } from '../../ui/spatial/pen';
import { shortened, widthOf } from '../../ui/spatial/text';
import { panned, READABLE_SCALE, toScreen } from './camera';
import { type Card, contains, grown } from './card';
import { drawCard, drawChip } from './draw-card';
import type { Drawing } from './drawing';
import type { Stage } from './stage';

/** The share of a card's height, at its top and at its bottom, that means "beside it". */
const EDGE = 0.22;
/** Takes in the gap between two siblings. */
const REACH = 4;
const HINT: Font = { size: 12, weight: 600 };
const MOST_CARRIED = 50;

/** The cards in a drag, how far across the plan they have come, and the pointer on screen. */
export interface Carried {
  readonly cards: readonly Card[];
  readonly by: Point;
  readonly pointer: Point;
}

/** What letting go would do. */
type CardDrop =
  | { readonly kind: 'pin' }
  | {
      readonly kind: 'under' | 'before' | 'after';
      readonly card: Card;
      readonly box: Box;
      readonly place: Place;
    };

/** Over its own branch, which moves along, a card is pinned as on empty ground. */
export function dropFor(stage: Stage, dragged: readonly Card[], point: Point): CardDrop {
  const { project } = stage;
  const over = stage.drawn.findLast(({ box }) => contains(grown(box, REACH), point));
  const ids = dragged.map(({ id }) => id);
  if (!over || !canMove(project, ids, over.card.id)) return { kind: 'pin' };
  const { card, box } = over;
  const height = (point.y - box.y) / box.height;
  // Among pinned cards, the order of siblings does not show.
  const hasOrder = card.depth > 0 && ![card, ...dragged].some(({ node }) => node.pin);
  if (hasOrder && height < EDGE) {
    return { ...over, kind: 'before', place: placeBefore(project.tree, card.id) };
  }
  if (hasOrder && height > 1 - EDGE) {
    return { ...over, kind: 'after', place: placeAfter(project, card.id) };
  }
  return { ...over, kind: 'under', place: { parent: card.id } };
}

function drawHint({ pen, colors, size }: Drawing, drop: CardDrop, count: number, at: Point): void {
  const what = count > 1 ? ` ${count} cards` : '';
  const words =
    drop.kind === 'pin'
      ? `Pin${what} here`
      : `Move${what} ${drop.kind} ${shortNameOf(drop.card.node)}`;
  const hint = shortened(words, HINT, 260);
  const width = widthOf(hint, HINT) + 16;
  const x = clamp(at.x + 14, 4, size.width - width - 4);
  const y = Math.min(at.y + 22, size.height - 28);
  const isPin = drop.kind === 'pin';
  pen.box({ x, y, width, height: 24 }, 6, { fill: isPin ? colors.text : colors.accent });
  pen.text(hint, { x: x + 8, y: y + 12 }, HINT, isPin ? colors.surface : colors.onAccent);
}

/** Fades the cards that are leaving, marks where they would land, and says so by the pointer. */
export function drawDrop(drawing: Drawing, drop: CardDrop, { cards, by, pointer }: Carried): void {
  const { pen, colors, camera } = drawing;
  const shown = cards.slice(0, MOST_CARRIED);
  for (const card of shown) {
    pen.box(grown(toScreen(camera, card), 3), 10, { fill: colors.surface, opacity: 0.65 });
  }
  if (drop.kind === 'pin') {
    const moved = {
      ...drawing,
      camera: panned(camera, by.x * camera.scaleX, by.y * camera.scaleY),
    };
    for (const card of shown) {
      if (camera.scaleY >= READABLE_SCALE) drawCard(moved, card);
      else drawChip(moved, card, toScreen(moved.camera, card));
    }
  } else if (drop.kind === 'under') {
    pen.box(drop.box, 8, { fill: colors.accent, opacity: 0.15 });
    pen.box(grown(drop.box, 2), 10, { stroke: colors.accent, strokeWidth: 3 });
  } else {
    const { x, y, width, height } = drop.box;
    const level = drop.kind === 'before' ? y - REACH : y + height + REACH;
    pen.path(`M${x} ${level}h${width}`, { stroke: colors.accent, strokeWidth: 3 });
  }
  drawHint(drawing, drop, cards.length, pointer);
}
