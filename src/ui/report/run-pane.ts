import type { RefObject } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Run } from '../../research/run';
import { useApp } from '../use-app';

/** A pane takes the focus when it opens, since the button that opened it is often gone. */
export function useOpeningFocus(): RefObject<HTMLDivElement | null> {
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => element.current?.focus({ preventScroll: true }), []);
  return element;
}

/** Results stay with their own project, so their pane closes when another is opened. */
export function useCloseWhenGone(run: Run | undefined, close: () => void): void {
  const app = useApp();
  const isGone = run?.projectId !== app.project.value.id;
  useEffect(() => {
    if (isGone) close();
  }, [isGone, close]);
}
