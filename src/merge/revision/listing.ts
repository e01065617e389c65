import { eachOf, type Steps } from '../../common/steps';
import { oneLine } from '../../common/text';
import { TextMap } from '../../common/text-map';
import type { NodeId, TreeNode } from '../../tree/node';
import { nodeAt, type Overlay, rootOf, type Tree, type TreeReader } from '../../tree/tree';

const NEEDS_TIDYING = /[^ -~]|^ | $| {2}/;

/** Case, spacing and the way that an accent is encoded make no other name. */
export function nameKeyOf({ name }: Pick<TreeNode, 'name'>): string {
  return (NEEDS_TIDYING.test(name) ? oneLine(name.normalize()) : name).toLowerCase();
}

/** As `map` and `filter` in one, for a list that may be long. `undefined` leaves an item out. */
export function* picked<Item, Result>(
  items: Iterable<Item>,
  pick: (item: Item) => Result | undefined,
): Steps<Result[]> {
  const results: Result[] = [];
  yield* eachOf(items, (item) => {
    const result = pick(item);
    if (result !== undefined) results.push(result);
  });
  return results;
}

/** A tree's rows as they were at one moment, which sliced work can read while the tree changes. */
export class Listing implements TreeReader {
  readonly rootId: NodeId;
  /** In outline order, without the root. */
  readonly rows: TreeNode[] = [];
  readonly #nodes: Tree;

  private constructor(nodes: Tree) {
    this.rootId = nodes.rootId;
    this.#nodes = nodes;
  }

  static *of(tree: Tree): Steps<Listing> {
    const listing = new Listing(yield* tree.copy());
    yield* eachOf(listing.under(rootOf(listing)), (row) => listing.rows.push(row));
    return listing;
  }

  get(id: NodeId): TreeNode | undefined {
    return this.#nodes.get(id);
  }

  nodes(): IterableIterator<TreeNode> {
    return this.#nodes.nodes();
  }

  copy(overlays?: readonly Overlay[]): Steps<Tree> {
    return this.#nodes.copy(overlays);
  }

  parentOf({ parent }: TreeNode): TreeNode | undefined {
    return parent === null ? undefined : this.#nodes.get(parent);
  }

  /** Its rows by name, but only for the names of `wanted`: most of a large plan is never asked for. */
  *namesakesOf(wanted: readonly TreeNode[]): Steps<(row: TreeNode) => readonly TreeNode[]> {
    const byName = new TextMap<TreeNode[]>();
    yield* eachOf(wanted, (row) => byName.set(nameKeyOf(row), []));
    if (wanted.length > 0) yield* eachOf(this.rows, (row) => byName.get(nameKeyOf(row))?.push(row));
    return (row) => byName.get(nameKeyOf(row)) ?? [];
  }

  /** All that lies under a row, in outline order. */
  *under(top: TreeNode): Generator<TreeNode> {
    const waiting = top.children.toReversed();
    for (let id = waiting.pop(); id !== undefined; id = waiting.pop()) {
      const row = nodeAt(this, id);
      yield row;
      for (const child of row.children.toReversed()) waiting.push(child);
    }
  }
}
