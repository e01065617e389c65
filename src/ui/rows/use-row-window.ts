import { observeElementOffset, observeElementRect, Virtualizer } from '@tanstack/virtual-core';
import type { RefObject } from 'preact';
import { useLayoutEffect, useMemo, useReducer, useRef } from 'preact/hooks';
import { clamp } from '../../common/numbers';

/** Browsers cut taller elements short, the sooner the denser the screen. */
const TALLEST_LIST = 6_000_000;
/** The virtualizer counts blocks of rows, so that it has less to measure when the count changes. */
const BLOCK_ROWS = 4;

export interface RowWindow {
  /** The rows to draw, `end` excluded. */
  readonly start: number;
  readonly end: number;
  /** Of the list's element. */
  readonly height: number;
  /** Of the scroller, as last seen. Asking the element while drawing would force a layout. */
  readonly width: number;
  topOf(index: number): number;
  /** Scrolls as little as it can to a near row, and centres a far one. */
  scrollTo(index: number): void;
}

type ElementVirtualizer = Virtualizer<HTMLElement, HTMLElement>;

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
  const [, redraw] = useReducer<number, void>((draws) => draws + 1, 0);
  const fullHeight = count * rowHeight;
  const height = Math.min(fullHeight, TALLEST_LIST);
  const hidden = useRef(0);
  hidden.current = fullHeight - height;

  /** How far the rows have run ahead of the scroll bar at an offset. */
  const leadAt = (offset: number): number => {
    if (hidden.current === 0) return 0;
    return Math.round(hidden.current * Math.min(1, offset / (TALLEST_LIST - innerHeight)));
  };

  const virtualizer = useMemo(
    (): ElementVirtualizer =>
      new Virtualizer({
        count: 0,
        overscan: 1,
        initialRect: { width: innerWidth, height: innerHeight },
        getScrollElement: () => scroller.current,
        estimateSize: () => BLOCK_ROWS * rowHeight,
        scrollToFn: () => undefined,
        observeElementRect,
        observeElementOffset: (instance, report) =>
          observeElementOffset(instance, (offset, isScrolling) => {
            report(offset + leadAt(offset), isScrolling);
            if (hidden.current > 0) redraw();
          }),
        onChange: () => redraw(),
      }),
    [rowHeight],
  );
  virtualizer.setOptions({ ...virtualizer.options, count: Math.ceil(count / BLOCK_ROWS) });
  useLayoutEffect(() => virtualizer._didMount(), [virtualizer]);
  useLayoutEffect(() => virtualizer._willUpdate());

  function scrollTo(index: number): void {
    const element = scroller.current;
    if (!element || index < 0) return;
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

  const blocks = virtualizer.getVirtualIndexes();
  const lead = hidden.current > 0 ? leadAt(scroller.current?.scrollTop ?? 0) : 0;
  return {
    start: (blocks[0] ?? 0) * BLOCK_ROWS,
    end: Math.min(count, ((blocks.at(-1) ?? 0) + 1) * BLOCK_ROWS),
    height,
    width: virtualizer.scrollRect?.width || innerWidth / 2,
    topOf: (index) => Math.min(index * rowHeight - lead, height),
    scrollTo,
  };
}
