import { type NodeId, nameOf, type TreeNode } from '../tree/node';
import { PERCENT } from '../tree/patterns';
import { nodeAt, type TreeReader } from '../tree/tree';
import { pathTo } from '../tree/walk';

const NONE: ReadonlySet<NodeId> = new Set();

export const hasPercentage = ({ fields }: Pick<TreeNode, 'fields'>): boolean =>
  typeof fields[PERCENT.key] === 'number';

/** Where a branch's new rows go: last, but above the percentages that close it and should cover them. */
export function indexForNewRows(tree: TreeReader, parent: NodeId): number {
  const { children } = nodeAt(tree, parent);
  return children.findLastIndex((id) => !hasPercentage(nodeAt(tree, id))) + 1;
}

/** A plan's percentage rows, and what each is a percentage of. */
export class Percentages {
  readonly #tree: TreeReader;
  /** Those that are of the rows above them, by parent. */
  readonly #ofAbove = new Map<NodeId | null, Set<NodeId>>();
  readonly #ofPicked = new Set<NodeId>();

  constructor(tree: TreeReader) {
    this.#tree = tree;
  }

  add({ id, parent, percentOf }: TreeNode): void {
    if (percentOf) this.#ofPicked.add(id);
    else this.#ofAbove.set(parent, (this.#ofAbove.get(parent) ?? new Set<NodeId>()).add(id));
  }

  remove({ id, parent }: TreeNode): void {
    this.#ofPicked.delete(id);
    this.#ofAbove.get(parent)?.delete(id);
  }

  under(parent: NodeId): ReadonlySet<NodeId> {
    return this.#ofAbove.get(parent) ?? NONE;
  }

  get picking(): Iterable<NodeId> {
    return this.#ofPicked;
  }

  /** Those of the picked branches that are still there, without any that lies inside another. */
  pickedBy(node: TreeNode): NodeId[] {
    const picked = new Set(node.percentOf?.filter((id) => this.#tree.get(id)));
    return [...picked].filter((id) => {
      let above = nodeAt(this.#tree, id).parent;
      while (above !== null && !picked.has(above)) above = nodeAt(this.#tree, above).parent;
      return above === null;
    });
  }

  /** An option may not count at all, so only a row inside it can be a percentage of it. */
  optionAmong(row: TreeNode, picked: readonly NodeId[]): string | undefined {
    const around = new Set(pathTo(this.#tree, row.id).map(({ id }) => id));
    for (const id of picked) {
      const path = pathTo(this.#tree, id);
      const group = path.find((node, at) => {
        const option = path[at + 1];
        return node.alternatives && option && !around.has(option.id);
      });
      if (group)
        return `It is a percentage of an option. Pick the group, ${nameOf(group)}, instead.`;
    }
    return undefined;
  }

  /** Why a row cannot be a percentage of these branches, if one of them includes its own amount. */
  cycleIn(id: NodeId, picked: readonly NodeId[]): string | undefined {
    const affected = new Set([id]);
    for (const next of affected) {
      const node = nodeAt(this.#tree, next);
      if (picked.includes(next)) {
        return `It cannot be a percentage of ${nameOf(node)}, whose total depends on it.`;
      }
      for (const other of this.#ofPicked) {
        if (nodeAt(this.#tree, other).percentOf?.includes(next)) affected.add(other);
      }
      if (node.parent === null) continue;
      affected.add(node.parent);
      const { children, alternatives } = nodeAt(this.#tree, node.parent);
      const below = this.#ofAbove.get(node.parent);
      if (alternatives || !below?.size) continue;
      const later = children.slice(children.indexOf(next) + 1).find((child) => below.has(child));
      if (later !== undefined) affected.add(later);
    }
    return undefined;
  }
}
