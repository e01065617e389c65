import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  type AnyEdit,
  anyEdit,
  expectWholeTree,
  makeEdit,
  sketch,
  tagsIn,
  treeOf,
} from '../../test/support/plan-edits';
import { edit } from '../../test/support/plans';
import type { Draft } from './draft';
import { invert } from './patch';
import { rebase } from './rebase';

type Edit = (draft: Draft) => unknown;

const SHAPE = { a: { a1: { a2: {} } }, b: { b1: {} }, c: {} };

function meet(ours: Edit, theirs: Edit, { before = (() => {}) as Edit, knowsOrigin = true } = {}) {
  const [here, there] = [treeOf(SHAPE), treeOf(SHAPE)];
  edit(here, before);
  edit(there, before);
  const patch = edit(here, ours);
  edit(there, theirs);
  const tags = [...tagsIn(here), ...tagsIn(there)];
  there.apply(rebase(patch, there, knowsOrigin ? here : undefined));
  expectWholeTree(there);
  return { tree: there, patch, tags };
}

const add = (id: string, parent: string, index?: number) => (draft: Draft) =>
  draft.add(parent, { id, name: id }, index);
const move = (id: string, parent: string, index?: number) => (draft: Draft) =>
  draft.move(id, parent, index);
const remove = (id: string) => (draft: Draft) => draft.remove(id);
const rename = (id: string, name: string) => (draft: Draft) => draft.update(id, { name });
const note = (notes: string) => (draft: Draft) => draft.update('c', { notes });

describe('rebase', () => {
  it.each<[string, Edit, Edit, string]>([
    ['two additions', add('x', 'root', 1), add('y', 'root'), 'a(a1(a2)) x b(b1) c y'],
    ['a rename and a move', rename('c', 'C'), move('c', 'b'), 'a(a1(a2)) b(b1 C)'],
    ['a reorder and an addition', move('c', 'root', 0), add('y', 'root', 1), 'c a(a1(a2)) y b(b1)'],
    ['two moves of one node', move('c', 'a'), move('c', 'b'), 'a(a1(a2) c) b(b1)'],
    ['moves into each other', move('a', 'b1'), move('b', 'a2'), 'a(a1(a2(b(b1)))) c'],
    ['an edit under their removal', rename('a2', 'kept'), remove('a'), 'a(a1(kept)) b(b1) c'],
    ['their edit under a removal', remove('a'), rename('a1', 'kept'), 'a(kept) b(b1) c'],
    ['an addition under their removal', add('x', 'b'), remove('b'), 'a(a1(a2)) b(x) c'],
    ['their move into a removal', remove('b'), move('c', 'b1'), 'a(a1(a2)) b(b1(c))'],
    ['two removals', remove('a'), remove('a1'), 'b(b1) c'],
  ])('keeps both sides of %s', (_case, ours, theirs, expected) => {
    expect(sketch(meet(ours, theirs).tree)).toBe(expected);
  });

  it('puts an edited node under the root when its ancestors are unknown', () => {
    const { tree } = meet(rename('a2', 'kept'), remove('a'), { knowsOrigin: false });
    expect(sketch(tree)).toBe('b(b1) c kept');
  });

  it.each([
    ['One. Two.', 'First. Two.', 'One. Two. Three.', 'First. Two. Three.'],
    ['One. Two.', 'One. Two. Three.', 'First. Two.', 'First. Two. Three.'],
    ['Call', 'Call Monday', 'Call the vendor', 'Call the vendor\nMonday'],
    ['Old', 'Mine', 'Theirs', 'Theirs\nMine'],
  ])('merges two edits of the note "%s"', (base, ours, theirs, expected) => {
    const { tree } = meet(note(ours), note(theirs), { before: note(base) });
    expect(tree.get('c')?.notes).toBe(expected);
  });

  it('merges fields by key and sources by address, with "__proto__" as a plain key', () => {
    const fill = (key: string, url: string) => (draft: Draft) => {
      draft.setField('c', key, 1);
      draft.update('c', { sources: [{ url, title: '', domain: '', retrieved: '' }] });
    };
    const { tree } = meet(fill('__proto__', 'https://a.example'), fill('x', 'https://b.example'));
    expect(Object.keys(tree.get('c')?.fields ?? {})).toEqual(['x', '__proto__']);
    expect(tree.get('c')?.sources).toHaveLength(2);
  });

  it('undoes a step without undoing what another tab did since', () => {
    const tree = treeOf(SHAPE);
    const patch = edit(tree, add('x', 'b'));
    edit(tree, add('y', 'b'));
    tree.apply(rebase(invert(patch), tree));
    expect(sketch(tree)).toBe('a(a1(a2)) b(b1 y) c');
  });

  const edits = fc.array(anyEdit, { maxLength: 8 });
  const all = (list: AnyEdit[], side: string) => (draft: Draft) => {
    for (const [index, one] of list.entries()) makeEdit(draft, one, `${side}${index}`);
  };

  it('always gives a tree that holds what either side wrote', () => {
    const property = fc.property(edits, edits, fc.boolean(), (ours, theirs, knowsOrigin) => {
      const { tree, tags } = meet(all(ours, 'ours'), all(theirs, 'theirs'), { knowsOrigin });
      expect(tagsIn(tree).sort()).toEqual(tags.sort());
    });
    fc.assert(property, { numRuns: 2000 });
  });

  it('gives the plain result on an unchanged tree, and nothing when applied again', () => {
    const property = fc.property(edits, (ours) => {
      const { tree, patch } = meet(all(ours, 'ours'), () => {});
      const plain = treeOf(SHAPE);
      plain.apply(patch);
      expect(sketch(tree)).toBe(sketch(plain));
      expect(rebase(patch, tree).changes).toEqual([]);
    });
    fc.assert(property, { numRuns: 500 });
  });
});
