import type { Listing } from './detail';

/** What is paid for so many items: whole packs, and one stated delivery charge. */
export function outlayOf({ price, delivery, pack = 1 }: Listing, items = 1): number {
  const sum = price.amount * Math.ceil(items / pack) + (delivery?.amount ?? 0);
  // Without this, six at $149.99 come to a hair over $899.94.
  return Number(sum.toPrecision(15));
}

/** The same, for each item in those packs. */
export function outlayEach(listing: Listing, items = 1): number {
  const { pack = 1 } = listing;
  return outlayOf(listing, items) / (Math.ceil(items / pack) * pack);
}
