import type { VNode } from 'preact';
import type { Project } from '../../app/project/project';
import { shortNameOf } from '../../tree/node';
import { branchColor, palette } from '../../ui/spatial/palette';
import type { SpaceModel } from './model';

function sizeMeaning({ sizedBy }: SpaceModel): string {
  if (!sizedBy) return 'Size: nodes inside';
  return `Size: cost in ${sizedBy.currency}${sizedBy.per ? `/${sizedBy.per}` : ''}`;
}

/** What colour, size and shape mean. A branch's name is also the way to it. */
export function Legend({ project, model }: { project: Project; model: SpaceModel | null }): VNode {
  const colors = palette.value;
  const count = model?.childCount[0] ?? 0;
  const named = model?.ids.slice(1, 1 + Math.min(count, colors.branches.length)) ?? [];
  return (
    <section class="space-legend" aria-label="Legend">
      <ul class="space-branches">
        {named.map((id, branch) => {
          const name = shortNameOf(project.tree.get(id) ?? { name: '' });
          return (
            <li key={id}>
              <button
                type="button"
                data-tooltip={name}
                aria-label={`Fly to ${name}`}
                onClick={() => project.select(id)}
              >
                <span class="space-mark" style={{ color: branchColor(colors, branch) }} />
                <span class="truncate" dir="auto">
                  {name}
                </span>
              </button>
            </li>
          );
        })}
      </ul>
      <ul>
        <li>Colour: branch{count > named.length && ' (repeats)'}</li>
        <li>
          <span class="space-mark" data-mark="small" />
          <span class="space-mark" />
          {model && sizeMeaning(model)}
        </li>
        <li>
          <span class="space-mark" data-mark="researched" />
          Researched
        </li>
        <li>
          <span class="space-mark" data-mark="folded" />
          Folded
        </li>
        <li class="space-hint">Drag to turn · Shift-drag to move · Scroll to zoom</li>
      </ul>
    </section>
  );
}
