import { oncePer } from '../../common/remembered';
import { runAtOnce, runSliced, type Steps } from '../../common/steps';
import { today } from '../../text/calendar';
import type { Baseline } from '../../tree/baseline';
import type { Tree } from '../../tree/tree';
import { type Difference, differenceOf } from '../../variance/compare';
import { countedFrom, type PlanState, planStateFrom, planStateOf } from '../../variance/plan-state';
import type { Project } from '../project/project';

export interface Comparison extends Difference {
  readonly baseline: Baseline;
  /** The later baseline that stands in for the present plan. */
  readonly until?: Baseline;
}

/** YYYY-MM-DD, on the user's clock. */
export const dayOfBaseline = ({ savedAt }: Baseline): string => today(new Date(savedAt));

function baselineIn(project: Project, id: string): Baseline {
  const baseline = project.baselines.list.peek().find((one) => one.id === id);
  if (!baseline) throw new Error('That baseline is gone.');
  return baseline;
}

/** The shown baseline's, and that of the last one asked for. Each is as large as a plan. */
const statesOf = oncePer((_: Project) => new Map<string, Promise<PlanState>>());

/** A baseline's amounts and dates, worked out once. */
export async function stateOfBaseline(project: Project, id: string): Promise<PlanState> {
  const day = dayOfBaseline(baselineIn(project, id));
  const states = statesOf(project);
  const state =
    states.get(id) ??
    project.baselines.treeOf(id).then((tree) => runSliced(planStateOf(tree, day)));
  for (const other of states.keys())
    if (other !== project.baselines.shown.peek()) states.delete(other);
  states.set(id, state);
  state.catch(() => states.delete(id));
  return state;
}

/** Gives the state to show beside the plan as it then is. It is quick, and follows edits. */
export async function stateToShow(project: Project, id: string): Promise<() => PlanState> {
  const saved = await stateOfBaseline(project, id);
  if (saved.schedule.assumedStart === undefined) return () => saved;
  await runSliced(countedFrom(saved, today()));
  return () => runAtOnce(countedFrom(saved, project.liveSchedule.assumedStart));
}

/** The plan as it is at the call, which may be edited before its state is asked for. */
class Present {
  readonly #project: Project;
  readonly #revision: number;
  readonly #copying: Steps<Tree>;

  constructor(project: Project) {
    project.flush();
    this.#project = project;
    this.#revision = project.revision.peek();
    this.#copying = project.tree.copy();
  }

  /** The project's own totals and dates spare half the work, unless an edit gets in the way. */
  *differenceFrom(past: PlanState): Steps<Difference> {
    const borrowing = this.#fromProject(past);
    while (this.#isUnedited()) {
      const step = borrowing.next();
      if (step.done) return this.#outlastingEdits(step.value);
      yield;
    }
    return yield* differenceOf(past, yield* this.#fromCopy());
  }

  #isUnedited(): boolean {
    return this.#project.revision.peek() === this.#revision;
  }

  *#fromProject(past: PlanState): Steps<Difference> {
    const project = this.#project;
    const now = yield* planStateFrom(project.tree, project.totals(), project.schedule());
    return yield* differenceOf(past, now);
  }

  *#fromCopy(): Steps<PlanState> {
    return yield* planStateOf(yield* this.#copying, today());
  }

  #outlastingEdits({ now: borrowed, ...rest }: Difference): Difference {
    let copied: PlanState | undefined;
    const now = (): PlanState => {
      if (this.#isUnedited()) return borrowed;
      copied ??= runAtOnce(this.#fromCopy());
      return copied;
    };
    return Object.defineProperty({ ...rest, now: borrowed }, 'now', { get: now });
  }
}

/**
 * With the plan as it is at the call. It lets the page paint, and the plan be edited, meanwhile.
 * Word it before the next edit: after one, `now` has to be worked out again, in one task.
 */
export async function compareWithBaseline(project: Project, id: string): Promise<Comparison> {
  const baseline = baselineIn(project, id);
  const present = new Present(project);
  const past = await stateOfBaseline(project, id);
  return Object.assign(await runSliced(present.differenceFrom(past)), { baseline });
}

export async function compareBaselines(
  project: Project,
  baseline: Baseline,
  until: Baseline,
): Promise<Comparison> {
  const past = await stateOfBaseline(project, baseline.id);
  const later = await stateOfBaseline(project, until.id);
  return { ...(await runSliced(differenceOf(past, later))), baseline, until };
}
