import type { RefObject } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { activeId } from '../../app/editing/selection';
import type { Project } from '../../app/project/project';
import type { Row } from '../../app/project/visible-rows';
import { pause } from '../../common/pause';
import { type RowWindow, useRowWindow } from './use-row-window';

/** Each level of indentation needs this much of the width, which leaves most of it for the text. */
const WIDTH_PER_LEVEL = 50;

const ROWS_PER_TASK = 14;
const ALL = Number.POSITIVE_INFINITY;

const readRowHeight = (): number =>
  Number.parseFloat(getComputedStyle(document.documentElement).getPropertyValue('--row-height'));

/** Deep in a tree, the levels that all rows on screen share are left out; the rest are squeezed. */
export function indentation(rows: readonly Row[], width: number): (depth: number) => number {
  const most = Math.max(4, Math.floor(width / WIDTH_PER_LEVEL));
  const depths = rows.map((row) => Math.max(0, row.depth - 1));
  const deepest = Math.max(0, ...depths);
  const skipped = Math.max(0, Math.min(deepest - most, ...depths));
  const squeeze = Math.min(1, most / (deepest - skipped || 1));
  return (depth) => Math.min(most, Math.max(0, depth - 1 - skipped) * squeeze);
}

export interface ShownRows extends RowWindow {
  readonly rowHeight: number;
  /** More rows follow in the next task. */
  readonly isGrowing: boolean;
  readonly inWindow: readonly Row[];
  /** Those and the active row, which stays when it scrolls away, to keep the focus. */
  readonly rows: readonly Row[];
  /** The one that Tab stops at. */
  readonly tabStop: Row | undefined;
}

interface RowOptions {
  /** Of a sticky header. */
  readonly headerHeight?: number;
  /** A screen of them is too much for the task in which the view takes in a large plan. */
  readonly areHeavy?: boolean;
}

/**
 * How many rows may be drawn so far, where all are new: none in the view's first task, some in the
 * task of a new order, and more in each task after that.
 */
function useGrowingLimit(isWanted: boolean, rows: number, order: object | null): number {
  const [grown, setGrown] = useState({ order, limit: isWanted ? 0 : ALL });
  const limit = isWanted && grown.order !== order ? ROWS_PER_TASK : grown.limit;
  useLayoutEffect(() => {
    if (limit === ALL) return;
    const next = limit + ROWS_PER_TASK;
    void pause().then(() => setGrown({ order, limit: next < rows ? next : ALL }));
  }, [limit, order]);
  return limit;
}

/** The rows for a view to draw. It scrolls to a node that is revealed. */
export function useShownRows(
  project: Project,
  scroller: RefObject<HTMLElement | null>,
  { headerHeight = 0, areHeavy = false }: RowOptions = {},
): ShownRows {
  const all = project.rows.value;
  const rowHeight = useMemo(readRowHeight, []);
  const visible = useRowWindow(scroller, all.count, rowHeight, headerHeight);
  const revealed = project.revealed.value;
  useLayoutEffect(() => {
    if (revealed) visible.scrollTo(all.indexOf(revealed.id));
  }, [revealed]);

  const isStaged = areHeavy && project.isLarge;
  const limit = useGrowingLimit(isStaged, visible.end - visible.start, project.order.value);
  const end = Math.min(visible.end, visible.start + limit);
  const inWindow = all.slice(visible.start, end);
  // New rows are laid out while the page waits for its frame, which leaves the frame only the paint.
  useLayoutEffect(() => {
    queueMicrotask(() => scroller.current?.scrollHeight);
  }, [all, limit]);

  const id = activeId(project);
  const activeInWindow = inWindow.find((row) => row.node.id === id);
  const away = activeInWindow || id === undefined ? undefined : all.rowOf(id);
  const rows = away
    ? inWindow.toSpliced(away.index < visible.start ? 0 : inWindow.length, 0, away)
    : inWindow;
  return {
    ...visible,
    end,
    isGrowing: limit < ALL,
    rowHeight,
    rows,
    inWindow,
    tabStop: activeInWindow ?? away ?? rows[0],
  };
}
