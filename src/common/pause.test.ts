import { afterEach, expect, it, vi } from 'vitest';
import { pause, TimeSlice } from './pause';

afterEach(() => vi.restoreAllMocks());

it('gives loops that follow one another in a task one slice between them', async () => {
  let now = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => now);
  const first = new TimeSlice();
  now = 11;
  expect(first.isOver()).toBe(false);
  const second = new TimeSlice();
  now = 15;
  expect(second.isOver()).toBe(true);

  await second.next();
  now = 25;
  expect(second.isOver()).toBe(false);

  await pause();
  await pause();
  now = 100;
  const inLaterTask = new TimeSlice();
  now = 111;
  expect(inLaterTask.isOver()).toBe(false);
});
