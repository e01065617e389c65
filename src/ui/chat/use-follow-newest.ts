import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

const MARGIN = 12;
const SCROLLING_INPUT = ['wheel', 'touchmove'];

/** As far down as shows the end, but never past the top of the newest message. */
function restingPlace(scroller: HTMLElement): number {
  const newest = scroller.firstElementChild?.lastElementChild;
  const end = scroller.scrollHeight - scroller.clientHeight;
  return newest instanceof HTMLElement ? Math.min(end, newest.offsetTop - MARGIN) : end;
}

/** Returns what stops it. */
function followNewest(scroller: HTMLElement, thread: Element): () => void {
  const sizeNow = (): string => `${scroller.scrollHeight} ${scroller.clientHeight}`;
  /** How far below the resting place the user last scrolled. */
  let offset = 0;
  let knownSize = '';
  let hasInput = false;

  function follow(): void {
    knownSize = sizeNow();
    hasInput = false;
    if (offset < -MARGIN) return;
    // Someone who reads on in the newest message stays there, until it shrinks from under them.
    const least = offset > MARGIN ? scroller.scrollTop : 0;
    scroller.scrollTop = Math.max(least, restingPlace(scroller));
  }

  function noteScroll(): void {
    // The browser scrolls too when a card shrinks, and tells of it after the card has grown again.
    if (hasInput || sizeNow() === knownSize) offset = scroller.scrollTop - restingPlace(scroller);
  }

  const listening = new AbortController();
  const options = { passive: true, signal: listening.signal };
  const noteInput = (): void => {
    hasInput = true;
  };
  for (const type of SCROLLING_INPUT) scroller.addEventListener(type, noteInput, options);
  scroller.addEventListener('scroll', noteScroll, options);
  const resizes = new ResizeObserver(follow);
  follow();
  resizes.observe(scroller);
  resizes.observe(thread);
  return () => {
    resizes.disconnect();
    listening.abort();
  };
}

/** Keeps the newest message in view as it changes size, unless the user has scrolled back. */
export function useFollowNewest(newestId: string | undefined): RefObject<HTMLDivElement | null> {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const scroller = element.current;
    const thread = scroller?.firstElementChild;
    return scroller && thread ? followNewest(scroller, thread) : undefined;
  }, [newestId]);
  return element;
}
