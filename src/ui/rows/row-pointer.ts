import { toggleFold, zoomTo } from '../../app/editing/folding';
import { toggleChoice } from '../../app/editing/marks';
import { openNodeMenu } from '../../app/editing/node-menu';
import { startRenaming } from '../../app/editing/renaming';
import { selectByClick } from '../../app/editing/selection';
import type { Project } from '../../app/project/project';
import type { NodeId } from '../../tree/node';
import { watchLongPress } from '../menu/long-press';
import { watchRowDrag } from './row-drag';

interface Hit {
  readonly id: NodeId;
  readonly part: string | undefined;
}

/** A click on a name edits it if its row was the selected one, or another name was being typed. */
let readyToEdit = false;

export function hitOf({ target }: Event): Hit | null {
  if (!(target instanceof Element) || target.matches('.name-editor')) return null;
  const id = target.closest<HTMLElement>('[data-node-id]')?.dataset.nodeId;
  const part = target.closest<HTMLElement>('[data-part]')?.dataset.part;
  return id === undefined ? null : { id, part };
}

const pointOf = (event: MouseEvent): { x: number; y: number } => ({
  x: event.clientX,
  y: event.clientY,
});

function caretAt(event: MouseEvent): number | 'end' {
  const position = document.caretPositionFromPoint?.(event.clientX, event.clientY);
  return position?.offsetNode.parentElement?.matches('.row-name') ? position.offset : 'end';
}

export function pressRow(project: Project, event: PointerEvent, scroller: HTMLElement): void {
  const hit = hitOf(event);
  if (!hit || event.button !== 0) return;
  const selection = project.selection.value;
  readyToEdit =
    project.renaming.value !== null || (selection.length === 1 && selection[0] === hit.id);
  watchLongPress(event, () => openNodeMenu(project, hit.id, pointOf(event)));
  // A finger anywhere else on the row is scrolling.
  const drags = event.pointerType === 'mouse' || hit.part === 'bullet' || hit.part === 'option';
  if (drags) watchRowDrag(event, project, hit.id, scroller);
}

/** Folding and choosing select nothing, so the keyboard must stay with the row that is selected. */
export function keepFocusFromHandles(event: MouseEvent): void {
  const part = hitOf(event)?.part;
  if (part === 'fold' || part === 'option') event.preventDefault();
}

export function clickRow(project: Project, event: MouseEvent): void {
  const hit = hitOf(event);
  if (!hit || !project.tree.get(hit.id)) return;
  const { id, part } = hit;
  // Text that was selected elsewhere would be what Copy takes.
  getSelection()?.removeAllRanges();
  if (event.shiftKey || event.ctrlKey || event.metaKey) selectByClick(project, id, event);
  else if (part === 'fold') toggleFold(project, id);
  else if (part === 'bullet') zoomTo(project, id);
  else if (part === 'option') toggleChoice(project, id);
  else if (part === 'menu') openNodeMenu(project, id, pointOf(event));
  else if (part === 'name' && readyToEdit) startRenaming(project, id, caretAt(event));
  else selectByClick(project, id, event);
}

export function doubleClickRow(project: Project, event: MouseEvent): void {
  const hit = hitOf(event);
  if (hit && !hit.part && project.tree.get(hit.id)) startRenaming(project, hit.id, 'end');
}

export function showRowMenu(project: Project, event: MouseEvent): void {
  const hit = hitOf(event);
  if (!hit) return;
  event.preventDefault();
  if (!project.menu.value) openNodeMenu(project, hit.id, pointOf(event));
}

const PASSING_KEYS = ['Tab', 'Escape', 'Shift', 'Control', 'Meta', 'Alt', 'F6'];

/** A key acts on the row that has the focus, however the focus got there. */
export function selectFocusedRow(project: Project, event: KeyboardEvent): void {
  const id = hitOf(event)?.id;
  const isPassing = PASSING_KEYS.includes(event.key);
  if (id !== undefined && !isPassing && !project.selected.value.has(id)) project.select(id);
}
