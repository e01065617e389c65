import { sumOf } from '../common/numbers';
import type { Prices } from '../providers/models';
import { isVendor } from './routes';
import type { Call, Run, Tool } from './run';

export interface Cost {
  readonly calls: number;
  readonly searches: number;
  readonly inputTokens: number;
  readonly outputTokens: number;
  readonly ms: number;
  /** An estimate, without the calls to `unpricedModels`. `null` when no call has a price. */
  readonly dollars: number | null;
  readonly unpricedModels: readonly string[];
}

export interface CostBreakdown {
  readonly total: Cost;
  readonly lines: readonly (Cost & { stepId: string; step: string; tool: Tool })[];
}

const TOOLS: readonly Tool[] = ['search', 'read', 'structure'];

/** Vendors answer with dated names, such as "gpt-6-luna-2026-10-01". */
const DATE_SUFFIX = /-(\d{4}-\d{2}-\d{2}|\d{8}|\d{3})$/;

function dollarsOf({ provider, model, usage }: Call, prices: Prices): number | null {
  if (!provider || !isVendor(provider)) return 0;
  const name = [model, model.replace(DATE_SUFFIX, '')].find((candidate) =>
    Object.hasOwn(prices.models, candidate),
  );
  const price = name === undefined ? undefined : prices.models[name];
  if (!price) return null;
  const tokens = (usage.inputTokens * price.input + usage.outputTokens * price.output) / 1e6;
  return tokens + (usage.searches * prices.perThousandSearches[provider]) / 1000;
}

export function costOfCalls(allCalls: readonly Call[], prices: Prices): Cost {
  const calls = allCalls.filter((call) => call.provider !== null);
  const billed = calls.filter(
    ({ usage }) => usage.inputTokens + usage.outputTokens + usage.searches > 0,
  );
  const unpriced = billed.filter((call) => dollarsOf(call, prices) === null);
  const nothingPriced = unpriced.length > 0 && unpriced.length === billed.length;
  return {
    calls: calls.length,
    searches: sumOf(calls, (call) => call.usage.searches),
    inputTokens: sumOf(calls, (call) => call.usage.inputTokens),
    outputTokens: sumOf(calls, (call) => call.usage.outputTokens),
    // A settled call's time includes the attempts before it.
    ms: sumOf(calls, (call) => (call.settled ? call.ms : 0)),
    dollars: nothingPriced ? null : sumOf(calls, (call) => dollarsOf(call, prices) ?? 0),
    unpricedModels: [...new Set(unpriced.map((call) => call.model))],
  };
}

/** What a run used, in all and for each tool of each step. */
export function costOf(run: Run, prices: Prices): CostBreakdown {
  const started = run.steps.filter((step) => step.calls.length > 0);
  const lines = started.flatMap((step) =>
    TOOLS.map((tool) => {
      const calls = step.calls.filter((call) => call.tool === tool);
      return { stepId: step.id, step: step.title, tool, ...costOfCalls(calls, prices) };
    }),
  );
  const total = costOfCalls(
    run.steps.flatMap((step) => step.calls),
    prices,
  );
  return { total: { ...total, ms: run.activeMs }, lines: lines.filter((line) => line.calls > 0) };
}
