// A tree that grows to the right, in which each branch has a band of its own.
// d3-hierarchy's tidy tree is not used: it lays out all nodes in one call that cannot pause for
// the page, knows nothing of pins, and centres a parent, which leaves it far from every child
// once there are hundreds.

import type { Point } from '../../common/numbers';
import { clamp } from '../../common/numbers';
import { eachOf, type Steps } from '../../common/steps';
import { CARD_WIDTH, type Card, COLUMN_GAP } from './card';
import { Ground } from './ground';

const CARD_GAP = 8;
const BRANCH_GAP = 12;
/** A parent is centred on its children until that would take it this far below the first. */
const LONGEST_DROP = 260;
/** A file may hold any number, and past this one sums lose their pixels. */
const FARTHEST_PIN = 1e8;

/** A pinned card keeps its place in an automatic column, so that pinning it moves no other. */
const takesRoom = (child: Card, parent: Card): boolean => !child.node.pin || !parent.node.pin;

function measureBand(card: Card): void {
  const ownMiddle = card.headroom + card.height / 2;
  const children = card.children?.filter((child) => takesRoom(child, card));
  const first = children?.[0];
  const last = children?.at(-1);
  card.middle = ownMiddle;
  card.band = card.headroom + card.height + CARD_GAP;
  if (!children || !first || !last) return;

  let span = 0;
  for (const child of children) {
    child.offset = span + child.middle;
    span += child.band;
  }
  if (!last.children) span += BRANCH_GAP;
  const middle =
    first.offset + Math.min(Math.round((last.offset - first.offset) / 2), LONGEST_DROP);
  for (const child of children) child.offset -= middle;
  card.middle = Math.max(middle, ownMiddle);
  card.band = Math.max(card.middle - middle + span, card.middle - ownMiddle + card.band);

  const isUnpinned = (child: Card): boolean => !child.node.pin;
  for (const end of [children.find(isUnpinned), children.findLast(isUnpinned)]) {
    if (end) end.isOutermost = true;
  }
}

function placeAtPin(card: Card, pin: Point, ground: Ground): void {
  const within = (value: number): number => clamp(value, -FARTHEST_PIN, FARTHEST_PIN);
  card.x = Math.round(within(pin.x));
  card.y = Math.round(within(pin.y));
  ground.settleNearby(card);
}

function placeByParent(card: Card, origin: Point): void {
  const { parent } = card;
  if (!parent) {
    card.x = origin.x;
    card.y = origin.y - card.height / 2;
    return;
  }
  card.side = parent.side;
  card.x = parent.x + parent.side * (CARD_WIDTH + COLUMN_GAP);
  card.y = parent.y + card.offset + (parent.height - card.height) / 2;
}

/** Sets every card's position. Parents come first in `cards`; the top's left middle is `origin`. */
export function* layOut(cards: readonly Card[], origin: Point): Steps {
  const ground = new Ground();
  yield* eachOf(cards.toReversed(), measureBand);
  yield* eachOf(cards, (card) => {
    if (card.node.pin) placeAtPin(card, card.node.pin, ground);
  });
  yield* eachOf(cards, (card) => {
    if (card.node.pin) {
      card.side = card.parent && card.x + CARD_WIDTH < card.parent.x ? -1 : 1;
      return;
    }
    placeByParent(card, origin);
    if (!ground.isEmpty) ground.settleBelow(card);
  });
}
