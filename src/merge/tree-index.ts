import { runSliced, type Steps } from '../common/steps';
import type { NodeId, TreeNode } from '../tree/node';
import type { Patch } from '../tree/patch';
import type { Tree } from '../tree/tree';
import { NameIndex } from './match/name-index';

/** Filing a name takes hardly longer than reading the clock. */
const NAMES_PER_STEP = 32;

/** A tree's names. Patches only note what is to be filed, so that a huge one stays quick. */
export class TreeIndex {
  readonly names = new NameIndex<NodeId>();
  /** Counts patches, so that what was worked out for an older tree can be told apart. */
  version = 0;
  readonly #tree: Tree;
  readonly #unread: Iterator<TreeNode>;
  readonly #renamed: NodeId[] = [];
  #filed = 0;

  constructor(tree: Tree) {
    this.#tree = tree;
    this.#unread = tree.nodes();
    tree.subscribe((patch) => this.#follow(patch));
  }

  /** Several callers may run it side by side: they share the work. */
  *catchUp(): Steps<TreeIndex> {
    for (let count = 1; this.#fileNext(); count++) {
      if (count % NAMES_PER_STEP === 0) yield;
    }
    return this;
  }

  /** False when nothing is left to file. */
  #fileNext(): boolean {
    const unread = this.#unread.next();
    const id = unread.done ? this.#renamed[this.#filed++] : unread.value.id;
    if (id === undefined) {
      this.#renamed.length = 0;
      this.#filed = 0;
      return false;
    }
    const node = unread.done ? this.#tree.get(id) : unread.value;
    if (node) this.names.set(id, node.name);
    return true;
  }

  #follow({ changes }: Patch): void {
    this.version++;
    for (const [before, after] of changes) {
      if (after && after.name !== before?.name) this.#renamed.push(after.id);
      else if (before && !after) this.names.delete(before.id);
    }
  }
}

const indexes = new WeakMap<Tree, TreeIndex>();

export function indexOf(tree: Tree): Promise<TreeIndex> {
  const index = indexes.get(tree) ?? new TreeIndex(tree);
  indexes.set(tree, index);
  return runSliced(index.catchUp());
}
