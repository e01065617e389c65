import { type Signal, signal } from '@preact/signals';
import { sameJson } from '../../common/records';
import { eraseProject, setDeleted, tidyUp, UNDO_DELETE_MS } from '../../storage/catalogue';
import { announceChange } from '../../storage/tabs';
import { changePattern } from '../../tree/change-pattern';
import type { ProjectInfo } from '../../tree/node';
import { patternFor } from '../../tree/patterns';
import { projectOf, rootOf, Tree } from '../../tree/tree';
import { project } from '../project';
import { showToast } from '../toasts';
import { copyTree } from './copy-tree';
import { announceDeletion } from './deletion';
import type { Session } from './session';
import {
  createProject,
  forgetSession,
  openAnotherProject,
  openProject,
  projects,
  refreshProjects,
  saveProblem,
  sessions,
  showSession,
  UNTITLED,
} from './workspace';

interface Deleted {
  readonly id: string;
  readonly name: string;
  /** Holds whatever the store had not taken. */
  readonly session?: Session;
}

/** Long enough to press Undo, before a full store gets its room back. */
const UNDO_WHEN_FULL_MS = 7000;

/** The projects that this tab deleted and can still bring back. */
export const recentlyDeleted: Signal<readonly Deleted[]> = signal([]);

export function newProject(name: string, pattern: string): void {
  const { currency } = projectOf(project.peek().tree);
  createProject(
    Tree.empty(name.trim() || UNTITLED, { pattern: patternFor(pattern).key, currency }),
  );
}

export function duplicateProject(): void {
  project.peek().flush();
  const { tree, folded } = project.peek();
  const root = rootOf(tree);
  const copy = copyTree(tree);
  const renamed = Object.freeze({ ...root, name: `${root.name} copy` });
  copy.apply({ label: 'Rename', changes: [[root, renamed]] });
  createProject(copy, [...folded.peek()]);
}

/** One undo step, for the open project. */
export function changeProject({ name, ...info }: Partial<ProjectInfo> & { name?: string }): void {
  const label = Object.keys(info).length === 0 ? 'Rename project' : 'Change project';
  project.peek().edit(label, (draft) => {
    if (name?.trim()) draft.update(draft.rootId, { name: name.trim() });
    if (info.pattern && info.pattern !== projectOf(draft).pattern)
      changePattern(draft, info.pattern);
    const before = projectOf(draft);
    const after = { ...before, ...info };
    if (sameJson(after, before)) return;
    draft.update(draft.rootId, { project: after });
  });
}

function dropFromDeleted(deleted: Deleted | undefined): void {
  recentlyDeleted.value = recentlyDeleted.peek().filter((other) => other !== deleted);
}

function eraseLater(
  deleted: Deleted,
  { isFull, isMarked }: { isFull: boolean; isMarked: boolean },
): void {
  const erase = async (): Promise<void> => {
    if (!recentlyDeleted.peek().includes(deleted)) return;
    dropFromDeleted(deleted);
    // Going by the mark spares a project that another tab has brought back meanwhile.
    const due = Date.now() + (isFull ? UNDO_DELETE_MS : 0);
    await (isFull && !isMarked ? eraseProject(deleted.id) : tidyUp(due)).catch(() => {});
    await refreshProjects();
  };
  setTimeout(erase, isFull ? UNDO_WHEN_FULL_MS : UNDO_DELETE_MS);
}

export async function deleteProject(id: string): Promise<void> {
  const summary = projects.peek().find((candidate) => candidate.id === id);
  if (!summary || summary.problem === 'newer') return;
  const session = sessions.peek().get(id);
  const isFull = saveProblem.peek()?.problem === 'full';
  announceDeletion(id);
  if (project.peek().id === id) await openAnotherProject(id);
  await session?.replica.flush().catch(() => {});
  await session?.replica.suspend();
  const isMarked = await setDeleted(id, true).catch(() => false);
  forgetSession(id);
  announceChange(id);
  await refreshProjects();

  const deleted = { id, name: summary.name, session };
  recentlyDeleted.value = [...recentlyDeleted.peek(), deleted];
  eraseLater(deleted, { isFull, isMarked });
  showToast(`Deleted “${summary.name}”`, {
    action: { label: 'Undo', run: () => void restoreProject(id) },
  });
}

export async function restoreProject(id: string): Promise<void> {
  const deleted = recentlyDeleted.peek().find((candidate) => candidate.id === id);
  dropFromDeleted(deleted);
  await setDeleted(id, false).catch(() => {});
  announceChange(id);
  await refreshProjects();
  deleted?.session?.replica.resume();
  await deleted?.session?.replica.pull().catch(() => {});
  if (deleted?.session) showSession(deleted.session);
  else await openProject(id);
}
