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
/** Short work still ends without a pause where its task has no time left. */
const LEAST_MS = 3;

/** When the running task's time is up. Loops that follow one another in a task share it. */
let taskEnd: number | undefined;

function startTask(): number {
  const end = performance.now() + SLICE_MS;
  taskEnd = end;
  void pause().then(() => {
    if (taskEnd === end) taskEnd = undefined;
  });
  return end;
}

/** For long loops: `if (slice.isOver()) await slice.next()` keeps every task short. */
export class TimeSlice {
  #end = Math.max(taskEnd ?? startTask(), performance.now() + LEAST_MS);

  isOver(): boolean {
    return performance.now() > this.#end;
  }

  async next(): Promise<void> {
    await pause();
    this.#end = startTask();
  }
}
