import { pause } from '../../common/pause';
import { runAtOnce, runSliced, runSteps, type Steps } from '../../common/steps';
import { isLarge, type Patch } from '../../tree/patch';
import type { Project } from './project';

/** Starts the work again if the plan is edited during one of its pauses. */
export function* onOneRevision<Result>(
  project: Project,
  start: () => Steps<Result>,
): Steps<Result> {
  for (;;) {
    const revision = project.revision.peek();
    const steps = start();
    while (project.revision.peek() === revision) {
      const step = steps.next();
      if (step.done) return step.value;
      yield;
    }
  }
}

/**
 * Drafts an edit in slices, and calls `commit` while its patch still fits the plan. An edit made
 * meanwhile would be overwritten, so the drafting then starts again.
 */
export async function commitWhenDrafted<Drafted extends { readonly patch: Patch }, Result>(
  project: Project,
  start: () => Steps<Drafted>,
  commit: (drafted: Drafted) => Result,
): Promise<Result> {
  for (;;) {
    project.flush();
    const revision = project.revision.peek();
    const drafted = await runSliced(onOneRevision(project, start));
    if (isLarge(drafted.patch)) await pause();
    project.flush();
    if (project.revision.peek() === revision) return commit(drafted);
  }
}

/**
 * As `commitWhenDrafted`, for an edit that the user takes to be made already, such as a paste.
 * Any later edit, undo or closing of the page finishes it at once, and so comes after it.
 */
export function editInTurn<Drafted extends { readonly patch: Patch }>(
  project: Project,
  start: () => Steps<Drafted>,
  commit: (drafted: Drafted) => void,
): Promise<void> {
  const slicing = new AbortController();
  let ready: { drafted: Drafted; revision: number } | undefined;

  async function draftAhead(): Promise<void> {
    await runSteps(onOneRevision(project, start), slicing.signal, (drafted) => {
      ready = { drafted, revision: project.revision.peek() };
    });
    if (ready && isLarge(ready.drafted.patch)) await pause();
  }

  return new Promise((resolve, reject) => {
    project.holdLongEdit(() => {
      slicing.abort();
      try {
        commit(ready?.revision === project.revision.peek() ? ready.drafted : runAtOnce(start()));
        resolve();
      } catch (error) {
        reject(error);
      }
    });
    const finish = (): unknown => slicing.signal.aborted || project.flush();
    draftAhead().catch(reject).then(finish);
  });
}
