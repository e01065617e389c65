import type { App } from '../../app/app';
import { counted } from '../../common/text';
import { isDraft } from '../../tree/drafted';
import type { NodeId } from '../../tree/node';
import { branchOf, topmostOf } from '../../tree/walk';

/** Takes the marks off these branches, in one undo step. Gives what to tell the user. */
export function confirmBranches(app: App, ids: readonly NodeId[]): string {
  const project = app.project.peek();
  const { tree } = project;
  const drafts = topmostOf(tree, ids)
    .flatMap((id) => branchOf(tree, id))
    .filter(isDraft);
  if (drafts.length === 0) return 'Nothing here is a draft';
  project.edit('Confirm the draft', (draft) => {
    for (const { id } of drafts) draft.update(id, { drafted: undefined });
  });
  return `${counted(drafts.length, 'row')} confirmed`;
}

export function confirmSelection(app: App): string {
  const { tree, selection } = app.project.peek();
  return confirmBranches(app, selection.peek().length > 0 ? selection.peek() : [tree.rootId]);
}
