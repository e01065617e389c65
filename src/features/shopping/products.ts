import { findAmounts } from '../../text/amounts';
import { idOf } from './corrections';
import type { Group, Offer, Product } from './detail';
import { outlayOf } from './outlay';

export function joinDoubts(doubts: readonly (string | undefined)[]): string | undefined {
  return [...new Set(doubts)].filter(Boolean).join(' ') || undefined;
}

export const doubtOf = ({ doubts }: Offer): string | undefined =>
  joinDoubts(Object.values(doubts ?? {}));

/** A rate can be compared only with a budget that is the same rate. */
export const isComparable = ({ price, budget }: Offer, currency: string): boolean =>
  price.currency === currency && (!price.per || budget !== 'none');

/** Sure offers that can be bought come first. Amounts order only one currency's offers. */
export function byMerit(currency: string, items = 1): (a: Offer, b: Offer) => number {
  const rank = (offer: Offer): number =>
    Number(!isComparable(offer, currency)) * 4 +
    Number(offer.stock === 'out of stock' || offer.isUnsuitable === true) * 2 +
    Number(doubtOf(offer) !== undefined);
  return (a, b) =>
    rank(a) - rank(b) ||
    a.price.currency.localeCompare(b.price.currency) ||
    outlayOf(a, items) - outlayOf(b, items);
}

/** A shop says so when it sells something that is not new. */
const wearOf = ({ condition = 'unknown' }: Offer): string =>
  condition === 'new' || condition === 'unknown' ? '' : condition;

const packSizeOf = ({ pack = 1 }: Offer): string => (pack > 1 ? `pack of ${pack}` : '');

/** What tells an offer from others of the same name. */
export const featuresOf = (offer: Offer): string[] =>
  [wearOf(offer), packSizeOf(offer), ...offer.specs].filter(Boolean);

const figuresOf = ({ specs }: Offer): number[] =>
  specs.flatMap((spec) => findAmounts(spec).map(({ value }) => value));

/** One may leave out figures that the other gives, but they may not each have their own. */
function mayShareRow(a: Offer, b: Offer): boolean {
  const holds = (whole: Offer, part: Offer): boolean =>
    figuresOf(part).every((figure) => figuresOf(whole).includes(figure));
  const isAlike = wearOf(a) === wearOf(b) && packSizeOf(a) === packSizeOf(b);
  return a.vendor !== b.vendor && isAlike && (holds(a, b) || holds(b, a));
}

const folded = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

/** Namesakes get what they differ in, so that they stay apart in the plan too. */
function named(offers: Product['offers'], rows: readonly Product['offers'][]): Product {
  const [best] = offers;
  const namesakes = rows
    .map(([first]) => first)
    .filter((other) => other !== best && folded(other.name) === folded(best.name));
  if (namesakes.length === 0) return { name: best.name, offers };
  const has = (offer: Offer, feature: string): boolean =>
    featuresOf(offer).map(folded).includes(folded(feature));
  const own = featuresOf(best).filter((feature) => !namesakes.every((one) => has(one, feature)));
  const isEnough = !namesakes.some((other) => own.every((feature) => has(other, feature)));
  return {
    name: `${best.name} (${[...own, ...(isEnough ? [] : [best.vendor])].join(', ')})`,
    offers,
  };
}

/** Offers share a row only where the model took them for one product, and nothing read differs. */
export function productsOf(
  offers: readonly Offer[],
  groups: readonly Group[],
  order: (a: Offer, b: Offer) => number,
): Product[] {
  const groupOf = (offer: Offer): Group | undefined =>
    groups.find(({ ids }) => ids.includes(idOf(offer)));
  const rows: [Offer, ...Offer[]][] = [];
  for (const offer of offers.toSorted(order)) {
    const group = groupOf(offer);
    const row = rows.find(
      (others) => group && others.every((one) => groupOf(one) === group && mayShareRow(one, offer)),
    );
    if (row) row.push(offer);
    else rows.push([offer]);
  }
  return rows.map((row) => named(row, rows));
}

/** What speaks against an offer. */
export function marksOf({ budget, stock, isUnsuitable }: Offer): string[] {
  const marks = [
    budget === 'over' && 'Over budget',
    stock === 'out of stock' && 'Out of stock',
    isUnsuitable === true && 'Not what you asked for',
  ];
  return marks.filter((mark) => mark !== false);
}
