import { TimeSlice } from '../../tree/pause';

/** Long work that yields wherever it may be paused. */
export type Steps<Result = void> = Generator<void, Result>;

const STRIDE = 512;

export function* eachOf<Item>(items: Iterable<Item>, visit: (item: Item) => void): Steps {
  let count = 0;
  for (const item of items) {
    visit(item);
    if (++count % STRIDE === 0) yield;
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
