// @vitest-environment node
import { expect, it } from 'vitest';
import { usd } from '../../test/support/estimate-plans';
import { treeOf } from '../../test/support/pack-plans';
import { open } from '../../test/support/plan-files';
import type { RowSketch } from '../../test/support/schedules';
import { runAtOnce } from '../common/steps';
import { Totals } from './totals';
import { unpricedRows, unpricedWords } from './unpriced';

const unpricedIn = (tree) => runAtOnce(unpricedRows(new Totals(tree)));
const cost = (amount: number) => ({ fields: { cost: usd(amount) } });
const some = (under?: string) => ({ under, fields: { line_quantity: 3 } });
const risk = (under?: string) => ({ under, fields: { risk_likelihood: '20%', line_quantity: 1 } });
const choice = (chosen: string | null = null) => ({ alternatives: { chosen } });

it('finds nothing in a plan without amounts', () => {
  const tree = treeOf('Plan', { a: some(), b: { drafted: { name: 'b' } }, c: {} });
  expect(unpricedIn(tree)).toEqual({ waiting: [], others: [] });
});

it.each<[string, Record<string, RowSketch>, string, string?]>([
  ['a quantity', { phase: {}, a: some('phase'), b: some() }, 'a b'],
  ['a draft', { a: { drafted: { name: 'a' } }, b: { drafted: { name: 'renamed' } } }, 'a', 'b'],
  ['a task and a note', { a: { takes: '10 days' }, b: {} }, '', 'a b'],
  ['a typed 0', { a: { fields: { line_quantity: 3, cost: usd(0) } } }, ''],
  ['a quantity of 0', { a: { fields: { line_quantity: '0 m²' } } }, ''],
  ['a percentage', { a: { fields: { line_percent: 10 } } }, ''],
  ['a price that cannot count', { a: { fields: { line_price: usd(5) } } }, ''],
  ['a milestone', { a: { takes: '0 days', drafted: { name: 'a' } } }, ''],
  ['a lump sum', { lump: cost(9), part: { under: 'lump' }, a: some('part') }, ''],
  ['a risk and its heading', { risks: {}, a: risk('risks'), b: some('a') }, ''],
  ['an item with a risk', { a: some(), b: risk('a') }, 'a'],
  ['an item with details', { a: some(), b: { under: 'a' }, c: { under: 'a' } }, 'a'],
  ['an assembly', { a: some(), b: { under: 'a', ...cost(1) }, c: some('a') }, 'c'],
  ['a rejected option', { g: choice('a'), a: { under: 'g', ...cost(1) }, b: some('g') }, ''],
  ['a chosen option', { g: choice('a'), a: some('g'), b: { under: 'g', ...cost(1) } }, 'a'],
  ['a priced rival', { g: choice(), a: some('g'), b: { under: 'g', ...cost(1) } }, ''],
  ['an open choice', { g: { ...choice(), ...some() }, a: some('g'), b: some('g') }, 'g'],
  ['an open choice of items', { g: choice(), a: some('g'), b: some('g') }, 'g'],
  ['an estimate', { g: { ...choice('a'), ...cost(1) }, a: some('g') }, ''],
  [
    'an estimate that an option replaces',
    {
      g: { ...choice(), ...cost(1) },
      a: { under: 'g' },
      b: { under: 'a', ...cost(1) },
      c: some('a'),
    },
    'c',
  ],
])('judges %s', (_, rows, waiting, others = '') => {
  const found = unpricedIn(treeOf('Plan', { priced: cost(100), ...rows }));
  expect([found.waiting.join(' '), found.others.join(' ')]).toEqual([waiting, others]);
});

it('takes neither the notes nor the income of a sheet for rows that wait', async () => {
  const sheet = [
    'Item,Qty,Unit price,Total',
    'Chairs,10,$20,$200',
    'Tables,2,$150,$300',
    'Lanyards,300,,',
    'Lamps,4,$25,$100',
    'Total expenses,,,$600',
    'Income,,,',
    'Tickets,50,$10,$500',
    'Stalls,3,$90,$270',
    'Total income,,,$770',
    'Prices are from last spring,,,',
  ];
  const { tree } = await open('budget.csv', sheet.join('\n'));
  expect(new Totals(tree).of(tree.rootId)[0].max).toBe(600);
  const { waiting, others } = unpricedIn(tree);
  expect(waiting.map((id) => tree.get(id).name)).toEqual(['Lanyards']);
  expect(others.map((id) => tree.get(id).name)).not.toContain('Tickets');
});

it.each([
  [[], [], ''],
  [['a'], [], '1 row has no price yet. The total holds nothing for it.'],
  [[], ['a', 'b'], '2 rows have no amount. The total holds nothing for them.'],
  [
    ['a', 'b'],
    ['c'],
    '2 rows have no price yet, and 1 other row has no amount. The total holds nothing for them.',
  ],
])('words %j and %j', (waiting, others, words) => {
  expect(unpricedWords({ waiting, others })).toBe(words);
});
