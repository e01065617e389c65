export const DAY_MS = 24 * 60 * 60_000;
export const BIN_DAYS = 30;

/** A date further than this past the deadline is as likely a clock that is, or was, set wrong. */
const CREDIBLE_DELAY_MS = 60 * DAY_MS;
const REPRIEVE_MS = 7 * DAY_MS;

/** What a head says of its time in the bin, in epoch milliseconds. */
export interface Deletion {
  readonly deletedAt: number;
  /** When it was first found to be overdue by more than is credible. */
  readonly reprievedAt?: number;
}

/** Its `reprievedAt` as of `now`. A clock that is put right takes the reprieve back. */
export function reprieveOf({ deletedAt, reprievedAt }: Deletion, now: number): number | undefined {
  const overdue = now - deletedAt - BIN_DAYS * DAY_MS;
  if (overdue < 0) return undefined;
  if (reprievedAt !== undefined) return Math.min(reprievedAt, now);
  return overdue > CREDIBLE_DELAY_MS ? now : undefined;
}

/** When a project in the bin is erased, as far as can be told at `now`. */
export function expiryOf(deletion: Deletion, now: number): number {
  const reprievedAt = reprieveOf(deletion, now);
  if (reprievedAt !== undefined) return reprievedAt + REPRIEVE_MS;
  return Math.min(deletion.deletedAt, now) + BIN_DAYS * DAY_MS;
}
