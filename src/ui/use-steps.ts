import { useEffect, useState } from 'preact/hooks';
import { onOneRevision } from '../app/project/one-revision';
import type { Project } from '../app/project/project';
import { runSteps, type Steps } from '../common/steps';

/** In a large plan the work would take frames from the edits that follow. */
const REST_MS = 150;

/** A result that follows the plan and the zoom. It is worked out after the edit has been drawn. */
export function useSteps<Result>(
  project: Project,
  start: () => Steps<Result>,
  inputs: readonly unknown[],
): Result | undefined {
  const [done, setDone] = useState<{ result: Result; inputs: readonly unknown[] }>();
  const isAnswered = done?.inputs.every((input, at) => input === inputs[at]);
  useEffect(() => {
    const controller = new AbortController();
    const steps = onOneRevision(project, start);
    const run = (): unknown =>
      runSteps(steps, controller.signal, (result) => setDone({ result, inputs }));
    const waiting = project.isLarge && isAnswered ? setTimeout(run, REST_MS) : void run();
    return () => {
      clearTimeout(waiting);
      controller.abort();
    };
  }, [project.revision.value, project.zoom.value, ...inputs]);
  // The answer to an earlier question must not stand under a new one.
  return isAnswered ? done?.result : undefined;
}
