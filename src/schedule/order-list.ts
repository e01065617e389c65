// What there is to order, and by when.
import { counted } from '../common/text';
import { daysBetween } from '../text/calendar';
import {
  evidenceOf,
  type FieldEvidence,
  fieldOf,
  fieldText,
  type NodeId,
  type TreeNode,
} from '../tree/node';
import { LEAD_TIME } from '../tree/patterns';
import { nodeAt, projectOf, type TreeReader } from '../tree/tree';
import { leadTimeKeys } from './basis';
import type { OrderDates, RowDates } from './dates';
import type { Schedule } from './schedule';

export interface Order extends OrderDates {
  readonly node: TreeNode;
  readonly dates: RowDates;
  /** Calendar days from today to its last day, which are negative once that has passed. */
  readonly daysLeft: number;
}

export function leadTimeOf(
  tree: TreeReader,
  node: TreeNode,
): { text: string; evidence: FieldEvidence | undefined } {
  const key = leadTimeKeys(projectOf(tree)).find((each) => fieldOf(node, each)) ?? LEAD_TIME.key;
  return { text: fieldText(node, key), evidence: evidenceOf(node, key) };
}

/** The most pressing first. */
export function ordersOf(
  tree: TreeReader,
  schedule: Schedule,
  today: string,
  ids: readonly NodeId[] = schedule.orders(),
): Order[] {
  const orders = ids.flatMap((id): Order | never[] => {
    const dates = schedule.of(id);
    if (!dates?.order) return [];
    const daysLeft = daysBetween(today, dates.order.orderBy);
    return { ...dates.order, node: nodeAt(tree, id), dates, daysLeft };
  });
  return orders.sort((a, b) => a.daysLeft - b.daysLeft || a.dates.start - b.dates.start);
}

export const isLate = ({ isPlaced, daysLeft }: Order): boolean => !isPlaced && daysLeft < 0;

/** "today", "in 3 days" or "3 days ago". */
export function fromToday(days: number): string {
  if (days === 0) return 'today';
  return days > 0 ? `in ${counted(days, 'day')}` : `${counted(-days, 'day')} ago`;
}
