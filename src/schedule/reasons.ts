// The schedule's dates in words: why a row starts when it does, and what it has to spare.

import { clip, counted } from '../common/text';
import { shortDay } from '../text/calendar';
import { type Dependency, fieldText, type NodeId, nameOf, type TreeNode } from '../tree/node';
import { CONSTRAINT_LABELS, type Constraint } from '../tree/timing';
import { nodeAt, type TreeReader } from '../tree/tree';
import type { OrderDates, RowDates } from './dates';
import { dayOf } from './instants';
import { leadTimeOf } from './order-list';
import type { Schedule } from './schedule';

const LONGEST_NAME = 60;

const quoted = (node: TreeNode): string => `“${clip(nameOf(node), LONGEST_NAME)}”`;
const rounded = (days: number): number => Number(days.toFixed(2));

/** "3 days", "0.5 days" or "-2 days". */
export const daysText = (days: number): string =>
  `${rounded(days)} ${Math.abs(rounded(days)) === 1 ? 'day' : 'days'}`;

/** From YYYY-MM-DD, which the chat leaves as it is, since scripts read its answers. */
type DayWriter = (day: string) => string;

export function constraintText({ type, at }: Constraint, writeDay: DayWriter = shortDay): string {
  return [CONSTRAINT_LABELS[type], at && writeDay(at.slice(0, 10)), at?.slice(11)]
    .filter(Boolean)
    .join(' ');
}

/** "3 days after", "50% of its duration before", or "when". */
function lagWords({ lagDays, lagPercent, isElapsed }: Dependency): string {
  const lag = lagPercent || lagDays;
  if (!lag) return 'when';
  const size = lagPercent
    ? `${Math.abs(lag)}% of its duration`
    : daysText(Math.abs(lag)).replace(' ', isElapsed ? ' elapsed ' : ' working ');
  return `${size} ${lag > 0 ? 'after' : 'before'}`;
}

function linkWords(tree: TreeReader, link: Dependency): string {
  const [theirs, its] = [...(link.type ?? 'FS')].map((end) => (end === 'S' ? 'start' : 'finish'));
  const other = quoted(nodeAt(tree, link.on));
  return `can ${its} ${lagWords(link)} ${other} ${theirs === 'start' ? 'starts' : 'finishes'}`;
}

function orderWords(
  tree: TreeReader,
  holder: TreeNode,
  order: OrderDates | undefined,
  writeDay: DayWriter,
): string {
  const lead = leadTimeOf(tree, holder).text;
  if (!order) return `takes ${lead}`;
  const after = holder.dependencies?.find(({ isForOrder, on }) => isForOrder && tree.get(on));
  const when = after && !order.isPlaced ? `, after ${quoted(nodeAt(tree, after.on))},` : '';
  return `${order.isPlaced ? 'went' : 'goes'} out on ${writeDay(dayOf(order.placed))}${when} and takes ${lead} to arrive`;
}

/** "“Roof” can start 2 working days after “Walls” finishes". */
export function linkText(tree: TreeReader, holder: NodeId, link: Dependency): string {
  const name = quoted(nodeAt(tree, holder));
  if (!link.isForOrder) return `${name} ${linkWords(tree, link)}`;
  return `The order for ${name} ${linkWords(tree, link).replace(/^can \w+/, 'can go out')}`;
}

/** The rest of a sentence about the row: "can start when “Slab” finishes". */
export function reasonFor(
  tree: TreeReader,
  node: TreeNode,
  dates: RowDates,
  writeDay: DayWriter = shortDay,
): string {
  const { driver } = dates;
  switch (driver.kind) {
    case 'projectStart':
      return 'starts with the project';
    case 'statusDate':
      return 'has not started, so it waits for the status date';
    case 'typedStart':
      return `may start no earlier than its Start, ${fieldText(node, 'pmStartDate') || dates.startDay}`;
    case 'order': {
      const holder = nodeAt(tree, driver.holder);
      if (holder.id === node.id)
        return `waits for its order, which ${orderWords(tree, node, dates.order, writeDay)}`;
      return `waits for the order of ${quoted(holder)}, which ${orderWords(tree, holder, undefined, writeDay)}`;
    }
    case 'actual':
      return node.timing?.actualFinish ? 'has finished' : 'has started';
    case 'hold':
      return 'is held at the dates of its file';
    case 'datesOnly':
      return 'has no duration, and lies on its typed dates';
    case 'children':
      return 'spans the rows beneath it';
    case 'constraint':
      return `is set to “${constraintText(driver.constraint, writeDay)}”`;
    case 'link': {
      const words = linkWords(tree, driver.link);
      if (driver.holder === node.id) return words;
      return `is part of ${quoted(nodeAt(tree, driver.holder))}, which ${words}`;
    }
  }
}

export function floatWords({ floatDays, isCritical }: RowDates): string {
  const days = daysText(Math.abs(floatDays)).replace(' ', ' working ');
  if (floatDays < 0) return `is critical, and ${days} behind what a deadline or constraint needs`;
  if (!isCritical) return `can slip by ${days}`;
  return floatDays > 0 ? `is critical, with ${days} of float` : 'is critical, with no float';
}

export function deadlineWords(
  node: TreeNode,
  { daysLate }: RowDates,
  writeDay: DayWriter = shortDay,
): string | undefined {
  const due = fieldText(node, 'pmDueDate');
  return daysLate
    ? `finishes ${counted(daysLate, 'day')} after its Due date, ${writeDay(due)}`
    : undefined;
}

/** The unfinished rows that end after their Due date, the root among them, in outline order. */
export function missedDeadlines(schedule: Schedule): NodeId[] {
  return schedule.network.rows
    .filter(({ activity }) => activity.due !== undefined && activity.progress !== 'finished')
    .flatMap(({ id }) => (schedule.of(id)?.daysLate ? id : []));
}
