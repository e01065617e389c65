import { useEffect } from 'preact/hooks';
import { project } from '../../app/project';
import type { Run } from '../../research/run';

export interface RunPaneProps {
  /** The id of a run. */
  id?: string;
  onClose: () => void;
}

/** Results stay with their own project, so their pane closes when another is opened. */
export function useCloseWhenGone(run: Run | undefined, close: () => void): void {
  const isGone = run?.projectId !== project.value.id;
  useEffect(() => {
    if (isGone) close();
  }, [isGone, close]);
}
