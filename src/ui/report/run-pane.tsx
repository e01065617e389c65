import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { PanelProps } from '../../app/layout';
import type { Run } from '../../research/run';
import { PaneHeader } from '../kit';
import { useApp } from '../use-app';

interface RunPaneProps extends PanelProps {
  title: string;
  actions: (run: Run) => ComponentChildren;
  children: (run: Run) => ComponentChildren;
}

/** A side pane about the run that `id` names. */
export function RunPane({
  id = '',
  onClose,
  title,
  actions,
  children,
}: RunPaneProps): VNode | null {
  const app = useApp();
  const run = app.runs.byId.value.get(id);
  const scroller = useRef<HTMLDivElement>(null);
  // The button that opened the pane is often gone.
  useEffect(() => scroller.current?.focus({ preventScroll: true }), []);
  // Results stay with their own project, so their pane closes when another is opened.
  const isGone = run?.projectId !== app.project.value.id;
  useEffect(() => {
    if (isGone) onClose();
  }, [isGone, onClose]);
  if (!run) return null;
  return (
    <>
      <PaneHeader title={title} onClose={onClose} closeLabel={`Close the ${title.toLowerCase()}`}>
        {actions(run)}
      </PaneHeader>
      <div ref={scroller} class="report-scroll" tabIndex={-1}>
        {children(run)}
      </div>
    </>
  );
}
