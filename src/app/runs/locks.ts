// A tab holds a run's lock while it executes the run, and the browser frees it when the tab goes.

const lockName = (runId: string): string => `treebeard-run-${runId}`;

/** Absent on pages served over plain http from another machine. */
const locks = (): LockManager | undefined => globalThis.navigator?.locks ?? undefined;

/** Resolves with the way to release the lock, or with `null` when another tab has it. */
export function lockRun(runId: string): Promise<(() => void) | null> {
  return new Promise((resolve) => {
    const goOnUnlocked = (): void => resolve(() => {});
    const hold = (lock: Lock | null): Promise<void> | void =>
      lock ? new Promise<void>((release) => resolve(release)) : resolve(null);
    const request = locks()?.request(lockName(runId), { ifAvailable: true }, hold);
    if (request) request.catch(goOnUnlocked);
    else goOnUnlocked();
  });
}

export async function whenUnlocked(runId: string): Promise<void> {
  await locks()
    ?.request(lockName(runId), { mode: 'shared' }, () => {})
    .catch(() => {});
}
