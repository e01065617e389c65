import { activeId, selectByClick } from '../../app/editing/selection';
import { NAME } from '../../app/fields/property';
import { isTyping } from '../../ui/kit';
import { clickRow, doubleClickRow, hitOf, pressRow, showRowMenu } from '../../ui/rows/row-pointer';
import type { Column } from './columns';
import { editCell, type Grid, goToColumn } from './grid';

/** A click edits a cell if the cursor was already on it. */
let wasOnCell = false;

function columnOf({ columns }: Grid, { target }: Event): Column | undefined {
  const cell = target instanceof Element ? target.closest('[aria-colindex]') : null;
  return columns[Number(cell?.getAttribute('aria-colindex')) - 1];
}

const isOnControl = ({ target }: Event): boolean =>
  target instanceof Element && target.closest('a, button, .cell-editor, .cell-choices') !== null;

export function pressCell(grid: Grid, event: PointerEvent, scroller: HTMLElement | null): void {
  const column = columnOf(grid, event);
  if (!column || !scroller || isTyping(event) || isOnControl(event)) return;
  wasOnCell = column === grid.active && hitOf(event)?.id === activeId(grid.project);
  pressRow(grid.project, event, scroller);
}

export function clickCell(grid: Grid, event: MouseEvent): void {
  const { project } = grid;
  const column = columnOf(grid, event);
  const hit = hitOf(event);
  const node = project.tree.get(hit?.id ?? '');
  if (!column || !node || isTyping(event)) return;
  const isPlain = !event.shiftKey && !event.ctrlKey && !event.metaKey && !isOnControl(event);
  const arrivesAtName = hit?.part === 'name' && !wasOnCell;
  goToColumn(project, column.property.key);
  if (column.property === NAME && !arrivesAtName) clickRow(project, event);
  else if (isPlain && wasOnCell) editCell(project, node, column);
  else selectByClick(project, node.id, event);
}

export function doubleClickCell(grid: Grid, event: MouseEvent): void {
  if (columnOf(grid, event)?.property === NAME) doubleClickRow(grid.project, event);
}

export function showCellMenu(grid: Grid, event: MouseEvent): void {
  if (isTyping(event) || isOnControl(event)) return;
  const column = columnOf(grid, event);
  // The menu's Cut, Copy and Paste are about the cell that it was opened on.
  if (column) goToColumn(grid.project, column.property.key);
  showRowMenu(grid.project, event);
}
