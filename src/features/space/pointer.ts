import { setFolded } from '../../app/editing/folding';
import { openNodeMenu } from '../../app/editing/node-menu';
import { startRenaming } from '../../app/editing/renaming';
import { activeId, selectByClick } from '../../app/editing/selection';
import type { Project } from '../../app/project/project';
import type { Point } from '../../common/numbers';
import { watchLongPress } from '../../ui/menu/long-press';
import { pointIn } from '../../ui/spatial/point-in';
import type { Hit, Stage } from './stage';

const RIGHT_BUTTON = 2;
const FINGER_SLACK = 18;
/** A press that travels further than this many pixels is a drag of the camera. */
const LONGEST_CLICK = 6;

/** Hover, clicks and the menu. Drags, pinches and the wheel belong to the orbit controls. */
export function listenForPointer(
  project: Project,
  stage: Stage,
  surface: HTMLElement,
  signal: AbortSignal,
): void {
  let press: { down: PointerEvent; hit: Hit | null; dragged: boolean } | null = null;

  const pointOf = (event: MouseEvent): Point => pointIn(surface, event);

  function openMenu(hit: Hit | null, { clientX: x, clientY: y }: MouseEvent): void {
    const id = hit?.id ?? activeId(project) ?? project.zoom.value;
    if (!project.menu.value) openNodeMenu(project, id, { x, y });
  }

  function onDown(down: PointerEvent): void {
    const hit = stage.hitAt(pointOf(down), down.pointerType === 'mouse' ? undefined : FINGER_SLACK);
    press = { down, hit, dragged: !down.isPrimary };
    if (down.isPrimary) watchLongPress(down, () => openMenu(hit, down));
    // The menu is about to open, so the controls must not start to pan.
    if (hit && down.button === RIGHT_BUTTON) down.stopImmediatePropagation();
  }

  function onMove(event: PointerEvent): void {
    if (event.buttons === 0) {
      stage.hover(event.pointerType === 'touch' ? null : pointOf(event));
    } else if (press) {
      const { clientX, clientY } = press.down;
      press.dragged ||=
        Math.hypot(event.clientX - clientX, event.clientY - clientY) > LONGEST_CLICK;
      if (press.dragged) stage.hover(null);
    }
  }

  // On the background the right button may begin a pan, so there the menu waits for its release.
  function onUp(event: PointerEvent): void {
    if (event.button === RIGHT_BUTTON && press && !press.dragged && !press.hit) {
      openMenu(null, event);
    }
  }

  function onContextMenu(event: MouseEvent): void {
    event.preventDefault();
    const hit = stage.hitAt(pointOf(event));
    if (hit && !(press?.dragged && press.down.button === RIGHT_BUTTON)) openMenu(hit, event);
  }

  function onClick(event: MouseEvent): void {
    if (!press || press.dragged || project.menu.value) return;
    // Text that was selected elsewhere would be what Copy takes.
    getSelection()?.removeAllRanges();
    if (press.hit && project.tree.get(press.hit.id)) selectByClick(project, press.hit.id, event);
    else if (!event.shiftKey && !event.ctrlKey && !event.metaKey) project.selection.value = [];
  }

  function onDoubleClick(): void {
    const hit = press?.hit;
    if (!hit || !project.tree.get(hit.id)) {
      stage.fit();
    } else if (hit.onLabel) {
      startRenaming(project, hit.id);
    } else {
      setFolded(project, [hit.id], false);
      project.select(hit.id);
    }
  }

  surface.addEventListener('pointerdown', onDown, { signal, capture: true });
  surface.addEventListener('pointermove', onMove, { signal });
  surface.addEventListener('pointerup', onUp, { signal });
  surface.addEventListener('pointerleave', () => stage.hover(null), { signal });
  surface.addEventListener('contextmenu', onContextMenu, { signal });
  surface.addEventListener('click', onClick, { signal });
  surface.addEventListener('dblclick', onDoubleClick, { signal });
}
