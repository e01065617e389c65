import type { Vendor, VendorId } from './catalogue';
import { VENDORS } from './catalogue';
import type { ModelPrice } from './descriptor';

/** In US dollars. */
export interface Prices {
  asOf: string;
  /** By model. A row named "<model> from <YYYY-MM-DD>" takes over on that day. */
  models: Record<string, ModelPrice>;
  perThousandSearches: Partial<Record<VendorId, number>>;
}

export const DEFAULT_PRICES: Prices = {
  asOf: '2026-12-25',
  models: Object.assign({}, ...VENDORS.map(({ account }) => account.prices)),
  perThousandSearches: Object.fromEntries(
    VENDORS.map(({ id, account }) => [id, account.perThousandSearches]),
  ),
};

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

/** For a thousand searches. A table that was stored before a vendor came has no entry for it. */
export function searchFee(prices: Prices, { id, account }: Vendor): number {
  return prices.perThousandSearches[id] ?? account.perThousandSearches;
}
