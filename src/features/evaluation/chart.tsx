import { Check, TriangleAlert } from 'lucide-preact';
import type { VNode } from 'preact';
import { counted } from '../../common/text';
import { formatMeasure, meetsGoal } from '../../research/measure';
import { Badge } from '../../ui/kit';
import type { Series } from './own-runs';

const WIDTH = 200;
const HEIGHT = 40;
const PLACES = { fewest: 12, most: 30 };
const LEAST_BAR = 1.5;

function goalText({ goal = {}, unit }: Series): string {
  const [least, most] = [goal.least, goal.most].map(
    (end) => end !== undefined && formatMeasure(end, unit),
  );
  if (least && most) return `Goal ${least} to ${most}`;
  if (most) return `Goal under ${most}`;
  return goal.least === 1 && unit === 'share' ? `Goal ${least}` : `Goal over ${least}`;
}

/** A bar for each of the latest runs, oldest first, with the goal as a line. */
function Bars({ series }: { series: Series }): VNode {
  const { label, unit, goal = {} } = series;
  const points = series.points.slice(-PLACES.most);
  const goals = [goal.least, goal.most].filter((end) => end !== undefined);
  const isFraction = unit === 'share' || unit === 'score';
  const top = Math.max(Number(isFraction), ...goals, ...points.map(({ value }) => value)) || 1;
  const heightOf = (value: number): number => Math.max(LEAST_BAR, (value / top) * (HEIGHT - 1));
  const step = WIDTH / Math.max(PLACES.fewest, points.length);
  const values = points.map(({ value }) => formatMeasure(value, unit));
  return (
    <svg
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
      preserveAspectRatio="none"
      role="img"
      aria-label={`${label}, oldest first: ${values.join(', ')}`}
    >
      {points.map(({ title, value }, at) => (
        <rect
          key={at}
          class={meetsGoal(series, value) ? undefined : 'misses-goal'}
          x={at * step}
          y={HEIGHT - heightOf(value)}
          width={step * 0.75}
          height={heightOf(value)}
        >
          <title>{`${values[at]}: ${title}`}</title>
        </rect>
      ))}
      {goals.map((end) => (
        <path key={end} d={`M0 ${HEIGHT - heightOf(end)}h${WIDTH}`} />
      ))}
    </svg>
  );
}

function GoalBadge({ series, mean }: { series: Series; mean: number }): VNode {
  const isMet = meetsGoal(series, mean);
  return (
    <Badge tone={isMet ? 'accent' : 'warning'} icon={isMet ? Check : TriangleAlert}>
      {goalText(series)}
      <span class="visually-hidden">{isMet ? ', met' : ', missed'}</span>
    </Badge>
  );
}

export function Chart({ series }: { series: Series }): VNode {
  const { label, unit, goal, mean, points } = series;
  return (
    <figure class="measure">
      <figcaption class="muted">{label}</figcaption>
      <p class="measure-value">
        <strong>{formatMeasure(mean, unit)}</strong>
        {goal &&
          (mean === null ? (
            <Badge>{goalText(series)}</Badge>
          ) : (
            <GoalBadge series={series} mean={mean} />
          ))}
      </p>
      {points.length > 0 && <Bars series={series} />}
      <p class="fine-print">
        {points.length > 0
          ? `Mean of ${counted(points.length, 'result')}`
          : 'Nothing to measure yet'}
      </p>
    </figure>
  );
}
