import type { App } from '../../app/app';
import { refreshSettings } from '../../app/fields/evidence';
import type { Project } from '../../app/project/project';
import { clamp } from '../../common/numbers';
import { eachOf, runSteps, type Steps } from '../../common/steps';
import { today } from '../../text/calendar';
import type { TreeNode } from '../../tree/node';
import type { TreeReader } from '../../tree/tree';
import { inOutlineOrder } from '../../tree/walk';
import type { Watch } from './in-worker';
import defer * as workers from './in-worker';
import type { Settings } from './plan';
import type { Forecast } from './result';
import defer * as simulation from './simulate';

export type Options = Partial<Omit<Settings, 'today' | 'staleAfterDays'>> & Watch;

const USUAL_RUNS = 10_000;
const FEWEST_RUNS = 1000;
/** A larger plan gets fewer runs, unless a number is asked for. */
const ROWS_FOR_USUAL_RUNS = 5000;

function runsFor(rows: number): number {
  const thousands = Math.floor((USUAL_RUNS * ROWS_FOR_USUAL_RUNS) / rows / 1000);
  return clamp(thousands * 1000, FEWEST_RUNS, USUAL_RUNS);
}

function* nodesOf(tree: TreeReader): Steps<TreeNode[]> {
  const nodes: TreeNode[] = [];
  yield* eachOf(inOutlineOrder(tree), ({ node }) => nodes.push(node));
  return nodes;
}

async function unlessStopped<Result>(
  steps: Steps<Result>,
  signal: AbortSignal,
): Promise<Result | null> {
  let result: Result | null = null;
  await runSteps(steps, signal, (done) => {
    result = done;
  });
  return result;
}

/**
 * The forecast of a tree or a draft, in a worker where there are any. It gives `null` once the
 * signal aborts, as it must if the tree changes.
 */
export async function forecastOf(
  app: App,
  tree: TreeReader,
  { signal = new AbortController().signal, onProgress, ...given }: Options = {},
): Promise<Forecast | null> {
  const { staleAfterDays } = refreshSettings(app).value;
  const nodes = await unlessStopped(nodesOf(tree), signal);
  if (!nodes || signal.aborted) return null;
  const runs = given.runs ?? runsFor(nodes.length);
  const settings = { ...given, runs, today: today(), staleAfterDays };
  if (typeof Worker !== 'undefined')
    return workers.simulateInWorker(nodes, settings, { signal, onProgress });
  return unlessStopped(simulation.simulate(nodes, settings, onProgress), signal);
}

/** Of the project as it stands at the end: a change stops the runs, and they start again. */
export async function currentForecast(
  app: App,
  project: Project,
  options: Omit<Options, 'signal'> = {},
): Promise<Forecast> {
  for (;;) {
    project.flush();
    const stop = new AbortController();
    const unsubscribe = project.tree.subscribe(() => stop.abort());
    const running = forecastOf(app, project.tree, { ...options, signal: stop.signal });
    const forecast = await running.finally(unsubscribe);
    if (forecast && !stop.signal.aborted) return forecast;
  }
}
