import { pause } from '../../common/pause';
import { oncePer } from '../../common/remembered';
import { runAtOnce, runSteps, type Steps } from '../../common/steps';
import type { Tree } from '../../tree/tree';
import type { Project } from './project';

const patchesOf = oncePer((tree: Tree) => {
  const patches = { count: 0 };
  tree.subscribe(() => patches.count++);
  return patches;
});

/** Starts the work again if the plan is edited during one of its pauses. */
export function* onOneRevision<Result>(
  { tree }: Pick<Project, 'tree'>,
  start: () => Steps<Result>,
): Steps<Result> {
  const patches = patchesOf(tree);
  for (;;) {
    const { count } = patches;
    const steps = start();
    while (patches.count === count) {
      const step = steps.next();
      if (step.done) return step.value;
      yield;
    }
  }
}

/**
 * Drafts a long edit in slices, and calls `commit` in a task of its own. The user takes the edit
 * to be made already, so any later edit, undo or closing of the page finishes it at once, and
 * comes after it. Whatever must be done before those belongs in `commit`.
 */
export function editInTurn<Drafted, Result>(
  project: Project,
  start: () => Steps<Drafted>,
  commit: (drafted: Drafted) => Result,
): Promise<Result> {
  return new Promise((resolve, reject) => {
    const slicing = new AbortController();
    let isHeld = true;

    /** Once it rests, only `flush` takes it further. */
    function* draftAndRest(): Steps<Drafted> {
      const drafted = yield* start();
      slicing.abort();
      yield;
      return drafted;
    }

    function* edit(): Steps {
      try {
        resolve(commit(yield* onOneRevision(project, draftAndRest)));
      } catch (error) {
        reject(error);
      }
    }

    const steps = edit();
    project.holdLongEdit(() => {
      isHeld = false;
      slicing.abort();
      runAtOnce(steps);
    });
    void runSteps(steps, slicing.signal, () => {})
      .then(pause)
      .then(() => isHeld && project.flush());
  });
}
