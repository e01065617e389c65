/** Runs a limited number of tasks at once, in the order in which they were asked for. */
export class Queue {
  #freePlaces: number;
  readonly #waiting: (() => void)[] = [];

  constructor(places: number) {
    this.#freePlaces = places;
  }

  async run<Value>(task: () => Promise<Value>): Promise<Value> {
    if (this.#freePlaces > 0) this.#freePlaces--;
    else await new Promise<void>((resolve) => this.#waiting.push(resolve));
    try {
      return await task();
    } finally {
      const next = this.#waiting.shift();
      if (next) next();
      else this.#freePlaces++;
    }
  }
}
