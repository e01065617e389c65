import { oncePer } from '../common/remembered';
import type { Steps } from '../common/steps';
import { grouped } from '../common/text';
import type { Total } from '../estimate/total';
import { Totals } from '../estimate/totals';
import type { NodeId, TreeNode } from '../tree/node';
import { changedId, invert, type Patch } from '../tree/patch';
import type { Tree, TreeReader } from '../tree/tree';
import type { ImportOutcome } from './preview-types';

const NODES_PER_STEP = 512;

/** The tree as a patch would leave it. */
export function withPatch(tree: TreeReader, { changes }: Patch): TreeReader {
  const changed = new Map(changes.map((change) => [changedId(change), change[1]]));
  return {
    rootId: tree.rootId,
    get: (id) => (changed.has(id) ? (changed.get(id) ?? undefined) : tree.get(id)),
  };
}

/** A tree's totals, kept between calls so that trying a patch adds up only what it touches. */
class Trial {
  readonly #tree: Tree;
  readonly #totals: Totals;
  /** The nodes that the totals have not met yet. */
  readonly #unmet: Iterator<TreeNode>;
  #shown: TreeReader;
  #whole: Total | undefined;

  constructor(tree: Tree, field: string) {
    this.#tree = tree;
    this.#shown = tree;
    this.#unmet = tree.nodes();
    const get = (id: NodeId): TreeNode | undefined => this.#shown.get(id);
    this.#totals = new Totals({ rootId: tree.rootId, get, nodes: () => [].values() }, field);
    tree.subscribe((patch) => {
      this.#whole = undefined;
      this.#totals.update(patch);
    });
  }

  get totals(): Totals {
    while (this.#meetSome());
    return this.#totals;
  }

  /** False once all are met. */
  #meetSome(): boolean {
    for (let count = 0; count < NODES_PER_STEP; count++) {
      const next = this.#unmet.next();
      if (next.done) return false;
      this.#totals.meet(next.value);
    }
    return true;
  }

  /** Adds the plan up in short steps, or what has changed since the last time. */
  *warmUp(): Steps {
    while (this.#meetSome()) yield;
    yield* this.#totals.prepare();
  }

  /** While `read` runs, the totals are those that the patch would leave. */
  under<Result>(patch: Patch, read: () => Result): Result {
    while (this.#meetSome());
    this.#shown = withPatch(this.#tree, patch);
    try {
      this.#totals.update(patch);
      return read();
    } finally {
      this.#shown = this.#tree;
      this.#totals.update(invert(patch));
    }
  }

  effectOf(patch: Patch): { before: Total; after: Total } {
    const whole = (): Total => this.totals.of(this.#tree.rootId);
    this.#whole ??= whole();
    return { before: this.#whole, after: this.under(patch, whole) };
  }
}

const trialsOf = oncePer((_: Tree) => new Map<string, Trial>());

export function trialOf(tree: Tree, field: string): Trial {
  const trial = trialsOf(tree).get(field) ?? new Trial(tree, field);
  trialsOf(tree).set(field, trial);
  return trial;
}

/** The whole plan's total of one money field, without and with a patch that is not yet applied. */
export function effectOnTotals(
  tree: Tree,
  patch: Patch,
  field: string,
): { before: Total; after: Total } {
  return trialOf(tree, field).effectOf(patch);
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
