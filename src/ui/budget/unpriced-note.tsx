import { CircleDashed } from 'lucide-preact';
import type { VNode } from 'preact';
import type { Project } from '../../app/project/project';
import { type Steps, someOf } from '../../common/steps';
import { NO_PRICE_YET, noPriceYet, unpricedRows } from '../../estimate/unpriced';
import type { NodeId } from '../../tree/node';
import { QUANTITY } from '../../tree/patterns';
import { useApp } from '../use-app';
import { useSteps } from '../use-steps';
import { RowsButton } from './rows-button';

/** It runs after each edit, so a plan in which no row can wait is spared the slower walk. */
function* waitingRows(project: Project): Steps<readonly NodeId[]> {
  const totals = project.totals();
  const mayWait =
    totals.uses(QUANTITY.key) || (yield* someOf(project.tree.nodes(), ({ drafted }) => drafted));
  return mayWait ? (yield* unpricedRows(totals)).waiting : [];
}

/** Beside the project's total. It names only the rows that plainly wait for a price. */
export function UnpricedNote(): VNode | null {
  const project = useApp().project.value;
  const waiting = useSteps(project, () => waitingRows(project), [project]) ?? [];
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
