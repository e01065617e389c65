import { clamp } from '../../common/numbers';

/** Draws once for any number of requests, and not at all while nothing asks. */
export class Frames {
  readonly #draw: (now: number) => void;
  #pending: number | null = null;
  #stopped = false;

  /** An animation goes on by calling `request` from within `draw`. */
  constructor(draw: (now: number) => void) {
    this.#draw = draw;
  }

  readonly request = (): void => {
    if (this.#stopped) return;
    this.#pending ??= requestAnimationFrame((now) => {
      this.#pending = null;
      this.#draw(now);
    });
  };

  stop(): void {
    this.#stopped = true;
    if (this.#pending !== null) cancelAnimationFrame(this.#pending);
  }
}

const FLIGHT_MS = 260;

/** How far a move that began at `start` has come, eased, from 0 to 1. */
export function progressOf(start: number, now: number, duration: number = FLIGHT_MS): number {
  if (matchMedia('(prefers-reduced-motion: reduce)').matches) return 1;
  const share = clamp((now - start) / duration, 0, 1);
  return 1 - (1 - share) ** 3;
}
