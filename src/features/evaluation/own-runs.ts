import { mean } from '../../common/numbers';
import { pause } from '../../common/pause';
import { groupBy } from '../../common/records';
import { descriptorOf } from '../../providers/catalogue';
import type { Prices } from '../../providers/prices';
import { mainCallOf } from '../../research/answers';
import type { Measure, MeasuredPoint, MeasureGroup, ScoreRow } from '../../research/measure';
import { ACCEPTED, COST, FIRST_RESULT, OVERRIDES } from '../../research/measure';
import type { Run } from '../../research/run';

export interface Series extends Omit<Measure, 'of'> {
  /** Oldest first. */
  readonly points: readonly { readonly title: string; readonly value: number }[];
  readonly mean: number | null;
}

export interface Overview {
  readonly groups: { title: string; runs: number; series: readonly Series[] }[];
  /** The models that did one kind of research, and their means side by side. */
  readonly comparisons: { title: string; models: readonly string[]; rows: readonly ScoreRow[] }[];
}

export const MOST_MEASURED_RUNS = 100;
const ALL_RESEARCH: MeasureGroup = {
  title: 'All research',
  measures: [FIRST_RESULT, ACCEPTED, OVERRIDES, COST],
};

/** The sample is fiction, and a run that reached no provider has nothing to measure. */
function isMeasured(run: Run): boolean {
  const provider = mainCallOf(run)?.provider;
  return run.state === 'finished' && provider !== undefined && !descriptorOf(provider).isFiction;
}

function seriesOf(about: Omit<Measure, 'of'>, all: readonly MeasuredPoint[]): Series {
  const points = all.flatMap(({ title, value }) => (value === null ? [] : { title, value }));
  return { ...about, points, mean: mean(points.map(({ value }) => value)) };
}

async function measured(
  { of, ...about }: Measure,
  runs: readonly Run[],
  prices: Prices,
): Promise<Series> {
  const points = [];
  for (const run of runs) {
    await pause();
    points.push({ title: run.title, value: of(run, prices) });
  }
  return seriesOf(about, points);
}

async function compared(
  measures: readonly Measure[],
  byModel: Iterable<Run[]>,
  prices: Prices,
): Promise<ScoreRow[]> {
  const rows = measures.map((measure) => ({ ...measure, values: [] as (number | null)[] }));
  for (const runs of byModel) {
    for (const row of rows) row.values.push((await measured(row, runs, prices)).mean);
  }
  return rows;
}

/** The user's newest runs, measured. Of two copies of a run, the later in `allRuns` counts. */
export async function overviewOf(
  allRuns: readonly Run[],
  ofWorkflows: readonly MeasureGroup[],
  prices: Prices,
): Promise<Overview> {
  const runs = [...new Map(allRuns.map((run) => [run.id, run])).values()]
    .sort((a, b) => a.createdAt - b.createdAt)
    .slice(-MOST_MEASURED_RUNS)
    .filter(isMeasured);
  const overview: Overview = { groups: [], comparisons: [] };
  for (const { title, workflow, measures, across, byModel } of [ALL_RESEARCH, ...ofWorkflows]) {
    const own = runs.filter((run) => run.workflow === (workflow ?? run.workflow));
    if (own.length === 0) continue;
    const series = [];
    for (const measure of measures) series.push(await measured(measure, own, prices));
    if (across) series.push(seriesOf(across, await across.points(own)));
    overview.groups.push({ title, runs: own.length, series });
    if (!byModel) continue;
    const models = groupBy(own, (run) => mainCallOf(run)?.model ?? '');
    const rows = await compared(byModel, models.values(), prices);
    overview.comparisons.push({ title: `${title} by model`, models: [...models.keys()], rows });
  }
  return overview;
}
