import { sameJson } from '../../common/records';
import { formatTotal } from '../../estimate/total';
import { saved } from '../../storage/saver';
import { renamedCopy } from '../../tree/baseline-chain';
import type { ProjectInfo } from '../../tree/node';
import defer * as guides from '../../tree/pattern-guides';
import { changePattern, fieldsOf, patternFor } from '../../tree/patterns';
import { projectOf, rootOf, Tree } from '../../tree/tree';
import type { App } from '../app';
import { UNTITLED } from './workspace';

export function newProject(app: App, name: string, pattern: string, withRows = false): void {
  const { currency } = projectOf(app.project.peek().tree);
  const tree = Tree.empty(name.trim() || UNTITLED, { pattern: patternFor(pattern).key, currency });
  if (withRows) guides.addStarterRows(tree);
  app.workspace.create(tree);
}

export function duplicateProject(app: App): void {
  app.project.peek().flush();
  const { tree, folded, baselines } = app.project.peek();
  const copy = renamedCopy(tree, baselines.links(), `${rootOf(tree).name} copy`);
  app.workspace.create(copy.tree, [...folded.peek()], copy.baselines);
}

/** One undo step, for the open project. */
export function changeProject(
  app: App,
  { name, ...info }: Partial<ProjectInfo> & { name?: string },
): void {
  const label = Object.keys(info).length === 0 ? 'Rename project' : 'Change project';
  const project = app.project.peek();
  const totalNow = (): string => formatTotal(project.totalOf(project.tree.rootId)) || 'none';
  const [costKey, total] = [project.totals().field, totalNow()];
  project.edit(label, (draft) => {
    if (name?.trim()) draft.update(draft.rootId, { name: name.trim() });
    if (info.pattern && info.pattern !== projectOf(draft).pattern)
      changePattern(draft, info.pattern);
    const before = projectOf(draft);
    const after = { ...before, ...info };
    if (sameJson(after, before)) return;
    draft.update(draft.rootId, { project: after });
  });
  const counted = fieldsOf(projectOf(project.tree)).find(
    ({ key }) => key === project.totals().field,
  );
  if (counted && counted.key !== costKey && total !== 'none') {
    app.toasts.show(`This pattern adds up ${counted.label}. Plan total ${total} → ${totalNow()}.`);
  }
}

export async function retrySaving(app: App): Promise<void> {
  await Promise.allSettled([saved(), app.workspace.refresh()]);
  app.toasts.show(app.workspace.saveProblem.peek() ? 'Still not saved' : 'Everything is saved');
}
