/** Lets the page handle input and paint. Unlike a timer, it is not slowed in a hidden tab. */
export function pause(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = (): void => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

/** Resolves once the next frame has been drawn, so never while the tab is hidden. */
export const afterPaint = (): Promise<void> => new Promise(requestAnimationFrame).then(pause);

const SLICE_MS = 12;

/** For long loops: `if (slice.isOver()) await slice.next()` keeps every task short. */
export class TimeSlice {
  #started = performance.now();

  isOver(): boolean {
    return performance.now() - this.#started > SLICE_MS;
  }

  async next(): Promise<void> {
    await pause();
    this.#started = performance.now();
  }
}
