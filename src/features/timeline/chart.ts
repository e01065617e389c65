// Where things lie in the chart, for drawing them and for telling what the pointer is on.
import type { Row } from '../../app/project/visible-rows';
import { clamp, type Point } from '../../common/numbers';
import type { NodeId } from '../../tree/node';
import type { Bar } from './bars';
import type { Day } from './days';
import type { Link } from './links';
import { type Ends, isNear, routeOf } from './route';
import { type Scale, xOf } from './scale';

/** Some rows at some scale. Its origin is the top left corner of the first of them. */
export interface Chart {
  readonly rows: readonly Row[];
  readonly links: readonly Link[];
  readonly scale: Scale;
  readonly width: number;
  readonly height: number;
  readonly rowHeight: number;
  readonly today: Day;
  readonly selected: ReadonlySet<NodeId>;
  /** Beside each bar. A picture has columns for them instead. */
  readonly showsDays: boolean;
  barOf(id: NodeId): Bar | undefined;
  isDayOff(day: Day): boolean;
  isCritical(link: Link): boolean;
}

export const DIAMOND = 6.5;
/** From a bar's end to the middle of the dot that a link is dragged from. */
export const DOT_GAP = 9;
const NARROWEST_BAR = 3;
/** Browsers draw shapes badly that reach far outside their surface. */
const OFF_CHART = 400;

export const xIn = ({ scale, width }: Pick<Chart, 'scale' | 'width'>, day: Day): number =>
  clamp(xOf(scale, day), -OFF_CHART, width + OFF_CHART);

export const yIn = ({ rows, rowHeight }: Chart, index: number): number =>
  (index - (rows[0]?.index ?? 0) + 0.5) * rowHeight;

export const isPoint = ({ shape }: Bar): boolean => shape === 'milestone' || shape === 'event';

export function endsOf(chart: Chart, bar: Bar, index: number): Ends {
  const [left, right] = [Math.round(xIn(chart, bar.from)), Math.round(xIn(chart, bar.to))];
  const y = clamp(yIn(chart, index), -OFF_CHART, chart.height + OFF_CHART);
  if (!isPoint(bar)) return { left, right: Math.max(right, left + NARROWEST_BAR), y };
  const middle = (left + right) / 2;
  return { left: middle - DIAMOND, right: middle + DIAMOND, y };
}

/** Empty unless both rows have a place in time. A link to an order ends at its lead time. */
export function routeIn(chart: Chart, { dependency, holder, fromIndex, toIndex }: Link): Point[] {
  const [first, second] = [chart.barOf(dependency.on), chart.barOf(holder)];
  if (!first || !second) return [];
  const order = dependency.isForOrder && second.order;
  const target: Bar = order ? { ...second, ...order, shape: 'task' } : second;
  const ends = [endsOf(chart, first, fromIndex), endsOf(chart, target, toIndex)] as const;
  return routeOf(...ends, dependency.type ?? 'FS', chart.rowHeight);
}

export type End = 'start' | 'finish';

export type Hit =
  | { readonly part: 'bar'; readonly row: Row; readonly bar: Bar }
  | { readonly part: 'edge' | 'dot'; readonly row: Row; readonly bar: Bar; readonly end: End }
  | { readonly part: 'link'; readonly row?: Row; readonly link: Link }
  /** A row that has no place in time yet, and could be given one. */
  | { readonly part: 'blank'; readonly row: Row }
  | { readonly part: 'ground'; readonly row?: Row };

const canStretch = ({ shape, isMovable }: Bar): boolean =>
  isMovable && (shape === 'task' || shape === 'dated');

/** `reach` is how far from an edge still counts as on it: more for a finger than for a mouse. */
function hitOnBar(chart: Chart, row: Row, bar: Bar, x: number, reach: number): Hit | undefined {
  const { left, right } = endsOf(chart, bar, row.index);
  const end: End = x < (left + right) / 2 ? 'start' : 'finish';
  const beyond = end === 'start' ? left - x : x - right;
  if (beyond > DOT_GAP + reach) return undefined;
  if (beyond > DOT_GAP / 2) return row.depth > 0 ? { part: 'dot', row, bar, end } : undefined;
  // A short bar keeps its middle for moving.
  const isOnEdge = canStretch(bar) && beyond > -Math.min(reach, (right - left) / 4);
  return isOnEdge ? { part: 'edge', row, bar, end } : { part: 'bar', row, bar };
}

export function hitAt(chart: Chart, point: Point, reach: number): Hit {
  const row = chart.rows[Math.floor(point.y / chart.rowHeight)];
  const bar = row && chart.barOf(row.node.id);
  const onBar = row && bar && hitOnBar(chart, row, bar, point.x, reach);
  if (onBar) return onBar;
  const link = chart.links.find((candidate) => isNear(routeIn(chart, candidate), point, 3));
  if (link) return { part: 'link', row, link };
  const isBlank = row && !bar && row.depth > 0 && row.node.children.length === 0;
  return isBlank ? { part: 'blank', row } : { part: 'ground', row };
}
