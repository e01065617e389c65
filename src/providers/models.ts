import data from './models.json';
import type { VendorId } from './provider';

/** In US dollars per million tokens. */
interface ModelPrice {
  input: number;
  output: number;
}

/** In US dollars. */
export interface Prices {
  asOf: string;
  /** By model. A row named "<model> from <YYYY-MM-DD>" takes over on that day. */
  models: Record<string, ModelPrice>;
  perThousandSearches: Record<VendorId, number>;
}

export const DEFAULT_MODELS: Record<VendorId, { search: string; other: string }> = data.defaults;

export const DEFAULT_PRICES: Prices = data.prices;

const DATED_ROW = /^(.+) from (\d{4}-\d\d-\d\d)$/;

/** `from` is empty for a price that has no start. */
export function readRowName(row: string): { model: string; from: string } {
  const [, model = row, from = ''] = DATED_ROW.exec(row) ?? [];
  return { model, from };
}

export function priceOn(prices: Prices, model: string, day: string): ModelPrice | undefined {
  const started = Object.entries(prices.models)
    .map(([row, price]) => ({ ...readRowName(row), price }))
    .filter((row) => row.model === model && row.from <= day);
  return started.sort((a, b) => a.from.localeCompare(b.from)).at(-1)?.price;
}
