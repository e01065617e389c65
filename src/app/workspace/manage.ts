import { sameJson } from '../../common/records';
import { eraseProject, setDeleted, tidyUp, UNDO_DELETE_MS } from '../../storage/catalogue';
import { saved } from '../../storage/saver';
import type { ProjectInfo } from '../../tree/node';
import { changePattern, patternFor } from '../../tree/patterns';
import { projectOf, rootOf, Tree } from '../../tree/tree';
import type { App } from '../app';
import type { DeletedProject } from './workspace';
import { UNTITLED } from './workspace';

/** Long enough to press Undo, before a full store gets its room back. */
const UNDO_WHEN_FULL_MS = 7000;

export function newProject(app: App, name: string, pattern: string): void {
  const { currency } = projectOf(app.project.peek().tree);
  app.workspace.create(
    Tree.empty(name.trim() || UNTITLED, { pattern: patternFor(pattern).key, currency }),
  );
}

export function duplicateProject(app: App): void {
  app.project.peek().flush();
  const { tree, folded } = app.project.peek();
  const root = rootOf(tree);
  // The records never change, so the copy shares them.
  const copy = new Tree(tree.rootId, new Map(Array.from(tree.nodes(), (node) => [node.id, node])));
  const renamed = Object.freeze({ ...root, name: `${root.name} copy` });
  copy.apply({ label: 'Rename', changes: [[root, renamed]] });
  app.workspace.create(copy, [...folded.peek()]);
}

/** One undo step, for the open project. */
export function changeProject(
  app: App,
  { name, ...info }: Partial<ProjectInfo> & { name?: string },
): void {
  const label = Object.keys(info).length === 0 ? 'Rename project' : 'Change project';
  app.project.peek().edit(label, (draft) => {
    if (name?.trim()) draft.update(draft.rootId, { name: name.trim() });
    if (info.pattern && info.pattern !== projectOf(draft).pattern)
      changePattern(draft, info.pattern);
    const before = projectOf(draft);
    const after = { ...before, ...info };
    if (sameJson(after, before)) return;
    draft.update(draft.rootId, { project: after });
  });
}

function dropFromDeleted(app: App, deleted: DeletedProject | undefined): void {
  app.workspace.recentlyDeleted.value = app.workspace.recentlyDeleted
    .peek()
    .filter((other) => other !== deleted);
}

function eraseLater(
  app: App,
  deleted: DeletedProject,
  { isFull, isMarked }: { isFull: boolean; isMarked: boolean },
): void {
  const erase = async (): Promise<void> => {
    if (!app.workspace.recentlyDeleted.peek().includes(deleted)) return;
    dropFromDeleted(app, deleted);
    // Going by the mark spares a project that another tab has brought back meanwhile.
    const due = Date.now() + (isFull ? UNDO_DELETE_MS : 0);
    await (isFull && !isMarked ? eraseProject(deleted.id) : tidyUp(due)).catch(() => {});
    await app.workspace.refresh();
  };
  setTimeout(erase, isFull ? UNDO_WHEN_FULL_MS : UNDO_DELETE_MS);
}

export async function deleteProject(app: App, id: string): Promise<void> {
  const summary = app.workspace.projects.peek().find((candidate) => candidate.id === id);
  if (!summary || summary.problem === 'newer') return;
  const session = app.workspace.sessions.peek().get(id);
  const isFull = app.workspace.saveProblem.peek()?.problem === 'full';
  app.workspace.announceDeletion(id);
  if (app.project.peek().id === id) await app.workspace.openAnother(id);
  await session?.replica.flush().catch(() => {});
  await session?.replica.suspend();
  const isMarked = await setDeleted(id, true).catch(() => false);
  app.workspace.forget(id);
  app.workspace.announceChange(id);
  await app.workspace.refresh();

  const deleted = { id, name: summary.name, session };
  app.workspace.recentlyDeleted.value = [...app.workspace.recentlyDeleted.peek(), deleted];
  eraseLater(app, deleted, { isFull, isMarked });
  app.toasts.show(`Deleted “${summary.name}”`, {
    action: { label: 'Undo', run: () => void restoreProject(app, id) },
  });
}

export async function restoreProject(app: App, id: string): Promise<void> {
  const deleted = app.workspace.recentlyDeleted.peek().find((candidate) => candidate.id === id);
  dropFromDeleted(app, deleted);
  await setDeleted(id, false).catch(() => {});
  app.workspace.announceChange(id);
  await app.workspace.refresh();
  deleted?.session?.replica.resume();
  await deleted?.session?.replica.pull().catch(() => {});
  if (deleted?.session) app.workspace.show(deleted.session);
  else await app.workspace.open(id);
}

export async function retrySaving(app: App): Promise<void> {
  await Promise.allSettled([saved(), app.workspace.refresh()]);
  app.toasts.show(app.workspace.saveProblem.peek() ? 'Still not saved' : 'Everything is saved');
}
