import fc from 'fast-check';
import { expect } from 'vitest';
import { Draft } from '../../src/tree/draft';
import { Tree } from '../../src/tree/tree';
import { branchOf, isWithin } from '../../src/tree/walk';

/** From `{ a: { b: {} } }`: a node `a` under the root, with a child `b`. Ids are the names. */
export function treeOf(shape: object) {
  const tree = Tree.empty('root');
  const draft = new Draft(tree);
  const waiting: [string, object][] = [['root', shape]];
  for (const [parent, children] of waiting) {
    for (const [id, below] of Object.entries(children)) {
      waiting.push([draft.add(parent, { id, name: id }), below]);
    }
  }
  tree.apply(draft.toPatch('Build'));
  return tree;
}

/** Such as "a(b c) d", by name. */
export function sketch(tree: Tree, id = tree.rootId): string {
  const children = (tree.get(id)?.children ?? []).map((child) => {
    const below = sketch(tree, child);
    return `${tree.get(child)?.name}${below && `(${below})`}`;
  });
  return children.join(' ');
}

export function expectWholeTree(tree: Tree) {
  const listed = [...tree.nodes()].flatMap((node) => node.children.map((id) => [id, node.id]));
  const parented = [...tree.nodes()].filter((node) => node.parent !== null);
  expect(listed.sort()).toEqual(parented.map((node) => [node.id, node.parent]).sort());
  expect(branchOf(tree, tree.rootId)).toHaveLength(tree.size);
}

export const anyEdit = fc.record({
  kind: fc.constantFrom('add', 'mark', 'move', 'move', 'remove'),
  subject: fc.nat(50),
  target: fc.nat(50),
  index: fc.nat(3),
});

export type AnyEdit = typeof anyEdit extends fc.Arbitrary<infer Edit> ? Edit : never;

/** An added or marked node carries `tag` as a field, by which it can be found again. */
export function makeEdit(draft: Draft, { kind, subject, target, index }: AnyEdit, tag: string) {
  const ids = branchOf(draft, draft.rootId).map((node) => node.id);
  const [id, parent] = [ids[subject % ids.length], ids[target % ids.length]];
  if (kind === 'add') draft.add(parent, { id: tag, name: tag, fields: { [tag]: true } }, index);
  else if (kind === 'mark') draft.setField(id, tag, true);
  else if (kind === 'move' && !isWithin(draft, parent, id)) draft.move(id, parent, index);
  else if (kind === 'remove' && id !== draft.rootId) draft.remove(id);
}

export const tagsIn = (tree: Tree) => [...tree.nodes()].flatMap((node) => Object.keys(node.fields));
