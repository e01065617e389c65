import type { VNode } from 'preact';
import { useId, useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { Announcement } from '../../ui/spatial/announcement';
import { RenameOverlay } from '../../ui/spatial/rename-overlay';
import { useApp } from '../../ui/use-app';
import { toScreen } from './camera';
import { listenForInput } from './input';
import { Minimap } from './minimap';
import { type CanvasCard, cardReader } from './scripting';
import { Stage } from './stage';
import { EditToolbar, ViewToolbar } from './toolbars';
import './canvas.css';
import { useComputed } from '@preact/signals';
import { nameOf } from '../../tree/node';
import { palette } from '../../ui/spatial/palette';
import { READABLE_SCALE } from './camera';
import { colorOf } from './draw-groups';
import { isThicket } from './draw-lines';

const MOST_NAMED = 8;

/** Names the groups' colours while the cards are too small to carry labels. */
function GroupLegend({ stage }: { stage: Stage }): VNode | null {
  const isAfar = useComputed(() => stage.view.value && stage.motion.camera.scaleY < READABLE_SCALE);
  const runs = stage.scene.value?.runs ?? [];
  if (!isAfar.value || runs.length === 0) return null;
  const groups = [...new Map(runs.map((run) => [run.group, run])).values()];
  return (
    <ul class="canvas-legend" aria-label="Group colours">
      {groups.slice(0, MOST_NAMED).map((run) => (
        <li key={run.index} class="truncate" style={{ '--color': colorOf(palette.value, run) }}>
          {nameOf(run.group)}
        </li>
      ))}
    </ul>
  );
}

async function readCards(stage: Stage, canvas: HTMLCanvasElement): Promise<CanvasCard[]> {
  do await new Promise(requestAnimationFrame);
  while (!stage.isAtRest && canvas.checkVisibility());
  const { left, top } = canvas.getBoundingClientRect();
  return (stage.scene.peek()?.cards ?? []).map((card) => {
    const box = toScreen(stage.motion.camera, card);
    const { id, name, pin } = card.node;
    const marks = { pinned: pin !== undefined, suggested: card.ghost !== null };
    return { id, name, ...box, x: box.x + left, y: box.y + top, ...marks };
  });
}

function EmptyHint({ stage }: { stage: Stage }): VNode | null {
  if (stage.scene.value?.cards.length !== 1) return null;
  return (
    <p class="canvas-hint muted">
      {stage.project.filter.value
        ? 'Nothing here passes the filter. Clear it to see the plan.'
        : 'Add a card to begin, or ask a question and add the findings.'}
    </p>
  );
}

function ThicketHint({ stage }: { stage: Stage }): VNode | null {
  const scene = stage.scene.value;
  if (!scene || !isThicket(scene) || stage.project.selection.value.length > 0) return null;
  return <p class="spatial-panel canvas-note fine-print">Select a card to see its dependencies</p>;
}

export function CanvasView(): VNode {
  const app = useApp();
  const project = app.project.value;
  const stage = useMemo(() => new Stage(app, project), [project]);
  const surface = useRef<HTMLCanvasElement>(null);
  const helpId = useId();

  useLayoutEffect(() => {
    const canvas = surface.current;
    if (!canvas) return;
    const leaving = new AbortController();
    const read = (): Promise<CanvasCard[]> => readCards(stage, canvas);
    stage.start(canvas, leaving.signal);
    listenForInput(app, stage, canvas, leaving.signal);
    cardReader(app).value = read;
    if (document.activeElement === document.body) canvas.focus({ preventScroll: true });
    return () => {
      leaving.abort();
      if (cardReader(app).peek() === read) cardReader(app).value = null;
    };
  }, [stage]);

  return (
    <div class="spatial canvas-view">
      {/* biome-ignore lint/a11y/noInteractiveElementToNoninteractiveRole: the role has screen readers pass on the arrow keys. */}
      <canvas
        ref={surface}
        class="spatial-surface"
        role="application"
        aria-label="Plan canvas"
        aria-describedby={helpId}
        tabIndex={0}
        data-plan-keys
      />
      <p id={helpId} hidden>
        Arrow keys move between cards. F2 renames, Enter adds, and Space folds.
      </p>
      <EmptyHint stage={stage} />
      <ThicketHint stage={stage} />
      <EditToolbar stage={stage} />
      <ViewToolbar stage={stage} />
      <GroupLegend stage={stage} />
      <Minimap stage={stage} />
      <RenameOverlay box={stage.renameBox} surface={surface} />
      <Announcement project={project} />
    </div>
  );
}
