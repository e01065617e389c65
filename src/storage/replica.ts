import { pause, TimeSlice } from '../common/pause';
import { type BaselineLink, linksWhere } from '../tree/baseline';
import { BaselineChain } from '../tree/baseline-chain';
import type { NodeId, TreeNode } from '../tree/node';
import { type Change, changedId, isLarge, type Patch } from '../tree/patch';
import { rebase } from '../tree/rebase';
import { sameData } from '../tree/three-way';
import { rootOf, type Tree, type TreeReader } from '../tree/tree';
import { wasErased } from './erased';
import { type Head, samePosition } from './head';
import { mergeBaselines } from './merge-baselines';
import { readProject, type StoredNodes } from './read-project';
import { holdWrite, Saver } from './saver';
import { appendToLog, type Summary, type Whole, writeSnapshot, writeWhole } from './write-project';

type Records = Map<NodeId, TreeNode | null>;

const MOST_LOG_ENTRIES = 500;
const FEWEST_LOGGED_NODES = 5000;
/** A new plan of more nodes is drawn before it is stored, which takes about so long. */
const STORED_AT_ONCE = 5000;
const DRAWING_MS = 150;

function overlay(base: TreeReader, records: Records): TreeReader {
  return {
    rootId: base.rootId,
    get: (id) => (records.has(id) ? (records.get(id) ?? undefined) : base.get(id)),
  };
}

function needsCompaction({ sequence, snapshot, logged, size }: Head): boolean {
  const entries = sequence - snapshot.sequence;
  return entries >= MOST_LOG_ENTRIES || logged > Math.max(FEWEST_LOGGED_NODES, size);
}

/**
 * Keeps one tab's tree and the stored project in step. The log has one order for all tabs: a tab
 * may append only at its end, so one that is behind first takes in the entries it lacks and
 * rebases its own edits on them. Reading the log therefore never has to merge.
 */
export class Replica {
  readonly id: string;
  readonly tree: Tree;
  /** Called when the store turns out to have lost the project, which is then stored afresh. */
  onLost: () => void = () => {};
  /** Called just before the tree gives way to an older plan, which another tab stored afresh. */
  onSetBack: () => void = () => {};
  readonly #chain: BaselineChain;
  readonly #onStored: () => void;
  readonly #saver = new Saver(() => this.#inTurn(() => this.#store()));
  #head: Head | null;
  #restoredFrom: Head['restoredFrom'];
  /** Read it as `#stored`. */
  #noted: Records = new Map();
  /** Patches that `#noted` lacks. A large one is not gone through in the task that applies it. */
  #unnoted: Patch[] = [];
  /** For nodes that we edited and they removed, the record that we started from. */
  #editedFrom: Records = new Map();
  /** What the write under way carries. */
  #sending: readonly Change[] = [];
  #queue: Promise<unknown> = Promise.resolve();
  #incoming: Patch | null = null;
  #isCompacting = false;
  /** The store still holds what a removed baseline needed. */
  #hasRoomToFree = false;
  #isSuspended = false;
  #isWanted = false;

  /** Without a head, the project is stored at its first edit or by `keep`. */
  constructor(
    id: string,
    tree: Tree,
    head: Head | null,
    onStored: () => void,
    chain: BaselineChain = BaselineChain.following(tree),
  ) {
    this.id = id;
    this.tree = tree;
    this.#head = head;
    this.#onStored = onStored;
    this.#chain = chain;
    tree.subscribe((patch) => this.#follow(patch));
    chain.subscribe(() => this.#incoming || this.keep());
  }

  get isStored(): boolean {
    return this.#head !== null;
  }

  get hasUnsavedWork(): boolean {
    const hasEdits = this.#unnoted.length > 0 || this.#noted.size > 0;
    return hasEdits || (this.#isWanted && !this.#head) || this.hasUnsavedBaselines;
  }

  get hasUnsavedBaselines(): boolean {
    return !sameData(this.#chain.list, this.#head?.baselines ?? []);
  }

  keep(): void {
    this.#isWanted = true;
    if (this.hasUnsavedWork && !this.#isSuspended) this.#saver.request();
  }

  flush(): Promise<void> {
    return this.#saver.flush();
  }

  /** Takes in what other tabs have stored. A project that was lost, and not erased, is put back. */
  pull(): Promise<void> {
    return this.#inTurn(async () => {
      const found = await this.#readNews();
      if (found && !samePosition(found.head, this.#head)) await this.#merge(found);
      if (found || !this.#head || wasErased(this.#head.lineage)) return;
      this.#startAfresh();
    });
  }

  /** The write under way, which may yet land, and then the edits made since. */
  unsavedSteps(): (readonly Change[])[] {
    const sent: Records = new Map(this.#sending.map((change) => [changedId(change), change[1]]));
    return [this.#sending, this.#changesSince(new Map([...this.#stored, ...sent]))];
  }

  /** Stores nothing more until `resume`. Resolves when no write is under way. */
  async suspend(): Promise<void> {
    this.#isSuspended = true;
    this.#saver.cancel();
    await this.#queue;
  }

  resume(): void {
    this.#isSuspended = false;
    this.keep();
  }

  #follow(patch: Patch): void {
    if (patch === this.#incoming) return;
    if (patch.changes.length > 0) this.#unnoted.push(patch);
    this.keep();
  }

  /** For each node with an unsaved edit, its record as of `#head`. */
  get #stored(): Records {
    this.#notePatches();
    return this.#noted;
  }

  #notePatches(): void {
    if (this.#unnoted.length === 0) return;
    for (const { changes } of this.#unnoted.splice(0)) {
      for (const change of changes) {
        const id = changedId(change);
        if (!this.#noted.has(id)) this.#noted.set(id, change[0]);
      }
    }
  }

  #inTurn(work: () => Promise<void>): Promise<void> {
    const done = this.#queue.then(work);
    this.#queue = done.catch(() => {});
    return done;
  }

  #changesSince(records: Records): Change[] {
    const changes: Change[] = [];
    records.forEach((before, id) => {
      const after = this.tree.get(id) ?? null;
      if (before !== after) changes.push([before, after]);
    });
    return changes;
  }

  #startAfresh(): void {
    const lost = this.#head;
    if (lost) this.#restoredFrom = { lineage: lost.lineage, sequence: lost.sequence };
    this.#head = null;
    this.keep();
    if (lost) this.onLost();
  }

  #readNews(): Promise<StoredNodes | null> {
    const plan = overlay(this.tree, this.#stored);
    return readProject(this.id, this.#head && { head: this.#head, plan });
  }

  async #store(): Promise<void> {
    if (!this.#head && this.tree.size > STORED_AT_ONCE) {
      await new Promise<void>((resolve) => holdWrite(resolve, DRAWING_MS));
    }
    if (this.#unnoted.some(isLarge)) {
      await pause();
      this.#notePatches();
      await pause();
    }
    while (!this.#isSuspended && !(await this.#tryWrite())) {
      const found = await this.#readNews();
      if (found) await this.#merge(found);
      else this.#startAfresh();
    }
    const head = this.#head;
    if (head && (this.#hasRoomToFree || needsCompaction(head))) void this.#compact(head);
  }

  /** False when another tab wrote first. */
  async #tryWrite(): Promise<boolean> {
    const changes = this.#changesSince(this.#stored);
    if (this.#head && changes.length === 0 && !this.hasUnsavedBaselines) {
      this.#stored.clear();
      return true;
    }
    this.#sending = changes;
    const head = await this.#send(changes).finally(() => {
      this.#sending = [];
    });
    if (!head) return false;
    const isListed = (id: string): boolean => Boolean(head.baselines?.some((one) => one.id === id));
    if (this.#head?.baselines?.some(({ id }) => !isListed(id))) this.#hasRoomToFree = true;
    this.#head = head;
    for (const change of changes) this.#noteStored(changedId(change), change[1]);
    this.#onStored();
    return true;
  }

  #send(changes: readonly Change[]): Promise<Head | null> {
    const { rootId, size } = this.tree;
    const baselines = this.#chain.list;
    const summary: Summary = {
      name: rootOf(this.tree).name,
      size,
      rootId,
      ...(baselines.length > 0 && { baselines }),
    };
    if (this.#head) {
      return appendToLog(this.id, this.#head, { changes, added: this.#addedBaselines() }, summary);
    }
    const whole = { nodes: [...this.tree.nodes()], links: this.#chain.links() };
    return writeWhole(this.id, whole, { ...summary, restoredFrom: this.#restoredFrom });
  }

  #addedBaselines(): Whole {
    if (!this.hasUnsavedBaselines) return { nodes: [], links: [] };
    const stored = new Set(this.#head?.baselines?.map(({ id }) => id));
    const links = linksWhere(this.#chain.links(), ({ id }) => !stored.has(id));
    return { nodes: [...this.tree.nodes()], links };
  }

  #noteStored(id: NodeId, record: TreeNode | null): void {
    this.#editedFrom.delete(id);
    if ((this.tree.get(id) ?? null) === record) this.#stored.delete(id);
    else this.#stored.set(id, record);
  }

  #storedNodes(): TreeNode[] {
    const unedited = [...this.tree.nodes()].filter((node) => !this.#stored.has(node.id));
    return unedited.concat([...this.#stored.values()].filter((node) => node !== null));
  }

  /** The baselines against the plan without its unsaved edits. */
  #storedLinks(): BaselineLink[] {
    const links = this.#chain.links();
    if (this.#stored.size === 0) return links;
    const chain = new BaselineChain(links);
    for (const id of this.#stored.keys()) chain.note(id, this.tree.get(id) ?? null);
    return chain.links();
  }

  /** How the store differs from what this tab last knew of it. */
  async #differences({ nodes, removed, isWhole }: StoredNodes): Promise<Records> {
    const known = overlay(this.tree, this.#stored);
    const suspects = isWhole ? this.#storedNodes().map((node) => node.id) : [...removed];
    const theirs: Records = new Map(
      suspects.filter((id) => !nodes.has(id)).map((id) => [id, null]),
    );
    const slice = new TimeSlice();
    for (const [id, node] of nodes) {
      if (!sameData(known.get(id), node)) theirs.set(id, node);
      if (slice.isOver()) await slice.next();
    }
    return theirs;
  }

  /** A third tab may bring back the node that we are bringing back, so its old record is kept. */
  #rebaseOn(stored: TreeReader): readonly Change[] {
    const known = overlay(this.tree, this.#stored);
    const startOf = (id: NodeId): TreeNode | null =>
      known.get(id) ?? this.#editedFrom.get(id) ?? null;
    const changes = this.#changesSince(this.#stored).map(
      (change): Change => [startOf(changedId(change)), change[1]],
    );
    const rebased = rebase({ label: '', changes }, stored, this.tree).changes;
    const added = rebased.filter(([before]) => !before).map(changedId);
    this.#editedFrom = new Map(added.map((id) => [id, startOf(id)]));
    return rebased;
  }

  /** That tab had missed edits that this one knows, and no log is left to merge them by. */
  #isAheadOf({ restoredFrom }: Head): boolean {
    const known = this.#head ?? this.#restoredFrom;
    if (!known || known.lineage !== restoredFrom?.lineage) return false;
    return known.sequence > restoredFrom.sequence;
  }

  async #merge(found: StoredNodes): Promise<void> {
    if (found.isDamaged) throw new Error('The stored project is damaged.');
    const theirs = await this.#differences(found);
    if (theirs.size > 0 && this.#isAheadOf(found.head)) this.onSetBack();
    const stored: Records = new Map([...this.#stored, ...theirs]);
    const rebased = this.#rebaseOn(overlay(this.tree, stored));

    const merged = new Map(stored);
    for (const change of rebased) merged.set(changedId(change), change[1]);
    const changes = this.#changesSince(merged).map(([after, before]): Change => [before, after]);

    const known = this.#head;
    this.#head = found.head;
    this.#noted = new Map(rebased.map((change) => [changedId(change), change[0]]));
    this.#incoming = { label: 'Change from another tab', changes };
    mergeBaselines({ chain: this.#chain, tree: this.tree }, known, found, stored);
    if (changes.length > 0) this.tree.apply(this.#incoming);
    this.#incoming = null;
    if (this.hasUnsavedBaselines) this.keep();
    // Another tab was first to store it again, but may hold less of its chat.
    if (known && known.lineage !== found.head.lineage) this.onLost();
  }

  /** Runs beside later saves. If it fails or is killed, the old snapshot and log still count. */
  async #compact(at: Head): Promise<void> {
    // The snapshot must hold just the baselines that `at` lists.
    if (this.#isCompacting || this.hasUnsavedBaselines) return;
    this.#isCompacting = true;
    this.#hasRoomToFree = false;
    const nodes = this.#storedNodes();
    const links = this.#storedLinks();
    await unlessElsewhere(`treebeard:compact:${this.id}`, () =>
      writeSnapshot(this.id, at, nodes, links),
    ).catch(() => {});
    this.#isCompacting = false;
  }
}

/** The lock only spares a second tab the effort: the write is safe without it. */
async function unlessElsewhere(name: string, work: () => Promise<unknown>): Promise<void> {
  const locks = globalThis.navigator?.locks;
  if (locks) await locks.request(name, { ifAvailable: true }, (lock) => lock && work());
  else await work();
}
