import { batch, type Signal, signal } from '@preact/signals';
import { Draft } from '../tree/draft';
import { History } from '../tree/history';
import type { NodeId } from '../tree/node';
import type { Patch } from '../tree/patch';
import { patternFor } from '../tree/patterns';
import { type Total, Totals } from '../tree/totals';
import { projectOf, Tree } from '../tree/tree';
import { pathTo } from '../tree/walk';

/** An open project: its tree, its undo history, and the view state that all four views share. */
export class Project {
  readonly id: string;
  readonly tree: Tree;
  readonly history = new History();
  /** Goes up with each patch. Read it to be redrawn when the tree changes. */
  readonly revision: Signal<number> = signal(0);
  /** The last one has the keyboard focus. */
  readonly selection: Signal<readonly NodeId[]> = signal([]);
  readonly folded: Signal<ReadonlySet<NodeId>>;
  /** The branch that fills the view. */
  readonly zoom: Signal<NodeId>;
  /** A new value asks the view to bring that node on screen. */
  readonly revealed: Signal<{ readonly id: NodeId; readonly gently: boolean } | null> =
    signal(null);
  readonly #totals = new Map<string, Totals>();

  constructor(id: string, tree: Tree, folded: Iterable<NodeId> = []) {
    this.id = id;
    this.tree = tree;
    this.folded = signal(new Set(folded));
    this.zoom = signal(tree.rootId);
    tree.subscribe((patch) => this.#follow(patch));
  }

  /** Makes one undo step out of whatever `change` does to the draft. */
  edit<Result>(label: string, change: (draft: Draft) => Result): Result {
    const draft = new Draft(this.tree);
    const result = change(draft);
    this.commit(draft.toPatch(label));
    return result;
  }

  commit(patch: Patch): void {
    if (patch.changes.length === 0) return;
    this.history.record(patch);
    this.tree.apply(patch);
  }

  /** Returns the step's name, or `null` when there is none. */
  undo(): string | null {
    return this.#replay(this.history.takeUndo());
  }

  redo(): string | null {
    return this.#replay(this.history.takeRedo());
  }

  /** Selects a node and reveals it. */
  select(id: NodeId): void {
    batch(() => {
      this.selection.value = [id];
      this.reveal([id]);
    });
  }

  /** Unfolds the way to the nodes. With `gently`, the canvas and 3D keep their viewport. */
  reveal(ids: readonly NodeId[], { gently = false }: { gently?: boolean } = {}): void {
    const paths = ids.map((id) => pathTo(this.tree, id).map((node) => node.id));
    const folded = new Set(this.folded.peek());
    for (const path of paths) {
      for (const ancestor of path.slice(0, -1)) folded.delete(ancestor);
    }
    batch(() => {
      if (folded.size !== this.folded.peek().size) this.folded.value = folded;
      if (paths.some((path) => !path.includes(this.zoom.peek())))
        this.zoom.value = this.tree.rootId;
      if (ids[0] !== undefined) this.revealed.value = { id: ids[0], gently };
    });
  }

  /** The pattern's own total unless another money field is named. */
  totalOf(id: NodeId, field: string = patternFor(projectOf(this.tree).pattern).totalField): Total {
    const totals = this.#totals.get(field) ?? new Totals(this.tree, field);
    this.#totals.set(field, totals);
    return totals.of(id);
  }

  #replay(patch: Patch | null): string | null {
    if (patch) this.tree.apply(patch);
    return patch?.label ?? null;
  }

  #follow(patch: Patch): void {
    for (const totals of this.#totals.values()) totals.update(patch);
    batch(() => {
      const selection = this.selection.peek();
      const remaining = selection.filter((id) => this.tree.get(id));
      if (remaining.length < selection.length) this.selection.value = remaining;
      if (!this.tree.get(this.zoom.peek())) this.zoom.value = this.tree.rootId;
      this.revision.value = this.revision.peek() + 1;
    });
  }
}

/** There is always one. The workspace replaces it once the last project has been restored. */
export const project: Signal<Project> = signal(new Project('', Tree.empty('Untitled plan')));
