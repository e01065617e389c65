// The parts of a row as text, for wherever an old value is shown beside a new one.
import { clip, counted, oneLine } from '../../common/text';
import { formulaOf, lineOf } from '../../estimate/line';
import { besideCurrency } from '../../fields/money';
import { shownValueIn } from '../../fields/values';
import { workingOf } from '../../merge/readings';
import { nameOf, type TreeNode } from '../../tree/node';
import { QUANTITY, TERM, UNIT_PRICE } from '../../tree/patterns';
import { CONSTRAINT_LABELS, type ScheduleSettings, type Timing } from '../../tree/timing';
import { projectOf, type TreeReader } from '../../tree/tree';
import { pathTo } from '../../tree/walk';

const MOST_PATH_STEPS = 3;
const LONGEST_VALUE = 300;

/** The branches above a row. */
export function pathOf(tree: TreeReader, { parent }: TreeNode): string {
  const names = pathTo(tree, parent ?? '')
    .slice(1)
    .map(nameOf);
  const shown = names.slice(-MOST_PATH_STEPS);
  return [...(shown.length < names.length ? ['…'] : []), ...shown].join(' › ');
}

const moment = (at = ''): string => at.replace('T', ' ');

export function timingParts(timing: Timing = {}, settings?: ScheduleSettings): string[] {
  const { calendar, constraints = [], hold, actualStart, actualFinish, percentComplete } = timing;
  const named = settings?.calendars?.find(({ id }) => id === calendar)?.name ?? calendar;
  const hours = (minutes: number): string => counted(Math.round(minutes / 60), 'hour');
  return [
    ...constraints.map(({ type, at }) => `${CONSTRAINT_LABELS[type]} ${moment(at)}`.trim()),
    hold && `held from ${moment(hold.start)} to ${moment(hold.finish)}`,
    actualStart && `started ${moment(actualStart)}`,
    actualFinish && `finished ${moment(actualFinish)}`,
    percentComplete !== undefined && `${percentComplete}% complete`,
    timing.remaining !== undefined && `${hours(timing.remaining)} left`,
    timing.levellingDelay && `delayed by ${hours(timing.levellingDelay)}`,
    timing.isStartMilestone && 'start milestone',
    named && `calendar ${named}`,
  ].flatMap((part) => part || []);
}

export function scheduleParts({
  start,
  statusDate,
  calendars = [],
}: ScheduleSettings = {}): string[] {
  const calendarParts = calendars.map(
    ({ name, exceptions = [] }) => `${name} with ${counted(exceptions.length, 'exception')}`,
  );
  return [
    start && `starts ${moment(start)}`,
    statusDate && `status of ${moment(statusDate)}`,
    ...calendarParts,
  ].flatMap((part) => part || []);
}

/** "$900", "10%" or "4 × $225 = $900". What does not count yet is shown as it stands. */
export function amountText(tree: TreeReader, row: TreeNode, costKey: string): string {
  const line = lineOf(tree, row, costKey);
  const { currency } = projectOf(tree);
  if (line?.kind === 'product') return besideCurrency(workingOf(line), currency);
  if (line?.kind === 'percent') return formulaOf(line);
  const [cost, ...measures] = [costKey, QUANTITY.key, TERM.key, UNIT_PRICE.key].map((key) =>
    shownValueIn(row.fields[key], currency),
  );
  const behind = measures.filter(Boolean).join(' × ');
  if (!cost && behind && !measures.at(-1)) return `no price (quantity ${behind})`;
  return cost && behind ? `${cost} (${behind})` : cost || behind;
}

/** What a list has on both sides would only hide the change. */
export function partsBeyond(parts: readonly string[], others: readonly string[]): string {
  const shared = new Set(others);
  return clip(oneLine(parts.filter((one) => !shared.has(one)).join(', ')), LONGEST_VALUE);
}
