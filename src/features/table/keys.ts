import type { App } from '../../app/app';
import { pasteText } from '../../app/editing/clipboard';
import { navigate } from '../../app/editing/navigation';
import { stopRenaming } from '../../app/editing/renaming';
import { activeId } from '../../app/editing/selection';
import { matchesShortcut } from '../../app/editing/shortcuts';
import { showUndoToast } from '../../app/editing/undo-toast';
import { setRefusal } from '../../app/fields/field-edit';
import { NAME } from '../../app/fields/property';
import { kindOf } from '../../fields/values';
import type { TreeNode } from '../../tree/node';
import { isComposing, isTyping } from '../../ui/kit';
import { hitOf, selectFocusedRow } from '../../ui/rows/row-pointer';
import { selectedRows } from './cell-clipboard';
import { cellTyping, editCell, type Grid, stepColumn } from './grid';
import { acceptValue, proposedAt, rejectValue } from './proposed';
import { clearCells } from './write-cells';

const SIDEWAYS: Readonly<Record<string, number>> = { ArrowLeft: -1, ArrowRight: 1 };

/** Tab walks along the row and, past its ends, out of the Table. It never indents here. */
function pressTab(grid: Grid, event: KeyboardEvent): void {
  const hasCursor = activeId(grid.project) !== undefined;
  stopRenaming(grid.project);
  if (hasCursor && stepColumn(grid, event.shiftKey ? -1 : 1)) event.preventDefault();
  event.stopPropagation();
}

function pressOnName(grid: Grid, node: TreeNode, key: string): boolean {
  const isFolded = grid.project.rows.value.rowOf(node.id)?.expanded === false;
  if (key !== 'ArrowRight' || isFolded) return false;
  stepColumn(grid, 1);
  return true;
}

function clearSelected(app: App, { project, active }: Grid): void {
  const told = clearCells(project, selectedRows(project), active.property);
  if (told) showUndoToast(app, project, told);
}

function pressOnField(
  app: App,
  grid: Grid,
  node: TreeNode,
  { key, shiftKey }: KeyboardEvent,
): boolean {
  const { project, active } = grid;
  const proposed = proposedAt(app, node, active.property.key);
  const clears = key === 'Delete' || key === 'Backspace';
  const steps = SIDEWAYS[key];
  if (steps) stepColumn(grid, steps);
  else if (proposed && key === ' ') void acceptValue(app, proposed);
  else if (proposed && clears) rejectValue(app, proposed);
  else if (clears) clearSelected(app, grid);
  else if (['F2', ' '].includes(key) || (key === 'Enter' && !shiftKey))
    editCell(project, node, active);
  else if ([...key].length === 1) editCell(project, node, active, key);
  else return false;
  return true;
}

function pressOnCell(app: App, grid: Grid, node: TreeNode, event: KeyboardEvent): boolean {
  const { key, altKey, shiftKey, ctrlKey, metaKey } = event;
  if (altKey && shiftKey && SIDEWAYS[key]) {
    app.commands.run(key === 'ArrowRight' ? 'indent' : 'outdent');
    return true;
  }
  // Many keyboards type € with AltGr, with Ctrl and Alt, or with Option.
  const isTyped = event.getModifierState('AltGraph') || (altKey && /^\p{Sc}$/u.test(key));
  if ((ctrlKey || metaKey || altKey) && !isTyped) return false;
  if (key === 'Escape') setRefusal(grid.project, node.id, grid.active.property);
  if (grid.active.property === NAME) return pressOnName(grid, node, key);
  return pressOnField(app, grid, node, event);
}

function goUpToHeader({ project }: Grid, node: TreeNode, event: KeyboardEvent): boolean {
  const isPlainUp = matchesShortcut(event, 'ArrowUp') && !isTyping(event);
  if (!isPlainUp || project.rows.value.rowOf(node.id)?.index !== 0) return false;
  const table = (event.currentTarget as HTMLElement).parentElement;
  table?.querySelector<HTMLElement>('.heading-sort[tabindex="0"]')?.focus();
  return true;
}

/** The keys that concern cells. The rest go on to the keyboard that all views share. */
export function pressKey(app: App, grid: Grid, event: KeyboardEvent): void {
  const { project, active } = grid;
  const inName = event.target instanceof Element && event.target.matches('.name-editor');
  if (event.defaultPrevented || (isTyping(event) && (!inName || isComposing(event)))) return;
  if (event.key === 'Tab') pressTab(grid, event);
  const node = project.tree.get(hitOf(event)?.id ?? '');
  if (!node || event.key === 'Tab') return;
  selectFocusedRow(project, event);
  if ((isComposing(event) || event.key === 'Dead') && active.property !== NAME) {
    event.stopPropagation();
    editCell(project, node, active);
  } else if (goUpToHeader(grid, node, event) || pressOnCell(app, grid, node, event)) {
    event.preventDefault();
  }
}

/** Moves on as a spreadsheet does, once a cell has been typed in. */
export function leaveCell(grid: Grid, event: KeyboardEvent | null): void {
  cellTyping(grid.project).value = null;
  // A field that is removed with the focus drops it on the page, which restyles every row twice.
  (event?.target as Element | undefined)
    ?.closest<HTMLElement>('.cell')
    ?.focus({ preventScroll: true });
  if (!event || event.key === 'Escape') return;
  const goesUp = event.key === 'ArrowUp' || event.shiftKey;
  if (event.key === 'Tab') stepColumn(grid, event.shiftKey ? -1 : 1);
  else navigate(grid.project, goesUp ? 'ArrowUp' : 'ArrowDown', false);
}

/** A cell that is being typed in would run the cells of a block together, as one value. */
export function pasteWhileTyping(app: App, { project, active }: Grid, event: ClipboardEvent): void {
  const text = event.clipboardData?.getData('text/plain') ?? '';
  const takesLines = kindOf(active.property).input === 'lines';
  if (!cellTyping(project).peek() || takesLines || !/[\t\r\n]/.test(text.trim())) return;
  event.preventDefault();
  cellTyping(project).value = null;
  void pasteText(app, project, text);
}
