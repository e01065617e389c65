import type { App } from '../../app/app';
import type { Row } from '../../app/project/visible-rows';
import { clamp } from '../../common/numbers';
import { eachOf, type Steps } from '../../common/steps';
import { grouped } from '../../common/text';
import { shortDay } from '../../text/calendar';
import { nameOf } from '../../tree/node';
import { nodeAt } from '../../tree/tree';
import { palette } from '../../ui/spatial/palette';
import type { Font } from '../../ui/spatial/pen';
import { type Picture, type PictureFormat, savePicture, WAY_OUT } from '../../ui/spatial/picture';
import { shortened, widthOf } from '../../ui/spatial/text';
import type { Bar, Bars } from './bars';
import { type Chart, yIn } from './chart';
import { isoAt, type Span } from './days';
import { summaryOf } from './describe';
import {
  AXIS_HEIGHT,
  drawAxis,
  drawGround,
  drawLink,
  drawRow,
  labelRoom,
  SMALL,
  SMALL_BOLD,
} from './draw-chart';
import { legendOf, SAMPLE_WIDTH } from './legend';
import { linksAt } from './links';
import type { Brush } from './marks';
import type { Scale } from './scale';
import type { Stage } from './stage';

const MOST_ROWS = 5000;
const ROW_HEIGHT = 24;
const MARGIN = 24;
const HEAD = 76;
const FOOT = 48;
const INDENT = 14;
const DEEPEST_INDENT = 8;
const COLUMN = 88;
const NAME_WIDTHS = [160, 420] as const;
/** Of the time from the first bar to the last. Between these, the zoom on screen decides. */
const PLOT_WIDTHS = [760, 4000] as const;
const BEFORE_PLOT = 24;

const TITLE: Font = { size: 18, weight: 600 };
const PLAIN: Font = { size: 12.5, weight: 400 };
const BOLD: Font = { size: 12.5, weight: 600 };

const fontOf = ({ node }: Row): Font => (node.children.length > 0 ? BOLD : PLAIN);
const indentOf = ({ depth }: Row): number => clamp(depth - 1, 0, DEEPEST_INDENT) * INDENT;

interface Sheet {
  readonly title: string;
  readonly bars: Bars;
  readonly chart: Chart;
  readonly namesWidth: number;
  /** Where the chart begins. */
  readonly left: number;
}

function drawCells({ pen, colors }: Brush, sheet: Sheet, cells: string[], y: number): void {
  const [font, color] = y < HEAD + AXIS_HEIGHT ? [SMALL_BOLD, colors.text] : [SMALL, colors.muted];
  for (const [column, cell] of cells.entries()) {
    const text = shortened(cell, font, COLUMN - 6);
    const right = MARGIN + sheet.namesWidth + (column + 1) * COLUMN;
    if (text) pen.text(text, { x: right - widthOf(text, font), y }, font, color);
  }
}

function drawName(brush: Brush, sheet: Sheet, row: Row): void {
  const { pen, colors } = brush;
  const { chart, left } = sheet;
  const y = HEAD + AXIS_HEIGHT + yIn(chart, row.index);
  if (row.depth === 1 && row.node.children.length > 0) {
    const rule = `M${MARGIN} ${y - ROW_HEIGHT / 2 + 0.5}H${left + chart.width}`;
    pen.path(rule, { stroke: colors.border });
  }
  const name = shortened(nameOf(row.node), fontOf(row), sheet.namesWidth - indentOf(row));
  pen.text(name, { x: MARGIN + indentOf(row), y }, fontOf(row), colors.text);
  const bar = chart.barOf(row.node.id);
  const days = bar && !bar.words ? [bar.startDay, bar.finishDay].map(shortDay) : [];
  drawCells(brush, sheet, [sheet.bars.lengthOf(row.node), ...days], y);
}

function drawFrame(brush: Brush, sheet: Sheet): void {
  const { pen, colors } = brush;
  const { chart, left, bars } = sheet;
  const [top, right] = [HEAD + AXIS_HEIGHT, left + chart.width];
  const title = shortened(sheet.title, TITLE, right - MARGIN);
  pen.text(title, { x: MARGIN, y: MARGIN + 8 }, TITLE, colors.text);
  const facts = [
    summaryOf(bars, chart.rows[0]?.node.id ?? ''),
    `As of ${shortDay(isoAt(chart.today))}`,
  ];
  pen.text(facts.join('  ·  '), { x: MARGIN, y: MARGIN + 32 }, PLAIN, colors.muted);
  drawCells(brush, sheet, ['Duration', 'Start', 'Finish'], top - 11);
  const rules = [top, top + chart.height].map((y) => `M${MARGIN} ${y + 0.5}H${right}`);
  rules.push(`M${left + 0.5} ${HEAD}V${top + chart.height}`);
  pen.path(rules.join(''), { stroke: colors.borderStrong });

  const at = { x: MARGIN, y: top + chart.height + FOOT / 2 };
  for (const entry of legendOf(chart.rows.flatMap(({ node }) => chart.barOf(node.id) ?? []))) {
    entry.draw(brush, at);
    pen.text(entry.label, { x: at.x + SAMPLE_WIDTH + 4, y: at.y }, SMALL, colors.muted);
    at.x += SAMPLE_WIDTH + widthOf(entry.label, SMALL) + 22;
  }
}

function* paint(brush: Brush, sheet: Sheet, width: number, height: number): Steps {
  const { pen, colors } = brush;
  const { chart, left } = sheet;
  const inChart = (draw: () => void): void =>
    pen.within({ x: left, y: HEAD + AXIS_HEIGHT }, 1, draw);
  const cover = (x: number, across: number): void =>
    pen.box({ x, y: 0, width: across, height }, 0, { fill: colors.surface });
  cover(0, width);
  pen.within({ x: left, y: HEAD }, 1, () => drawAxis(brush, chart));
  inChart(() => drawGround(brush, chart));
  yield* eachOf(chart.links, (link) => inChart(() => drawLink(brush, chart, link)));
  yield* eachOf(chart.rows, (row) => inChart(() => drawRow(brush, chart, row)));
  // The pen does not clip.
  cover(0, left);
  cover(left + chart.width, MARGIN);
  yield* eachOf(chart.rows, (row) => drawName(brush, sheet, row));
  drawFrame(brush, sheet);
}

function scaleFor({ from, to }: Span, onScreen: Scale): Scale {
  const days = Math.max(1, to - from);
  const dayWidth = clamp(days * onScreen.dayWidth, ...PLOT_WIDTHS) / days;
  return { origin: from - BEFORE_PLOT / dayWidth, dayWidth };
}

function* layOut(stage: Stage): Steps<Picture | string> {
  const { project } = stage;
  const [all, bars] = [project.rows.peek(), stage.bars.peek()];
  if (all.count > MOST_ROWS) {
    return `A picture holds up to ${grouped(MOST_ROWS)} rows, and ${grouped(all.count)} are showing. ${WAY_OUT}.`;
  }
  const rows = all.slice(0, all.count);
  const extent = bars.extentOf(all.top, rows);
  if (!extent) return 'No row here has a duration or a date yet, so there is nothing to draw.';
  const scale = scaleFor(extent, stage.scale.peek());
  const reachOf = (bar: Bar): number =>
    (Math.max(bar.to, bar.due?.at ?? bar.to) - scale.origin) * scale.dayWidth +
    labelRoom(bar, scale, false) +
    BEFORE_PLOT;
  let [names, chartWidth] = [0, (extent.to - scale.origin) * scale.dayWidth + BEFORE_PLOT];
  yield* eachOf(rows, (row) => {
    const bar = bars.of(row.node.id);
    if (bar) chartWidth = Math.max(chartWidth, reachOf(bar));
    names = Math.max(names, indentOf(row) + widthOf(nameOf(row.node), fontOf(row)));
  });
  const chart: Chart = {
    ...bars.forChart(),
    rows,
    links: linksAt(project.tree, all, rows),
    scale,
    width: Math.ceil(chartWidth),
    height: rows.length * ROW_HEIGHT,
    rowHeight: ROW_HEIGHT,
    selected: new Set(),
    showsDays: false,
  };
  const namesWidth = Math.ceil(clamp(names + 1, ...NAME_WIDTHS));
  const left = MARGIN + namesWidth + 3 * COLUMN + 12;
  const title = nameOf(nodeAt(project.tree, all.top));
  const sheet = { title, bars, chart, namesWidth, left };
  const [width, height] = [left + chart.width + MARGIN, HEAD + AXIS_HEIGHT + chart.height + FOOT];
  return {
    title,
    size: { width, height },
    leastScale: 0.8,
    paint: (pen) => paint({ pen, colors: palette.peek() }, sheet, width, height),
  };
}

/** Downloads every row that folding, zoom and the filter leave, from its first day to its last. */
export function exportPicture(app: App, stage: Stage, format: PictureFormat): Promise<void> {
  return savePicture(app, stage.project, format, layOut(stage));
}
