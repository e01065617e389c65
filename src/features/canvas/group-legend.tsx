import { useComputed } from '@preact/signals';
import type { VNode } from 'preact';
import { nameOf } from '../../tree/node';
import { palette } from '../../ui/spatial/palette';
import { READABLE_SCALE } from './camera';
import { colorOf } from './draw-groups';
import type { Stage } from './stage';

const MOST_NAMED = 8;

/** Names the groups' colours while the cards are too small to carry labels. */
export function GroupLegend({ stage }: { stage: Stage }): VNode | null {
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
