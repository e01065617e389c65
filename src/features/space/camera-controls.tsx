import { Crosshair, type LucideIcon, Maximize, Minus, Plus } from 'lucide-preact';
import type { VNode } from 'preact';
import { activeId } from '../../app/editing/selection';
import { matchesShortcut } from '../../app/editing/shortcuts';
import type { Project } from '../../app/project/project';
import { IconButton } from '../../ui/kit';
import type { Stage } from './stage';

interface Move {
  readonly shortcut: string;
  readonly button?: { readonly label: string; readonly icon: LucideIcon };
  run(stage: Stage, project: Project): void;
}

const ZOOM_STEP = 1.5;
const TURN_STEP = Math.PI / 12;

const MOVES: readonly Move[] = [
  {
    shortcut: 'Mod+-',
    button: { label: 'Zoom out', icon: Minus },
    run: ({ rig }) => rig.zoomBy(1 / ZOOM_STEP),
  },
  {
    shortcut: 'Mod+=',
    button: { label: 'Zoom in', icon: Plus },
    run: ({ rig }) => rig.zoomBy(ZOOM_STEP),
  },
  { shortcut: 'Mod+0', button: { label: 'Fit', icon: Maximize }, run: (stage) => stage.fit() },
  {
    shortcut: 'Alt+0',
    button: { label: 'Fly to the selection', icon: Crosshair },
    run: (stage, project) => stage.flyTo(activeId(project) ?? project.zoom.value),
  },
  { shortcut: 'Shift+ArrowLeft', run: ({ rig }) => rig.turnBy(TURN_STEP, 0) },
  { shortcut: 'Shift+ArrowRight', run: ({ rig }) => rig.turnBy(-TURN_STEP, 0) },
  { shortcut: 'Shift+PageUp', run: ({ rig }) => rig.turnBy(0, TURN_STEP) },
  { shortcut: 'Shift+PageDown', run: ({ rig }) => rig.turnBy(0, -TURN_STEP) },
];

/** Takes the camera's keys, and leaves the rest to the plan. */
export function pressCameraKey(event: KeyboardEvent, stage: Stage, project: Project): void {
  const move = MOVES.find(({ shortcut }) => matchesShortcut(event, shortcut));
  if (!move) return;
  event.preventDefault();
  move.run(stage, project);
}

export function CameraButtons({
  stage,
  project,
}: {
  stage: Stage | null;
  project: Project;
}): VNode {
  return (
    <>
      {MOVES.map(
        ({ shortcut, button, run }) =>
          button && (
            <IconButton
              key={shortcut}
              small
              {...button}
              shortcut={shortcut}
              onClick={() => stage && run(stage, project)}
            />
          ),
      )}
    </>
  );
}
