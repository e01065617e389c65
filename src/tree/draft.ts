import { createNode, type FieldValue, type NodeContent, type NodeId, type TreeNode } from './node';
import type { Change, Patch } from './patch';
import { nodeAt, type TreeReader } from './tree';
import { branchOf, isWithin } from './walk';

/** Collects edits over a tree without touching it, and gives them back as one patch. */
export class Draft implements TreeReader {
  readonly rootId: NodeId;
  readonly #base: TreeReader;
  readonly #edited = new Map<NodeId, TreeNode | null>();
  /** Child lists that this draft made and may change in place, which keeps bulk edits linear. */
  readonly #ownLists = new WeakSet<readonly NodeId[]>();

  constructor(base: TreeReader) {
    this.#base = base;
    this.rootId = base.rootId;
  }

  get(id: NodeId): TreeNode | undefined {
    const edited = this.#edited.get(id);
    return edited === undefined ? this.#base.get(id) : (edited ?? undefined);
  }

  /** A key set to `undefined` is removed. */
  update(id: NodeId, content: Partial<NodeContent>): void {
    const node = nodeAt(this, id);
    const keys = Object.keys(content) as (keyof NodeContent)[];
    if (keys.every((key) => content[key] === node[key])) return;
    const updated = { ...node, ...content };
    for (const key of keys) {
      if (content[key] === undefined) delete updated[key];
    }
    this.#edited.set(id, Object.freeze(updated));
  }

  /** `undefined` clears the field. */
  setField(id: NodeId, key: string, value: FieldValue | undefined): void {
    const fields = new Map(Object.entries(nodeAt(this, id).fields));
    if (fields.get(key) === value) return;
    if (value === undefined) fields.delete(key);
    else fields.set(key, value);
    this.update(id, { fields: Object.fromEntries(fields) });
  }

  /** Adds a childless node, last among its siblings unless `index` says otherwise. */
  add(parent: NodeId, content: Partial<NodeContent> & { id?: NodeId }, index?: number): NodeId {
    const node = createNode({ ...content, parent, children: [] });
    if (this.get(node.id)) throw new Error(`The plan already has a node "${node.id}".`);
    this.#attach(node.id, parent, index);
    this.#edited.set(node.id, node);
    return node.id;
  }

  /** `index` counts the new siblings without the moved node. */
  move(id: NodeId, parent: NodeId, index?: number): void {
    if (isWithin(this, parent, id)) throw new Error('A branch cannot move into itself.');
    const changesParent = nodeAt(this, id).parent !== parent;
    this.#detach(id, changesParent);
    this.#attach(id, parent, index);
    if (changesParent) this.#edited.set(id, Object.freeze({ ...nodeAt(this, id), parent }));
  }

  /** Removes a branch. Dependencies and groups that name it stay, and readers pass over them. */
  remove(id: NodeId): void {
    const branch = branchOf(this, id);
    this.#detach(id, true);
    for (const node of branch) this.#edited.set(node.id, null);
  }

  toPatch(label: string): Patch {
    const changes: Change[] = [];
    for (const [id, after] of this.#edited) {
      const before = this.#base.get(id) ?? null;
      if (after) this.#ownLists.delete(after.children);
      if (before !== after) changes.push([before, after]);
    }
    return { label, changes };
  }

  #attach(id: NodeId, parent: NodeId, index: number | undefined): void {
    const siblings = this.#editableChildren(parent);
    siblings.splice(index ?? siblings.length, 0, id);
  }

  #detach(id: NodeId, leavesParent: boolean): void {
    const { parent } = nodeAt(this, id);
    if (parent === null) throw new Error('The root cannot be moved or removed.');
    const siblings = this.#editableChildren(parent);
    siblings.splice(siblings.indexOf(id), 1);
    if (leavesParent && nodeAt(this, parent).alternatives?.chosen === id) {
      this.update(parent, { alternatives: { chosen: null } });
    }
  }

  #editableChildren(id: NodeId): NodeId[] {
    const node = nodeAt(this, id);
    if (this.#ownLists.has(node.children)) return node.children as NodeId[];
    const children = [...node.children];
    this.#ownLists.add(children);
    this.#edited.set(id, Object.freeze({ ...node, children }));
    return children;
  }
}
