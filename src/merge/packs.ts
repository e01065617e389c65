// A price for a pack, as in "a set of 4 for $199". Only whole packs can be bought.
import { amountOf, productOf } from '../estimate/line';
import { isMeasure } from '../estimate/units';
import { formatMoney, type Money } from '../fields/money';
import { formatQuantity, type Quantity, quantityValue } from '../fields/quantity';
import type { FieldValue } from '../fields/values';
import { tidy } from '../text/arithmetic';
import { createNode } from '../tree/node';
import { QUANTITY, UNIT_PRICE } from '../tree/patterns';
import type { TreeReader } from '../tree/tree';

/** Beside a price for several, a bare 12 could be things or packs. */
const PIECES = 'pcs';
const MOST_OFFERED = 3;

export interface Pack {
  /** With the pack as its unit, so that the figure stays the sentence's. */
  readonly price: Money;
  /** The row's, rounded up to whole packs. */
  readonly quantity: FieldValue;
  /** "For 4 pcs: 3 × $199 = $597" */
  readonly working: string;
}

/** The sizes that fit the quantity, and of which it takes more than one. */
export function packsOf(
  tree: TreeReader,
  price: Money,
  needed: Quantity,
  sizes: readonly Quantity[],
): Pack[] {
  const unit = needed.unit || PIECES;
  const row = createNode({ fields: { [QUANTITY.key]: quantityValue({ ...needed, unit }) } });
  const packs = sizes.flatMap((size): Pack[] => {
    const per = formatQuantity({ count: size.count, unit: size.unit || PIECES });
    const line = productOf(tree, row, { ...price, per }, UNIT_PRICE.key);
    if (line.kind !== 'product' || tidy(line.times) <= 1) return [];
    if (!size.unit && isMeasure(unit)) return [];
    const times = Math.ceil(tidy(line.times));
    const bought = { count: tidy((needed.count * times) / line.times), unit };
    const sum = `${times} × ${formatMoney({ ...price, per: undefined })} = ${formatMoney(amountOf({ price, times }))}`;
    const spare = bought.count > needed.count ? `, which buys ${formatQuantity(bought)}` : '';
    return [
      { price: line.price, quantity: quantityValue(bought), working: `For ${per}: ${sum}${spare}` },
    ];
  });
  return packs.slice(0, MOST_OFFERED);
}
