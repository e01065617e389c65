// The cells of one row's line are pasted together, since each changes what the others mean.

import { type LineValues, writeLine } from '../../estimate/entry';
import { amountOf, measureOf, productOf } from '../../estimate/line';
import { refusal } from '../../fields/kind';
import { isMoney, type Money } from '../../fields/money';
import { type FieldValue, formatValue, sameValue } from '../../fields/values';
import type { Draft } from '../../tree/draft';
import type { TreeNode } from '../../tree/node';
import { PERCENT, UNIT_PRICE } from '../../tree/patterns';
import type { PlacedCell } from './cell-block';
import { agrees, isMeasure } from './cell-value';

/** What the cells fill. A blank gives way to what "3 x $1,250" in another cell says. */
export function valuesOf(cells: readonly PlacedCell[]): LineValues {
  const values: Record<string, FieldValue | undefined> = {};
  for (const { property, reading } of cells) {
    if (!('value' in reading)) continue;
    for (const [key, value] of Object.entries(reading.line ?? { [property.key]: reading.value })) {
      values[key] ??= value;
    }
  }
  return values;
}

function clashOf(node: TreeNode, cell: PlacedCell, values: LineValues): string | undefined {
  const { property, reading } = cell;
  if (!('value' in reading)) return undefined;
  const own = reading.line ?? { [property.key]: reading.value };
  for (const [key, value] of Object.entries(own)) {
    if (value === undefined || sameValue(value, values[key])) continue;
    return `disagrees with the ${formatValue(values[key])} beside it.`;
  }
  const isNew = own[PERCENT.key] !== undefined && own[PERCENT.key] !== node.fields[PERCENT.key];
  if (!isNew || values[UNIT_PRICE.key] === undefined) return undefined;
  const advice = property.key === PERCENT.key ? ' If it is the cost, hide Percentage first.' : '';
  return `would make a percentage of a row with a unit price.${advice}`;
}

/** Refuses a cell that contradicts the rest of its row. */
export function withoutClashes(node: TreeNode, cells: readonly PlacedCell[]): PlacedCell[] {
  const values = valuesOf(cells);
  return cells.map((cell) => {
    const clash = clashOf(node, cell, values);
    return clash ? { ...cell, reading: refusal(cell.text, clash) } : cell;
  });
}

/** Such a row's cost is known only once the other rows have been pasted. */
export function willBePercentage(node: TreeNode, values: LineValues): boolean {
  if (Object.hasOwn(values, PERCENT.key)) return values[PERCENT.key] !== undefined;
  return node.fields[PERCENT.key] !== undefined && values[UNIT_PRICE.key] === undefined;
}

function productAfter(
  draft: Draft,
  node: TreeNode,
  values: LineValues,
  costKey: string,
): Money | undefined {
  const fields = { ...node.fields, ...values } as TreeNode['fields'];
  const cost = node.fields[costKey];
  const rate = isMoney(cost) && cost.per ? cost : undefined;
  const price = values[UNIT_PRICE.key] ?? rate ?? fields[UNIT_PRICE.key];
  if (!isMoney(price) || willBePercentage(node, values)) return undefined;
  const line = productOf(draft, { ...node, fields }, price, UNIT_PRICE.key);
  return line.kind === 'product' ? amountOf(line) : undefined;
}

/**
 * A cost that is blank beside the other cells, or is what they come to, leaves the row computing.
 * Returns a sentence for the user, as `writeLine` does.
 */
export function pasteLine(
  draft: Draft,
  node: TreeNode,
  pasted: LineValues,
  costKey: string,
): string | undefined {
  // An option goes on following its group's quantity.
  const isInherited = (key: string): boolean =>
    isMeasure(key) &&
    node.fields[key] === undefined &&
    sameValue(measureOf(draft, node, key), pasted[key]);
  const keys = Object.keys(pasted).filter((key) => !isInherited(key));
  if (keys.every((key) => sameValue(node.fields[key], pasted[key]))) return undefined;

  const values = Object.fromEntries(keys.map((key) => [key, pasted[key]]));
  if (Object.hasOwn(values, costKey)) {
    const { [costKey]: cost, ...others } = values;
    const held = node.fields[costKey];
    const isAgreed = agrees(productAfter(draft, node, others, costKey), cost);
    const isRate = isMoney(held) && held.per !== undefined;
    if (isAgreed) values[costKey] = undefined;
    // To `writeLine`, clearing a cost that was not typed means clearing the line behind it.
    const keepsLine = held === undefined || (isAgreed && isRate);
    if (keepsLine && values[costKey] === undefined) delete values[costKey];
  }
  return writeLine(draft, node.id, values);
}
