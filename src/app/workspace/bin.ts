import { eraseProject, type ProjectSummary, setDeleted, tidyUp } from '../../storage/catalogue';
import { discardNotes } from '../../storage/rescue';
import { saved } from '../../storage/saver';
import type { App } from '../app';
import { staysInMemory, titleOf } from './workspace';

const quoted = ({ name }: ProjectSummary): string => `“${titleOf(name)}”`;

/** Without a summary, the store is trusted again to say where the project is. */
function holdInBin({ workspace }: App, id: string, summary?: ProjectSummary): void {
  const others = workspace.binnedHere.peek().filter((other) => other.id !== id);
  workspace.binnedHere.value = summary ? [...others, summary] : others;
}

async function showChange(app: App, id: string): Promise<void> {
  app.workspace.announceChange(id);
  await app.workspace.refresh();
}

function describeDeletion(app: App, summary: ProjectSummary, isMarked: boolean): string {
  const deleted = `Deleted ${quoted(summary)}.`;
  if (app.workspace.saveProblem.peek()?.problem === 'full')
    return `${deleted} To free its room, delete it for good from the bin.`;
  if (isMarked) return `${deleted} It is in the bin.`;
  return `${deleted} The browser’s storage could not record that.`;
}

/** Moves a project to the bin, with its chat and runs. */
export async function deleteProject(
  app: App,
  id: string,
  { quietly = false }: { quietly?: boolean } = {},
): Promise<void> {
  const { workspace } = app;
  const summary = workspace.projects.peek().find((candidate) => candidate.id === id);
  if (!summary || summary.problem === 'newer') return;
  const session = workspace.sessions.peek().get(id);
  holdInBin(app, id, summary);
  workspace.announceDeletion(id);
  if (app.project.peek().id === id) await workspace.openAnother(id);
  await session?.replica.flush().catch(() => {});
  await session?.replica.suspend();
  const isMarked = await setDeleted(id, true).catch(() => false);
  workspace.forget(id);
  const isUntouched = session && !session.replica.isStored && !session.replica.hasUnsavedWork;
  if (session && staysInMemory(session)) workspace.binnedSessions.set(id, session);
  await showChange(app, id);
  if (isMarked || isUntouched) holdInBin(app, id);
  if (isUntouched || quietly) return;
  app.toasts.show(describeDeletion(app, summary, isMarked), {
    action: { label: 'Undo', run: () => void restoreProject(app, id) },
  });
}

const isHeldHere = ({ workspace }: App, id: string): boolean =>
  workspace.binnedHere.peek().some((summary) => summary.id === id);

/** Takes a project out of the bin, and opens it. */
export async function restoreProject(app: App, id: string): Promise<void> {
  const { workspace } = app;
  const isRestored = isHeldHere(app, id) || (await setDeleted(id, false).catch(() => null));
  holdInBin(app, id);
  await showChange(app, id);
  if (!isRestored) {
    const refused =
      'The browser’s storage is full or unavailable, so the project stays in the bin.';
    const text = isRestored === null ? refused : 'That project has been deleted for good.';
    app.toasts.show(text, { tone: 'error' });
    return;
  }
  const session = workspace.binnedSessions.get(id);
  session?.replica.resume();
  await session?.replica.pull().catch(() => {});
  if (session) workspace.show(session);
  else await workspace.open(id);
}

export async function deleteForGood(app: App, projects: readonly ProjectSummary[]): Promise<void> {
  for (const summary of projects) {
    const { id } = summary;
    try {
      if (await eraseProject(id, { ifInBin: !isHeldHere(app, id) })) discardNotes(id);
      app.workspace.binnedSessions.delete(id);
      await showChange(app, id);
      holdInBin(app, id);
    } catch {
      const text = `The browser’s storage is not available, so ${quoted(summary)} stays in the bin.`;
      app.toasts.show(text, { tone: 'error' });
    }
  }
  // There may be room now for what is waiting.
  await saved().catch(() => {});
}

/** Erases the projects whose time is up. */
export async function purgeBin(app: App): Promise<void> {
  await tidyUp().catch(() => {});
  await app.workspace.refresh();
}
