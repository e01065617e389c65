import { signal } from '@preact/signals';
import { type Drop, draggedWith, dropAt } from '../../app/editing/drop';
import { moveTo } from '../../app/editing/structure';
import type { Project } from '../../app/project/project';
import { oncePer } from '../../common/remembered';
import type { NodeId } from '../../tree/node';
import { followDrag } from '../kit';

const START_DISTANCE = 5;
/** Within this many pixels of the list's top or bottom, it scrolls. */
const SCROLL_ZONE = 36;

/** The rows that are being dragged, and where they would land. */
export const rowDrag = oncePer((_: Project) =>
  signal<{ ids: ReadonlySet<NodeId>; drop: Drop | null } | null>(null),
);

function dropUnder(project: Project, ids: readonly NodeId[], at: PointerEvent): Drop | null {
  const element = document.elementFromPoint(at.clientX, at.clientY);
  const row = element?.closest<HTMLElement>('[data-node-id]');
  if (row?.dataset.nodeId === undefined) return null;
  const { top, height } = row.getBoundingClientRect();
  return dropAt(project, ids, row.dataset.nodeId, (at.clientY - top) / height);
}

function scrollNearEdges(scroller: HTMLElement, y: number): void {
  const { top, bottom } = scroller.getBoundingClientRect();
  const past = Math.min(0, y - top - SCROLL_ZONE) + Math.max(0, y - bottom + SCROLL_ZONE);
  scroller.scrollTop += past / 3;
}

/** Call on a row's pointerdown. Rows that take a drop carry `data-node-id`. Escape calls it off. */
export function watchRowDrag(
  down: PointerEvent,
  project: Project,
  id: NodeId,
  scroller: HTMLElement,
): void {
  const watching = new AbortController();
  let pointer = down;
  let ids: NodeId[] = [];

  function aim(): void {
    const drag = rowDrag(project).value;
    const drop = dropUnder(project, ids, pointer);
    const same = drop?.over === drag?.drop?.over && drop?.side === drag?.drop?.side;
    if (drag && !same) rowDrag(project).value = { ...drag, drop };
  }

  function onFrame(): void {
    if (watching.signal.aborted) return;
    scrollNearEdges(scroller, pointer.clientY);
    aim();
    requestAnimationFrame(onFrame);
  }

  function onMove(event: PointerEvent): void {
    pointer = event;
    const distance = Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY);
    if (rowDrag(project).value || distance < START_DISTANCE) return;
    ids = draggedWith(project, id);
    if (ids.length === 0) return;
    rowDrag(project).value = { ids: new Set(ids), drop: null };
    onFrame();
  }

  function stop(): void {
    watching.abort();
    rowDrag(project).value = null;
  }

  function onUp(event: PointerEvent): void {
    const remaining = ids.filter((dragged) => project.tree.get(dragged));
    const drop = rowDrag(project).value && dropUnder(project, remaining, event);
    stop();
    if (drop) moveTo(project, remaining, drop.place);
  }

  followDrag({ move: onMove, drop: onUp, cancel: stop }, watching.signal);
}
