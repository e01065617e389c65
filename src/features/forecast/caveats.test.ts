// @vitest-environment node
import { expect, it } from 'vitest';
import { dayAt, simulated } from '../../../test/support/forecasts';
import { planOf, type RowSketch } from '../../../test/support/schedules';
import { LIKELIHOOD, PERCENT } from '../../tree/patterns';
import { caveatsOf } from './caveats';

const cost = (amount: number, currency = 'USD') => ({ cost: { amount, currency } });
const chance = (likelihood: string) => ({ [LIKELIHOOD.key]: likelihood });
const DONE = { pmStatus: 'Done' };
const said = (forecast) => caveatsOf(forecast).map(({ label, ids }) => [label, ...ids]);

it.each<[string, RowSketch]>([
  [
    'a constraint',
    { takes: '10d', timing: { constraints: [{ type: 'finishNoLater', at: '2027-01-29' }] } },
  ],
  ['a hold', { takes: '10d', timing: { hold: { start: '2027-01-18', finish: '2027-01-29' } } }],
  ['dates alone', { start: '2027-01-18', due: '2027-01-29' }],
])('says how often %s hides an overrun', (_, fixed) => {
  const rows = { a: { takes: '10 days (8–20 days)' }, b: { ...fixed, after: ['a'] } };
  const forecast = simulated(planOf(rows), { runs: 2000 });
  expect(said(forecast)).toEqual([['Fixed dates', 'b']]);
  expect(forecast.overruling.share).toBeGreaterThan(0.6);
  expect(forecast.overruling.share).toBeLessThan(0.87);
});

it.each([{ statusDate: '2027-05-17' }, {}])('doubts only what a task has left, with %o', (now) => {
  const timing = { actualStart: '2027-01-04', percentComplete: 95 };
  const plan = planOf({ a: { takes: '100 days', timing } }, now);
  const { finish } = simulated(plan, { runs: 2000, defaultSpreads: true });
  expect([dayAt(finish, 1), dayAt(finish, 99)]).toEqual(['2027-05-21', '2027-05-25']);
});

it('gives time to a risk in an option that has none of its own', () => {
  const { finish } = simulated(
    planOf({
      group: { alternatives: { chosen: null } },
      a: { under: 'group', takes: '5d' },
      b: { under: 'group' },
      flood: { under: 'b', takes: '20d', fields: chance('100%') },
    }),
  );
  expect([dayAt(finish, 40), dayAt(finish, 60)]).toEqual(['2027-01-08', '2027-01-29']);
});

it('fixes the costs under a finished row, and names the risks there', () => {
  const rows = {
    task: { takes: '1d', fields: DONE },
    part: { under: 'task', fields: cost(1000) },
    flood: { under: 'task', fields: { ...cost(500), ...chance('50%') } },
  };
  const forecast = simulated(planOf(rows), { defaultSpreads: true });
  expect(forecast.cost.percentiles[0]).toBe(1000);
  expect(forecast.cost.percentiles[100]).toBe(1500);
  expect(said(forecast)).toEqual([['Risks in finished work', 'flood']]);
});

it('names the rows that wait for a price, and no plain task', () => {
  const rows = {
    venue: { fields: cost(900) },
    lanyards: { fields: { line_quantity: 300 } },
    rehearse: { takes: '1d' },
  };
  expect(said(simulated(planOf(rows), { runs: 100 }))).toEqual([['No price yet', 'lanyards']]);
});

it('expects unsourced income to fall short rather than to grow', () => {
  const outcome = simulated(planOf({ grant: { fields: cost(-300) } }), { defaultSpreads: true });
  expect(outcome.cost.mean).toBeCloseTo((-360 - 300 - 180) / 3, -0.7);
});

it('counts a risk once in its bar where a percentage is of it', () => {
  const rows = {
    flood: { fields: { ...cost(1000), ...chance('50%') } },
    fee: { fields: { [PERCENT.key]: 50 }, percentOf: ['flood'] },
  };
  const [{ down, up }] = simulated(planOf(rows)).cost.drivers;
  expect(Math.abs(down) + Math.abs(up)).toBeCloseTo(1500, -1);
});

it('names the risks that cannot count, unless their option was turned down', () => {
  const foreign = { ...cost(10, 'EUR'), ...chance('50%') };
  const rows = {
    group: { alternatives: { chosen: 'a' } },
    a: { under: 'group', fields: cost(5) },
    b: { under: 'group' },
    unwanted: { under: 'b', fields: foreign },
    flood: { fields: foreign },
  };
  expect(said(simulated(planOf(rows), { runs: 100 }))).toEqual([['Not counted', 'flood']]);
});
