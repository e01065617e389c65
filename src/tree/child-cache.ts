import type { NodeId, TreeNode } from './node';
import { type Patch, sharedEnds } from './patch';
import { nodeAt, type TreeReader } from './tree';

/** Under this many children, looking each one up again is as quick as remembering. */
export const WIDE = 32;
/** Each changed child is searched for in the list. Past this many, starting afresh is quicker. */
const MOST_CHANGED = 16;

interface Entry<Value> {
  readonly children: readonly NodeId[];
  readonly values: Value[];
  readonly changed: Set<NodeId>;
}

/** A value for each child of a node. After an edit among 100,000 siblings, few are derived again. */
export class ChildCache<Value> {
  readonly #tree: TreeReader;
  readonly #derive: (child: TreeNode) => Value;
  readonly #entries = new Map<NodeId, Entry<Value>>();

  /** `derive` may read the child's own record only. */
  constructor(tree: TreeReader, derive: (child: TreeNode) => Value) {
    this.#tree = tree;
    this.#derive = derive;
  }

  valuesOf(parent: NodeId, children: readonly NodeId[]): readonly Value[] {
    const valueFor = (id: NodeId): Value => this.#derive(nodeAt(this.#tree, id));
    if (children.length < WIDE) return children.map(valueFor);
    const entry = this.#entries.get(parent);
    const values = entry ? refresh(entry, children, valueFor) : children.map(valueFor);
    this.#entries.set(parent, { children, values, changed: new Set() });
    return values;
  }

  /** For values that depend on something besides the child's record, when that has changed. */
  renew(isStale: (value: Value) => boolean): void {
    for (const { children, values } of this.#entries.values()) {
      values.forEach((value, at) => {
        const child = isStale(value) && this.#tree.get(children[at] ?? '');
        if (child) values[at] = this.#derive(child);
      });
    }
  }

  forget(parent: NodeId): void {
    this.#entries.delete(parent);
  }

  /** Call after each patch has been applied. */
  update({ changes }: Patch): void {
    if (this.#entries.size === 0) return;
    for (const { 0: before, 1: after } of changes) {
      if (before && !after) this.#entries.delete(before.id);
      if (!after || after.parent === null) continue;
      const changed = this.#entries.get(after.parent)?.changed.add(after.id);
      if (changed && changed.size > MOST_CHANGED) this.#entries.delete(after.parent);
    }
  }
}

function refresh<Value>(
  entry: Entry<Value>,
  children: readonly NodeId[],
  valueFor: (id: NodeId) => Value,
): Value[] {
  let { values } = entry;
  if (children !== entry.children) {
    const [head, tail] = sharedEnds(entry.children, children);
    const between = children.slice(head, children.length - tail).map(valueFor);
    values = values.slice(0, head).concat(between, values.slice(values.length - tail));
  }
  for (const id of entry.changed) {
    const index = children.indexOf(id);
    if (index >= 0) values[index] = valueFor(id);
  }
  return values;
}
