import assert from 'node:assert/strict';
import { formatTotal } from '../../src/estimate/total';
import { Totals } from '../../src/estimate/totals';
import { Schedule } from '../../src/schedule/schedule';
import type { Tree } from '../../src/tree/tree';
import { reopen } from '../support/plan-files';

const DAY = /^\d{4}-\d\d-\d\d$/;
const SLIPS = ['NaN', 'Infinity', '∞', 'undefined', '[object', 'Invalid Date'];

export function checkFinite(value: unknown) {
  JSON.stringify(value, (key, part) => {
    assert.ok(typeof part !== 'number' || Number.isFinite(part), `${key} is ${part}`);
    return part;
  });
}

/** A message may repeat its input, but shows none of a program's slips. */
export function checkWords(message: string, input: string) {
  const slip = SLIPS.find((slip) => message.includes(slip) && !input.includes(slip));
  assert.ok(!slip, `${slip} in: ${message}`);
}

function figuresOf(tree: Tree) {
  const total = new Totals(tree, 'cost').of(tree.rootId);
  checkFinite(total);
  const schedule = new Schedule(tree, { today: '2030-01-01' });
  for (const node of tree.nodes()) {
    checkFinite(node);
    const dates = schedule.of(node.id);
    for (const day of dates ? [dates.startDay, dates.finishDay] : []) assert.match(day, DAY);
  }
  const finish = schedule.of(tree.rootId)?.finishDay;
  return { rows: tree.size, total: formatTotal(total), finish };
}

/** Its total and dates are real ones, and it is saved and opened again with the same. */
export async function checkPlan(tree: Tree) {
  const figures = figuresOf(tree);
  assert.deepEqual(figuresOf((await reopen(tree, 'json')).tree), figures);
  return figures;
}
