import { Footprints } from 'lucide-preact';
import type { VNode } from 'preact';
import { formatDuration } from '../../app/runs/describe';
import { costOfRun, formatDollars, prices } from '../../app/runs/prices';
import { counted } from '../../common/text';
import type { Cost, CostBreakdown } from '../../research/cost';
import type { Run } from '../../research/run';
import { Button, DataTable, Disclosure, useCapped } from '../kit';
import { SettingsLink } from '../settings/settings-link';
import { openTrace } from './trace-target';

const FIRST_LINES = 30;
const COLUMNS = ['Step', 'Calls', 'Searches', 'Tokens', 'Time', 'Cost'];

const tokensOf = (cost: Cost): number => cost.inputTokens + cost.outputTokens;

function CostRow({ name, cost }: { name: string; cost: Cost }): VNode {
  return (
    <tr>
      <th scope="row">{name}</th>
      <td>{cost.calls}</td>
      <td>{cost.searches}</td>
      <td data-tooltip={`${cost.inputTokens} in, ${cost.outputTokens} out`}>
        {tokensOf(cost).toLocaleString('en')}
      </td>
      <td>{formatDuration(cost.ms)}</td>
      <td>{formatDollars(cost)}</td>
    </tr>
  );
}

function Breakdown({ total, lines }: CostBreakdown): VNode {
  const [shown, more] = useCapped(lines, FIRST_LINES);
  const hasSteps = new Set(lines.map(({ stepId }) => stepId)).size > 1;
  const unpriced = total.unpricedModels.join(', ');
  return (
    <>
      <DataTable class="cost-table" headings={COLUMNS}>
        <tbody>
          {shown.map((line) => (
            <CostRow
              key={`${line.stepId} ${line.tool}`}
              name={hasSteps ? `${line.step}: ${line.tool}` : line.tool}
              cost={line}
            />
          ))}
        </tbody>
        <tfoot>
          <CostRow name="Total" cost={total} />
        </tfoot>
      </DataTable>
      {more}
      <p class="fine-print">
        Estimated from the <SettingsLink section="prices">price table</SettingsLink> of{' '}
        {prices.value.asOf}.{unpriced && ` It has no price for ${unpriced}.`}
      </p>
    </>
  );
}

/** What a run used, and the way to its trace. */
export function CostSummary({ run }: { run: Run }): VNode | null {
  const breakdown = costOfRun(run);
  const { total } = breakdown;
  if (total.calls === 0) return null;
  const amount = total.dollars === null ? counted(tokensOf(total), 'token') : formatDollars(total);
  return (
    <div class="cost-summary">
      <Disclosure summary={`Cost: ${amount}`}>
        <Breakdown {...breakdown} />
      </Disclosure>
      <Button small variant="ghost" icon={Footprints} onClick={() => openTrace(run.id)}>
        Trace
      </Button>
    </div>
  );
}
