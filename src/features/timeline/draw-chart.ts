// One drawing, for the screen and for exported pictures.
import type { Row } from '../../app/project/visible-rows';
import { sumOf } from '../../common/numbers';
import type { Font } from '../../ui/spatial/pen';
import { widthOf } from '../../ui/spatial/text';
import { axisOf, type Period } from './axis';
import type { Bar, Label } from './bars';
import { type Chart, endsOf, isPoint, routeIn, xIn } from './chart';
import { briefRange, fullRange } from './days';
import type { Link } from './links';
import {
  type Brush,
  drawArrow,
  drawBaseline,
  drawDeadline,
  drawFloat,
  drawLeadTime,
  drawOrderBy,
  drawShape,
  drawToday,
} from './marks';
import type { Ends } from './route';
import { dayAt, type Scale } from './scale';

export const AXIS_HEIGHT = 42;
export const SMALL: Font = { size: 11, weight: 400 };
export const SMALL_BOLD: Font = { size: 11, weight: 600 };

/** Any narrower, weekends would be mere stripes. */
const LEAST_SHADED_DAY = 4;
/** Any narrower, the axis no longer tells at a glance in which year a bar lies. */
const LEAST_YEARLESS_DAY = 0.3;
const LABEL_GAP = 18;
const BETWEEN_LABELS = 8;
const EDGE_GAP = 2;

type Frame = Pick<Chart, 'scale' | 'width' | 'today'>;

const sharpX = (chart: Frame, day: number): number => Math.round(xIn(chart, day)) + 0.5;

function drawRules({ pen }: Brush, chart: Frame, periods: readonly Period[], run: Run): void {
  const rules = periods.map(({ from }) => `M${sharpX(chart, from)} ${run.top}V${run.bottom}`);
  pen.path(rules.join(''), { stroke: run.color, opacity: run.opacity });
}

interface Run {
  readonly top: number;
  readonly bottom: number;
  readonly color: string;
  readonly opacity?: number;
}

/** Non-working time, the axis's rules and today. */
export function drawGround(brush: Brush, chart: Chart): void {
  const { pen, colors } = brush;
  const { scale, width, height } = chart;
  if (scale.dayWidth >= LEAST_SHADED_DAY) {
    let daysOff = '';
    for (let day = Math.floor(scale.origin); day < dayAt(scale, width); day++) {
      const [left, right] = [Math.round(xIn(chart, day)), Math.round(xIn(chart, day + 1))];
      if (chart.isDayOff(day)) daysOff += `M${left} 0H${right}V${height}H${left}Z`;
    }
    pen.path(daysOff, { fill: colors.muted, opacity: 0.08 });
  }
  const { upper, lower } = axisOf(scale, width);
  const run = { top: 0, bottom: height, color: colors.border };
  drawRules(brush, chart, lower, { ...run, opacity: 0.55 });
  drawRules(brush, chart, upper, run);
  drawToday(brush, xIn(chart, chart.today + 0.5), 0, height);
}

export function drawAxis(brush: Brush, chart: Frame): void {
  const { pen, colors } = brush;
  const { upper, lower } = axisOf(chart.scale, chart.width);
  const middle = AXIS_HEIGHT / 2;
  drawRules(brush, chart, upper, { top: 4, bottom: middle, color: colors.borderStrong });
  drawRules(brush, chart, lower, { top: middle + 4, bottom: AXIS_HEIGHT, color: colors.border });
  for (const { from, to, labels } of upper) {
    const left = Math.max(0, xIn(chart, from)) + 6;
    const room = Math.min(chart.width, xIn(chart, to)) - left - 2;
    const label = labels.find((text) => widthOf(text, SMALL_BOLD) <= room);
    if (label) pen.text(label, { x: left, y: middle / 2 + 2 }, SMALL_BOLD, colors.text);
  }
  for (const { from, to, labels } of lower) {
    const [left, right] = [xIn(chart, from), xIn(chart, to)];
    const label = labels.find((text) => widthOf(text, SMALL) <= right - left - 3) ?? '';
    const width = widthOf(label, SMALL);
    // A week is named by its Monday, so that number stands at its start.
    const x = to - from === 7 ? left + 4 : (left + right - width) / 2;
    if (x < 0 || x + width > chart.width) continue;
    const isNow = from <= chart.today && chart.today < to;
    const [font, color] = isNow ? [SMALL_BOLD, colors.accent] : [SMALL, colors.muted];
    pen.text(label, { x, y: middle * 1.5 }, font, color);
  }
  const now = xIn(chart, chart.today + 0.5);
  pen.path(`M${now} ${AXIS_HEIGHT}l4 -5h-8Z`, { fill: colors.accent });
}

const fontOf = ({ tone }: Label): Font => (tone ? SMALL_BOLD : SMALL);

const widthOfAll = (labels: readonly Label[]): number =>
  sumOf(labels, (label) => widthOf(label.text, fontOf(label)) + BETWEEN_LABELS) - BETWEEN_LABELS;

function labelsOf(bar: Bar, scale: Scale, showsDays: boolean): readonly Label[] {
  if (!showsDays && !bar.words) return bar.labels;
  const range = scale.dayWidth < LEAST_YEARLESS_DAY ? fullRange : briefRange;
  return [{ text: bar.words ?? range(bar.startDay, bar.finishDay) }, ...bar.labels];
}

/** The room that a bar's labels take after it. */
export const labelRoom = (bar: Bar, scale: Scale, showsDays: boolean): number =>
  LABEL_GAP + widthOfAll(labelsOf(bar, scale, showsDays));

interface Placed {
  readonly x: number;
  readonly labels: readonly Label[];
}

const inBrief = (label: Label): Label => ({ ...label, text: label.brief ?? label.text });

/** From `x` or a little nearer, in fewer words if need be, and never on the bar. */
function placeWarnings(warnings: readonly Label[], x: number, chartWidth: number): Placed {
  const brief = warnings.map(inBrief);
  const lastX = (labels: readonly Label[]): number => chartWidth - widthOfAll(labels) - EDGE_GAP;
  const fits = (labels: readonly Label[]): boolean => lastX(labels) >= x - LABEL_GAP + EDGE_GAP;
  const labels = [warnings, brief, brief.slice(0, 1)].find(fits) ?? [];
  return { x: Math.min(x, lastX(labels)), labels };
}

/** After the bar and any mark in the way, or else before it. Failing both, warnings go first. */
function placeLabels(chart: Chart, bar: Bar, { left, right }: Ends, marks: number[]): Placed {
  const labels = labelsOf(bar, chart.scale, chart.showsDays);
  const width = widthOfAll(labels);
  const covers = (x: number, mark: number): boolean => mark > x - LABEL_GAP && mark < x + width + 4;
  let x = right + LABEL_GAP;
  for (const mark of marks.sort((a, b) => a - b)) if (covers(x, mark)) x = mark + LABEL_GAP;
  if (x + width <= chart.width) return { x, labels };
  // A lead time and its mark lie before the bar.
  const first = Math.min(left, bar.order ? xIn(chart, bar.order.from) : left, ...marks);
  const placeBefore = (shown: readonly Label[]): Placed | undefined => {
    const from = first - LABEL_GAP - widthOfAll(shown);
    return from > 0 ? { x: from, labels: shown } : undefined;
  };
  const before = placeBefore(labels);
  if (before) return before;
  const warnings = labels.filter(({ tone }) => tone);
  if (warnings.length > 0) {
    const after = placeWarnings(warnings, x, chart.width);
    return after.labels.length > 0 ? after : (placeBefore(warnings.map(inBrief)) ?? after);
  }
  // A date that is cut short would read as another.
  const fits = (_: Label, at: number): boolean =>
    x + widthOfAll(labels.slice(0, at + 1)) <= chart.width;
  return { x, labels: labels.filter(fits) };
}

/** A backing fades the links that pass behind. On a selected row it would show as a patch. */
function drawLabels(brush: Brush, placed: Placed, y: number, isSelected: boolean): void {
  const { pen, colors, erase } = brush;
  let { x } = placed;
  if (placed.labels.length > 0) {
    const box = { x: x - 2, y: y - 6, width: widthOfAll(placed.labels) + 4, height: 12 };
    if (isSelected && erase) erase(box);
    else pen.box(box, 0, { fill: colors.surface, opacity: 0.8 });
  }
  for (const label of placed.labels) {
    pen.text(label.text, { x, y }, fontOf(label), colors[label.tone ?? 'muted']);
    x += widthOf(label.text, fontOf(label)) + BETWEEN_LABELS;
  }
}

export function drawRow(brush: Brush, chart: Chart, { node, index }: Row): void {
  const bar = chart.barOf(node.id);
  if (!bar) return;
  const { order, due, floatTo } = bar;
  const ends = endsOf(chart, bar, index);
  const { y } = ends;
  const earlier = bar.baseline?.bar;
  if (earlier) drawBaseline(brush, endsOf(chart, earlier, index), isPoint(earlier));
  const floatEnd = floatTo === undefined ? ends.right : Math.round(xIn(chart, floatTo));
  if (floatEnd > ends.right + 2) drawFloat(brush, { left: ends.right, right: floatEnd, y });
  if (order) drawLeadTime(brush, { left: xIn(chart, order.from), right: xIn(chart, order.to), y });
  drawShape(brush, ends, bar);

  const marks: number[] = [];
  if (order?.by !== undefined) {
    const x = xIn(chart, order.by);
    drawOrderBy(brush, { x, y }, order.isLate);
    marks.push(x);
  }
  if (due) {
    const x = xIn(chart, due.at);
    drawDeadline(brush, { x, y }, due.isMissed);
    marks.push(x);
  }
  if (ends.left > chart.width || ends.right < 0) return;
  drawLabels(brush, placeLabels(chart, bar, ends, marks), y, chart.selected.has(node.id));
}

export function drawLink(brush: Brush, chart: Chart, link: Link): void {
  const { colors } = brush;
  const color = chart.isCritical(link) ? colors.critical : colors.link;
  drawArrow(brush, routeIn(chart, link), color);
}

export function drawChart(brush: Brush, chart: Chart): void {
  const { links, rows, selected } = chart;
  drawGround(brush, chart);
  for (const link of links) drawLink(brush, chart, link);
  for (const link of links) {
    const isSelected = selected.has(link.holder) || selected.has(link.dependency.on);
    const color = chart.isCritical(link) ? brush.colors.critical : brush.colors.text;
    if (isSelected) drawArrow(brush, routeIn(chart, link), color, 1.5);
  }
  for (const row of rows) drawRow(brush, chart, row);
}
