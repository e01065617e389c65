import { CircleDashed } from 'lucide-preact';
import type { VNode } from 'preact';
import type { Project } from '../../app/project/project';
import { NO_PRICE_YET, noPriceYet, waitingRows } from '../../estimate/unpriced';
import type { NodeId } from '../../tree/node';
import { useApp } from '../use-app';
import { useSteps } from '../use-steps';
import { RowsButton } from './rows-button';

export function useWaitingRows(project: Project): readonly NodeId[] {
  return useSteps(project, () => waitingRows(project.totals(), project.tree), [project]) ?? [];
}

/** Beside the project's total. It names only the rows that plainly wait for a price. */
export function UnpricedNote(): VNode | null {
  const waiting = useWaitingRows(useApp().project.value);
  if (waiting.length === 0) return null;
  return (
    <RowsButton
      icon={CircleDashed}
      label={NO_PRICE_YET}
      tooltip="Show these rows. Type 0 as the cost of one that costs nothing"
      rows={waiting}
    >
      {noPriceYet(waiting.length)}
    </RowsButton>
  );
}
