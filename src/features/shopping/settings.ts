import * as v from 'valibot';

export const SHOPPING_SECTION = 'shopping';

const vendorSchema = v.object({
  name: v.string(),
  /** The search terms are appended to it. */
  searchUrl: v.string(),
});

export type ListedVendor = v.InferOutput<typeof vendorSchema>;

const DEFAULT_VENDORS: ListedVendor[] = [
  { name: 'Amazon', searchUrl: 'https://www.amazon.com/s?k=' },
  { name: 'Best Buy', searchUrl: 'https://www.bestbuy.com/site/searchpage.jsp?st=' },
  { name: 'Newegg', searchUrl: 'https://www.newegg.com/p/pl?d=' },
  { name: 'Walmart', searchUrl: 'https://www.walmart.com/search?q=' },
];

export const shoppingSettingsSchema = v.object({
  /** A region code such as "GB". Empty means the browser's. */
  market: v.fallback(v.string(), ''),
  vendorCount: v.fallback(v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(8)), 3),
  vendors: v.fallback(v.array(vendorSchema), DEFAULT_VENDORS),
});

export type ShoppingSettings = v.InferOutput<typeof shoppingSettingsSchema>;

/** The bounds of the learning phase, counted in our own calls. */
export interface Limits {
  readonly searches: number;
  readonly visits: number;
  readonly seconds: number;
  readonly tokensPerPage: number;
  /** The shortest and longest pause between two visits to one site. */
  readonly pauseSeconds: readonly [number, number];
  /** After this many invalid or repeated actions, the planner is not asked again. */
  readonly wastedTurns: number;
}

export const LIMITS: Limits = {
  searches: 2,
  visits: 8,
  seconds: 120,
  tokensPerPage: 4000,
  pauseSeconds: [4, 6],
  wastedTurns: 2,
};

export const TEMPERATURES = { planner: 0.5, scorer: 0.3, extractor: 0.5 } as const;

export const PRICE_FIELD = { key: 'cost', label: 'Price', type: 'money' } as const;

/** Prices move, so older intelligence is not reused. */
export const FRESH_DAYS = 30;
