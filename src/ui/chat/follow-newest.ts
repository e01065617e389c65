import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

const MARGIN = 12;

/** As far down as shows the end, but never past the top of the newest message. */
function restingPlace(scroller: HTMLElement): number {
  const newest = scroller.firstElementChild?.lastElementChild;
  const end = scroller.scrollHeight - scroller.clientHeight;
  return newest instanceof HTMLElement ? Math.min(end, newest.offsetTop - MARGIN) : end;
}

/** Keeps the newest message in view as it grows, until the user scrolls. */
export function useFollowNewest(newestId: string | undefined): RefObject<HTMLDivElement | null> {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const scroller = element.current;
    if (!scroller?.firstElementChild) return;
    let placedAt = 0;
    const follow = (): void => {
      scroller.scrollTop = restingPlace(scroller);
      placedAt = scroller.scrollTop;
    };
    const resizes = new ResizeObserver(follow);
    const listening = new AbortController();
    const stop = (): void => {
      resizes.disconnect();
      listening.abort();
    };
    const stopIfMoved = (): void => {
      const { scrollTop } = scroller;
      const wasUs = Math.abs(scrollTop - placedAt) < 2;
      if (!wasUs && Math.abs(scrollTop - restingPlace(scroller)) > MARGIN) stop();
    };
    follow();
    resizes.observe(scroller);
    resizes.observe(scroller.firstElementChild);
    scroller.addEventListener('scroll', stopIfMoved, { signal: listening.signal });
    return stop;
  }, [newestId]);
  return element;
}
