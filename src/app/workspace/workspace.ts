import { computed, type ReadonlySignal, signal } from '@preact/signals';
import { listProjects, type ProjectSummary } from '../../storage/catalogue';
import { setLastProjectId } from '../../storage/last-project';
import { loadProject } from '../../storage/load-project';
import { rescueUnsaved } from '../../storage/rescue';
import { SaveError, saveError } from '../../storage/saver';
import { announceChange } from '../../storage/tabs';
import { readViewState } from '../../storage/view-state';
import { type NodeId, newId } from '../../tree/node';
import { rootOf, Tree } from '../../tree/tree';
import { type Project, project } from '../project';
import { showNotice } from './notice';
import { Session } from './session';

export const UNTITLED = 'Untitled plan';

/** Smaller projects stay in memory when another is opened, and so keep their undo history. */
const MOST_NODES_KEPT = 10_000;

export const sessions = signal<ReadonlyMap<string, Session>>(new Map());
const storedProjects = signal<readonly ProjectSummary[]>([]);
const storeError = signal<SaveError | null>(null);
let latestRequest = 0;
let hasAskedToPersist = false;

/** Why work is not being saved, for as long as that lasts. */
export const saveProblem: ReadonlySignal<SaveError | null> = computed(
  () => saveError.value ?? storeError.value,
);

function summaryOf({
  project: { id, tree, revision },
}: Session): Omit<ProjectSummary, 'updatedAt'> {
  revision.value;
  return { id, name: rootOf(tree).name, size: tree.size };
}

/** The most recently changed first. Those that the store has not taken yet are among them. */
export const projects: ReadonlySignal<readonly ProjectSummary[]> = computed(() => {
  const listed = new Map(storedProjects.value.map((summary) => [summary.id, summary]));
  for (const [id, session] of sessions.value) {
    const stored = listed.get(id);
    if (stored || session.replica.hasUnsavedWork || id === project.value.id) {
      listed.set(id, { updatedAt: Date.now(), ...stored, ...summaryOf(session) });
    }
  }
  return [...listed.values()].sort((a, b) => b.updatedAt - a.updatedAt);
});

/** Resolves with the stored projects, or `null` when the store cannot be read. */
export async function refreshProjects(): Promise<readonly ProjectSummary[] | null> {
  try {
    storedProjects.value = await listProjects();
    storeError.value = null;
    return storedProjects.peek();
  } catch (error) {
    storeError.value = new SaveError('unavailable', error);
    return null;
  }
}

function afterStoring(id: string): void {
  announceChange(id);
  void refreshProjects();
  if (hasAskedToPersist) return;
  hasAskedToPersist = true;
  navigator.storage?.persist?.().catch(() => {});
}

function startSession(source: ConstructorParameters<typeof Session>[0]): Session {
  const session = new Session(source, () => afterStoring(source.id));
  rescueUnsaved(session.replica);
  return session;
}

const staysInMemory = ({ replica }: Session): boolean =>
  replica.hasUnsavedWork || (replica.isStored && replica.tree.size <= MOST_NODES_KEPT);

export function showSession(session: Session): Project {
  latestRequest++;
  project.peek().flush();
  const kept = [...sessions.peek()].filter(([, other]) => staysInMemory(other));
  sessions.value = new Map(kept).set(session.project.id, session);
  setLastProjectId(session.project.id);
  project.value = session.project;
  return session.project;
}

export function forgetSession(id: string): void {
  sessions.value = new Map([...sessions.peek()].filter(([other]) => other !== id));
}

/** Opens the tree as a new project, and stores it without holding up the page. */
export function createProject(tree: Tree, folded: readonly NodeId[] = []): Project {
  const session = startSession({ id: newId(), tree, head: null, view: { folded: [...folded] } });
  session.replica.keep();
  return showSession(session);
}

/** It is stored, and stays in the list, only once something is done with it. */
export function openBlankProject(id: string = newId()): void {
  showSession(startSession({ id, tree: Tree.empty(UNTITLED), head: null }));
}

function explainFailure(id: string, error: unknown): void {
  const name = projects.peek().find((summary) => summary.id === id)?.name ?? 'The project';
  const isNewer = error instanceof SaveError && error.problem === 'newer';
  showNotice({
    text: isNewer
      ? `“${name}” was saved by a newer version of this app, and is left untouched. Open it with that version.`
      : `“${name}” could not be read from the browser’s storage. Reload the page to try again.`,
  });
}

function openRemains(tree: Tree): void {
  showNotice({
    projectId: createProject(tree).id,
    text: 'That project’s stored data is damaged. This copy holds everything that could be read, and the original is left as it is.',
  });
}

/** Resolves with whether it is now open. Where it is not, the user has been told why. */
export async function openProject(id: string): Promise<boolean> {
  const inMemory = sessions.peek().get(id);
  if (inMemory) return Boolean(showSession(inMemory));
  const request = ++latestRequest;
  try {
    const [loaded, view] = await Promise.all([loadProject(id), readViewState(id)]);
    if (request !== latestRequest) return project.peek().id === id;
    if (loaded.state === 'whole') {
      const session = startSession({ id, tree: loaded.tree, head: loaded.head, view });
      showSession(session);
      // Another tab may have written while this one was reading.
      session.replica.pull().catch(() => {});
    } else if (loaded.state === 'damaged') openRemains(loaded.tree);
    else
      showNotice({ text: 'That project is gone from the browser’s storage, or cannot be read.' });
  } catch (error) {
    explainFailure(id, error);
  }
  return project.peek().id === id;
}

/** The most recently changed project that can be opened, or else a blank one. */
export async function openAnotherProject(exceptId: string | null): Promise<void> {
  const before = project.peek();
  const next = projects.peek().find(({ id, problem }) => id !== exceptId && !problem);
  if (next) await openProject(next.id);
  if (project.peek() === before) openBlankProject();
}
