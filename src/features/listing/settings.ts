import * as v from 'valibot';

export const LISTING_SECTION = 'listing';

const share = v.pipe(v.number(), v.minValue(0), v.maxValue(1));
const count = v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(10));

export const listingSettingsSchema = v.object({
  noReviewFrom: v.optional(share, 0.9),
  spotCheckFrom: v.optional(share, 0.7),
  flagBelow: v.optional(share, 0.7),
  leastComparables: v.optional(count, 3),
  showLowConfidencePrices: v.optional(v.boolean(), true),
});

export type ListingSettings = v.InferOutput<typeof listingSettingsSchema>;

export const DEFAULT_SETTINGS: ListingSettings = v.parse(listingSettingsSchema, {});
