// "7 m" and "5 days" name no field. The row says which they are, by what it holds already.

import { measureOf, RATE } from '../../estimate/line';
import { areEqualUnits, countsAs, isTime } from '../../estimate/units';
import { type Quantity, quantityOf } from '../../fields/quantity';
import { isBlank, readValue } from '../../fields/values';
import { readDuration } from '../../text/durations';
import { withNumberWordsAsDigits } from '../../text/number-words';
import type { TreeNode } from '../../tree/node';
import type { FieldDefinition } from '../../tree/pattern';
import { DURATION, LEAD_TIME, QUANTITY } from '../../tree/patterns';
import { projectOf, type TreeReader } from '../../tree/tree';
import { Refusal } from './turn';

/** "a week" is "1 week". */
export const inDigits = (words: string): string =>
  withNumberWordsAsDigits(words).replace(/^an? /i, '1 ');

export function quantitySaid(tree: TreeReader, words: string): Quantity | undefined {
  const reading = readValue(inDigits(words), QUANTITY, projectOf(tree));
  return 'value' in reading ? quantityOf(reading.value) : undefined;
}

export const quantityHeld = (tree: TreeReader, node: TreeNode): Quantity | undefined =>
  quantityOf(measureOf(tree, node, QUANTITY.key));

/** The row's fields that hold a value in the unit of these words. A bare number has no unit. */
export function fieldsMeasuredBy(
  tree: TreeReader,
  node: TreeNode,
  words: string,
): FieldDefinition[] {
  const unit = quantitySaid(tree, words)?.unit;
  // "and a half weeks" only looks like a rate.
  if (RATE.test(unit ?? '') && readDuration(words)?.isPartial !== false) return [];
  const own = quantityHeld(tree, node)?.unit;
  const isCounted =
    unit && own !== undefined && (own ? areEqualUnits(unit, own) : countsAs(unit, 'person'));
  // "7m" on a row in metres is no seven minutes.
  const isSpan = readDuration(words) && (!isCounted || isTime(unit));
  const spans = isSpan ? [DURATION, LEAD_TIME] : [];
  return [
    ...spans.filter(({ key }) => !isBlank(node.fields[key])),
    ...(isCounted ? [QUANTITY] : []),
  ];
}

/** For words that name no field, and are about to be taken as money. */
export function refuseIfQuantity(
  tree: TreeReader,
  nodes: readonly TreeNode[],
  words: string,
): void {
  if (nodes.some((node) => fieldsMeasuredBy(tree, node, words).includes(QUANTITY))) {
    throw new Refusal(`Nothing changed. “${words}” may be a quantity or an amount.`, true);
  }
}
