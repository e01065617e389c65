import type { RefObject } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { clamp } from '../../common/numbers';

/** Browsers cut taller elements short, the sooner the denser the screen. */
const TALLEST_LIST = 6_000_000;
/** Scrolling redraws once in this many rows, and as many are drawn past each edge. */
const BLOCK_ROWS = 4;

export interface RowWindow {
  /** The rows to draw, `end` excluded. */
  readonly start: number;
  readonly end: number;
  /** Of the list's element. */
  readonly height: number;
  /** Of the scroller, as last seen. */
  readonly width: number;
  topOf(index: number): number;
  /** Scrolls as little as it can to a near row, and centres a far one. */
  scrollTo(index: number): void;
}

/** What is known of the scroller. Asking the element while drawing would force a layout. */
interface Viewport {
  readonly offset: number;
  readonly height: number;
  readonly width: number;
}

/**
 * Which of many rows of one height are on screen. `inset` is the height of a sticky header.
 * A list that is too tall for the browser scrolls several pixels of rows for each of its own.
 */
export function useRowWindow(
  scroller: RefObject<HTMLElement | null>,
  count: number,
  rowHeight: number,
  inset = 0,
): RowWindow {
  const fullHeight = count * rowHeight;
  const height = Math.min(fullHeight, TALLEST_LIST);
  const hidden = useRef(0);
  hidden.current = fullHeight - height;
  const blockHeight = BLOCK_ROWS * rowHeight;
  const [seen, setSeen] = useState<Viewport>(() => ({
    offset: 0,
    height: innerHeight,
    width: innerWidth,
  }));
  /** A row that was asked for while the list's pane was out of sight. */
  const awaited = useRef(-1);

  /** How far the rows have run ahead of the scroll bar at an offset. */
  const leadAt = (offset: number): number => {
    if (hidden.current === 0) return 0;
    return Math.round(hidden.current * Math.min(1, offset / (TALLEST_LIST - innerHeight)));
  };

  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element) return;
    // A hidden pane reads as scrolled to the top, and gets its place back with no scroll event.
    // So it is not read while hidden, and is read whole when its size returns.
    const measure = (): void => {
      if (element.clientHeight === 0) return;
      scrollTo(awaited.current);
      const { scrollTop, clientHeight: height, clientWidth: width } = element;
      const offset = hidden.current > 0 ? scrollTop : scrollTop - (scrollTop % blockHeight);
      setSeen((old) => {
        const isSame = old.offset === offset && old.height === height && old.width === width;
        return isSame ? old : { offset, height, width };
      });
    };
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    element.addEventListener('scroll', measure, { passive: true });
    measure();
    return () => {
      observer.disconnect();
      element.removeEventListener('scroll', measure);
    };
  }, [rowHeight]);

  function scrollTo(index: number): void {
    const element = scroller.current;
    if (!element || index < 0) return;
    awaited.current = element.clientHeight === 0 ? index : -1;
    if (awaited.current >= 0) return;
    const room = element.clientHeight - inset - rowHeight;
    const shownFrom = element.scrollTop + leadAt(element.scrollTop);
    const top = index * rowHeight;
    const margin = Math.min(rowHeight, room / 2);
    const nearest = clamp(shownFrom, top + margin - room, top - margin);
    if (nearest === shownFrom) return;
    const wanted = Math.abs(nearest - shownFrom) > room / 2 ? top - room / 2 : nearest;
    const pace = 1 + hidden.current / (TALLEST_LIST - innerHeight);
    element.scrollTop = Math.max(wanted / pace, wanted - hidden.current);
  }

  const lead = hidden.current > 0 ? leadAt(scroller.current?.scrollTop ?? 0) : 0;
  // The list may have shrunk since the scroller was last seen.
  const top = clamp(seen.offset + leadAt(seen.offset), 0, Math.max(0, fullHeight - seen.height));
  const first = Math.floor(top / rowHeight);
  return {
    start: Math.max(0, first - BLOCK_ROWS),
    end: Math.min(count, first + Math.ceil(seen.height / rowHeight) + 2 * BLOCK_ROWS),
    height,
    width: seen.width,
    topOf: (index) => Math.min(index * rowHeight - lead, height),
    scrollTo,
  };
}
