import type { App } from '../../app/app';
import { toggleFold } from '../../app/editing/folding';
import { openNodeMenu } from '../../app/editing/node-menu';
import { addAndName, startRenaming, stopRenaming } from '../../app/editing/renaming';
import { activeId, selectByClick } from '../../app/editing/selection';
import { ASSISTANT_NAME } from '../../assistant/name';
import type { Box, Point } from '../../common/numbers';
import { watchLongPress } from '../../ui/menu/long-press';
import { pointIn } from '../../ui/spatial/point-in';
import { centredOn, READABLE_SCALE, toPlan, toScreen } from './camera';
import type { Card } from './card';
import { contains, grown } from './card';
import { watchCardDrag } from './card-drag';
import { type Handle, handlesOf } from './handles';
import { listenForPanAndZoom } from './pan-zoom';
import type { Scene } from './scene';
import type { Stage } from './stage';

const HANDLE_SLACK = 3;

export interface Hit {
  readonly card: Card;
  readonly box: Box;
  readonly part: Handle['part'] | 'card';
}

export function hitAt(stage: Stage, point: Point): Hit | null {
  for (const { card } of stage.drawn) {
    const handles = handlesOf(card, stage.motion.camera, stage.isInHand(card));
    const handle = handles.find(({ box }) => contains(grown(box, HANDLE_SLACK), point));
    if (handle) return { card, ...handle };
  }
  const drawn = stage.drawn.findLast(({ box }) => contains(box, point));
  return drawn ? { ...drawn, part: 'card' } : null;
}

/** The nearest card above (-1) or below (1), in the same column if there is one. */
function cardBeyond(scene: Scene, from: Card, direction: 1 | -1): Card | undefined {
  let nearest: Card | undefined;
  let least = Infinity;
  const isFree = from.anchor !== undefined;
  for (const card of scene.cards) {
    const along = (card.y - from.y) * direction;
    const across = Math.abs(card.x - from.x);
    if (along <= 0 || card.ghost || (across > 0 && !isFree && !card.anchor)) continue;
    const distance = along + 2 * across;
    if (distance < least) [nearest, least] = [card, distance];
  }
  return nearest;
}

export const ZOOM_STEP = 1.4;

const hasModifier = (event: MouseEvent | KeyboardEvent): boolean =>
  event.shiftKey || event.ctrlKey || event.metaKey || event.altKey;

function click(app: App, { project }: Stage, hit: Hit | null, event: MouseEvent): void {
  // Text that was selected elsewhere would be what Copy takes.
  getSelection()?.removeAllRanges();
  if (!hit) {
    if (!hasModifier(event)) project.selection.value = [];
    return;
  }
  const { id, ghost } = hit.card;
  if (ghost)
    app.toasts.show(`This is a suggestion. Add or dismiss it in ${ASSISTANT_NAME}'s answer.`);
  if (!project.tree.get(id)) return;
  if (hit.part === 'fold') toggleFold(project, id);
  else if (hit.part === 'add') addAndName(project, { parent: id });
  else selectByClick(project, id, event);
}

function pressKey(stage: Stage, event: KeyboardEvent): boolean {
  const { project } = stage;
  const scene = stage.scene.peek();
  const active = scene?.byId.get(activeId(project) ?? '');
  // With a selection, a plain sign is typed into its name.
  const zooms = !event.altKey && (event.ctrlKey || event.metaKey || !active);
  const isVertical = event.key === 'ArrowUp' || event.key === 'ArrowDown';
  if (zooms && (event.key === '+' || event.key === '=')) stage.flyTo(stage.zoomed(ZOOM_STEP));
  else if (zooms && event.key === '-') stage.flyTo(stage.zoomed(1 / ZOOM_STEP));
  else if (zooms && event.key === '0') stage.fit();
  else if (!scene || hasModifier(event) || !event.key.startsWith('Arrow')) return false;
  else if (!active)
    project.select((stage.drawn.find(({ card }) => !card.ghost)?.card ?? scene.top).id);
  else if (!isVertical) return false;
  else {
    const next = cardBeyond(scene, active, event.key === 'ArrowUp' ? -1 : 1);
    // At a column's end, the outline's order takes over.
    if (!next || !project.tree.get(next.id)) return false;
    project.select(next.id);
  }
  return true;
}

/** The menu key asks for the menu by the focused element, which here is the whole canvas. */
function placeKeyboardMenu(stage: Stage, canvas: Element): () => void {
  return stage.project.menu.subscribe((place) => {
    const card = stage.scene.peek()?.byId.get(stage.project.selection.peek().at(-1) ?? '');
    if (place !== 'focus' || !card) return;
    const { left, top } = canvas.getBoundingClientRect();
    const { x, y, height } = toScreen(stage.motion.camera, card);
    stage.project.menu.value = { x: left + x, y: top + y + height };
  });
}

export function listenForInput(
  app: App,
  stage: Stage,
  canvas: HTMLCanvasElement,
  signal: AbortSignal,
): void {
  const { project } = stage;
  let holdsCard = false;
  let wasDrag = false;
  const hitOf = (event: MouseEvent): Hit | null => hitAt(stage, pointIn(canvas, event));
  const on = <Type extends keyof HTMLElementEventMap>(
    type: Type,
    listener: (event: HTMLElementEventMap[Type]) => void,
  ): void => canvas.addEventListener(type, listener, { signal });
  const showMenu = (hit: Hit | null, { clientX: x, clientY: y }: MouseEvent): void => {
    const id = hit?.card.id ?? project.zoom.value;
    if (!project.menu.value) openNodeMenu(project, id, { x, y });
  };

  on('pointerdown', (event) => {
    const hit = hitOf(event);
    wasDrag = false;
    stopRenaming(project);
    stage.focus();
    if (!hit || hit.card.ghost || event.button !== 0 || !event.isPrimary) return;
    watchLongPress(event, () => showMenu(hit, event));
    // A finger on any card but a selected one is panning.
    if (event.pointerType === 'touch' && !project.selected.value.has(hit.card.id)) return;
    holdsCard = true;
    watchCardDrag(stage, event, hit.card, signal, (dragged) => {
      holdsCard = false;
      wasDrag = dragged;
    });
  });
  on('pointermove', (event) => {
    if (event.pointerType === 'touch' || event.buttons !== 0) return;
    const hit = hitOf(event);
    stage.hovered.value = hit?.card.id ?? null;
    canvas.dataset.over = hit?.part ?? '';
  });
  on('pointerleave', () => {
    stage.hovered.value = null;
  });
  on('click', (event) => !wasDrag && click(app, stage, hitOf(event), event));
  on('dblclick', (event) => {
    const hit = hitOf(event);
    const { camera } = stage.motion;
    if (hit?.part === 'card' && project.tree.get(hit.card.id)) startRenaming(project, hit.card.id);
    if (hit || camera.scaleY >= READABLE_SCALE) return;
    const point = toPlan(camera, pointIn(canvas, event));
    stage.flyTo(centredOn({ scaleX: 1, scaleY: 1 }, point, stage.size));
  });
  on('contextmenu', (event) => {
    event.preventDefault();
    showMenu(hitOf(event), event);
  });
  on('keydown', (event) => pressKey(stage, event) && event.preventDefault());
  listenForPanAndZoom(stage, canvas, () => holdsCard, signal);
  signal.addEventListener('abort', placeKeyboardMenu(stage, canvas));
}
