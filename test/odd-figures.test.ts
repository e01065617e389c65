// @vitest-environment node
// Figures at the edges of what can be written and counted.
import { expect, it } from 'vitest';
import { readValue } from '../src/fields/values';
import { readLagText } from '../src/formats/dependency-text';
import { open, totalOf } from './support/plan-files';

it.each([
  ['$1.2E+06', 1_200_000],
  ['1,5e6 €', 1_500_000],
  ['1e-7 USD', 0.0000001],
  ['$1.125E+00', 1.125],
])('reads the exponent of %s', (text, amount) => {
  expect(readValue(text, { type: 'money' }, { currency: 'USD' })).toMatchObject({
    value: { amount },
  });
});

it('counts an amount that a narrow column wrote with an exponent', async () => {
  const { tree } = await open('plan.csv', 'Item,Cost\nHall,$1.2E+06\nSign,$5\n');
  expect(totalOf(tree)).toBe('$1,200,005');
});

it('names a figure that is too large to count, and counts the rest', async () => {
  const { tree, warnings } = await open('plan.csv', 'Item,Cost\nHall,1e99\nSign,5\nDoor,7\n');
  expect([totalOf(tree), warnings.join()]).toEqual(['$12', expect.stringContaining('1e99')]);
});

it('keeps such a figure in JSON as text', async () => {
  const children = [1e308, 1e308, 5].map((cost) => ({ name: 'Row', cost }));
  const { tree } = await open('plan.json', JSON.stringify({ name: 'Plan', children }));
  expect(totalOf(tree)).toBe('$5');
  expect([...tree.nodes()].map(({ fields }) => fields.cost)).toContain('1e+308');
});

it('reads no lag that is longer than a schedule can be', () => {
  expect(readLagText('+99999999999d')).toBeUndefined();
});
