import type { Box, Point } from '../../common/numbers';
import { addTo } from '../../common/records';
import { CARD_WIDTH, type Card, grown, overlaps } from './card';

const CELL = 256;
/** Makes one key of a row and a column. Cells that share a key only cost a few more checks. */
const ROW_STRIDE = 1021;
const CLEARANCE = 3;
const STEP = 16;
/** Bounds the search where a file piles thousands of cards on one spot. */
const MOST_TRIES = 200;

function footprintOf({ x, y, height, headroom }: Card): Box {
  return grown({ x, y: y - headroom, width: CARD_WIDTH, height: height + headroom }, CLEARANCE);
}

function cellsUnder({ x, y, width, height }: Box): number[] {
  const cells: number[] = [];
  for (let column = Math.floor(x / CELL); column * CELL <= x + width; column++) {
    for (let row = Math.floor(y / CELL); row * CELL <= y + height; row++) {
      cells.push(row * ROW_STRIDE + column);
    }
  }
  return cells;
}

/** The places that cards have taken, for keeping them apart where there are pins. */
export class Ground {
  readonly #cells = new Map<number, Box[]>();
  /** By anchor and column: how far down the automatic cards have come. */
  readonly #floors = new Map<Point | undefined, Map<number, number>>();

  get isEmpty(): boolean {
    return this.#cells.size === 0;
  }

  /** Pins made for smaller cards may collide. The later card shows just above or below its pin. */
  settleNearby(card: Card): void {
    const home = card.y;
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      card.y = home + Math.ceil(tries / 2) * STEP * (tries % 2 === 1 ? 1 : -1);
      const footprint = footprintOf(card);
      if (this.#obstacleTo(footprint)) continue;
      this.#take(footprint);
      return;
    }
    card.y = home;
  }

  /** An automatic column flows on below what is in its way, and keeps its order. */
  settleBelow(card: Card): void {
    const floors = this.#floors.get(card.anchor) ?? new Map<number, number>();
    this.#floors.set(card.anchor, floors);
    const lift = card.headroom + CLEARANCE;
    card.y = Math.max(card.y, (floors.get(card.x) ?? -Infinity) + lift);
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      const footprint = footprintOf(card);
      const obstacle = this.#obstacleTo(footprint);
      if (!obstacle) {
        this.#take(footprint);
        break;
      }
      card.y = obstacle.y + obstacle.height + lift;
    }
    floors.set(card.x, card.y + card.height + CLEARANCE);
  }

  #obstacleTo(box: Box): Box | undefined {
    for (const cell of cellsUnder(box)) {
      const obstacle = this.#cells.get(cell)?.find((other) => overlaps(box, other));
      if (obstacle) return obstacle;
    }
    return undefined;
  }

  #take(box: Box): void {
    for (const cell of cellsUnder(box)) {
      addTo(this.#cells, cell, box);
    }
  }
}
