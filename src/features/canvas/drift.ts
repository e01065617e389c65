import type { Card } from './card';
import type { Scene } from './scene';

/**
 * How far the cards on screen have moved down in a new layout, for the camera to follow them.
 * A card that was just folded or unfolded decides; otherwise most of them do.
 */
export function driftOf(onScreen: readonly Card[], next: Scene): number {
  const votes = new Map<number, number>();
  let winner = 0;
  let most = 0;
  for (const before of onScreen) {
    const after = next.byId.get(before.id);
    if (!after || after.anchor !== before.anchor || after.x !== before.x) continue;
    const drift = after.y - before.y;
    if (after.isFolded !== before.isFolded) return drift;
    const count = (votes.get(drift) ?? 0) + 1;
    votes.set(drift, count);
    if (count > most) [winner, most] = [drift, count];
  }
  return winner;
}
