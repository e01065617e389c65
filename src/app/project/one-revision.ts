import { pause } from '../../common/pause';
import { runSliced, type Steps } from '../../common/steps';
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
