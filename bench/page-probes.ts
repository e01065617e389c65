/** Measures inside the page, where no round trip to Node adds to the time. */
interface Probes {
  /** Resolves once the next frame has been drawn. */
  nextPaint(): Promise<void>;
  /** Starts the work just after a frame, and gives the milliseconds until its result is drawn. */
  timeToPaint(work: () => unknown): Promise<number>;
  /** The tasks over 50 ms since the last call, in milliseconds. */
  takeLongTasks(): number[];
  /** Milliseconds from navigation to the first paint after the app is ready. */
  usable: Promise<number>;
  /** Generated plans, by size. A file's bytes are outside the heap that we measure. */
  files: Record<number, File>;
}

declare global {
  var probes: Probes;
}

/** Runs in the page before the app, so it may use nothing from outside itself. */
export function installProbes(): void {
  const durations: number[] = [];
  const note = (entries: PerformanceEntry[]): void => {
    for (const entry of entries) durations.push(entry.duration);
  };
  const observer = new PerformanceObserver((list) => note(list.getEntries()));
  observer.observe({ type: 'longtask' });

  const nextPaint = (): Promise<void> =>
    new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = (): void => {
        port1.close();
        resolve();
      };
      requestAnimationFrame(() => port2.postMessage(null));
    });

  globalThis.probes = {
    nextPaint,
    async timeToPaint(work: () => unknown): Promise<number> {
      await nextPaint();
      const start = performance.now();
      await work();
      await nextPaint();
      return performance.now() - start;
    },
    takeLongTasks(): number[] {
      note(observer.takeRecords());
      return durations.splice(0);
    },
    usable: new Promise((resolve) => addEventListener('DOMContentLoaded', resolve))
      .then(() => window.treebeard?.ready)
      .then(nextPaint)
      .then(() => performance.now()),
    files: {},
  };
}
