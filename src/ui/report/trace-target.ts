import { type Signal, signal } from '@preact/signals';
import { openSidePane } from '../../app/layout';

/** The step whose trace was asked for, which starts unfolded. */
export const tracedStep: Signal<string | undefined> = signal(undefined);

export function openTrace(runId: string, stepId?: string): void {
  tracedStep.value = stepId;
  openSidePane('trace', runId);
}
