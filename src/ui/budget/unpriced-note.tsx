import { CircleDashed } from 'lucide-preact';
import type { VNode } from 'preact';
import { NO_PRICE_YET, noPriceYet, unpricedRows } from '../../estimate/unpriced';
import { useApp } from '../use-app';
import { useSteps } from '../use-steps';
import { RowsButton } from './rows-button';

/** Beside the project's total. It names only the rows that plainly wait for a price. */
export function UnpricedNote(): VNode | null {
  const project = useApp().project.value;
  const { waiting = [] } = useSteps(project, () => unpricedRows(project.totals()), [project]) ?? {};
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
