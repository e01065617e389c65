import { newId } from '../../tree/node';
import type { Patch } from '../../tree/patch';
import type { App } from '../app';

const stepIds = new WeakMap<Patch, string>();

/** Runs `work`, and names the undo step that it made, if it made one. */
export function recordStep(app: App, work: () => void): string | undefined {
  const { history } = app.project.peek();
  const before = history.lastDone;
  work();
  const after = history.lastDone;
  if (!after || after === before) return undefined;
  const id = stepIds.get(after) ?? newId();
  stepIds.set(after, id);
  return id;
}

/** An Undo button undoes its own step or nothing, never a later edit. */
export function undoStep(app: App, id: string): boolean {
  const last = app.project.peek().history.lastDone;
  return last !== null && stepIds.get(last) === id && app.project.peek().undo() !== null;
}
