import type { Run } from '../../research/run';
import { saveRun, updateRun } from './store';

/** A page that is still here this long after being asked to go has been kept open. */
const LEAVING_MS = 3000;

let leavingSince = Number.NEGATIVE_INFINITY;

export function noticeLeaving(): void {
  const leave = (): void => {
    leavingSince = Date.now();
  };
  addEventListener('beforeunload', leave);
  addEventListener('pagehide', leave);
}

/** Leaving the page aborts its requests. Stored, those failures would stand in the way of Resume. */
export function checkpoint(run: Run): void {
  const isLeaving = Date.now() - leavingSince < LEAVING_MS;
  if (isLeaving) setTimeout(() => updateRun(run.id, (latest) => latest), LEAVING_MS);
  else saveRun(run);
}
