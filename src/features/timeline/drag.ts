// Dragging a bar, its ends or a link. Nothing is written until the pointer lets go.

import type { Row } from '../../app/project/visible-rows';
import type { Point } from '../../common/numbers';
import { linkText } from '../../schedule/reasons';
import { shortDay } from '../../text/calendar';
import { type Bar, hasOnlyDates } from './bars';
import { type Chart, type End, endsOf, type Hit } from './chart';
import { type Day, fullRange, isoAt } from './days';
import {
  type Days,
  daysOf,
  durationFor,
  linkRows,
  linkType,
  moveRow,
  type Outcome,
  placeRow,
  stretchRow,
  workingDay,
} from './retime';
import { dayAt } from './scale';
import type { Preview, Stage } from './stage';

/** What letting go at some point would do. */
export interface Aim {
  readonly preview: Preview;
  readonly text: string;
  /** None where it would change nothing. */
  readonly commit?: () => Outcome;
}

export type Drag = (chart: Chart, point: Point) => Aim;

const rangeText = ({ first, last }: Days): string => fullRange(isoAt(first), isoAt(last));

function moving(stage: Stage, { node, index }: Row, bar: Bar, grabbed: Day): Drag {
  const { first } = daysOf(bar);
  return (chart, { x }) => {
    const shift = Math.round(dayAt(chart.scale, x) - grabbed);
    const day = shift === 0 ? first : workingDay(stage.bars.peek(), node.id, first + shift, shift);
    return {
      preview: { index, span: { from: bar.from + day - first, to: bar.to + day - first } },
      text: `${hasOnlyDates(bar) ? 'Move to' : 'Start no earlier than'} ${shortDay(isoAt(day))}`,
      commit: day === first ? undefined : () => moveRow(stage.project, node.id, day),
    };
  };
}

function stretching(stage: Stage, { node, index }: Row, bar: Bar, end: End, grabbed: Day): Drag {
  const { first, last } = daysOf(bar);
  return (chart, { x }) => {
    const bars = stage.bars.peek();
    const shift = Math.round(dayAt(chart.scale, x) - grabbed);
    const days =
      end === 'start'
        ? { first: Math.min(last, workingDay(bars, node.id, first + shift, 1)), last }
        : { first, last: Math.max(first, workingDay(bars, node.id, last + shift, -1)) };
    const day = end === 'start' ? days.first : days.last;
    const isSame = shift === 0 || (days.first === first && days.last === last);
    const length = hasOnlyDates(bar) ? '' : ` · ${durationFor(bars, node.id, days)}`;
    return {
      preview: { index, span: { from: days.first, to: days.last + 1 } },
      text: rangeText(days) + length,
      commit: isSame ? undefined : () => stretchRow(stage.project, node.id, end, day),
    };
  };
}

function placing(stage: Stage, { node, index }: Row, grabbed: Day): Drag {
  return (chart, { x }) => {
    const bars = stage.bars.peek();
    const ends = [Math.floor(grabbed), Math.floor(dayAt(chart.scale, x))];
    const first = workingDay(bars, node.id, Math.min(...ends), 1);
    const days = { first, last: Math.max(first, workingDay(bars, node.id, Math.max(...ends), -1)) };
    return {
      preview: { index, span: { from: first, to: days.last + 1 } },
      text: `${rangeText(days)} · ${durationFor(bars, node.id, days)}`,
      commit: () => placeRow(stage.project, node.id, days),
    };
  };
}

/** Anywhere on the other row means its start, but for the last third of its bar. */
function linking(stage: Stage, source: Row, bar: Bar, end: End): Drag {
  function tipOf(chart: Chart, of: Bar, row: Row, side: End): Point {
    const { left, right, y } = endsOf(chart, of, row.index);
    return { x: side === 'start' ? left : right, y };
  }
  return (chart, point) => {
    const from = tipOf(chart, bar, source, end);
    const row = chart.rows[Math.floor(point.y / chart.rowHeight)];
    if (!row || row.depth === 0 || row.node.id === source.node.id) {
      return { preview: { from, to: point, isAimed: false }, text: 'Drop on the row that waits' };
    }
    const target = chart.barOf(row.node.id);
    const { left = 0, right = 0 } = target ? endsOf(chart, target, row.index) : {};
    const isOnFinish = right - left > 16 && point.x > right - (right - left) / 3;
    const side: End = isOnFinish && point.x < right + 16 ? 'finish' : 'start';
    const [on, type] = [source.node.id, linkType(end, side)];
    return {
      preview: { from, to: target ? tipOf(chart, target, row, side) : point, isAimed: true },
      text: linkText(stage.project.tree, row.node.id, { on, type }),
      commit: () => linkRows(stage.project, on, row.node.id, type),
    };
  };
}

/** `undefined` where a drag pans the chart. */
export function dragFrom(stage: Stage, hit: Hit, grabbed: Day): Drag | undefined {
  switch (hit.part) {
    case 'bar':
      return hit.row.depth > 0 ? moving(stage, hit.row, hit.bar, grabbed) : undefined;
    case 'edge':
      return stretching(stage, hit.row, hit.bar, hit.end, grabbed);
    case 'dot':
      return linking(stage, hit.row, hit.bar, hit.end);
    case 'blank':
      return placing(stage, hit.row, grabbed);
    default:
      return undefined;
  }
}
