import { counted } from '../../common/text';
import { shortDay } from '../../text/calendar';
import type { NodeId } from '../../tree/node';
import type { App } from '../app';
import { showUndoToast } from '../editing/undo-toast';
import type { Project } from '../project/project';
import { releaseHolds } from './edits';

export function heldRows({ tree }: Project): NodeId[] {
  const held: NodeId[] = [];
  for (const node of tree.nodes()) if (node.timing?.hold) held.push(node.id);
  return held;
}

/** The toast says what becomes of the finish. */
export function releaseAndTell(app: App, project: Project, ids: readonly NodeId[]): void {
  if (ids.length === 0) {
    app.toasts.show('No row is held at a file’s dates.');
    return;
  }
  const before = project.schedule().finishDay;
  releaseHolds(project, ids);
  const after = project.schedule().finishDay;
  const finish =
    before === after
      ? `stays ${shortDay(after)}`
      : `moves from ${shortDay(before)} to ${shortDay(after)}`;
  showUndoToast(app, project, `Released ${counted(ids.length, 'row')}. The finish ${finish}.`);
}
