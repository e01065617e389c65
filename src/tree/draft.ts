import { eachOf, runAtOnce, type Steps } from '../common/steps';
import type { FieldValue } from '../fields/values';
import { createNode, type NodeContent, type NodeId, type TreeNode } from './node';
import type { Change, Patch } from './patch';
import { nodeAt, type TreeReader } from './tree';
import { branchOf, byParent, pathTo } from './walk';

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
    this.#attach([node.id], parent, index);
    this.#edited.set(node.id, node);
    return node.id;
  }

  /** Adds whole branches. Their tops are the nodes that name `parent` as theirs, in order. */
  graft(nodes: readonly TreeNode[], parent: NodeId, index?: number): NodeId[] {
    const taken = nodes.find((node) => this.get(node.id));
    if (taken) throw new Error(`The plan already has a node "${taken.id}".`);
    const tops = nodes.filter((node) => node.parent === parent).map((node) => node.id);
    this.#attach(tops, parent, index);
    for (const node of nodes) this.#edited.set(node.id, node);
    return tops;
  }

  /** `index` counts the new siblings without the moved node. */
  move(id: NodeId, parent: NodeId, index?: number): void {
    this.moveAll([id], parent, index);
  }

  moveAll(ids: readonly NodeId[], parent: NodeId, index?: number): void {
    const above = new Set(pathTo(this, parent).map((node) => node.id));
    if (ids.some((id) => above.has(id))) throw new Error('A branch cannot move into itself.');
    this.#detach(ids, parent);
    this.#attach(ids, parent, index);
    for (const id of ids) {
      const node = nodeAt(this, id);
      if (node.parent !== parent) this.#edited.set(id, Object.freeze({ ...node, parent }));
    }
  }

  /** Removes a branch. Dependencies and groups that name it stay, and readers pass over them. */
  remove(id: NodeId): void {
    this.removeAll([id]);
  }

  removeAll(ids: readonly NodeId[]): void {
    this.#detach(ids, null);
    for (const branch of ids.map((id) => branchOf(this, id))) {
      for (const node of branch) this.#edited.set(node.id, null);
    }
  }

  toPatch(label: string): Patch {
    return runAtOnce(this.patchInSteps(label));
  }

  *patchInSteps(label: string): Steps<Patch> {
    const changes: Change[] = [];
    yield* eachOf(this.#edited, (entry) => {
      const before = this.#base.get(entry[0]) ?? null;
      const after = entry[1];
      if (after) this.#ownLists.delete(after.children);
      if (before !== after) changes.push([before, after]);
    });
    return { label, changes };
  }

  #attach(ids: readonly NodeId[], parent: NodeId, index: number | undefined): void {
    const siblings = this.#editableChildren(parent);
    if (ids.length === 1) {
      siblings.splice(index ?? siblings.length, 0, ids[0] as NodeId);
      return;
    }
    const later = siblings.splice(index ?? siblings.length);
    for (const id of ids.concat(later)) siblings.push(id);
  }

  #detach(ids: readonly NodeId[], destination: NodeId | null): void {
    for (const [parent, leaving] of byParent(this, ids)) {
      if (parent === null) throw new Error('The root cannot be moved or removed.');
      removeFrom(this.#editableChildren(parent), leaving);
      const chosen = nodeAt(this, parent).alternatives?.chosen;
      if (parent !== destination && chosen && leaving.includes(chosen)) {
        this.update(parent, { alternatives: { chosen: null } });
      }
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

function removeFrom(list: NodeId[], ids: readonly NodeId[]): void {
  if (ids.length === 1) {
    list.splice(list.indexOf(ids[0] as NodeId), 1);
    return;
  }
  const leaving = new Set(ids);
  let kept = 0;
  for (const id of list) {
    if (!leaving.has(id)) list[kept++] = id;
  }
  list.length = kept;
}
