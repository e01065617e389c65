import { groupBy } from '../../common/records';
import { capitalised } from '../../common/text';
import type { Prices } from '../../providers/prices';
import { type Cost, costOfCalls } from '../../research/cost';
import type { Call, Run, Step } from '../../research/run';

/** What steps are summed under. Two groups may share a name. */
export interface CostGroup {
  readonly id: string;
  readonly name: string;
}

export interface CostRow {
  readonly key: string;
  readonly name: string;
  readonly cost: Cost;
  /** A group's row sums the members that follow it. */
  readonly role?: 'group' | 'member';
}

type CostOf = (calls: readonly Call[]) => Cost;

const callsOf = (steps: readonly Step[]): Call[] =>
  steps.flatMap(({ calls }) => calls).filter(({ provider }) => provider !== null);

const ownGroupOf = ({ group }: Step): CostGroup | undefined =>
  group === undefined ? undefined : { id: group, name: group };

function rowsOfStep(step: Step, costOf: CostOf, role?: 'member'): CostRow[] {
  return [...groupBy(callsOf([step]), ({ tool }) => tool)].map(([tool, calls]) => ({
    key: `${step.id} ${tool}`,
    name: `${step.title}: ${tool}`,
    cost: costOf(calls),
    role,
  }));
}

/** A run's cost for each step under its group, and for each tool. A lone step needs no rows. */
export function costRows(
  run: Run,
  prices: Prices,
  groupOf: (step: Step) => CostGroup | undefined = ownGroupOf,
): { steps: CostRow[]; tools: CostRow[] } {
  const costOf: CostOf = (calls) => costOfCalls(calls, prices, run);
  const paid = run.steps.filter((step) => callsOf([step]).length > 0);
  const hasSteps = paid.length > 1;
  const groups = groupBy(hasSteps ? paid : [], (step) => groupOf(step)?.id ?? step);
  const steps = [...groups.values()].flatMap((members): CostRow[] => {
    const group = members[0] && groupOf(members[0]);
    const rows = members.flatMap((step) => rowsOfStep(step, costOf, group && 'member'));
    if (!group) return rows;
    const cost = costOf(callsOf(members));
    return [{ key: `group ${group.id}`, name: group.name, cost, role: 'group' }, ...rows];
  });
  const tools = [...groupBy(callsOf(paid), ({ tool }) => tool)].map(([tool, calls]) => ({
    key: tool,
    name: hasSteps ? `${capitalised(tool)} total` : tool,
    cost: costOf(calls),
  }));
  return { steps, tools };
}
