import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { UNIT_PRICE } from '../../tree/patterns';
import { rowDrag } from '../../ui/rows/row-drag';
import { RowTree } from '../../ui/rows/row-tree';
import { RowsEnd } from '../../ui/rows/rows-end';
import { useShownRows } from '../../ui/rows/shown-rows';
import { useApp } from '../../ui/use-app';
import { RowFacts } from './row-facts';

export function Outline(): VNode {
  const project = useApp().project.value;
  const scroller = useRef<HTMLDivElement>(null);
  // Such rows show how their cost is worked out.
  const areHeavy = project.totals().uses(UNIT_PRICE.key);
  const shown = useShownRows(project, scroller, { areHeavy });
  return (
    <div ref={scroller} class="outline" data-dragging={rowDrag(project).value !== null}>
      <RowTree
        project={project}
        label="Plan outline"
        scroller={scroller}
        shown={shown}
        width={shown.width}
        factsOf={({ node, expanded }) => (
          <RowFacts project={project} node={node} isFolded={expanded === false} />
        )}
      />
      <RowsEnd project={project} />
    </div>
  );
}
