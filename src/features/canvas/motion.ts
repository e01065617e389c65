import type { Point } from '../../common/numbers';
import { progressOf } from '../../ui/spatial/frames';
import { between, type Camera } from './camera';
import type { Card } from './card';

export interface Glide {
  readonly card: Card;
  readonly from: Point;
  readonly to: Point;
}

/** The camera, and whatever is on its way somewhere. */
export class Motion {
  camera: Camera = { x: 0, y: 0, scaleX: 1, scaleY: 1 };
  #flight: { from: Camera; to: Camera; start: number } | null = null;
  #glides: readonly Glide[] = [];
  #glideStart = 0;

  get isMoving(): boolean {
    return this.#flight !== null || this.#glides.length > 0;
  }

  /** Where the camera will come to rest. */
  get destination(): Camera {
    return this.#flight?.to ?? this.camera;
  }

  jump(camera: Camera): void {
    this.#flight = null;
    this.camera = camera;
  }

  fly(to: Camera): void {
    this.#flight = { from: this.camera, to, start: performance.now() };
  }

  /** Follows a layout that has moved down as a whole, in mid-flight too. */
  follow(drift: number): void {
    const moved = (camera: Camera): Camera => ({ ...camera, y: camera.y - drift * camera.scaleY });
    const flight = this.#flight;
    this.camera = moved(this.camera);
    if (flight) this.#flight = { ...flight, from: moved(flight.from), to: moved(flight.to) };
  }

  glide(glides: readonly Glide[]): void {
    this.#glides = glides;
    this.#glideStart = performance.now();
  }

  /** Where a card will come to rest. */
  restOf(card: Card): Point {
    return this.#glides.find((glide) => glide.card === card)?.to ?? card;
  }

  advance(now: number): void {
    if (this.#flight) {
      const { from, to, start } = this.#flight;
      const share = progressOf(start, now);
      if (share < 1) this.camera = between(from, to, share);
      else this.jump(to);
    }
    if (this.#glides.length === 0) return;
    const share = progressOf(this.#glideStart, now);
    for (const { card, from, to } of this.#glides) {
      card.x = Math.round(from.x + (to.x - from.x) * share);
      card.y = Math.round(from.y + (to.y - from.y) * share);
    }
    if (share === 1) this.#glides = [];
  }
}
