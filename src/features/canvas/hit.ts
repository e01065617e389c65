import type { Point } from '../../common/numbers';
import { type Box, type Card, contains, grown } from './card';
import { type Handle, handlesOf } from './handles';
import type { Stage } from './stage';

const HANDLE_SLACK = 3;

export interface Hit {
  readonly card: Card;
  readonly box: Box;
  readonly part: Handle['part'] | 'card';
}

export function hitAt(stage: Stage, point: Point): Hit | null {
  for (const { card } of stage.drawn) {
    const handles = handlesOf(card, stage.motion.camera, stage.isInHand(card));
    const handle = handles.find(({ box }) => contains(grown(box, HANDLE_SLACK), point));
    if (handle) return { card, ...handle };
  }
  const drawn = stage.drawn.findLast(({ box }) => contains(box, point));
  return drawn ? { ...drawn, part: 'card' } : null;
}
