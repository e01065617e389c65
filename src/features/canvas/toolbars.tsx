import {
  Circle,
  Group,
  ImageDown,
  type LucideIcon,
  Maximize,
  Minus,
  PinOff,
  Plus,
  Sparkles,
  WandSparkles,
} from 'lucide-preact';
import type { VNode } from 'preact';
import { addAndName } from '../../app/editing/renaming';
import { activeId } from '../../app/editing/selection';
import type { Project } from '../../app/project/project';
import { nameOf } from '../../tree/node';
import { projectOf } from '../../tree/tree';
import { Button, IconButton, MenuButton, type MenuEntry } from '../../ui/kit';
import { palette } from '../../ui/spatial/palette';
import { useApp } from '../../ui/use-app';
import { boundsOf } from './card';
import { colorOf } from './draw-groups';
import { exportPicture } from './export-picture';
import { ZOOM_STEP } from './input';
import { tidy, unpin } from './pins';
import type { Stage } from './stage';

const MOST_GROUPS_LISTED = 100;

/** Choosing a group filters the plan to it, which brings members that are far apart together. */
function groupItems(project: Project): MenuEntry[] {
  const groups = projectOf(project.tree).groups ?? [];
  return groups.slice(0, MOST_GROUPS_LISTED).map((group, index) => {
    const ids = new Set(group.nodeIds.filter((id) => project.tree.get(id)));
    const label = nameOf(group);
    const run = (): void => {
      project.filter.value = { ids, label };
    };
    const color = colorOf(palette.value, { group, index });
    const icon: LucideIcon = (props) => <Circle {...props} size={10} color={color} fill={color} />;
    return { label, icon, hint: String(ids.size), disabled: ids.size === 0, run };
  });
}

function PinButtons({ stage }: { stage: Stage }): VNode {
  const { project } = stage;
  const pinned = project.selection.value.filter((id) => project.tree.get(id)?.pin);
  const tidyUp = (): void => {
    stage.reframe();
    tidy(project);
    stage.focus();
  };
  const unpinSelection = (): void => {
    unpin(project, pinned);
    stage.focus();
  };
  return (
    <>
      <Button
        small
        variant="ghost"
        icon={WandSparkles}
        data-tooltip="Clear all pins"
        onClick={tidyUp}
      >
        Tidy
      </Button>
      {pinned.length > 0 && (
        <Button small variant="ghost" icon={PinOff} onClick={unpinSelection}>
          Unpin
        </Button>
      )}
    </>
  );
}

export function EditToolbar({ stage }: { stage: Stage }): VNode {
  const { project } = stage;
  const scene = stage.scene.value;
  const groups = groupItems(project);
  const suggested = scene?.suggested ?? [];
  return (
    <div class="spatial-panel canvas-edit">
      <Button
        small
        variant="ghost"
        icon={Plus}
        data-tooltip="Add a card under the selected one"
        onClick={() => addAndName(project, { parent: activeId(project) ?? project.zoom.value })}
      >
        Add card
      </Button>
      {scene?.hasPins && <PinButtons stage={stage} />}
      {groups.length > 0 && (
        <MenuButton small variant="ghost" icon={Group} label="Groups" items={groups}>
          Groups
        </MenuButton>
      )}
      {suggested.length > 0 && (
        <Button
          small
          variant="ghost"
          class="canvas-suggestions"
          icon={Sparkles}
          onClick={() => stage.fit(boundsOf(suggested))}
        >
          Show suggestions
        </Button>
      )}
    </div>
  );
}

export function ViewToolbar({ stage }: { stage: Stage }): VNode {
  const app = useApp();
  const zoomBy = (factor: number) => (): void => stage.flyTo(stage.zoomed(factor));
  const exports: MenuEntry[] = [
    { label: 'Export as PNG', run: () => void exportPicture(app, stage, 'png') },
    { label: 'Export as SVG', run: () => void exportPicture(app, stage, 'svg') },
  ];
  return (
    <div class="spatial-panel canvas-look">
      <IconButton
        small
        icon={Minus}
        label="Zoom out"
        shortcut="Mod+-"
        onClick={zoomBy(1 / ZOOM_STEP)}
      />
      <IconButton small icon={Plus} label="Zoom in" shortcut="Mod+=" onClick={zoomBy(ZOOM_STEP)} />
      <IconButton small icon={Maximize} label="Fit" shortcut="Mod+0" onClick={() => stage.fit()} />
      <MenuButton small icon={ImageDown} label="Export picture" items={exports} />
    </div>
  );
}
