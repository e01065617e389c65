// The model's own reading of a price is only ever compared with ours, and never shown.

import { areEqualUnits } from '../../estimate/units';
import { speaksOfOne } from '../../evidence/price-terms';
import { formatMoney, isMoney } from '../../fields/money';
import { formatQuantity, type Quantity } from '../../fields/quantity';
import type { FieldValue } from '../../fields/values';
import { isCurrencyCode } from '../../text/currencies';
import { type Price, parsePrice } from '../../text/price';
import { splitRate } from '../../text/units';

const FOR_ONE = /\bfor one\W*$/i;

/** What the model takes a price to mean, if it spelt that out with a currency's code. */
function priceMeant(meaning: string | undefined): Price | null {
  const isSpeltOut = meaning?.match(/\b[A-Z]{3}\b/g)?.some(isCurrencyCode);
  return meaning && isSpeltOut ? parsePrice(meaning.replace(FOR_ONE, ''), { decimal: '.' }) : null;
}

export const isMeantForAll = (meaning: string | undefined): boolean =>
  /\bfor all\W*$/i.test(meaning ?? '');

/** The model's silence is no yes, unless the sentence itself is about one of the thing. */
export const isVouchedForOne = (
  meaning: string | undefined,
  sentence: string,
  name: string,
): boolean => FOR_ONE.test(meaning ?? '') || speaksOfOne(sentence, name);

/** Two readings that agree, rate and all, settle whether a caption's unit applies. */
export function agreesWith(value: FieldValue, meaning: string | undefined): boolean {
  const theirs = priceMeant(meaning);
  if (!theirs || !isMoney(value) || disagreementWith(value, meaning)) return false;
  const [ours, its] = [splitRate(value.per ?? ''), splitRate(theirs.per ?? '')];
  return ours.period === its.period && Boolean(ours.counted) === Boolean(its.counted);
}

/** The model knows languages and layouts that our parsers do not. Where they differ, the user must look. */
export function disagreementWith(
  value: FieldValue,
  meaning: string | undefined,
  bought?: Quantity,
): string | undefined {
  const theirs = priceMeant(meaning);
  if (!theirs || !isMoney(value)) return undefined;
  const [ours, its] = [splitRate(value.per ?? ''), splitRate(theirs.per ?? '')];
  // "For 5 L" and "per 5 L" say the same.
  const isBought = bought && areEqualUnits(its.counted, formatQuantity(bought));
  const differences = [
    Math.abs(theirs.amount - value.amount) > value.amount * 1e-6 && 'another amount',
    theirs.currency !== value.currency && 'another currency',
    its.period && its.period !== ours.period && 'a price for some length of time',
    its.counted &&
      its.counted !== 'unit' &&
      !ours.counted &&
      !isBought &&
      'a rate, such as by the metre, the person or the pack',
  ];
  const difference = differences.find(Boolean);
  return difference
    ? `This was read as ${formatMoney(value)}, but the model understood ${difference}. Check the sentence.`
    : undefined;
}
