import type { NodeContent, NodeId, TreeNode } from './node';
import { type Change, changedId, type Patch } from './patch';
import { mergeContent, mergeOrder, sameData } from './three-way';
import type { TreeReader } from './tree';

function contentOf({
  id: _id,
  parent: _parent,
  children: _children,
  ...content
}: TreeNode): NodeContent {
  return content;
}

const sameContent = (a: TreeNode, b: TreeNode): boolean =>
  a === b || sameData(contentOf(a), contentOf(b));

/** True unless the change only took children away, or changed nothing. */
function isWorkOn(before: TreeNode, after: TreeNode): boolean {
  return before.parent !== after.parent || !sameContent(before, after);
}

/** Settles each node's content and parent first; the child lists then follow from the parents. */
class Rebase {
  readonly #tree: TreeReader;
  readonly #origin: TreeReader | undefined;
  readonly #changes: ReadonlyMap<NodeId, Change>;
  readonly #result = new Map<NodeId, TreeNode | null>();
  /** Nodes whose way up to the root is known to be whole. */
  readonly #rooted = new Set<NodeId>();

  constructor(patch: Patch, tree: TreeReader, origin: TreeReader | undefined) {
    this.#tree = tree;
    this.#origin = origin;
    this.#changes = new Map(patch.changes.map((change) => [changedId(change), change]));
  }

  changes(): Change[] {
    for (const [id, change] of this.#changes) this.#mergeNode(id, change);
    for (const id of [...this.#result.keys()]) this.#connect(id);
    for (const id of [...this.#result.keys()]) this.#connectChildrenOfRemoved(id);
    this.#rebuildChildLists();
    return [...this.#result]
      .map(([id, after]): Change => [this.#tree.get(id) ?? null, after && Object.freeze(after)])
      .filter(([before, after]) => !sameData(before, after));
  }

  #get(id: NodeId): TreeNode | undefined {
    const node = this.#result.get(id);
    return node === undefined ? this.#tree.get(id) : (node ?? undefined);
  }

  #mergeNode(id: NodeId, [before, after]: Change): void {
    const current = this.#tree.get(id);
    if (!after) {
      if (current) this.#result.set(id, before && isWorkOn(before, current) ? current : null);
    } else if (!current) {
      if (!before || isWorkOn(before, after)) this.#result.set(id, after);
    } else if (before) {
      const content = mergeContent(contentOf(before), contentOf(after), contentOf(current));
      const parent = after.parent === before.parent ? current.parent : after.parent;
      this.#result.set(id, { id, parent, children: current.children, ...content });
    }
  }

  /** Makes the way from a node to the root whole: no missing ancestor, and no cycle. */
  #connect(start: NodeId): void {
    const path = new Map<NodeId, TreeNode>();
    let node = this.#get(start);
    while (node && node.parent !== null && !this.#rooted.has(node.id)) {
      if (path.has(node.id)) {
        this.#breakCycle([...path.values()].slice([...path.keys()].indexOf(node.id)));
        path.clear();
        node = this.#get(start);
        continue;
      }
      path.set(node.id, node);
      node = this.#get(node.parent) ?? this.#restoreParent(node, node.parent);
    }
    for (const id of path.keys()) this.#rooted.add(id);
  }

  #restoreParent(child: TreeNode, id: NodeId): TreeNode | undefined {
    const parent = this.#tree.get(id) ?? this.#changes.get(id)?.[1] ?? this.#origin?.get(id);
    if (parent) this.#result.set(id, parent);
    else this.#result.set(child.id, { ...child, parent: this.#tree.rootId });
    return parent;
  }

  /** One of our moves gives way, since theirs has happened already. */
  #breakCycle(cycle: readonly TreeNode[]): void {
    const placeOf = (node: TreeNode): NodeId =>
      this.#tree.get(node.id)?.parent ?? this.#tree.rootId;
    const moved = cycle.filter((node) => node.parent !== placeOf(node));
    const node = moved.find(({ id }) => this.#tree.get(id)) ?? moved[0];
    if (node) this.#result.set(node.id, { ...node, parent: placeOf(node) });
  }

  /** A node that we removed stays if they have put something under it. */
  #connectChildrenOfRemoved(id: NodeId): void {
    if (this.#result.get(id) !== null) return;
    for (const child of this.#tree.get(id)?.children ?? []) this.#connect(child);
  }

  #rebuildChildLists(): void {
    const arrivals = new Map<NodeId, NodeId[]>([...this.#result.keys()].map((id) => [id, []]));
    for (const [id, node] of this.#result) {
      for (const parent of [node?.parent, this.#tree.get(id)?.parent]) {
        if (parent === null || parent === undefined) continue;
        if (!arrivals.has(parent)) arrivals.set(parent, []);
        arrivals.get(parent)?.push(id);
      }
    }
    for (const [id, candidates] of arrivals) this.#rebuildChildList(id, candidates);
  }

  #rebuildChildList(id: NodeId, candidates: readonly NodeId[]): void {
    const node = this.#get(id);
    if (!node) return;
    const [before, after] = this.#changes.get(id) ?? [];
    const theirs = this.#tree.get(id)?.children ?? [];
    const ours = (after ?? this.#origin?.get(id))?.children ?? [];
    const base = after ? (before?.children ?? []) : ours;
    const members = new Set(
      [...theirs, ...candidates].filter((child) => this.#get(child)?.parent === id),
    );
    const children = mergeOrder({ base, ours, theirs }, members);
    const chosen = node.alternatives?.chosen;
    const lostChoice = chosen && !members.has(chosen) && { alternatives: { chosen: null } };
    this.#result.set(id, { ...node, children, ...lostChoice });
  }
}

/** True when the patch was made for this very tree, and moves nothing that could close a cycle. */
function stillFits(patch: Patch, tree: TreeReader): boolean {
  return patch.changes.every((change) => {
    const [before, after] = change;
    if (before && after && before.parent !== after.parent) return false;
    return (tree.get(changedId(change)) ?? null) === before;
  });
}

/**
 * The same edit for a tree that has changed since the patch was made, such as by another tab.
 * Both sides keep their work, and the result is always a tree. An edit beats a removal: the node
 * comes back under its ancestors where `origin` (the tree that the patch was applied to) has them,
 * and otherwise under the root.
 */
export function rebase(patch: Patch, tree: TreeReader, origin?: TreeReader): Patch {
  if (stillFits(patch, tree)) return patch;
  return { label: patch.label, changes: new Rebase(patch, tree, origin).changes() };
}
