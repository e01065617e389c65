import { TimeSlice } from './pause';

/** Long work that yields wherever the page may take a turn. */
export type Steps<Result = void> = Generator<void, Result>;

export function runAtOnce<Result>(steps: Steps<Result>): Result {
  for (let step = steps.next(); ; step = steps.next()) if (step.done) return step.value;
}

export async function runSliced<Result>(steps: Steps<Result>): Promise<Result> {
  const slice = new TimeSlice();
  for (let step = steps.next(); ; step = steps.next()) {
    if (step.done) return step.value;
    if (slice.isOver()) await slice.next();
  }
}

/** Short work is finished before this returns. Long work pauses, and stops if `signal` aborts. */
export async function runSteps<Result>(
  steps: Steps<Result>,
  signal: AbortSignal,
  onDone: (result: Result) => void,
): Promise<void> {
  const slice = new TimeSlice();
  while (!signal.aborted) {
    const step = steps.next();
    if (step.done) return onDone(step.value);
    if (slice.isOver()) await slice.next();
  }
}

/** Short, so that whatever the user does meanwhile goes first. */
const IDLE_MS = 4;

/** Only for work that saves time later: a browser that does not tell when it is idle skips it. */
export function runWhenIdle(steps: Steps): void {
  globalThis.requestIdleCallback?.((deadline) => {
    const until = performance.now() + Math.min(IDLE_MS, deadline.timeRemaining());
    do {
      if (steps.next().done) return;
    } while (performance.now() < until);
    runWhenIdle(steps);
  });
}

const STRIDE = 512;

export function* eachOf<Item>(items: Iterable<Item>, visit: (item: Item) => void): Steps {
  let count = 0;
  for (const item of items) {
    visit(item);
    if (++count % STRIDE === 0) yield;
  }
}

export function* someOf<Item>(
  items: Iterable<Item>,
  test: (item: Item) => unknown,
): Steps<boolean> {
  let count = 0;
  for (const item of items) {
    if (test(item)) return true;
    if (++count % STRIDE === 0) yield;
  }
  return false;
}

const RANGE = 2048;

/** For loops too hot for a call on each item: `visit` runs from one index up to another. */
export function* inRanges(count: number, visit: (from: number, to: number) => void): Steps {
  for (let from = 0; from < count; from += RANGE) {
    if (from > 0) yield;
    visit(from, Math.min(from + RANGE, count));
  }
}
