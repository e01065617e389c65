// @vitest-environment node
import { expect, it } from 'vitest';
import { planOf } from '../../../test/support/schedules';
import { runAtOnce } from '../../common/steps';
import { Draft } from '../../tree/draft';
import { DURATION } from '../../tree/patterns';
import { finishInSteps, finishInWords } from './finish-effect';

it('finds a large plan’s finish in steps, whatever is deleted between them', () => {
  const rows = Array.from({ length: 5000 }, (_, at) => [`task${at}`, { takes: '1d' }]);
  const tree = planOf({ ...Object.fromEntries(rows), last: { takes: '1d', after: ['task7'] } });
  const patchOf = (change: (draft: Draft) => void) => {
    const draft = new Draft(tree);
    change(draft);
    return draft.toPatch('');
  };
  const patch = patchOf((draft) => draft.setField('task7', DURATION.key, '3d'));
  const words = 'Finish 5 Jan 2027 → 7 Jan 2027, 2 days later';
  expect(finishInWords(tree, patch)).toBe(words);
  const steps = finishInSteps(tree, patch);
  expect(steps.next().done).toBe(false);
  tree.apply(patchOf((draft) => draft.remove('last')));
  expect(runAtOnce(steps)).toBe(words);
});
