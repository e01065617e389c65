// How a draft's dates stand to the user's.
import { counted } from '../../common/text';
import { daysBetween, longDay } from '../../text/calendar';
import { dayAt } from '../../tree/date-order';
import type { TreeNode } from '../../tree/node';
import { DUE_KEY, START_KEY } from '../../tree/patterns';
import { type Calendar, DEFAULT_CALENDAR } from '../../tree/timing';

const WEEKDAY = DEFAULT_CALENDAR.week[1] ?? [];

/** An event's own, since it may well fall on a weekend. */
export const EVERY_DAY: Calendar = {
  id: 'every-day',
  name: 'Every day',
  week: DEFAULT_CALENDAR.week.map(() => WEEKDAY),
};

/** With more to spare, a reader may take the dates for a plan that aims at the deadline. */
const FAR_DAYS = 14;

export function finishNote(finish?: string, deadline?: string): string | undefined {
  if (!finish || !deadline) return undefined;
  const spare = daysBetween(finish, deadline);
  const opening = `This draft finishes on ${longDay(finish)}, ${counted(Math.abs(spare), 'day')}`;
  if (spare < 0) return `${opening} after the deadline.`;
  if (spare <= FAR_DAYS) return undefined;
  return `${opening} before the deadline. Its dates are the earliest possible.`;
}

/** `begins` is the day that the schedule gives it. */
export function eventNote(event: TreeNode, begins: string): string {
  const day = dayAt(event, START_KEY) ?? begins;
  const fixed = `“${event.name}” is set for ${longDay(day)}`;
  return begins > day
    ? `${fixed}, but cannot begin until ${longDay(begins)}.`
    : `${fixed}. The other rows’ dates are the earliest possible.`;
}

/** An event's day is no deadline for its own later days, or for the work that follows it. */
export function deadlineBeside(
  deadline: string | undefined,
  event: TreeNode,
  isLast: boolean,
): string | undefined {
  const [first = '', last = ''] = [dayAt(event, START_KEY), dayAt(event, DUE_KEY)];
  if (deadline && (deadline < first || deadline > last)) return deadline;
  return deadline && isLast ? last : undefined;
}
