import type { Prices } from '../../providers/models';
import { mainCallOf } from '../../research/answers';
import type { Run } from '../../research/run';
import { questionOf } from '../brand/subject';
import { isBrandRun } from '../brand/workflow';
import { groupBy } from '../shared/group-by';
import { consistencyOf, REPEATS } from './consistency';
import { MEASURE_GROUPS } from './groups';
import { type Measure, mean } from './measure';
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
function consistencySeries(runs: readonly Run[]): Series {
  const byQuestion = groupBy(runs, (run) => {
    const subject =
      isBrandRun(run) && run.report?.status === 'complete' && run.report.detail?.subject;
    return subject ? questionOf(subject) : '';
  });
  const points = [...byQuestion]
    .filter(([question, same]) => question && same.length >= REPEATS)
    .map(([title, same]) => ({ title, value: sharePassed(consistencyOf(same.slice(-REPEATS))) }));
  return seriesOf({ ...CONSISTENCY, label: 'Consistency over three runs' }, points);
}

/** The user's own runs, measured. */
export function overviewOf(allRuns: readonly Run[], prices: Prices): Overview {
  const runs = allRuns.filter(isMeasured).sort((a, b) => a.createdAt - b.createdAt);
  const groups = MEASURE_GROUPS.map(({ title, workflow, measures }) => {
    const own = runs.filter((run) => run.workflow === (workflow ?? run.workflow));
    const series = measures.map(({ of, ...about }) =>
      seriesOf(
        about,
        own.map((run) => ({ title: run.title, value: of(run, prices) })),
      ),
    );
    if (workflow && own.some(isBrandRun)) series.push(consistencySeries(own));
    return { title, runs: own.length, series };
  });
  const byModel = groupBy(runs.filter(isBrandRun), (run) => mainCallOf(run)?.model ?? '');
  const rows = RUN_MEASURES.map(({ label, unit, of }) => ({
    label,
    unit,
    values: [...byModel.values()].map((same) => mean(same.map((run) => of(run, prices)))),
  }));
  return { groups: groups.filter((group) => group.runs > 0), models: [...byModel.keys()], rows };
}
