import { computed } from '@preact/signals';
import * as v from 'valibot';
import { oncePer } from '../../common/remembered';
import { DEFAULT_PRICES, type Prices, readRowName } from '../../providers/prices';
import { type Cost, costOf } from '../../research/cost';
import type { Run } from '../../research/run';
import { today } from '../../text/calendar';
import type { App } from '../app';
import { settingsSection } from '../settings';

const dollars = v.pipe(v.number(), v.finite(), v.minValue(0));

/** The default rows at the time when edited tables did not yet record them. */
const FIRST_ROWS = [
  'gemini-3.8-flash',
  'gemini-3.5-flash-lite',
  'gemini-4-hydrogen',
  'gpt-6-luna',
  'gpt-6.1-terra',
  'gpt-6.1-sol',
];

const stored = settingsSection(
  'prices',
  v.object({
    asOf: v.optional(v.string(), DEFAULT_PRICES.asOf),
    models: v.optional(
      v.record(v.string(), v.object({ input: dollars, output: dollars })),
      DEFAULT_PRICES.models,
    ),
    /** The default rows when the table was last edited. One that it lacks was removed on purpose. */
    offered: v.optional(v.array(v.string()), FIRST_ROWS),
    perThousandSearches: v.optional(
      v.record(v.string(), dollars),
      DEFAULT_PRICES.perThousandSearches,
    ),
  }),
);

/** The user's table, and the default rows that are newer than it. */
function withNewDefaults(own: Prices['models'], offered: readonly string[]): Prices['models'] {
  const isUntouched = (model: string): boolean => {
    if (!Object.hasOwn(own, model)) return !offered.includes(model);
    const usual = DEFAULT_PRICES.models[model];
    return own[model]?.input === usual?.input && own[model]?.output === usual?.output;
  };
  // A later price must not end one that the user set for that model.
  const added = Object.entries(DEFAULT_PRICES.models).filter(
    ([row]) => !offered.includes(row) && isUntouched(readRowName(row).model),
  );
  return { ...Object.fromEntries(added), ...own };
}

export const prices = oncePer((app: App) =>
  computed((): Prices => {
    const { offered, ...table } = stored(app).value;
    return { ...table, models: withNewDefaults(table.models, offered) };
  }),
);

/** An edit dates the table today. */
export function editPrices(app: App, changes: Partial<Prices>): void {
  const offered = changes.models && { offered: Object.keys(DEFAULT_PRICES.models) };
  stored(app).update({ ...changes, ...offered, asOf: today() });
}

export function resetPrices(app: App): void {
  stored(app).reset();
}

export function costOfRun(app: App, run: Run): Cost {
  return costOf(run, prices(app).value);
}

export function formatDollars({ dollars: amount, unpricedModels }: Cost): string {
  if (amount === null) return 'no price';
  const digits = amount > 0 && amount < 0.1 ? 4 : 2;
  return `$${amount.toFixed(digits)}${unpricedModels.length > 0 ? '+' : ''}`;
}
