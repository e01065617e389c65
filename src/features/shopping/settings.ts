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
