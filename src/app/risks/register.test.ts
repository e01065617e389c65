// @vitest-environment node
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { planOf, type RowSketch } from '../../../test/support/schedules';
import { runAtOnce } from '../../common/steps';
import { LIKELIHOOD } from '../../tree/patterns';
import { Project } from '../project/project';
import { registerOf } from './register';

const anyTask = fc.record({
  days: fc.integer({ min: 1, max: 9 }),
  after: fc.array(fc.nat(11), { maxLength: 2 }),
  riskDays: fc.option(fc.integer({ min: 1, max: 20 })),
});

function delaysOf(tasks, hasRisk: (at: number) => boolean) {
  const rows: Record<string, RowSketch> = {};
  tasks.forEach(({ days, after, riskDays }, at) => {
    // Links lead down the plan, so the risks are not met in the order in which they happen.
    const later = after.filter((other) => other > at && other < tasks.length);
    rows[`task ${at}`] = { takes: `${days} days`, after: later.map((other) => `task ${other}`) };
    if (!riskDays || !hasRisk(at)) return;
    const fields = { [LIKELIHOOD.key]: '50%' };
    rows[`risk ${at}`] = { under: `task ${at}`, takes: `${riskDays} days`, fields };
  });
  const entries = runAtOnce(registerOf(new Project('plan', planOf(rows))));
  return Object.fromEntries(entries.map(({ node, delay }) => [node.id, delay]));
}

it('gives each risk the delay that it has in a plan without the others', () => {
  let delaying = 0;
  fc.assert(
    fc.property(fc.array(anyTask, { minLength: 2, maxLength: 12 }), (tasks) => {
      const together = delaysOf(tasks, () => true);
      const alone = tasks.map((_, only) => delaysOf(tasks, (at) => at === only));
      expect(together).toEqual(Object.assign({}, ...alone));
      delaying += Object.values(together).filter(Boolean).length;
    }),
  );
  expect(delaying).toBeGreaterThan(100);
});
