import type { Signal } from '@preact/signals';
import { batch, computed, type ReadonlySignal, signal } from '@preact/signals';
import type { PlanFile } from '../../formats/plan-file';
import { listProjects, type ProjectSummary } from '../../storage/catalogue';
import { loadProject } from '../../storage/load-project';
import { applyNotes, rescueUnsaved } from '../../storage/rescue';
import { SaveError, saveError, saveState } from '../../storage/saver';
import { readViewState, setLastProjectId } from '../../storage/view-state';
import { today } from '../../text/calendar';
import type { BaselineLink } from '../../tree/baseline';
import { BaselineChain } from '../../tree/baseline-chain';
import { type NodeId, newId, shortNameOf } from '../../tree/node';
import { startPatch } from '../../tree/project-start';
import { rootOf, Tree } from '../../tree/tree';
import { Project } from '../project/project';
import { Session } from './session';

export const UNTITLED = 'Untitled plan';

/** A project's name for the screen. */
export const titleOf = (name: string): string => shortNameOf({ name: name || UNTITLED });
/** Smaller projects stay in memory when another is opened, and so keep their undo history. */
const MOST_NODES_KEPT = 10_000;
const GONE = 'That project is gone from the browser’s storage, or cannot be read.';
const NEWER = 'A newer version of this app saved it.';
const IN_BIN = 'That project is in the bin. Restore it under “All projects”.';
const DAMAGED =
  'That project’s stored data is damaged. This copy holds everything that could be read, and the original is left as it is.';

/** Something about a file or a stored project that the user should read. It stays until closed. */
interface WorkspaceNotice {
  readonly text: string;
  readonly details?: readonly string[];
  readonly action?: { readonly label: string; readonly run: () => void };
  /** Shown only while this project is open. */
  readonly projectId?: string;
}

const isNewerError = (error: unknown): boolean =>
  error instanceof SaveError && error.problem === 'newer';

export const staysInMemory = ({ replica }: Session): boolean =>
  replica.hasUnsavedWork || (replica.isStored && replica.tree.size <= MOST_NODES_KEPT);

/** The projects on this device, those of them that are in memory, and the one that is open. */
export class Workspace {
  readonly sessions: Signal<ReadonlyMap<string, Session>> = signal(new Map());
  readonly notice: Signal<WorkspaceNotice | null> = signal(null);
  /** Deleted here, though the store has not recorded that yet, or cannot. */
  readonly binnedHere: Signal<readonly ProjectSummary[]> = signal([]);
  /** Of projects that this tab deleted: their undo history, and whatever the store had not taken. */
  readonly binnedSessions = new Map<string, Session>();
  /** The name of the file that is being read. */
  readonly readingFile: Signal<string | null> = signal(null);
  /** Whether the browser has promised not to clear the store by itself. `null` until it is known. */
  readonly isPersistent: Signal<boolean | null> = signal(null);
  /** A new value each time that a whole plan has been downloaded. */
  readonly lastDownloaded: Signal<{ readonly projectId: string } | null> = signal(null);
  /** Why work is not being saved, for as long as that lasts. */
  readonly saveProblem: ReadonlySignal<SaveError | null> = computed(
    () => saveError.value ?? this.#storeError.value,
  );
  readonly saveStatus: ReadonlySignal<'saved' | 'saving' | 'failed'> = computed(() => {
    if (this.saveProblem.value) return 'failed';
    const { holdsEdit, awaited } = this.#open.value;
    return holdsEdit.value || awaited.areWaiting.value ? 'saving' : saveState.value;
  });
  /** The most recently changed first. Those that the store has not taken yet are among them. */
  readonly projects: ReadonlySignal<readonly ProjectSummary[]> = computed(() => {
    const listed = new Map(this.#stored.value.map((summary) => [summary.id, summary]));
    for (const [id, { project, replica }] of this.sessions.value) {
      const stored = listed.get(id);
      if (!stored && !replica.hasUnsavedWork && id !== this.#open.value.id) continue;
      const tree = project.liveTree;
      listed.set(id, {
        updatedAt: Date.now(),
        ...stored,
        id,
        name: rootOf(tree).name,
        size: tree.size,
      });
    }
    for (const { id } of this.binnedHere.value) listed.delete(id);
    return [...listed.values()].sort((a, b) => b.updatedAt - a.updatedAt);
  });
  /** The most recently deleted first. */
  readonly bin: ReadonlySignal<readonly ProjectSummary[]> = computed(() => {
    const stored = this.#binned.value.toSorted((a, b) => (b.expiresAt ?? 0) - (a.expiresAt ?? 0));
    const here = this.binnedHere.value.filter(({ id }) => !stored.some((one) => one.id === id));
    return [...here, ...stored];
  });
  readonly #open: Signal<Project>;
  readonly #stored = signal<readonly ProjectSummary[]>([]);
  readonly #binned = signal<readonly ProjectSummary[]>([]);
  readonly #storeError = signal<SaveError | null>(null);
  readonly #deletionListeners = new Set<(projectId: string) => void>();
  #otherTabs: BroadcastChannel | undefined;
  #latestRequest = 0;
  #hasAskedToPersist = false;

  constructor(open: Signal<Project>) {
    this.#open = open;
  }

  /** Resolves with the stored projects outside the bin, or `null` when the store cannot be read. */
  async refresh(): Promise<readonly ProjectSummary[] | null> {
    try {
      const all = await listProjects();
      batch(() => {
        this.#stored.value = all.filter(({ expiresAt }) => expiresAt === undefined);
        this.#binned.value = all.filter(({ expiresAt }) => expiresAt !== undefined);
        this.#storeError.value = null;
      });
      return this.#stored.peek();
    } catch (error) {
      this.#storeError.value = new SaveError('unavailable', error);
      return null;
    }
  }

  show(session: Session): Project {
    this.#latestRequest++;
    this.binnedSessions.delete(session.project.id);
    this.#open.peek().flush();
    const kept = [...this.sessions.peek()].filter(([, other]) => staysInMemory(other));
    this.sessions.value = new Map(kept).set(session.project.id, session);
    setLastProjectId(session.project.id);
    this.#open.value = session.project;
    return session.project;
  }

  forget(id: string): void {
    this.sessions.value = new Map([...this.sessions.peek()].filter(([other]) => other !== id));
  }

  /** Opens the tree as a new project, and stores it without holding up the page. */
  create(
    tree: Tree,
    folded: readonly NodeId[] = [],
    baselines: readonly BaselineLink[] = [],
  ): Project {
    return this.show(this.begin(tree, folded, baselines));
  }

  /** As `create`, for a caller that has more to prepare before it calls `show`. */
  begin(tree: Tree, folded: readonly NodeId[], baselines: readonly BaselineLink[]): Session {
    const start = startPatch(tree, today());
    if (start) tree.apply(start);
    const view = { folded: [...folded] };
    const session = this.#startSession({ id: newId(), tree, head: null, baselines, view });
    session.replica.keep();
    return session;
  }

  /** Stores a plan as a project, and leaves the open one open. Rejects where the store refuses. */
  async addUnopened(id: string, { tree, folded, baselines = [] }: PlanFile): Promise<void> {
    const { replica } = this.#startSession({ id, tree, head: null, baselines, view: { folded } });
    replica.keep();
    try {
      await replica.flush();
    } catch (error) {
      await replica.suspend();
      throw error;
    }
    await this.refresh();
  }

  /** A project with all its work, without opening it. Rejects with the reason, for the user. */
  async read(id: string): Promise<{ project: Project; isWhole: boolean }> {
    const inMemory = this.sessions.peek().get(id);
    // What this tab holds is worth having even where the store fails.
    await inMemory?.replica.pull().catch(() => {});
    if (inMemory) return { project: inMemory.project, isWhole: true };
    const [loaded, view] = await Promise.all([loadProject(id), readViewState(id)]).catch((error) =>
      Promise.reject(new Error(isNewerError(error) ? NEWER : GONE)),
    );
    if (loaded.state === 'missing') throw new Error(GONE);
    if (loaded.state === 'damaged')
      return { project: new Project(id, loaded.tree), isWhole: false };
    const chain = BaselineChain.following(loaded.tree, loaded.baselines);
    const project = new Project(id, loaded.tree, view?.folded, chain);
    // They stay for the page that opens it, since nothing is stored from here.
    applyNotes(id, loaded.tree);
    return { project, isWhole: true };
  }

  /** It is stored, and stays in the list, only once something is done with it. */
  openBlank(id: string = newId()): void {
    this.show(this.#startSession({ id, tree: Tree.empty(UNTITLED), head: null, baselines: [] }));
  }

  /** Resolves with whether it is now open. Where it is not, the user has been told why. */
  async open(id: string): Promise<boolean> {
    const inMemory = this.sessions.peek().get(id);
    if (inMemory) return Boolean(this.show(inMemory));
    const request = ++this.#latestRequest;
    try {
      const [loaded, view] = await Promise.all([loadProject(id), readViewState(id)]);
      if (request !== this.#latestRequest) return this.#open.peek().id === id;
      if (loaded.state === 'whole' && loaded.head.deletedAt !== undefined) {
        this.notice.value = { text: IN_BIN };
      } else if (loaded.state === 'whole') {
        const session = this.#startSession({ ...loaded, id, view });
        this.show(session);
        // Another tab may have written while this one was reading.
        session.replica.pull().catch(() => {});
      } else if (loaded.state === 'damaged') {
        this.notice.value = { projectId: this.create(loaded.tree).id, text: DAMAGED };
      } else this.notice.value = { text: GONE };
    } catch (error) {
      this.#explainFailure(id, error);
    }
    return this.#open.peek().id === id;
  }

  /** The most recently changed project that can be opened, or else a blank one. */
  async openAnother(exceptId: string | null): Promise<void> {
    const before = this.#open.peek();
    const next = this.projects.peek().find(({ id, problem }) => id !== exceptId && !problem);
    if (next) await this.open(next.id);
    if (this.#open.peek() === before) this.openBlank();
  }

  /** From now on, hears which stored projects other tabs change, and tells them likewise. */
  onChangeElsewhere(listener: (projectId: string) => void): void {
    this.#otherTabs = new BroadcastChannel('treebeard');
    this.#otherTabs.onmessage = ({ data }): void => listener(String(data));
  }

  /** The other tabs read the change from the store. */
  announceChange(projectId: string): void {
    this.#otherTabs?.postMessage(projectId);
  }

  /** Hears of a project that this tab is about to delete, or that another tab has deleted. */
  onDeletion(listener: (projectId: string) => void): void {
    this.#deletionListeners.add(listener);
  }

  announceDeletion(projectId: string): void {
    for (const listener of this.#deletionListeners) listener(projectId);
  }

  /** 'persist' asks for the promise, which Firefox puts to the user. 'persisted' only looks. */
  async learnPersistence(call: 'persist' | 'persisted'): Promise<void> {
    const isPromised = await navigator.storage?.[call]?.().catch(() => false);
    this.isPersistent.value = this.isPersistent.peek() || isPromised === true;
  }

  #startSession(source: ConstructorParameters<typeof Session>[0]): Session {
    const session = new Session(source, () => this.#afterStoring(source.id));
    rescueUnsaved(session.replica);
    return session;
  }

  #afterStoring(id: string): void {
    this.announceChange(id);
    void this.refresh();
    if (this.#hasAskedToPersist) return;
    this.#hasAskedToPersist = true;
    void this.learnPersistence('persist');
  }

  #explainFailure(id: string, error: unknown): void {
    const name = this.projects.peek().find((summary) => summary.id === id)?.name ?? 'The project';
    this.notice.value = {
      text: isNewerError(error)
        ? `“${name}” was saved by a newer version of this app, and is left untouched. Open it with that version.`
        : `“${name}” could not be read from the browser’s storage. Reload the page to try again.`,
    };
  }
}
