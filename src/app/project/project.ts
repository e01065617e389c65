import { batch, computed, type ReadonlySignal, type Signal, signal } from '@preact/signals';
import type { Point } from '../../common/numbers';
import type { Steps } from '../../common/steps';
import type { Total } from '../../estimate/total';
import { costKeyOf, Totals } from '../../estimate/totals';
import type { Schedule } from '../../schedule/schedule';
import defer * as scheduling from '../../schedule/schedule';
import { today } from '../../text/calendar';
import { BaselineChain } from '../../tree/baseline-chain';
import { Draft } from '../../tree/draft';
import { History } from '../../tree/history';
import type { NodeId } from '../../tree/node';
import type { Patch } from '../../tree/patch';
import { startPatch } from '../../tree/project-start';
import { rebase } from '../../tree/rebase';
import { projectOf, type Tree } from '../../tree/tree';
import { ancestorsOf, isWithin } from '../../tree/walk';
import type { TextTyping } from '../editing/text-typing';
import { AwaitedEdits } from './awaited-edits';
import { Baselines } from './baselines';
import { changedNodes } from './changed-nodes';
import { RowIndex, type RowOrder } from './row-index';
import { VisibleRows } from './visible-rows';

/** Limits the views to some nodes and the way to them. The label says which, on a chip. */
interface RowFilter {
  readonly ids: ReadonlySet<NodeId>;
  readonly label: string;
}

export interface Renaming {
  readonly project: Project;
  readonly id: NodeId;
  /** Where the caret starts. 'all' selects the name, as a rename does. */
  readonly caret: number | 'all';
  readonly nameBefore: string;
  /** The node was made for this name, so it goes again if it is left without one. */
  readonly isNew: boolean;
  /** Everything typed is one undo step. */
  readonly step: object;
  readonly typing: TextTyping;
}

/** Typing reaches the tree this often, well within the half second in which it must be stored. */
const TYPING_MS = 200;
const LARGE_PLAN = 5000;

/** An open project: its tree, its undo history, and the view state that all views share. */
export class Project {
  readonly id: string;
  readonly tree: Tree;
  readonly history = new History();
  readonly awaited: AwaitedEdits = new AwaitedEdits(this.history);
  readonly baselines: Baselines;
  /** Goes up with each patch. */
  readonly revision: Signal<number> = signal(0);
  /** The last one has the keyboard focus. */
  readonly selection: Signal<readonly NodeId[]> = signal([]);
  readonly selected: ReadonlySignal<ReadonlySet<NodeId>> = computed(
    () => new Set(this.selection.value),
  );
  readonly folded: Signal<ReadonlySet<NodeId>>;
  /** The branch that fills the view. */
  readonly zoom: Signal<NodeId>;
  readonly filter: Signal<RowFilter | null> = signal(null);
  /** Shows siblings in another order than the tree's, without changing the tree. */
  readonly order: Signal<RowOrder | null> = signal(null);
  /** A new value asks the view to bring that node on screen. */
  readonly revealed: Signal<{ readonly id: NodeId; readonly gently: boolean } | null> =
    signal(null);
  /** A new value after each change to the tree, the folding, the zoom, the filter or the order. */
  readonly rows: ReadonlySignal<VisibleRows> = computed(() => {
    const index = this.#currentIndex.value;
    index.setOrder(this.order.value);
    index.setFolded(this.folded.value);
    return new VisibleRows(this.liveTree, index, this.zoom.value);
  });

  /** The name that is being typed. Each view draws a `NameEditor` on that node. */
  readonly renaming: Signal<Renaming | null> = signal(null);
  /** Where the selection's menu is open. 'focus' puts it by whatever has the keyboard focus. */
  readonly menu: Signal<Point | 'focus' | null> = signal(null);
  /** True while an edit is held that has not reached the tree. */
  readonly holdsEdit: Signal<boolean> = signal(false);

  readonly #totals = new Map<string, Totals>();
  readonly #currentIndex: ReadonlySignal<RowIndex> = computed(() => {
    this.#index = new RowIndex(this.tree, this.filter.value?.ids ?? null);
    return this.#index;
  });
  #index: RowIndex | null = null;
  #schedule: Schedule | null = null;
  #pendingEdit: (() => void) | null = null;
  #pendingStep: object | null = null;
  #pendingTimer: ReturnType<typeof setTimeout> | undefined;
  #applying: Patch | null = null;
  #editsElsewhere = 0;

  constructor(
    id: string,
    tree: Tree,
    folded: Iterable<NodeId> = [],
    chain: BaselineChain = BaselineChain.following(tree),
  ) {
    this.id = id;
    this.tree = tree;
    this.baselines = new Baselines(tree, chain);
    this.folded = signal(new Set(folded));
    this.zoom = signal(tree.rootId);
    tree.subscribe((patch) => this.#follow(patch));
    this.filter.subscribe((filter) => filter && this.#openWayTo([...filter.ids]));
  }

  /** The tree, for a component or a computed value that must follow every patch. */
  get liveTree(): Tree {
    this.revision.value;
    return this.tree;
  }

  /** Whether its own work leaves too little of a task for drawing everything at once. */
  get isLarge(): boolean {
    return this.tree.size > LARGE_PLAN;
  }

  /** How many patches have come from other tabs. */
  get editsElsewhere(): number {
    return this.#editsElsewhere;
  }

  /** As `liveTree`, the totals of the pattern's own cost. */
  get liveTotals(): Totals {
    this.revision.value;
    return this.totals();
  }

  /** Likewise the schedule. It is the same object each time: its `version` tells of new dates. */
  get liveSchedule(): Schedule {
    this.revision.value;
    return this.schedule();
  }

  /** Likewise the undo history. */
  get liveHistory(): History {
    this.revision.value;
    return this.history;
  }

  /** Makes one undo step out of whatever `change` does. Edits in a row may share a `step`. */
  edit<Result>(label: string, change: (draft: Draft) => Result, step?: object): Result {
    this.flush();
    const draft = new Draft(this.tree);
    const result = change(draft);
    this.commit(draft.toPatch(label), step);
    return result;
  }

  /** For typing: the step's latest change is made shortly, or at once if anything else is edited. */
  editSoon(label: string, change: (draft: Draft) => void, step: object): void {
    if (step !== this.#pendingStep) this.flush();
    this.#pendingStep = step;
    this.#pendingEdit = (): void => this.edit(label, change, step);
    this.#pendingTimer ??= setTimeout(() => this.flush(), TYPING_MS);
    this.holdsEdit.value = true;
  }

  /** Keeps the place of an edit that is still being worked out: `flush` makes it. */
  holdLongEdit(make: () => void): void {
    this.flush();
    this.#pendingStep = null;
    this.#pendingEdit = make;
    this.holdsEdit.value = true;
  }

  /** Unlike `flush`, it leaves typing to wait. */
  finishLongEdit(): void {
    if (this.#pendingEdit && !this.#pendingStep) this.flush();
  }

  /** Makes the edit that is being held. */
  flush(): void {
    const pending = this.#pendingEdit;
    clearTimeout(this.#pendingTimer);
    this.#pendingTimer = undefined;
    this.#pendingEdit = null;
    batch(() => {
      this.holdsEdit.value = false;
      pending?.();
    });
  }

  /** The step that brings a plan's first duration also stores its start. */
  commit(patch: Patch, step: object = {}): void {
    if (patch.changes.length === 0) return;
    batch(() => {
      this.history.record(patch, step);
      this.#apply(patch);
      const start = startPatch(this.tree, today(), patch);
      if (start) this.commit(start, step);
    });
  }

  /** Selects what changed and returns the step's name, or `null` when there is none. */
  undo(): string | null {
    this.flush();
    return (
      this.awaited.callOff() ?? this.#replay(this.history.takeUndo((patch) => this.#fit(patch)))
    );
  }

  redo(): string | null {
    this.flush();
    return (
      this.awaited.resume() ?? this.#replay(this.history.takeRedo((patch) => this.#fit(patch)))
    );
  }

  /** Selects a node and reveals it. */
  select(id: NodeId): void {
    this.selectAll([id]);
  }

  selectAll(ids: readonly NodeId[]): void {
    batch(() => {
      this.selection.value = ids;
      this.reveal(ids);
    });
  }

  /** Unfolds the way to the nodes. With `gently`, the canvas and 3D keep their viewport. */
  reveal(ids: readonly NodeId[], { gently = false }: { gently?: boolean } = {}): void {
    batch(() => {
      const index = this.filter.peek() && this.#currentIndex.peek();
      if (index && !ids.every((id) => index.passesFilter(id))) this.filter.value = null;
      this.#openWayTo(ids);
      if (ids[0] !== undefined) this.revealed.value = { id: ids[0], gently };
    });
  }

  /** The pattern's own total unless another money field is named. */
  totals(field: string = costKeyOf(projectOf(this.tree))): Totals {
    const totals = this.#totals.get(field) ?? new Totals(this.tree, field);
    this.#totals.set(field, totals);
    return totals;
  }

  /** Takes totals of this tree that were worked out ahead, so that the first draw need not. */
  adoptTotals(totals: Totals): void {
    if (!this.#totals.has(totals.field)) this.#totals.set(totals.field, totals);
  }

  schedule(): Schedule {
    this.#schedule ??= new scheduling.Schedule(this.tree, { today: today() });
    return this.#schedule;
  }

  /** Works out in steps what the views will ask for. The plan must take no patch meanwhile. */
  *prepare(): Steps {
    for (const totals of this.#totals.values()) yield* totals.prepare();
    if (this.#schedule?.isReshaped) yield* this.#schedule.prepare();
    yield;
    this.rows.peek().count;
  }

  totalOf(id: NodeId, field?: string): Total {
    return this.totals(field).of(id);
  }

  /** Likewise, and following every patch. */
  liveTotalOf(id: NodeId, field?: string): Total {
    this.revision.value;
    return this.totalOf(id, field);
  }

  #openWayTo(ids: readonly NodeId[]): void {
    const { tree } = this;
    const zoom = this.zoom.peek();
    if (zoom !== tree.rootId && !ids.every((id) => isWithin(tree, id, zoom))) {
      this.zoom.value = tree.rootId;
    }
    const folded = this.folded.peek();
    const inTheWay = [...ancestorsOf(tree, ids)].filter((id) => folded.has(id));
    if (inTheWay.length === 0) return;
    const next = new Set(folded);
    for (const id of inTheWay) next.delete(id);
    this.folded.value = next;
  }

  #fit(patch: Patch): Patch {
    // Once another tab has edited the tree, the history's patches may no longer fit it.
    return this.#editsElsewhere > 0 ? rebase(patch, this.tree) : patch;
  }

  #replay(patch: Patch | null): string | null {
    if (!patch) return null;
    batch(() => {
      this.#apply(patch);
      const changed = changedNodes(patch, this.selection.peek());
      if (changed.length > 0) this.selectAll(changed);
    });
    return patch.label;
  }

  #apply(patch: Patch): void {
    batch(() => {
      this.#applying = patch;
      this.tree.apply(patch);
      this.#applying = null;
    });
  }

  #follow(patch: Patch): void {
    if (patch !== this.#applying) this.#editsElsewhere++;
    this.awaited.forgetCalledOff();
    for (const totals of this.#totals.values()) totals.update(patch);
    this.#schedule?.update(patch);
    this.#index?.update(patch);
    batch(() => {
      const selection = this.selection.peek();
      const remaining = selection.filter((id) => this.tree.get(id));
      if (remaining.length < selection.length) this.selection.value = remaining;
      if (!this.tree.get(this.zoom.peek())) this.zoom.value = this.tree.rootId;
      this.revision.value = this.revision.peek() + 1;
    });
  }
}
