import type { ShownBaseline } from '../../app/baselines/shown';
import defer * as wording from '../../app/baselines/summary-words';
import { isDone } from '../../app/editing/marks';
import type { Row } from '../../app/project/visible-rows';
import { clamp } from '../../common/numbers';
import { clip, counted } from '../../common/text';
import type { Instant, RowDates } from '../../schedule/dates';
import { dayNumberOf, instantOf, MINUTES_IN_DAY } from '../../schedule/instants';
import type { Schedule } from '../../schedule/schedule';
import { minutesIn, type WorkingTime } from '../../schedule/working-time';
import { daysBetween, shortDay } from '../../text/calendar';
import { fieldText, type NodeId, type TreeNode } from '../../tree/node';
import { DUE_KEY, DURATION, START_KEY } from '../../tree/patterns';
import type { Tree } from '../../tree/tree';
import type { Chart } from './chart';
import { type Day, dayAndMonth, dayNumber, isoAt, type Span, union } from './days';

export interface Label {
  readonly text: string;
  /** For where there is no room for the text. */
  readonly brief?: string;
  readonly tone?: 'danger' | 'warning';
}

/** All that the chart shows of one row. */
export interface Bar extends Span {
  /** 'dated' and 'event' come from typed dates alone: several days, or one. */
  readonly shape: 'task' | 'milestone' | 'branch' | 'dated' | 'event';
  /** YYYY-MM-DD. */
  readonly startDay: string;
  readonly finishDay: string;
  readonly dates: RowDates;
  /** An event's date, as it was written. */
  readonly words?: string;
  readonly isMovable: boolean;
  readonly isCritical: boolean;
  readonly isHeld: boolean;
  /** From 0 to 1. */
  readonly progress: number;
  readonly floatTo?: Day;
  /** The lead time. `by` is the last day to order, unless the order has gone out. */
  readonly order?: Span & { readonly by?: Day; readonly isLate: boolean };
  readonly due?: { readonly at: Day; readonly isMissed: boolean };
  /** The row's bar in the shown baseline. `shift` is how many days later it now finishes. */
  readonly baseline?: { readonly name: string; readonly bar: Bar; readonly shift: number };
  /** What follows its days. */
  readonly labels: readonly Label[];
}

const LONGEST_LABEL = 40;

export const hasOnlyDates = ({ dates }: Bar): boolean => dates.driver.kind === 'datesOnly';

/** A file may have left any text in a date field. */
export function dayIn(node: TreeNode, key: string): string | undefined {
  const day = fieldText(node, key).slice(0, 10);
  return Number.isNaN(instantOf(day)) ? undefined : day;
}

/** A day's working hours fill its whole width, so that work which follows on leaves no gap. */
function placeOf(time: WorkingTime, instant: Instant): Day {
  const day = dayNumberOf(instant);
  const midnight = day * MINUTES_IN_DAY;
  const working = minutesIn(time.shiftsOn(instant));
  return working > 0 ? day + time.between(midnight, instant) / working : instant / MINUTES_IN_DAY;
}

function progressOf(node: TreeNode): number {
  if (isDone(node) || node.timing?.actualFinish) return 1;
  return clamp((node.timing?.percentComplete ?? 0) / 100, 0, 1);
}

function ownerLabels(node: TreeNode): Label[] {
  const owner = fieldText(node, 'pmAssignee');
  return owner ? [{ text: clip(owner, LONGEST_LABEL) }] : [];
}

function orderOf({ order }: RowDates, time: WorkingTime, today: Day): Bar['order'] {
  if (!order) return undefined;
  const lastDay = dayNumber(order.orderBy);
  return {
    from: placeOf(time, order.placed),
    to: placeOf(time, order.arrives),
    by: order.isPlaced ? undefined : lastDay + 0.5,
    isLate: !order.isPlaced && lastDay < today,
  };
}

function scheduledBar(node: TreeNode, dates: RowDates, time: WorkingTime, today: Day): Bar {
  const { kind, startDay, finishDay, daysLate } = dates;
  const order = orderOf(dates, time, today);
  const due = dayIn(node, DUE_KEY);
  const progress = progressOf(node);
  const isHeld = node.timing?.hold !== undefined;
  const hasFloat = kind !== 'branch' && progress < 1 && dates.floatDays > 0;
  const labels: Label[] = [];
  if (isHeld) labels.push({ text: 'Held' });
  if (daysLate)
    labels.push({
      text: `${counted(daysLate, 'day')} late`,
      brief: `${daysLate}d late`,
      tone: 'danger',
    });
  if (order?.by !== undefined) {
    const by = isoAt(order.by);
    const day = by.startsWith(finishDay.slice(0, 4)) ? dayAndMonth(by) : shortDay(by);
    const text = order.isLate ? `Order was due ${day}` : `Order by ${day}`;
    const brief = order.isLate ? 'Order late' : `By ${day}`;
    labels.push({ text, brief, tone: order.isLate ? 'danger' : 'warning' });
  }
  return {
    shape: kind,
    from: placeOf(time, dates.start),
    to: placeOf(time, dates.finish),
    startDay,
    finishDay,
    dates,
    isMovable: node.parent !== null,
    isCritical: dates.isCritical && kind !== 'branch',
    isHeld,
    progress,
    floatTo: hasFloat ? placeOf(time, dates.lateFinish) : undefined,
    order,
    due: due ? { at: dayNumber(due) + 1, isMissed: Boolean(daysLate) } : undefined,
    labels: [...labels, ...ownerLabels(node)],
  };
}

/** A row that has dates and no duration. One that was written in words stays so: "1774" is no day. */
function datedBar(node: TreeNode, dates: RowDates, today: Day): Bar {
  const { startDay, finishDay } = dates;
  const [start, due] = [dayIn(node, START_KEY), dayIn(node, DUE_KEY)];
  const words = start || due ? undefined : clip(fieldText(node, 'eventDate'), LONGEST_LABEL);
  const progress = progressOf(node);
  const labels: Label[] = [];
  if (due && dayNumber(due) < today && progress < 1) {
    labels.push({ text: 'Overdue', tone: 'danger' });
  } else if (due && !start) labels.push({ text: 'Due' });
  return {
    shape: dates.kind === 'milestone' ? 'event' : 'dated',
    from: dayNumber(startDay),
    to: dayNumber(finishDay) + 1,
    startDay,
    finishDay,
    dates,
    words,
    isMovable: words === undefined,
    isCritical: false,
    isHeld: false,
    progress,
    labels: [...labels, ...ownerLabels(node)],
  };
}

/** The bars of a plan as it is now. Each is worked out when it is first asked for. */
export class Bars {
  readonly tree: Tree;
  readonly schedule: Schedule;
  readonly today: Day;
  readonly #known = new Map<NodeId, Bar | undefined>();
  readonly #baseline: { readonly name: string; readonly bars: Bars } | undefined;
  #problems: Map<NodeId, string> | undefined;

  constructor(tree: Tree, schedule: Schedule, today: string, shown?: ShownBaseline) {
    this.tree = tree;
    this.schedule = schedule;
    this.today = dayNumber(today);
    this.#baseline = shown && {
      name: shown.baseline.name,
      bars: new Bars(shown.state.tree, shown.state.schedule, today),
    };
  }

  of(id: NodeId): Bar | undefined {
    if (!this.#known.has(id)) this.#known.set(id, this.#besideBaseline(id));
    return this.#known.get(id);
  }

  /** As it was typed, or of a branch the working days that it spans. */
  lengthOf(node: TreeNode): string {
    const bar = this.of(node.id);
    if (bar?.shape !== 'branch') return fieldText(node, DURATION.key);
    if (!this.schedule.hasWork) return '';
    const minutes = this.schedule.calendarOf(node.id).between(bar.dates.start, bar.dates.finish);
    return counted(Math.ceil(minutes / this.schedule.units.day), 'day');
  }

  problemOf(id: NodeId): string | undefined {
    this.#problems ??= new Map(this.schedule.problems.map(({ id, message }) => [id, message]));
    return this.#problems.get(id);
  }

  /** All of a branch's time, with the marks of those of its rows that are given. */
  extentOf(id: NodeId, rows: readonly Pick<Row, 'node'>[]): Span | undefined {
    let extent: Span | undefined = union(this.of(id), this.of(id)?.baseline?.bar);
    for (const { node } of rows) {
      const bar = this.of(node.id);
      for (const span of [bar, bar?.order, bar?.baseline?.bar]) extent = union(extent, span);
      for (const mark of [bar?.order?.by, bar?.due?.at]) {
        if (mark !== undefined) extent = union(extent, { from: mark, to: mark });
      }
    }
    return extent;
  }

  forChart(): Pick<Chart, 'today' | 'barOf' | 'isDayOff' | 'isCritical'> {
    const time = this.schedule.calendarOf(this.tree.rootId);
    return {
      today: this.today,
      barOf: (id) => this.of(id),
      isCritical: ({ holder, dependency }) => this.schedule.isCriticalLink(holder, dependency),
      isDayOff: (day) => !time.isWorkingDay(day * MINUTES_IN_DAY),
    };
  }

  #besideBaseline(id: NodeId): Bar | undefined {
    const bar = this.#workOut(id);
    const earlier = bar && this.#baseline?.bars.of(id);
    if (!earlier || !this.#baseline) return bar;
    const shift = daysBetween(earlier.finishDay, bar.finishDay);
    const labels = shift === 0 ? bar.labels : [{ text: wording.signedDays(shift) }, ...bar.labels];
    return { ...bar, labels, baseline: { name: this.#baseline.name, bar: earlier, shift } };
  }

  #workOut(id: NodeId): Bar | undefined {
    const node = this.tree.get(id);
    const dates = this.schedule.of(id);
    if (!node || !dates) return undefined;
    if (dates.driver.kind === 'datesOnly') return datedBar(node, dates, this.today);
    return scheduledBar(node, dates, this.schedule.calendarOf(id), this.today);
  }
}
