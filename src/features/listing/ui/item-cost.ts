import type { App } from '../../../app/app';
import type { CostGroup } from '../../../app/runs/cost-rows';
import { formatDollars, prices } from '../../../app/runs/prices';
import { groupBy } from '../../../common/records';
import { formatValue } from '../../../fields/values';
import { costOfCalls } from '../../../research/cost';
import type { Call, Run, Step, Tool } from '../../../research/run';
import { fieldIn } from '../draft';
import { draftsOf } from '../report';

const TOOL_NAMES: Record<Tool, string> = {
  search: 'search',
  read: 'page reading',
  structure: 'vision and writing',
};

const itemIdOf = ({ id }: Step): string => id.slice(0, id.indexOf('/'));

/** Sums each item's steps under its name and category: "Multimeter (Test equipment)". */
export function costGroupsByItem(run: Run): (step: Step) => CostGroup {
  const categories = new Map(
    draftsOf(run).map((draft) => [draft.dossier.item.id, fieldIn(draft, 'category').value]),
  );
  return (step) => {
    const id = itemIdOf(step);
    return { id, name: `${step.group} (${formatValue(categories.get(id)) || 'no category'})` };
  };
}

/** "$0.12 (search $0.09, vision and writing $0.03)". */
export function describeItemCost(app: App, { steps, createdAt }: Run, itemId: string): string {
  const calls = steps.filter((step) => itemIdOf(step) === itemId).flatMap((step) => step.calls);
  function amountOf(some: readonly Call[]): string {
    const cost = costOfCalls(some, prices(app).value, { createdAt });
    const tokens = (cost.inputTokens + cost.outputTokens).toLocaleString('en');
    return cost.dollars === null ? `${tokens} tokens` : formatDollars(cost);
  }
  const byTool = [...groupBy(calls, ({ tool }) => tool)].map(
    ([tool, own]) => `${TOOL_NAMES[tool]} ${amountOf(own)}`,
  );
  return `${amountOf(calls)} (${byTool.join(', ')})`;
}
