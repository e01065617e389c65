import { sumOf } from '../../common/numbers';
import { counted } from '../../common/text';
import { isMoney } from '../../fields/money';
import { formatValue } from '../../fields/values';
import { fieldOf } from '../../tree/node';
import type { Content, Item } from '../build-tree';
import type { Entry } from './hierarchy';
import type { Layout } from './layout';
import { textOf } from './sheet';

const TOTAL =
  '(?:(?:grand|sub|project|overall)[ -]?)?totals?|sum|(?:zwischen|gesamt)?summe|gesamt|sous-total|合計|小計';
const ONLY_TOTAL = new RegExp(`^(?:${TOTAL})(?: costs?| budget| amount)?(?: \\(.*\\))? ?:?$`, 'i');
const SUBTOTAL = /\bsub[ -]?total\b/i;
export const MENTIONS_TOTAL = new RegExp(`^(?:${TOTAL})\\b|\\b(?:${TOTAL}):?$`, 'i');

const cents = (amount: number): number => Math.round(amount * 100);

function amountOf(content: Content, key: string): number | undefined {
  const value = fieldOf(content, key);
  return isMoney(value) ? value.amount : undefined;
}

/** Leaves out rows that add up others. A "Total station" that is no such sum stays. */
export function withoutTotalRows(
  entries: readonly Entry[],
  layout: Layout,
  key: string,
  warnings: string[],
): Entry[] {
  const labelColumns = [layout.columns.name, ...layout.groups, layout.columns.path];
  const left: string[] = [];
  /** The running sum before each row. A total is the distance to one of them. */
  const earlierSums = new Set<number>();
  let sum = 0;
  const kept = entries.filter(({ row, item }) => {
    const amount = amountOf(item.content, key);
    if (amount === undefined) return true;
    const named = labelColumns.map((column) => textOf(row[column ?? -1])).findLast(Boolean);
    const label =
      item.content.name || named || row.map(textOf).find((text) => MENTIONS_TOTAL.test(text));
    const isSum = amount !== 0 && earlierSums.has(cents(sum - amount));
    const isTotal = label
      ? ONLY_TOTAL.test(label) || SUBTOTAL.test(label) || (isSum && MENTIONS_TOTAL.test(label))
      : isSum;
    if (isTotal)
      left.push(`${label ?? 'no name'}: ${formatValue(fieldOf(item.content, key) ?? '')}`);
    else {
      earlierSums.add(cents(sum));
      sum += amount;
    }
    return !isTotal;
  });
  if (left.length === 0 || kept.length === 0) return [...entries];
  const shown = left.length > 3 ? [...left.slice(0, 2), '…', ...left.slice(-1)] : left;
  warnings.push(
    `Left out ${counted(left.length, 'total row')} (${shown.join('; ')}), since the plan adds up its own totals.`,
  );
  return kept;
}

/** A branch whose amount is the sum of its children's would count them twice. */
export function clearRolledUpAmounts(root: Item, key: string, warnings: string[]): void {
  const order = [root];
  for (const item of order) for (const child of item.children) order.push(child);
  const totals = new Map<Item, number>();
  let cleared = 0;
  for (const item of order.reverse()) {
    const below = sumOf(item.children, (child) => totals.get(child) ?? 0);
    const own = amountOf(item.content, key) ?? 0;
    const isSum = below !== 0 && own !== 0 && Math.abs(cents(own) - cents(below)) <= 1;
    totals.set(item, isSum ? below : own + below);
    if (!isSum) continue;
    const { [key]: _sum, ...others } = item.content.fields;
    item.content.fields = others;
    cleared++;
  }
  if (cleared === 0) return;
  warnings.push(
    `Read the amount of ${counted(cleared, 'parent row')} as the sum of the rows below, so that nothing counts twice.`,
  );
}
