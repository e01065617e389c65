import fc from 'fast-check';
import { expect, it } from 'vitest';
import { anyEdit, makeEdit, treeOf } from '../../test/support/plan-edits';
import { edit } from '../../test/support/plans';
import type { Money } from '../fields/money';
import { WIDE } from './child-cache';
import type { Draft } from './draft';
import { invert } from './patch';
import { formatTotal, Totals } from './totals';
import { nodeAt, type Tree } from './tree';
import { branchOf } from './walk';

type Sums = Record<string, [min: number, max: number]>;

/** The rule, written as plainly as possible and with no memory. */
function recount(tree: Tree, id: string): Sums {
  const { fields, children, alternatives } = nodeAt(tree, id);
  const cost = fields.cost as Money | undefined;
  const own: Sums = cost ? { [cost.currency + (cost.per ?? '')]: [cost.amount, cost.amount] } : {};
  const priced = (alternatives?.chosen ? [alternatives.chosen] : children)
    .map((child) => recount(tree, child))
    .filter((sums) => Object.keys(sums).length > 0);
  if (priced.length === 0) return own;
  const parts = alternatives ? priced : [own, ...priced];
  const add = (amounts: number[]) => amounts.reduce((sum, amount) => sum + amount, 0);
  const result: Sums = {};
  for (const unit of new Set(parts.flatMap(Object.keys))) {
    const [lows, highs] = [0, 1].map((end) => parts.map((part) => part[unit]?.[end] ?? 0));
    result[unit] = alternatives ? [Math.min(...lows), Math.max(...highs)] : [add(lows), add(highs)];
  }
  const units = Object.keys(result);
  const inUse = units.filter((unit) => result[unit].some((end) => end !== 0));
  const shown = inUse.length > 0 ? inUse : units.slice(0, 1);
  return Object.fromEntries(shown.map((unit) => [unit, result[unit]]));
}

const anyPricing = fc.record({
  node: fc.nat(50),
  kind: fc.constantFrom('cost', 'cost', 'cost', 'options', 'choose', 'plain'),
  cost: fc.record({
    amount: fc.integer({ min: -20, max: 900 }),
    currency: fc.constantFrom('USD', 'EUR'),
    per: fc.constantFrom(undefined, undefined, 'mo'),
  }),
});

function price(draft: Draft, { node, kind, cost }: { node: number; kind: string; cost: Money }) {
  const nodes = branchOf(draft, draft.rootId);
  const { id, children } = nodes[node % nodes.length];
  const chosen = (kind === 'choose' && children[node % children.length]) || null;
  if (kind === 'cost') draft.setField(id, 'cost', cost);
  else draft.update(id, { alternatives: kind === 'plain' ? undefined : { chosen } });
}

const wide = Object.fromEntries(Array.from({ length: WIDE + 1 }, (_, at) => [`w${at}`, {}]));
const anyStep = fc.tuple(anyEdit, anyPricing, fc.boolean(), fc.nat(50));

it.each([
  ['a small plan', { a: { b: { c: {} }, d: {} }, e: { f: {}, g: {} } }],
  ['a very wide branch', { a: { b: {} }, e: wide }],
])('matches a full recount after any edits and undos in %s', (_, shape) => {
  fc.assert(
    fc.property(fc.array(anyStep, { minLength: 8, maxLength: 25 }), (steps) => {
      const tree = treeOf(shape);
      const totals = new Totals(tree, 'cost');
      tree.subscribe((patch) => totals.update(patch));
      for (const [at, [structural, pricing, undo, asked]] of steps.entries()) {
        edit(tree, (draft) => price(draft, pricing));
        const patch = edit(tree, (draft) => makeEdit(draft, structural, `n${at}`));
        const nodes = branchOf(tree, tree.rootId);
        for (const { id } of [nodes[asked % nodes.length], ...(asked % 3 ? [nodes[0]] : [])]) {
          const lines = totals.of(id).map((l) => [l.currency + (l.per ?? ''), [l.min, l.max]]);
          expect(Object.fromEntries(lines)).toEqual(recount(tree, id));
        }
        if (undo) tree.apply(invert(patch));
      }
    }),
  );
});

it('shows a range until an option is chosen, and keeps currencies and rates apart', () => {
  const tree = treeOf({ quotes: { low: {}, high: {}, unpriced: {} }, licence: {}, fee: {} });
  edit(tree, (draft) => {
    draft.update('quotes', { alternatives: { chosen: null } });
    draft.setField('low', 'cost', { amount: 100, currency: 'USD' });
    draft.setField('high', 'cost', { amount: 250, currency: 'USD' });
    draft.setField('licence', 'cost', { amount: 10, currency: 'USD', per: 'user/mo' });
    draft.setField('fee', 'cost', { amount: 40.5, currency: 'EUR' });
  });
  const shown = () => formatTotal(new Totals(tree, 'cost').of('root'));
  expect(shown()).toBe('$100–$250 + €40.50 + $10/user/mo');
  edit(tree, (draft) => draft.update('quotes', { alternatives: { chosen: 'high' } }));
  expect(shown()).toBe('$250 + €40.50 + $10/user/mo');
});
