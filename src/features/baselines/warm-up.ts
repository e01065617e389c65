import { effect } from '@preact/signals';
import type { App } from '../../app/app';
import defer * as comparing from '../../app/baselines/compare';
import { usualBaseline } from '../../tree/baseline';

/** Adding up and scheduling a large plan's baseline is most of a comparison, so it is done ahead. */
export function prepareUsualBaseline(app: App, signal: AbortSignal): void {
  const stop = effect(() => {
    const project = app.project.value;
    const baseline = usualBaseline(project.baselines.list.value);
    if (!baseline || !project.isLarge) return undefined;
    // A comparison that is asked for tells of any failure.
    const prepare = (): unknown => comparing.stateOfBaseline(project, baseline.id).catch(() => {});
    const waiting = globalThis.requestIdleCallback?.(prepare);
    return () => globalThis.cancelIdleCallback?.(waiting);
  });
  signal.addEventListener('abort', stop);
}
