import { newId } from '../../tree/node';
import type { Patch } from '../../tree/patch';
import { project } from '../project';

const stepIds = new WeakMap<Patch, string>();

/** Runs `work`, and names the undo step that it made, if it made one. */
export function recordStep(work: () => void): string | undefined {
  const { history } = project.peek();
  const before = history.lastDone;
  work();
  const after = history.lastDone;
  if (!after || after === before) return undefined;
  const id = stepIds.get(after) ?? newId();
  stepIds.set(after, id);
  return id;
}

/** An Undo button undoes its own step or nothing, never a later edit. */
export function undoStep(id: string): boolean {
  const last = project.peek().history.lastDone;
  return last !== null && stepIds.get(last) === id && project.peek().undo() !== null;
}
