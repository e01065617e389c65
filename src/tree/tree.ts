import { eachOf, type Steps } from '../common/steps';
import { createNode, type NodeId, type ProjectInfo, type TreeNode } from './node';
import { type NodeMap, NodeTable, tableOf } from './node-table';
import { changedId, type Patch } from './patch';

export const DEFAULT_PROJECT: ProjectInfo = { pattern: 'generic', currency: 'USD' };

/** Reading a tree, or a draft of one. */
export interface TreeReader {
  readonly rootId: NodeId;
  get(id: NodeId): TreeNode | undefined;
}

/** For ids that must exist, such as a node's children. */
export function nodeAt(tree: TreeReader, id: NodeId): TreeNode {
  const node = tree.get(id);
  if (!node) throw new Error(`The plan has no node "${id}".`);
  return node;
}

export const rootOf = (tree: TreeReader): TreeNode => nodeAt(tree, tree.rootId);

export const projectOf = (tree: TreeReader): ProjectInfo => rootOf(tree).project ?? DEFAULT_PROJECT;

/** What a copy holds in place of some records: `null` for none. */
export type Overlay = ReadonlyMap<NodeId, TreeNode | null>;

export function layOver(nodes: NodeMap, overlay: Overlay): Steps {
  return eachOf(overlay, ([id, record]) => (record ? nodes.set(id, record) : nodes.delete(id)));
}

/** What a reader noted on its way through a plan, which spares the first drawing any walk of it. */
export interface Survey {
  /** Whether any row has a field or a timing. */
  readonly hasValues: boolean;
  /** For each node that has grandchildren: how many nodes lie beneath each of its children. */
  readonly beneath: ReadonlyMap<NodeId, Int32Array>;
}

/** One project's nodes: frozen records in one map, changed only by patches. */
export class Tree implements TreeReader {
  readonly rootId: NodeId;
  readonly #nodes: NodeMap;
  readonly #listeners = new Set<(patch: Patch) => void>();
  #survey: Survey | undefined;

  /** Takes over the map. */
  constructor(rootId: NodeId, nodes: NodeMap, survey?: Survey) {
    this.rootId = rootId;
    this.#nodes = nodes;
    this.#survey = survey;
  }

  static empty(name: string, project: ProjectInfo = DEFAULT_PROJECT): Tree {
    const root = createNode({ id: 'root', name, project });
    return new Tree(root.id, new Map([[root.id, root]]));
  }

  get size(): number {
    return this.#nodes.size;
  }

  /** Only until the first patch. */
  get survey(): Survey | undefined {
    return this.#survey;
  }

  get(id: NodeId): TreeNode | undefined {
    return this.#nodes.get(id);
  }

  /** Every node, in no particular order. */
  nodes(): IterableIterator<TreeNode> {
    return this.#nodes.values();
  }

  /** As `nodes`, but it may leave out rows that have neither a field nor a timing. */
  nodesWithValues(): Iterable<TreeNode> {
    return this.#survey?.hasValues === false ? [rootOf(this)] : this.nodes();
  }

  /** As it is at the call, so it may be edited while the steps run. The records are shared. */
  copy(overlays: readonly Overlay[] = []): Steps<Tree> {
    const { rootId } = this;
    const filling = this.toTable();
    function* fill(): Steps<Tree> {
      const table = yield* filling;
      for (const overlay of overlays) yield* layOver(table, overlay);
      return new Tree(rootId, table);
    }
    return fill();
  }

  /** Likewise, its nodes in a table of their own. */
  toTable(): Steps<NodeTable> {
    const nodes = this.#nodes;
    return nodes instanceof NodeTable ? tableOf([], nodes.copy()) : tableOf([...nodes.values()]);
  }

  apply(patch: Patch): void {
    this.#survey = undefined;
    for (const change of patch.changes) {
      const after = change[1];
      if (after) this.#nodes.set(after.id, after);
      else this.#nodes.delete(changedId(change));
    }
    for (const listener of this.#listeners) listener(patch);
  }

  /** Calls the listener after each patch. Returns the way to stop. */
  subscribe(listener: (patch: Patch) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }
}
