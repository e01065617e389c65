import { ChartGantt } from 'lucide-preact';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { activeId } from '../../app/editing/selection';
import { shortNameOf } from '../../tree/node';
import { branchOf } from '../../tree/walk';
import { Dependencies } from '../../ui/details/dependencies';
import { Button, Dialog, EmptyState } from '../../ui/kit';
import { place } from '../../ui/kit/popover';
import type { Stage } from './stage';

/** By the pointer: what is under it, or what letting go will do. */
export function Tip({ stage }: { stage: Stage }): VNode | null {
  const element = useRef<HTMLDivElement>(null);
  const tip = stage.tip.value;
  useLayoutEffect(() => {
    if (!tip || !element.current) return;
    element.current.togglePopover(true);
    place(element.current, { x: tip.at.x, y: tip.at.y + 14 }, 'start');
  });
  if (!tip) return null;
  const isDragging = stage.preview.peek() !== null;
  return (
    <div ref={element} class="tooltip timeline-tip" popover="manual" data-at-once={isDragging}>
      {tip.text}
    </div>
  );
}

export function Said({ stage }: { stage: Stage }): VNode {
  return (
    <div class="visually-hidden" role="status" aria-atomic>
      {stage.said.value}
    </div>
  );
}

export function LinksDialog({ stage }: { stage: Stage }): VNode | null {
  const { project, linking } = stage;
  const node = linking.value === null ? undefined : project.liveTree.get(linking.value);
  if (!node) return null;
  const close = (): void => {
    linking.value = null;
  };
  return (
    <Dialog title={`Links of “${shortNameOf(node)}”`} size="small" onClose={close}>
      <div class="timeline-links">
        <Dependencies project={project} node={node} />
      </div>
    </Dialog>
  );
}

/** Until a row has a place in time. */
export function NothingTimed({ stage }: { stage: Stage }): VNode | null {
  const { project } = stage;
  const isBusy = stage.timing.value !== null || stage.preview.value !== null;
  if (stage.extent.value || isBusy || project.rows.value.count === 1) return null;
  function begin(): void {
    const rows = branchOf(project.tree, activeId(project) ?? project.zoom.value);
    const leaf = rows.find(({ children }) => children.length === 0);
    if (leaf) stage.typeDuration(leaf.id);
  }
  const action = (
    <Button variant="primary" onClick={begin}>
      Add durations
    </Button>
  );
  return (
    <div class="timeline-empty">
      <EmptyState icon={ChartGantt} title="Nothing is scheduled yet" actions={action}>
        Say how long each row takes, such as 3 days or 6 weeks, or drag along a row. Then link the
        rows to see when the plan finishes.
      </EmptyState>
    </div>
  );
}
