import * as v from 'valibot';
import { today } from '../../evidence/calendar';
import { DEFAULT_PRICES, type Prices } from '../../providers/models';
import { type Cost, type CostBreakdown, costOf } from '../../research/cost';
import type { Run } from '../../research/run';
import { type SettingsSection, settingsSection } from '../settings';

const dollars = v.pipe(v.number(), v.finite(), v.minValue(0));

export const prices: SettingsSection<Prices> = settingsSection(
  'prices',
  v.object({
    asOf: v.optional(v.string(), DEFAULT_PRICES.asOf),
    models: v.optional(
      v.record(v.string(), v.object({ input: dollars, output: dollars })),
      DEFAULT_PRICES.models,
    ),
    perThousandSearches: v.optional(
      v.object({ gemini: dollars, chatgpt: dollars, claude: dollars }),
      DEFAULT_PRICES.perThousandSearches,
    ),
  }),
);

/** An edit dates the table today. */
export function editPrices(changes: Partial<Prices>): void {
  prices.update({ ...changes, asOf: today() });
}

export function costOfRun(run: Run): CostBreakdown {
  return costOf(run, prices.value);
}

export function formatDollars({ dollars: amount, unpricedModels }: Cost): string {
  if (amount === null) return 'no price';
  const digits = amount > 0 && amount < 0.1 ? 4 : 2;
  return `$${amount.toFixed(digits)}${unpricedModels.length > 0 ? '+' : ''}`;
}
