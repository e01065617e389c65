import data from './models.json';
import type { VendorId } from './provider';

/** In US dollars. Model prices are per million tokens. */
export interface Prices {
  asOf: string;
  models: Record<string, { input: number; output: number }>;
  perThousandSearches: Record<VendorId, number>;
}

export const DEFAULT_MODELS: Record<VendorId, { search: string; other: string }> = data.defaults;

export const DEFAULT_PRICES: Prices = data.prices;
