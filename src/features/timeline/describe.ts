// The chart in words, for screen readers, tips and messages.

import defer * as words from '../../app/baselines/summary-words';
import { clip, counted, percent } from '../../common/text';
import { reasonFor } from '../../schedule/reasons';
import { shortDay } from '../../text/calendar';
import { dependenciesOf } from '../../tree/dependencies';
import { fieldText, type NodeId, nameOf, type TreeNode } from '../../tree/node';
import { DURATION } from '../../tree/patterns';
import { nodeAt, type TreeReader } from '../../tree/tree';
import type { Bar, Bars } from './bars';
import { fullRange, isoAt } from './days';

const MOST_NAMED = 5;
const LONGEST_NAME = 60;

export const durationText = (node: TreeNode): string => fieldText(node, DURATION.key);

export const quoted = (tree: TreeReader, id: NodeId): string =>
  `“${clip(nameOf(tree.get(id) ?? { name: '' }), LONGEST_NAME)}”`;

export function whenText(bar: Bar): string {
  return bar.words ?? fullRange(bar.startDay, bar.finishDay);
}

/** What keeps a row where it is, if that is not its own dates. */
export function hindranceOf(tree: TreeReader, id: NodeId, { dates }: Bar): string | undefined {
  if (['typedStart', 'hold', 'datesOnly'].includes(dates.driver.kind)) return undefined;
  return `${quoted(tree, id)} ${reasonFor(tree, nodeAt(tree, id), dates)}.`;
}

function baselineFact({ name, bar, shift }: NonNullable<Bar['baseline']>): string {
  const finish = shift === 0 ? 'the same finish' : `now finishes ${words.shiftInWords(shift)}`;
  return `in the baseline “${clip(name, LONGEST_NAME)}” ${whenText(bar)}, ${finish}`;
}

/** All that a row's marks say. */
export function factsOf(tree: TreeReader, node: TreeNode, bar: Bar | undefined): string[] {
  if (!bar) return ['no dates'];
  const { dates, order, due, progress } = bar;
  const float = Number(dates.floatDays.toFixed(1));
  const waitsFor = dependenciesOf(tree, node).map(({ on }) => quoted(tree, on));
  const others = waitsFor.length - MOST_NAMED;
  const named = [...waitsFor.slice(0, MOST_NAMED), ...(others > 0 ? [`${others} more`] : [])];
  const facts = [
    whenText(bar),
    bar.shape === 'milestone' && 'milestone',
    bar.isCritical && 'critical',
    bar.floatTo !== undefined && `${float} ${float === 1 ? 'day' : 'days'} of float`,
    progress > 0 && `${percent(progress)} done`,
    bar.isHeld && 'held at its file’s dates',
    order?.by !== undefined &&
      `${order.isLate ? 'order was due' : 'order by'} ${shortDay(isoAt(order.by))}`,
    due && `due ${shortDay(isoAt(due.at - 1))}`,
    dates.daysLate && `${counted(dates.daysLate, 'day')} late`,
    bar.baseline && baselineFact(bar.baseline),
    named.length > 0 && `depends on ${named.join(', ')}`,
  ];
  return facts.filter((fact) => typeof fact === 'string');
}

/** Of the row that fills the view. */
export function summaryOf(bars: Bars, id: NodeId): string {
  const bar = bars.of(id);
  return bar ? fullRange(bar.startDay, bar.finishDay) : '';
}
