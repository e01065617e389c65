import type { NodeId } from '../tree/node';
import type { Patch } from '../tree/patch';
import type { Tree } from '../tree/tree';
import { NameIndex } from './match/name-index';
import { runSliced, type Steps } from './steps';

/** Filing a name takes hardly longer than reading the clock. */
const NAMES_PER_STEP = 32;

/** A tree's names, kept in step with its patches. */
export class TreeIndex {
  readonly names = new NameIndex<NodeId>();
  /** Counts patches, so that what was worked out for an older tree can be told apart. */
  version = 0;

  *fill(tree: Tree): Steps<TreeIndex> {
    tree.subscribe((patch) => this.#follow(patch));
    let count = 0;
    for (const node of tree.nodes()) {
      this.names.set(node.id, node.name);
      if (++count % NAMES_PER_STEP === 0) yield;
    }
    return this;
  }

  #follow({ changes }: Patch): void {
    this.version++;
    for (const [before, after] of changes) {
      if (after && after.name !== before?.name) this.names.set(after.id, after.name);
      else if (before && !after) this.names.delete(before.id);
    }
  }
}

const indexes = new WeakMap<Tree, Promise<TreeIndex>>();

export function indexOf(tree: Tree): Promise<TreeIndex> {
  const index = indexes.get(tree) ?? runSliced(new TreeIndex().fill(tree));
  indexes.set(tree, index);
  return index;
}
