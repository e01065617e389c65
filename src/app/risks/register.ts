// The plan's risks, each with what it would do to the total and to the finish.

import type { Steps } from '../../common/steps';
import { counted } from '../../common/text';
import { isInRejectedOption } from '../../estimate/options';
import { meanAmount, type Total } from '../../estimate/total';
import { forwardInSteps } from '../../schedule/forward';
import { dayNumberOf } from '../../schedule/instants';
import type { Length } from '../../schedule/lengths';
import type { Row } from '../../schedule/network';
import { isLoose } from '../../schedule/risks';
import type { Schedule } from '../../schedule/schedule';
import { Timetable } from '../../schedule/timetable';
import type { NodeId, TreeNode } from '../../tree/node';
import { isUnrated, likelihoodOf } from '../../tree/risk';
import { nodeAt } from '../../tree/tree';
import { pathTo } from '../../tree/walk';
import type { Project } from '../project/project';

export interface RiskEntry {
  readonly node: TreeNode;
  /** With that of any risk that it lies in. `undefined` while one of them is not rated. */
  readonly likelihood: number | undefined;
  /** It lies in an option that was not chosen, so it cannot happen. */
  readonly isPassedOver: boolean;
  /** If it happens. */
  readonly cost: Total;
  /** The calendar days by which it alone would delay the finish. `undefined` if it takes no time. */
  readonly delay: number | undefined;
  /** It takes time, but has no link and lies under no task. */
  readonly isLoose: boolean;
  /** It has an amount that cannot count yet. */
  readonly isUncounted: boolean;
  readonly expectedCost: number;
  readonly expectedDelay: number;
}

export type Ranking = 'cost' | 'delay';

/** A risk's rows that take time, without the risks inside it. */
function timedRowsOf(top: Row, risks: ReadonlySet<NodeId>): Row[] {
  const rows = [top];
  for (const { children } of rows) {
    for (const child of children) if (!risks.has(child.id)) rows.push(child);
  }
  return rows.filter(({ activity }) => activity.duration || activity.leadTime);
}

interface Delay {
  /** At the lengths that the schedule counts. */
  readonly days: number;
  readonly mean: number;
  readonly isLoose: boolean;
}

/** The mean of these three is that of a range, with a likely value or without. */
const POINTS: readonly ((length: Length) => number)[] = [
  ({ low }) => low,
  ({ low, likely, high }) => likely ?? Math.round((low + high) / 2),
  ({ high }) => high,
];

const hasRange = ({ activity }: Row): boolean =>
  [activity.duration, activity.leadTime].some((length) => length && length.low < length.high);

function* lastDayOf(table: Timetable, firstChanged?: number): Steps<number> {
  yield* forwardInSteps(table, firstChanged);
  return dayNumberOf(Math.max(table.finish, table.projectStart) - 1);
}

/** Schedules the plan again for each risk that it is asked about. */
function* delayFinder(
  { network, projectStart }: Schedule,
  risks: ReadonlySet<NodeId>,
): Steps<((id: NodeId) => Steps<Delay | undefined>) | undefined> {
  if (network.riskRows.length === 0) return undefined;
  const table = new Timetable(network, projectStart);
  const plain = table.lengths;
  const planned = yield* lastDayOf(table);
  let lastStep = network.sequence.length;

  function* delayAt(
    top: Row,
    rows: readonly Row[],
    point: (length: Length) => number,
  ): Steps<number> {
    yield;
    // What comes before both this risk and the one before keeps its dates.
    const step = network.sequence.indexOf(2 * top.index);
    const firstChanged = Math.min(step, lastStep);
    lastStep = step;
    table.lengths = { durations: plain.durations.slice(), leadTimes: plain.leadTimes.slice() };
    for (const { index, activity } of rows) {
      table.lengths.durations[index] = activity.duration ? point(activity.duration) : 0;
      table.lengths.leadTimes[index] = activity.leadTime ? point(activity.leadTime) : 0;
    }
    return Math.max(0, (yield* lastDayOf(table, firstChanged)) - planned);
  }

  return function* (id): Steps<Delay | undefined> {
    const top = network.byId.get(id);
    const rows = top ? timedRowsOf(top, risks) : [];
    if (!top || rows.length === 0) return undefined;
    const days = yield* delayAt(top, rows, ({ minutes }) => minutes);
    if (!rows.some(hasRange)) return { days, mean: days, isLoose: isLoose(top) };
    let sum = 0;
    for (const point of POINTS) sum += yield* delayAt(top, rows, point);
    return { days, mean: sum / POINTS.length, isLoose: isLoose(top) };
  };
}

/** An edit in between spoils it. */
export function* registerOf(
  project: Pick<Project, 'tree' | 'totals' | 'schedule'>,
): Steps<RiskEntry[]> {
  const totals = project.totals();
  const entries: RiskEntry[] = [];
  if (totals.risks.size === 0) return entries;
  const delayOf = yield* delayFinder(project.schedule(), totals.risks);
  for (const id of totals.risks) {
    const path = pathTo(project.tree, id);
    const chance = path.reduce((product, node) => product * (likelihoodOf(node) ?? 1), 1);
    const isPassedOver = isInRejectedOption(path);
    const weight = isPassedOver ? 0 : chance;
    const cost = totals.of(id);
    const delay = delayOf && (yield* delayOf(id));
    entries.push({
      node: nodeAt(project.tree, id),
      likelihood: path.some(isUnrated) ? undefined : chance,
      isPassedOver,
      cost,
      delay: delay?.days,
      isLoose: delay?.isLoose ?? false,
      isUncounted: totals.leftOut(id) > 0,
      expectedCost: weight * meanAmount(cost, totals.currency),
      expectedDelay: weight * (delay?.mean ?? 0),
    });
    yield;
  }
  return entries;
}

export const isRanked = ({ likelihood, isPassedOver }: RiskEntry): boolean =>
  likelihood !== undefined && !isPassedOver;

/** The largest first, and those that cannot be ranked last. */
export function ranked(entries: readonly RiskEntry[], by: Ranking): RiskEntry[] {
  return entries.toSorted((a, b) => {
    const [cost, delay] = [b.expectedCost - a.expectedCost, b.expectedDelay - a.expectedDelay];
    return (
      Number(isRanked(b)) - Number(isRanked(a)) ||
      (by === 'cost' ? cost || delay : delay || cost) ||
      (b.likelihood ?? 0) - (a.likelihood ?? 0) ||
      a.node.name.localeCompare(b.node.name, 'en')
    );
  });
}

export const daysInWords = (days: number): string =>
  days < 10 && !Number.isInteger(days)
    ? `${days.toFixed(1)} days`
    : counted(Math.round(days), 'day');
