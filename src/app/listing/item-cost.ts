import { groupBy } from '../../common/records';
import { costOfCalls } from '../../research/cost';
import type { Call, Run, Tool } from '../../research/run';
import { formatDollars, prices } from '../runs/prices';

const TOOL_NAMES: Record<Tool, string> = {
  search: 'search',
  read: 'page reading',
  structure: 'vision and writing',
};

/** "$0.12 (search $0.09, vision and writing $0.03)". */
export function describeItemCost({ steps }: Run, itemId: string): string {
  const calls = steps.filter(({ id }) => id.startsWith(`${itemId}/`)).flatMap((step) => step.calls);
  function amountOf(some: readonly Call[]): string {
    const cost = costOfCalls(some, prices.value);
    const tokens = (cost.inputTokens + cost.outputTokens).toLocaleString('en');
    return cost.dollars === null ? `${tokens} tokens` : formatDollars(cost);
  }
  const byTool = [...groupBy(calls, ({ tool }) => tool)].map(
    ([tool, own]) => `${TOOL_NAMES[tool]} ${amountOf(own)}`,
  );
  return `${amountOf(calls)} (${byTool.join(', ')})`;
}
