import type { ComponentChildren, VNode } from 'preact';
import type { NodeId } from '../../tree/node';
import { shortNameOf } from '../../tree/node';
import { fieldsOf } from '../../tree/patterns';
import type { SearchHit } from '../../tree/search';
import type { Tree } from '../../tree/tree';
import { projectOf } from '../../tree/tree';
import { pathTo } from '../../tree/walk';

const MOST_STEPS = 4;

function highlighted({ excerpt, ranges }: SearchHit): ComponentChildren[] {
  let done = 0;
  const parts = ranges.flatMap(([start, end]) => {
    const before = excerpt.slice(done, start);
    done = end;
    return [before, <mark key={start}>{excerpt.slice(start, end)}</mark>];
  });
  return [...parts, excerpt.slice(done)];
}

function labelOf(tree: Tree, field: string): string {
  if (field === 'description') return '';
  if (field === 'notes') return 'Notes: ';
  return `${fieldsOf(projectOf(tree)).find(({ key }) => key === field)?.label ?? field}: `;
}

/** A node in a list of choices: its name, the way to it and, for a search hit, what matched. */
export function HitLines({ tree, id, hit }: { tree: Tree; id: NodeId; hit?: SearchHit }): VNode {
  const steps = pathTo(tree, id).map(shortNameOf);
  const name = steps.pop();
  if (steps.length > MOST_STEPS) steps.splice(1, steps.length - MOST_STEPS + 1, '…');
  const inName = hit?.field === 'name';
  return (
    <span class="picker-lines">
      <span class="truncate">
        <bdi>{inName ? highlighted(hit) : name}</bdi>
      </span>
      <span class="picker-aside truncate">{steps.join(' › ')}</span>
      {hit && !inName && (
        <span class="picker-aside truncate">
          {labelOf(tree, hit.field)}
          <bdi>{highlighted(hit)}</bdi>
        </span>
      )}
    </span>
  );
}
