/** Resolves after `ms`, or at once when the signal aborts. */
export function wait(ms: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    if (signal.aborted) return resolve();
    const finish = (): void => {
      clearTimeout(timer);
      signal.removeEventListener('abort', finish);
      resolve();
    };
    const timer = setTimeout(finish, ms);
    signal.addEventListener('abort', finish);
  });
}

export interface Timing {
  /** The first wait after a rate limit or overload. Each further one doubles. */
  readonly backoffMs: number;
  /** A server that asks for a longer wait is not waited for. */
  readonly longestWaitMs: number;
  /** No bytes for this long is a stall. A model may think for minutes without sending any. */
  readonly stallMs: number;
}

export const TIMING: Timing = {
  backoffMs: 1000,
  longestWaitMs: 120_000,
  stallMs: 300_000,
};

/** Exponential, never shorter than the server asked, with jitter so that steps spread out. */
export function backoffDelay(retry: number, serverDelayMs: number, timing: Timing): number {
  const growing = timing.backoffMs * 2 ** retry;
  return Math.max(growing, serverDelayMs) + Math.random() * growing * 0.5;
}
