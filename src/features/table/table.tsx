import { signal } from '@preact/signals';
import type { RefObject, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { viewClipboard } from '../../app/editing/clipboard';
import { activeId } from '../../app/editing/selection';
import { NAME } from '../../app/fields/property';
import type { Project } from '../../app/project/project';
import { sumOf } from '../../common/numbers';
import { keepFocusFromHandles } from '../../ui/rows/row-pointer';
import { RowsEnd } from '../../ui/rows/rows-end';
import { indentation, useShownRows } from '../../ui/rows/shown-rows';
import { useApp } from '../../ui/use-app';
import { BaselineSummary } from './baseline-summary';
import { tableClipboard } from './cell-clipboard';
import { FilterChips } from './filter-chips';
import { FilterEditor } from './filter-editor';
import { filterEditing } from './filters';
import { Footer } from './footer';
import { cellTyping, type Grid, goToColumn, nameColumn } from './grid';
import { Header } from './header';
import { pasteWhileTyping, pressKey } from './keys';
import { clickCell, doubleClickCell, pressCell, showCellMenu } from './pointer';
import { ProposalBars } from './proposal-bars';
import { followSort, isSorting } from './sort';
import { MatchTotal } from './sums';
import { TableRow } from './table-row';
import { TotalsBy } from './totals-by';
import { useColumns } from './use-columns';
import './table.css';
import './cells.css';
import './summaries.css';

const HEADER_HEIGHT = 30;
const ROWS = { headerHeight: HEADER_HEIGHT, areHeavy: true };

/** The focus follows the cursor, unless the user is at work somewhere else. */
function useFocusOnCursor(table: RefObject<HTMLElement | null>, { project, active }: Grid): void {
  const app = useApp();
  const place = [activeId(project), active.property.key, project.revealed.value];
  // A dialog that closes may have nowhere to give the focus back to.
  app.layout.dialog.value;
  const followed = useRef<unknown[]>([]);
  const isHandingOver = useRef(false);
  useLayoutEffect(() => {
    // Between a blur and the focus that follows it, the page's body only seems to have the focus.
    const follow = ({ type, relatedTarget }: FocusEvent): void => {
      isHandingOver.current = type === 'blur' && relatedTarget !== null;
      setTimeout(() => {
        isHandingOver.current = false;
      });
    };
    table.current?.addEventListener('blur', follow, true);
    table.current?.addEventListener('focus', follow, true);
  }, []);
  useLayoutEffect(() => {
    const focused = document.activeElement;
    const moved = place.some((part, index) => part !== followed.current[index]);
    followed.current = place;
    if (project.renaming.peek() || cellTyping(project).peek() || isHandingOver.current) return;
    const isInside = moved && table.current?.contains(focused);
    if (!isInside && (focused !== document.body || place[0] === undefined)) return;
    const kind = focused?.matches('.heading-cell > button') ? '.heading-sort' : '.cell';
    const target = table.current?.querySelector<HTMLElement>(`${kind}[tabindex="0"]`);
    target?.focus({ preventScroll: true });
  });
}

/** Editing in the Table lasts until the selection is cleared, or the focus goes to other work. */
function useSort(table: RefObject<HTMLElement | null>, project: Project): void {
  useLayoutEffect(() => {
    const hasFocus = signal(true);
    const follow = ({ target }: FocusEvent): void => {
      const element = target as HTMLElement;
      const isAside = element.closest('[popover], dialog, .toasts, .table-footer');
      if (isAside || element.contains(table.current)) return;
      hasFocus.value = table.current?.contains(element) ?? false;
    };
    addEventListener('focusin', follow);
    const stop = followSort(project, () => hasFocus.value && activeId(project) !== undefined);
    return () => {
      removeEventListener('focusin', follow);
      stop();
    };
  }, [project]);
}

function useCursor(grid: Grid): void {
  const app = useApp();
  const { project } = grid;
  const isRenaming = project.renaming.value !== null;
  const typing = cellTyping(project).value;
  const active = activeId(project);
  useLayoutEffect(() => {
    viewClipboard(project).value = tableClipboard(app, grid);
  });
  useLayoutEffect(
    () => () => {
      viewClipboard(project).value = null;
      filterEditing(project).value = null;
      cellTyping(project).value = null;
    },
    [project],
  );
  useLayoutEffect(() => {
    if (isRenaming) goToColumn(project, NAME.key);
    if (isRenaming || typing?.id !== active) cellTyping(project).value = null;
  }, [isRenaming, active]);
}

export function Table(): VNode {
  const app = useApp();
  const project = app.project.value;
  const scroller = useRef<HTMLDivElement>(null);
  const table = useRef<HTMLDivElement>(null);
  const { grid, properties, shown: columns } = useColumns(project, scroller);
  const { rows, inWindow, tabStop, height, topOf, isGrowing } = useShownRows(
    project,
    scroller,
    ROWS,
  );
  const { left: nameLeft, width: nameWidth } = nameColumn(grid.columns);
  const indentAt = indentation(inWindow, nameWidth);
  useCursor(grid);
  useSort(table, project);
  useFocusOnCursor(table, grid);

  const width = sumOf(grid.columns, (column) => column.width);
  return (
    <>
      <ProposalBars />
      <FilterChips project={project} />
      <div
        ref={scroller}
        class="table"
        style={{ '--name-width': `${nameWidth}px`, '--name-left': `${nameLeft}px` }}
      >
        <div
          ref={table}
          role="treegrid"
          aria-label="Plan table"
          aria-multiselectable
          aria-busy={isSorting(project).value || isGrowing || undefined}
          aria-rowcount={project.rows.value.count + 1}
          aria-colcount={grid.columns.length}
          style={{ width: `${width}px`, '--heading-height': `${HEADER_HEIGHT}px` }}
        >
          <Header grid={grid} shown={columns} />
          {/* biome-ignore lint/a11y: the grid is windowed, so it is no <table> */}
          <div
            role="rowgroup"
            class="table-rows"
            data-plan-keys
            style={{ height: `${height}px` }}
            onPointerDown={(event) => pressCell(grid, event, scroller.current)}
            onMouseDown={keepFocusFromHandles}
            onClick={(event) => clickCell(grid, event)}
            onDblClick={(event) => doubleClickCell(grid, event)}
            onContextMenu={(event) => showCellMenu(grid, event)}
            onKeyDown={(event) => pressKey(app, grid, event)}
            onPaste={(event) => pasteWhileTyping(app, grid, event)}
          >
            {rows.map((row) => (
              <TableRow
                key={row.node.id}
                grid={grid}
                row={row}
                shown={columns}
                top={topOf(row.index)}
                indent={indentAt(row.depth)}
                hasCursor={row === tabStop}
              />
            ))}
          </div>
        </div>
        <div class="table-end">
          <RowsEnd project={project} />
        </div>
      </div>
      {project.filter.value && <MatchTotal project={project} />}
      <BaselineSummary project={project} />
      <TotalsBy project={project} />
      <FilterEditor project={project} />
      <Footer grid={grid} properties={properties} />
    </>
  );
}
