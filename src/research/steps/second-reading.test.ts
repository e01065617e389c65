import { expect, it } from 'vitest';
import { disagreementWith } from './second-reading';

const monthly = { amount: 30, currency: 'USD', per: 'mo' };

it('doubts a rate that lacks a unit which the model read', () => {
  expect(disagreementWith(monthly, '30 USD per workspace per month')).toContain(
    'a rate, such as by',
  );
});

it.each(['30 USD per month', '30 USD per unit per month'])('agrees with %s', (meaning) => {
  expect(disagreementWith(monthly, meaning)).toBeUndefined();
});
