import type { Card } from './card';
import type { Scene } from './scene';

/** The nearest card above (-1) or below (1), in the same column if there is one. */
export function cardBeyond(scene: Scene, from: Card, direction: 1 | -1): Card | undefined {
  let nearest: Card | undefined;
  let least = Infinity;
  const isFree = from.anchor !== undefined;
  for (const card of scene.cards) {
    const along = (card.y - from.y) * direction;
    const across = Math.abs(card.x - from.x);
    if (along <= 0 || card.ghost || (across > 0 && !isFree && !card.anchor)) continue;
    const distance = along + 2 * across;
    if (distance < least) [nearest, least] = [card, distance];
  }
  return nearest;
}
