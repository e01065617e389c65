import { mean } from '../../common/numbers';
import { pause } from '../../common/pause';
import { groupBy } from '../../common/records';
import type { Prices } from '../../providers/models';
import { mainCallOf } from '../../research/answers';
import type { Measure } from '../../research/measure';
import type { Run } from '../../research/run';
import { questionOf } from '../brand/subject';
import { isBrandRun } from '../brand/workflow';
import { consistencyOf, REPEATS } from './consistency';
import { MEASURE_GROUPS } from './groups';
import { CONSISTENCY, RUN_MEASURES, type ScoreRow, sharePassed } from './scores';

export interface Series extends Omit<Measure, 'of'> {
  /** Oldest first. */
  readonly points: readonly { readonly title: string; readonly value: number }[];
  readonly mean: number | null;
}

export interface Overview {
  readonly groups: readonly {
    readonly title: string;
    readonly runs: number;
    readonly series: readonly Series[];
  }[];
  /** The models that did brand research, and their means side by side. */
  readonly models: readonly string[];
  readonly rows: readonly ScoreRow[];
}

/** The sample is fiction, and a run that reached no provider has nothing to measure. */
function isMeasured(run: Run): boolean {
  const provider = mainCallOf(run)?.provider;
  return run.state === 'finished' && provider !== undefined && provider !== 'sample';
}

function seriesOf(
  about: Omit<Measure, 'of'>,
  all: readonly { title: string; value: number | null }[],
): Series {
  const points = all.flatMap(({ title, value }) => (value === null ? [] : { title, value }));
  return { ...about, points, mean: mean(points.map(({ value }) => value)) };
}

/** One point for each question that has been researched three times. */
async function consistencySeries(runs: readonly Run[]): Promise<Series> {
  const byQuestion = groupBy(runs, (run) => {
    const subject =
      isBrandRun(run) && run.report?.status === 'complete' && run.report.detail?.subject;
    return subject ? questionOf(subject) : '';
  });
  const points = [];
  for (const [title, same] of byQuestion) {
    if (!title || same.length < REPEATS) continue;
    await pause();
    points.push({ title, value: sharePassed(consistencyOf(same.slice(-REPEATS))) });
  }
  return seriesOf({ ...CONSISTENCY, label: 'Consistency over three runs' }, points);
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

/** The user's own runs, measured. */
export async function overviewOf(allRuns: readonly Run[], prices: Prices): Promise<Overview> {
  const runs = allRuns.filter(isMeasured).sort((a, b) => a.createdAt - b.createdAt);
  const groups = [];
  for (const { title, workflow, measures } of MEASURE_GROUPS) {
    const own = runs.filter((run) => run.workflow === (workflow ?? run.workflow));
    const series = [];
    for (const measure of measures) series.push(await measured(measure, own, prices));
    if (workflow && own.some(isBrandRun)) series.push(await consistencySeries(own));
    if (own.length > 0) groups.push({ title, runs: own.length, series });
  }
  const byModel = groupBy(runs.filter(isBrandRun), (run) => mainCallOf(run)?.model ?? '');
  const rows = [];
  for (const measure of RUN_MEASURES) {
    const values = [];
    for (const same of byModel.values()) values.push((await measured(measure, same, prices)).mean);
    rows.push({ label: measure.label, unit: measure.unit, values });
  }
  return { groups, models: [...byModel.keys()], rows };
}
