import { useComputed } from '@preact/signals';
import type { RefObject } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { useApp } from '../use-app';

/** Takes a run out of the tray once the element is on the screen, in a tab that is showing. */
export function useSeen(runId: string | undefined): RefObject<HTMLDivElement | null> {
  const app = useApp();
  const element = useRef<HTMLDivElement>(null);
  const isUnseen = useComputed(() =>
    app.runs.unseen.all.value.some(({ id }) => id === runId),
  ).value;
  useEffect(() => {
    if (!isUnseen || !runId || !element.current) return;
    let isOnScreen = false;
    const check = (): void => {
      if (isOnScreen && !document.hidden) app.runs.unseen.drop(runId);
    };
    const observer = new IntersectionObserver((entries) => {
      isOnScreen = entries.at(-1)?.isIntersecting ?? false;
      check();
    });
    observer.observe(element.current);
    document.addEventListener('visibilitychange', check);
    return (): void => {
      observer.disconnect();
      document.removeEventListener('visibilitychange', check);
    };
  }, [isUnseen, runId]);
  return element;
}
