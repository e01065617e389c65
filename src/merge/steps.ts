import { TimeSlice } from '../tree/pause';

/** Long work that yields wherever the page may take a turn. */
export type Steps<T> = Generator<void, T>;

export async function runSliced<T>(steps: Steps<T>): Promise<T> {
  const slice = new TimeSlice();
  for (let step = steps.next(); ; step = steps.next()) {
    if (step.done) return step.value;
    if (slice.isOver()) await slice.next();
  }
}
