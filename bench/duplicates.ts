import { findSemanticDuplicate } from '../src/merge/items';
import { dirtied, f1, type LabelledPair, mean, readSets } from './duplicate-sets';
import type { Suite } from './suite';

const judge = ({ a, b }: LabelledPair): boolean => findSemanticDuplicate([a], b) !== null;

export const duplicates: Suite = {
  name: 'duplicates',
  needs: ['duplicates'],
  async run() {
    const sets = readSets();
    const rows = sets.map(({ name, pairs }) => ({
      work: name,
      value: f1(pairs, judge),
      unit: 'F1',
      note: `${pairs.length} pairs`,
    }));
    return [
      ...rows,
      {
        work: 'Mean',
        value: mean(rows.map(({ value }) => value)),
        unit: 'F1',
        atLeast: 82,
        note: 'the weights were fitted on these sets',
      },
      {
        work: 'Mean, with attributes slid into the names',
        value: mean(sets.map(({ pairs }) => f1(dirtied(pairs), judge))),
        unit: 'F1',
      },
    ];
  },
};
