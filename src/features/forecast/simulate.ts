import { runAtOnce, type Steps } from '../../common/steps';
import { rowsLeftOut } from '../../estimate/counted';
import { isInRejectedOption } from '../../estimate/options';
import { unpricedRows } from '../../estimate/unpriced';
import type { NodeId, TreeNode } from '../../tree/node';
import { isUnrated, likelihoodOf } from '../../tree/risk';
import { pathTo } from '../../tree/walk';
import { CostModel } from './cost-model';
import { Draws } from './draws';
import { Forks } from './forks';
import type { Model } from './model';
import { Plan, type Settings } from './plan';
import type { Forecast } from './result';
import { type Counted, Tally } from './tally';
import { TimeModel } from './time-model';

const RUNS_FOR_FIRST_FIGURES = 30;
const REPORT_EVERY_MS = 250;
const PROVISIONAL_DRIVERS = 20;

type Caveats = Pick<
  Forecast,
  'leftOut' | 'unpriced' | 'pastRisks' | 'looseRisks' | 'unratedRisks' | 'unscheduled'
>;

/** Of some of the runs. */
export interface Share {
  readonly runs: number;
  readonly cost: Counted | undefined;
  readonly finish: Counted | undefined;
  readonly overruling: ReadonlySet<NodeId>;
  readonly overruledRuns: number;
}

/** A run depends on no other, so several of these may share the runs of one forecast. */
export class Simulation {
  readonly #plan: Plan;
  readonly #forks: Forks;
  readonly #draws: Draws;
  readonly #cost: Tally | undefined;
  readonly #finish: Tally | undefined;
  readonly #runCost: () => number;
  readonly #runTime: () => number;
  readonly #caveats: Caveats;
  readonly #time: TimeModel;
  readonly #overruling = new Set<NodeId>();
  #overruledRuns = 0;
  #runs = 0;

  /** `nodes` are the whole plan, in outline order. */
  constructor(nodes: readonly TreeNode[], settings: Settings) {
    const plan = new Plan(nodes, settings);
    const { assumptions, tree, totals, schedule } = plan;
    // Read first, since the runs reshape the schedule's network.
    const unscheduled = [...new Set(schedule.problems.map(({ id }) => id))];
    this.#plan = plan;
    this.#forks = new Forks(plan);
    this.#draws = new Draws(settings.seed ?? 1, assumptions.correlation);
    const cost = new CostModel(plan, this.#forks);
    const time = new TimeModel(plan, this.#forks);
    this.#cost = cost.isEmpty ? undefined : new Tally(cost, settings.runs);
    this.#finish = time.isEmpty ? undefined : new Tally(time, settings.runs);
    this.#runCost = runnerOf(cost, this.#draws);
    this.#runTime = runnerOf(time, this.#draws);
    this.#time = time;
    const risks = nodes.filter(
      (node) => likelihoodOf(node) && !isInRejectedOption(pathTo(tree, node.id)),
    );
    this.#caveats = {
      leftOut: [tree.rootId, ...risks.map(({ id }) => id)]
        .flatMap((top) => rowsLeftOut(totals, top))
        .map(({ id }) => id),
      unpriced: runAtOnce(unpricedRows(totals)).waiting,
      pastRisks: risks
        .filter((risk) => plan.isFinished(risk) && likelihoodOf(risk) !== 1)
        .map(({ id }) => id),
      looseRisks: time.looseRisks,
      unratedRisks: nodes.filter(isUnrated).map(({ id }) => id),
      unscheduled,
    };
  }

  /** There is nothing to forecast, and so no progress to report. */
  get isEmpty(): boolean {
    return !this.#cost && !this.#finish;
  }

  *run(from: number, to: number, onProgress?: (soFar: Forecast) => void): Steps {
    let reportAt = 0;
    const reports = onProgress && !this.isEmpty;
    for (let run = from; run < to; run++) {
      if (reports && this.#runs >= RUNS_FOR_FIRST_FIGURES && performance.now() > reportAt) {
        onProgress(this.forecast(this.#runs / (to - from), PROVISIONAL_DRIVERS));
        reportAt = performance.now() + REPORT_EVERY_MS;
      }
      this.#draws.begin(run);
      this.#forks.draw(this.#draws);
      this.#cost?.add(this.#runCost());
      this.#finish?.add(this.#runTime());
      for (const { id } of this.#time.overruling) this.#overruling.add(id);
      if (this.#time.overruling.length > 0) this.#overruledRuns++;
      this.#runs++;
      yield;
    }
  }

  get share(): Share {
    return {
      runs: this.#runs,
      cost: this.#cost?.counted,
      finish: this.#finish?.counted,
      overruling: this.#overruling,
      overruledRuns: this.#overruledRuns,
    };
  }

  takeIn({ runs, cost, finish, overruling, overruledRuns }: Share): void {
    for (const id of overruling) this.#overruling.add(id);
    this.#overruledRuns += overruledRuns;
    this.#runs += runs;
    if (cost) this.#cost?.takeIn(cost);
    if (finish) this.#finish?.takeIn(finish);
  }

  forecast(progress = 1, mostDrivers = Number.POSITIVE_INFINITY): Forecast {
    return {
      runs: this.#runs,
      progress,
      assumptions: this.#plan.assumptions,
      currency: this.#plan.totals.currency,
      cost: this.#cost?.outcome(mostDrivers) ?? null,
      finish: this.#finish?.outcome(mostDrivers) ?? null,
      overruling: {
        ids: [...this.#overruling].sort(),
        share: this.#overruledRuns / (this.#runs || 1),
      },
      ...this.#caveats,
    };
  }
}

/** All the runs, on this thread. */
export function* simulate(
  nodes: readonly TreeNode[],
  settings: Settings,
  onProgress?: (soFar: Forecast) => void,
): Steps<Forecast> {
  const simulation = new Simulation(nodes, settings);
  yield* simulation.run(0, settings.runs, onProgress);
  return simulation.forecast();
}

/** A model in which nothing varies is run once. */
function runnerOf(model: Model, draws: Draws): () => number {
  const varies = model.doubts.length > 0 || model.forks.length > 0;
  let outcome: number | undefined;
  return () => {
    if (varies || outcome === undefined) outcome = model.run(draws);
    return outcome;
  };
}
