import { isQuote } from '../evidence/quotes';
import { isMoney, isZeroAmount } from '../fields/money';
import { sourcesCitedBy } from './documents';
import type { Dependency, NodeContent } from './node';
import { isLineField, LIKELIHOOD } from './patterns';

// In a tree, an amount of 0 is one that somebody stated. TreeListy writes 0 into costs that nobody
// has filled, and version 1 of our files and store kept those. So whatever writes a node down
// lists its `zerosOf`, and whatever reads one drops the zeros that are not listed.

type Values = Pick<NodeContent, 'fields' | 'extra'>;

/** The fields that hold an amount of 0, or `undefined` where none does. */
export function zerosOf({ fields }: Pick<NodeContent, 'fields'>): string[] | undefined {
  let keys: string[] | undefined;
  for (const key in fields) {
    if (isZeroAmount(fields[key])) keys = [...(keys ?? []), key];
  }
  return keys;
}

/** An unfilled 0 moves to `extra`, from where a JSON export writes it back as it came. */
export function withoutUnfilled<Node extends Values>(
  node: Node,
  stated: readonly string[] = [],
): Node {
  const unfilled = zerosOf(node)?.filter((key) => !stated.includes(key));
  if (!unfilled?.length) return node;
  const filled = Object.entries(node.fields).filter(([key]) => !unfilled.includes(key));
  const extra = { ...Object.fromEntries(unfilled.map((key) => [key, 0])), ...node.extra };
  return { ...node, fields: Object.fromEntries(filled), extra };
}

const outgrowsLink = ({ lagPercent, isElapsed, isForOrder }: Dependency): boolean =>
  lagPercent !== undefined || Boolean(isElapsed || isForOrder);

/** Whether version 1 would give the node another amount or link, or drop part of what it holds. */
export function outgrowsVersion1(node: NodeContent): boolean {
  for (const key in node.fields) {
    const value = node.fields[key];
    if (isLineField({ key }) || key === LIKELIHOOD.key || isZeroAmount(value)) return true;
    if (isMoney(value) && (value.low !== undefined || value.tax)) return true;
  }
  const cites = Boolean(node.sources?.length) || node.evidence !== undefined;
  if (node.documents || (cites && sourcesCitedBy(node).some(isQuote))) return true;
  if (node.timing || node.drafted || node.dependencies?.some(outgrowsLink)) return true;
  return Boolean(node.project?.rates ?? node.project?.schedule);
}
