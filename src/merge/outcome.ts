import { grouped } from '../common/text';
import type { NodeId, TreeNode } from '../tree/node';
import { changedId, invert, type Patch } from '../tree/patch';
import { type Total, Totals } from '../tree/totals';
import type { Tree, TreeReader } from '../tree/tree';
import type { ImportOutcome } from './preview-types';

/** A tree's totals, kept between calls so that trying a patch adds up only what it touches. */
class Trial implements TreeReader {
  readonly rootId: NodeId;
  readonly #tree: Tree;
  readonly #totals: Totals;
  #changed = new Map<NodeId, TreeNode | null>();

  constructor(tree: Tree, field: string) {
    this.rootId = tree.rootId;
    this.#tree = tree;
    this.#totals = new Totals(this, field);
    tree.subscribe((patch) => this.#totals.update(patch));
  }

  get(id: NodeId): TreeNode | undefined {
    return this.#changed.has(id) ? (this.#changed.get(id) ?? undefined) : this.#tree.get(id);
  }

  nodes(): IterableIterator<TreeNode> {
    return this.#tree.nodes();
  }

  effectOf(patch: Patch): { before: Total; after: Total } {
    const before = this.#totals.of(this.rootId);
    this.#changed = new Map(patch.changes.map((change) => [changedId(change), change[1]]));
    try {
      this.#totals.update(patch);
      return { before, after: this.#totals.of(this.rootId) };
    } finally {
      this.#changed.clear();
      this.#totals.update(invert(patch));
    }
  }
}

const trials = new WeakMap<Tree, Map<string, Trial>>();

/** The whole plan's total of one money field, without and with a patch that is not yet applied. */
export function effectOnTotals(
  tree: Tree,
  patch: Patch,
  field: string,
): { before: Total; after: Total } {
  const byField = trials.get(tree) ?? new Map<string, Trial>();
  const trial = byField.get(field) ?? new Trial(tree, field);
  trials.set(tree, byField.set(field, trial));
  return trial.effectOf(patch);
}

/** For the toast: "3 added, 1 updated". */
export function summarise(outcome: Pick<ImportOutcome, 'added' | 'updated' | 'unchanged'>): string {
  const { added, updated, unchanged } = outcome;
  const parts = [
    added > 0 && `${grouped(added)} added`,
    updated > 0 && `${grouped(updated)} updated`,
  ].filter(Boolean);
  if (parts.length > 0) return parts.join(', ');
  return unchanged > 0 ? 'Nothing new: already in the plan' : 'Nothing added';
}
