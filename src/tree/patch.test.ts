import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { anyEdit, expectWholeTree, makeEdit, sketch, treeOf } from '../../test/support/plan-edits';
import { edit } from '../../test/support/plans';
import { Draft } from './draft';
import { HISTORY_LIMIT, History } from './history';
import { compose, invert, type Patch } from './patch';
import type { Tree } from './tree';

const SHAPE = { a: { b: { c: {} }, d: {} }, e: { f: {} }, g: {} };
const recordsOf = (tree: Tree) => new Map([...tree.nodes()].map((node) => [node.id, node]));
const anySteps = fc.array(fc.array(anyEdit, { maxLength: 5 }), { minLength: 2, maxLength: 6 });

describe('a patch', () => {
  it('keeps the tree whole, is undone by its inverse, and survives JSON', () => {
    fc.assert(
      fc.property(anySteps, (steps) => {
        const tree = treeOf(SHAPE);
        for (const [step, edits] of steps.entries()) {
          const before = recordsOf(tree);
          const patch = edit(tree, (draft) => {
            for (const [at, one] of edits.entries()) makeEdit(draft, one, `${step}.${at}`);
          });
          const after = recordsOf(tree);
          expectWholeTree(tree);
          tree.apply(invert(patch));
          expect(recordsOf(tree)).toEqual(before);
          tree.apply(JSON.parse(JSON.stringify(patch)));
          expect(recordsOf(tree)).toEqual(after);
        }
      }),
    );
  });

  it('composes with the next into one that does and undoes both', () => {
    fc.assert(
      fc.property(anyEdit, anyEdit, (first, second) => {
        const tree = treeOf(SHAPE);
        const before = recordsOf(tree);
        const both = compose(
          edit(tree, (draft) => makeEdit(draft, first, 'x')),
          edit(tree, (draft) => makeEdit(draft, second, 'y')),
        ) as Patch;
        const after = recordsOf(tree);
        tree.apply(invert(both));
        expect(recordsOf(tree)).toEqual(before);
        tree.apply(both);
        expect(recordsOf(tree)).toEqual(after);
      }),
    );
  });

  it('does not compose across an edit by someone else', () => {
    const tree = treeOf(SHAPE);
    const first = edit(tree, (draft) => draft.update('a', { name: 'x' }));
    edit(tree, (draft) => draft.update('a', { notes: 'theirs' }));
    const second = edit(tree, (draft) => draft.update('a', { name: 'xy' }));
    expect(compose(first, second)).toBeNull();
  });
});

describe('a draft', () => {
  it('moves and removes nodes of several parents at once', () => {
    const tree = treeOf(SHAPE);
    edit(tree, (draft) => draft.moveAll(['c', 'd', 'g'], 'e', 0));
    expect(sketch(tree)).toBe('a(b) e(c d g f)');
    edit(tree, (draft) => draft.removeAll(['a', 'd', 'f']));
    expect(sketch(tree)).toBe('e(c g)');
    expectWholeTree(tree);
  });

  it('refuses a move into the branch itself, and any move of the root', () => {
    const draft = new Draft(treeOf(SHAPE));
    expect(() => draft.move('a', 'c')).toThrow('into itself');
    expect(() => draft.remove('root')).toThrow('root');
  });

  it('clears a choice when the chosen option leaves, and not when it is reordered', () => {
    const tree = treeOf(SHAPE);
    edit(tree, (draft) => draft.update('a', { alternatives: { chosen: 'd' } }));
    edit(tree, (draft) => draft.move('d', 'a', 0));
    expect(tree.get('a')?.alternatives).toEqual({ chosen: 'd' });
    edit(tree, (draft) => draft.move('d', 'e'));
    expect(tree.get('a')?.alternatives).toEqual({ chosen: null });
  });
});

it('goes back 500 steps and forward again', () => {
  const tree = treeOf(SHAPE);
  const history = new History();
  for (let step = 1; step <= HISTORY_LIMIT + 10; step++) {
    history.record(edit(tree, (draft) => draft.update('a', { name: `${step}` })));
  }
  for (let patch = history.takeUndo(); patch; patch = history.takeUndo()) tree.apply(patch);
  expect(tree.get('a')?.name).toBe('10');
  for (let patch = history.takeRedo(); patch; patch = history.takeRedo()) tree.apply(patch);
  expect(tree.get('a')?.name).toBe('510');
});
