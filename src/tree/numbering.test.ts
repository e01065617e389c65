import { expect, it } from 'vitest';
import { edit, planOf } from '../../test/support/plans';
import { Numbering } from './numbering';
import { rootOf } from './tree';

it('numbers rows by their places, and follows edits', () => {
  const tree = planOf(['A', '  B', '  C', '    D', 'E']);
  const numbering = new Numbering(tree);
  const numbers = (...ids: string[]) => ids.map((id) => numbering.of(id));
  expect(numbers('root', 'A', 'B', 'C', 'D', 'E')).toEqual(['', '1', '1.1', '1.2', '1.2.1', '2']);
  edit(tree, (draft) => draft.remove('B'));
  expect(numbers('C', 'D')).toEqual(['1.1', '1.1.1']);
});

it('is right in a long flat list, in whatever order it is asked', () => {
  const tree = planOf(Array.from({ length: 500 }, (_, at) => `r${at}`));
  const numbering = new Numbering(tree);
  for (const stride of [1, 7, 0, 493]) {
    const { children } = rootOf(tree);
    const places = children.map((_, at) => (at * stride) % children.length);
    expect(places.map((at) => numbering.of(children[at]))).toEqual(places.map((at) => `${at + 1}`));
    edit(tree, (draft) => draft.remove(children[3]));
  }
});
