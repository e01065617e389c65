import fc from 'fast-check';
import { expect, it } from 'vitest';
import { anyEdit, makeEdit, treeOf } from '../../test/support/plan-edits';
import { edit } from '../../test/support/plans';
import { anyPricing, price } from '../../test/support/pricing';
import { runAtOnce } from '../common/steps';
import { WIDE } from '../tree/child-cache';
import { invert } from '../tree/patch';
import { LIKELIHOOD, PERCENT, QUANTITY, UNIT_PRICE } from '../tree/patterns';
import { nodeAt, projectOf, type Tree } from '../tree/tree';
import { branchOf, pathTo } from '../tree/walk';
import { bottomLine, countedRows, rowsLeftOut } from './counted';
import { formatTotal, sum } from './total';
import { Totals } from './totals';
import { totalsInSteps } from './totals-in-steps';

type Figures = { amount: number; low: number; high: number } | null;

class Cycle extends Error {}

/**
 * The rule for amounts that can count, written as plainly as possible and with no memory.
 * `null` is a branch without such an amount.
 */
function recount(tree: Tree, id: string, path: string[] = []): Figures {
  if (path.includes(id)) throw new Cycle();
  const isRisk = (one: string) => one !== 'root' && LIKELIHOOD.key in nodeAt(tree, one).fields;
  const line = (one: string) => pathTo(tree, one).map((node) => node.id);
  const again = (other: string) => {
    const figures = recount(tree, other, [...path, id]);
    return line(other).some((one) => isRisk(one) && !line(id).includes(one)) ? null : figures;
  };
  const add = (all: Figures[]): Figures => {
    const priced = all.filter((one) => one !== null);
    const total = (end) => priced.reduce((sum, one) => sum + one[end], 0);
    return priced.length
      ? { amount: total('amount'), low: total('low'), high: total('high') }
      : null;
  };
  const times = (of, by) => ({ amount: of.amount * by, low: of.low * by, high: of.high * by });
  const { fields, children, alternatives, parent, percentOf } = nodeAt(tree, id);
  const above = parent === null ? undefined : nodeAt(tree, parent);
  const worth = (money) =>
    times(
      { low: money.amount, high: money.amount, ...money },
      money.currency === 'USD' ? 1 : projectOf(tree).rates.EUR.price,
    );
  const quantity = (node) =>
    node.fields[QUANTITY.key] ??
    (tree.get(node.parent)?.alternatives && quantity(tree.get(node.parent)));

  let own: Figures = null;
  if (fields.cost) own = worth(fields.cost);
  else if (fields[PERCENT.key] !== undefined) {
    const inside = (a, b) => a !== b && branchOf(tree, b).some((node) => node.id === a);
    const picked = [...new Set(percentOf ?? [])].filter((one) => tree.get(one));
    const base = percentOf
      ? picked.filter((one) => !picked.some((other) => inside(one, other)))
      : above?.children.slice(0, above.alternatives ? 0 : above.children.indexOf(id));
    const nothing = { amount: 0, low: 0, high: 0 };
    const options = branchOf(tree, 'root').flatMap((node) =>
      node.alternatives ? node.children : [],
    );
    const holds = (option, one) => option === one || inside(one, option);
    const isOfOption = (one) => options.some((option) => holds(option, one) && !holds(option, id));
    if (percentOf) base.forEach(again);
    if (base?.length && !(percentOf && base.some(isOfOption)))
      own = times(add(base.map(again)) ?? nothing, +fields[PERCENT.key] / 100);
  } else if (fields[UNIT_PRICE.key]) {
    own = times(worth(fields[UNIT_PRICE.key]), quantity(nodeAt(tree, id)));
  }
  if (!alternatives) return add([own, ...children.map(again)]);
  const all = children.map((child) => [child, again(child)] as const);
  const chosen = all.filter(([child]) => child === alternatives.chosen);
  const options = (chosen.length ? chosen : all).flatMap(([, figures]) => figures ?? []);
  if (options.length === 0) return own;
  const ends = (end) => options.map((option) => option[end]);
  return {
    amount: Math.max(...ends('amount')),
    low: Math.min(...ends('low')),
    high: Math.max(...ends('high')),
  };
}

const SMALL = { a: { b: { c: {} }, d: {} }, e: { f: {}, g: {} } };
const wide = Object.fromEntries(Array.from({ length: 3 * WIDE }, (_, at) => [`w${at}`, {}]));

/** Calls `check` after each of some edits, with totals that have followed them all. */
function afterAnyEdits(shape, alwaysCounts: boolean, check: (tree, totals, id) => void) {
  const pricing = alwaysCounts
    ? anyPricing([undefined], ['USD', 'EUR'])
    : anyPricing([undefined, undefined, 'mo', 'm²'], ['USD', 'USD', 'EUR', 'GBP']);
  const step = fc.tuple(anyEdit, pricing, fc.boolean(), fc.nat(50));
  fc.assert(
    fc.property(fc.array(step, { minLength: 10, maxLength: 30 }), (steps) => {
      const tree = treeOf(shape);
      edit(tree, (draft) => price(draft, { node: 0, other: 4, kind: 'rate' }, alwaysCounts));
      const totals = new Totals(tree);
      // Preparing is left unfinished across edits, as a review's is.
      let preparing = totals.prepare();
      tree.subscribe((patch) => {
        totals.update(patch);
        if (preparing.next().done) preparing = totals.prepare();
      });
      for (const [at, [structural, pricing, undo, asked]] of steps.entries()) {
        edit(tree, (draft) => price(draft, pricing, alwaysCounts));
        const patch = edit(tree, (draft) => makeEdit(draft, structural, `n${at}`));
        const nodes = branchOf(tree, tree.rootId);
        check(tree, totals, nodes[asked % nodes.length].id);
        if (asked % 3) check(tree, totals, tree.rootId);
        if (undo) tree.apply(invert(patch));
      }
    }),
  );
}

it.each([
  ['a small plan', SMALL],
  ['a very wide branch', { a: { b: {} }, e: wide }],
])('matches a rebuild after any edits and undos in %s', (_, shape) => {
  afterAnyEdits(shape, false, (tree, totals, id) => {
    const rebuilt = new Totals(tree);
    expect(totals.of(id)).toEqual(rebuilt.of(id));
    expect(totals.exposureOf(id)).toEqual(rebuilt.exposureOf(id));
    expect(totals.risks).toEqual(rebuilt.risks);
    if (id === tree.rootId) expect(runAtOnce(totalsInSteps(tree)).of(id)).toEqual(rebuilt.of(id));
    expect(totals.leftOut(id)).toBe(rowsLeftOut(rebuilt, id).length);
  });
});

it('follows the rule as it is plainly written', () => {
  let compared = 0;
  afterAnyEdits(SMALL, true, (tree, totals, id) => {
    let wanted: Figures;
    try {
      wanted = recount(tree, id);
    } catch (error) {
      if (error instanceof Cycle) return;
      throw error;
    }
    const { amount = 0, low = 0, high = 0 } = wanted ?? {};
    const got = bottomLine(totals.of(id), 'USD');
    expect(got.amount).toBeCloseTo(amount, 6);
    expect(got.low).toBeCloseTo(Math.min(low, high), 6);
    expect(got.high).toBeCloseTo(Math.max(low, high), 6);
    compared++;
  });
  expect(compared).toBeGreaterThan(1000);
});

it('names rows whose own amounts add up to the figure', () => {
  afterAnyEdits(SMALL, false, (_, totals, id) => {
    const rows = [...countedRows(totals, id)].filter(({ inDearest }) => inDearest);
    const added = bottomLine(sum(rows.map(({ own }) => own.total)), 'USD');
    expect(added.amount).toBeCloseTo(bottomLine(totals.of(id), 'USD').amount, 6);
  });
});

it('shows a range until an option is chosen, and keeps apart what cannot count', () => {
  const tree = treeOf({ quotes: { low: {}, high: {}, none: {} }, seats: {}, rent: {}, fee: {} });
  edit(tree, (draft) => {
    draft.update('quotes', { alternatives: { chosen: null } });
    draft.setField('low', 'cost', { amount: 100, currency: 'USD' });
    draft.setField('high', 'cost', { amount: 250, currency: 'USD' });
    draft.setField('seats', 'cost', { amount: 10, currency: 'USD', per: 'user/mo' });
    draft.setField('rent', 'cost', { amount: 900, currency: 'USD', per: 'mo' });
    draft.setField('fee', 'cost', { amount: 40.5, currency: 'EUR' });
  });
  const shown = () => formatTotal(new Totals(tree).of('root'));
  expect(shown()).toBe('$100–$250 + €40.50 + $900/mo');
  edit(tree, (draft) => draft.update('quotes', { alternatives: { chosen: 'high' } }));
  expect(shown()).toBe('$250 + €40.50 + $900/mo');
  expect(rowsLeftOut(new Totals(tree), 'root').map(({ id }) => id)).toEqual([
    'seats',
    'rent',
    'fee',
  ]);
});

it('does not drift over a long column', () => {
  const tree = treeOf({});
  edit(tree, (draft) => {
    const fields = { cost: { amount: 0.1, currency: 'USD' } };
    for (let row = 0; row < 30_001; row++) draft.add('root', { fields });
  });
  expect(bottomLine(new Totals(tree).of('root'), 'USD').amount).toBe(3000.1);
});
