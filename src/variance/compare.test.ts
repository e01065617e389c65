import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { anyEdit, makeEdit, treeOf } from '../../test/support/plan-edits';
import { edit } from '../../test/support/plans';
import { anyPricing, price } from '../../test/support/pricing';
import { planOf } from '../../test/support/schedules';
import { sumOf } from '../common/numbers';
import { sortedInSteps } from '../common/sorted';
import { runAtOnce } from '../common/steps';
import { bottomLine, countedRows } from '../estimate/counted';
import { countedLine } from '../estimate/total';
import { Totals } from '../estimate/totals';
import type { Draft } from '../tree/draft';
import { DURATION, LEAD_TIME, LIKELIHOOD } from '../tree/patterns';
import { projectOf, type Tree } from '../tree/tree';
import { branchOf } from '../tree/walk';
import { differenceOf } from './compare';
import { planStateOf } from './plan-state';

const stateOf = (tree: Tree) => runAtOnce(planStateOf(runAtOnce(tree.copy()), '2027-01-04'));

function sinceEdit(tree: Tree, change: (draft: Draft) => unknown) {
  const past = stateOf(tree);
  edit(tree, change);
  return runAtOnce(differenceOf(past, stateOf(tree)));
}

const kinds = ({ changes }) => changes.map(({ id, kind }) => `${id} ${kind}`);
const causes = ({ changes }) => changes.filter((one) => one.movesFinish).map(({ id }) => id);
const SHAPE = { a: { b: { c: {} }, d: {} }, e: { f: {}, g: {} } };

it('gives effects that add up to the change in total, after any edits', () => {
  const pricing = anyPricing([undefined, undefined, undefined, 'mo'], ['USD', 'USD', 'EUR']);
  const steps = fc.array(fc.tuple(anyEdit, pricing, pricing), { minLength: 4, maxLength: 12 });
  const totalOf = (tree: Tree) =>
    bottomLine(new Totals(tree).of('root'), projectOf(tree).currency).amount;
  let withEffects = 0;
  fc.assert(
    fc.property(steps, steps, fc.constantFrom('USD', 'USD', 'EUR'), (first, second, currency) => {
      const tree = treeOf(SHAPE);
      const play = (draft: Draft, edits, tag: string) => {
        for (const [at, [structural, ...prices]] of edits.entries()) {
          for (const one of prices) price(draft, one, false);
          makeEdit(draft, structural, `${tag}${at}`);
        }
      };
      edit(tree, (draft) => play(draft, first, 'old'));
      const before = totalOf(tree);
      const { cost, rate, changes, now } = sinceEdit(tree, (draft) => {
        play(draft, second, 'new');
        draft.update('root', { project: { ...projectOf(draft), currency } });
      });
      const counted = [...countedRows(now.totals, 'root')].flatMap(({ node, own, inDearest }) => {
        const line = inDearest && countedLine(own.total, currency);
        return line ? [[node.id, line.max] as const] : [];
      });
      const amounts = [...now.amounts].map(([{ id }, amount]) => [id, amount]);
      expect(new Map(amounts)).toEqual(new Map(counted));
      const sizes = changes.map(({ effect }) => Math.abs(effect));
      expect(sizes).toEqual(sizes.toSorted((a, b) => b - a));
      if (rate === undefined) return void expect([cost, currency]).toEqual([undefined, 'EUR']);
      expect(cost).toBeCloseTo(totalOf(tree) - before * rate, 5);
      expect(sumOf(changes, ({ effect }) => effect)).toBeCloseTo(cost, 5);
      if (cost !== 0) withEffects++;
    }),
    { numRuns: 400 },
  );
  expect(withEffects).toBeGreaterThan(150);
});

it('calls only the row that was moved moved', () => {
  const flat = () => treeOf({ a: {}, b: {}, c: {}, d: { e: {} } });
  expect(kinds(sinceEdit(flat(), (draft) => draft.add('root', { id: 'x' }, 0)))).toEqual([
    'x added',
  ]);
  expect(kinds(sinceEdit(flat(), (draft) => draft.move('a', 'root')))).toEqual(['a moved']);
  expect(kinds(sinceEdit(flat(), (draft) => draft.move('d', 'a')))).toEqual(['d moved']);
  expect(kinds(sinceEdit(flat(), (draft) => draft.remove('d')))).toEqual([
    'd removed',
    'e removed',
  ]);
  expect(kinds(sinceEdit(flat(), (draft) => draft.update('a', { pin: { x: 1, y: 1 } })))).toEqual(
    [],
  );
});

it('sorts a long list in steps as it would at once', () => {
  const items = Array.from({ length: 9001 }, (_, at) => ({ at, key: (at * 7919) % 50 }));
  const order = (a, b) => a.key - b.key;
  expect(runAtOnce(sortedInSteps(items, order))).toEqual(items.toSorted(order));
});

describe('the finish', () => {
  const house = () =>
    planOf({
      dig: { takes: '5 days' },
      walls: { takes: '5 days', after: ['dig'] },
      roof: { takes: '5 days', after: ['walls'] },
      garden: { takes: '2 days' },
    });

  it('names the edit that moved it, and neither what follows nor what has float', () => {
    const difference = sinceEdit(house(), (draft) => {
      draft.setField('dig', DURATION.key, '10 days');
      draft.setField('garden', DURATION.key, '3 days');
      draft.update('roof', { name: 'Tiles' });
    });
    expect(difference.finishDays).toBe(7);
    expect(kinds(difference)).toEqual(['dig changed', 'roof changed', 'garden changed']);
    expect(causes(difference)).toEqual(['dig']);
  });

  it('names a row that left the critical path', () => {
    expect(causes(sinceEdit(house(), (draft) => draft.remove('walls')))).toEqual(['walls']);
    const atRisk = sinceEdit(house(), (draft) => draft.setField('roof', LIKELIHOOD.key, '20%'));
    expect(causes(atRisk)).toEqual(['roof']);
  });

  it('names some row whenever edits to rows have moved it', () => {
    const timing = fc.record({
      kind: fc.constantFrom(
        'takes',
        'takes',
        'takes',
        'link',
        'link',
        'lead',
        'start',
        'choose',
        'risk',
      ),
      node: fc.nat(50),
      other: fc.nat(50),
    });
    const time = (draft: Draft, { kind, node, other }) => {
      const rows = branchOf(draft, 'root').slice(1);
      if (rows.length === 0) return;
      const { id, children } = rows[node % rows.length];
      const on = rows[other % rows.length].id;
      if (kind === 'takes') draft.setField(id, DURATION.key, `${1 + other} days`);
      if (kind === 'lead') draft.setField(id, LEAD_TIME.key, `${1 + other} days`);
      if (kind === 'start') draft.setField(id, 'pmStartDate', `2027-02-1${other % 10}`);
      if (kind === 'risk') draft.setField(id, LIKELIHOOD.key, other % 2 ? '10%' : undefined);
      if (kind === 'link') draft.update(id, { dependencies: on === id ? [] : [{ on }] });
      if (kind === 'choose') draft.update(id, { alternatives: { chosen: children[0] ?? null } });
    };
    let moved = 0;
    const before = fc.array(timing, { minLength: 8, maxLength: 16 });
    fc.assert(
      fc.property(before, fc.oneof(timing, anyEdit), (first, last) => {
        const tree = treeOf(SHAPE);
        const project = { ...projectOf(tree), schedule: { start: '2027-01-04' } };
        edit(tree, (draft) => draft.update('root', { project }));
        edit(tree, (draft) => first.map((one) => time(draft, one)));
        const difference = sinceEdit(tree, (draft) =>
          'node' in last ? time(draft, last) : makeEdit(draft, last, 'new'),
        );
        // A loop of links is broken wherever the outline's order says.
        fc.pre(
          [difference.past, difference.now].every((one) => !one.schedule.network.cycles.length),
        );
        expect(causes(difference).length > 0).toBe(difference.finishDays !== 0);
        if (difference.finishDays !== 0) moved++;
      }),
      { numRuns: 600 },
    );
    expect(moved).toBeGreaterThan(40);
  });
});
