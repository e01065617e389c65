import { expect, it } from 'vitest';
import { createNode } from '../../tree/node';
import { leftoverFields } from './node-fields';
import { editableText, readText } from './property';

const canadian = { pattern: 'generic', currency: 'CAD' };

it.each([
  { amount: 1200, currency: 'USD' },
  { amount: 1200, currency: 'CAD' },
  { amount: 1.125, currency: 'KWD' },
  { amount: -40.5, currency: 'EUR' },
  { amount: 300, currency: 'CNY' },
  { amount: 10, currency: 'USD', per: 'user/mo' },
  1.125,
  -3,
])('offers %j for editing as text that reads back the same', (value) => {
  const field = {
    key: 'a',
    label: 'A',
    type: typeof value === 'number' ? 'number' : 'money',
  } as const;
  expect(readText(editableText(value, field, canadian), field, canadian)).toEqual({ value });
});

it('finds the filled fields that the project does not define, with their own labels', () => {
  const node = createNode({ fields: { vendor: 'A', valuationImpact: 'High', risk: '', rack: 4 } });
  expect(leftoverFields(node, canadian)).toEqual([
    { key: 'valuationImpact', label: 'Valuation impact', type: 'text' },
    { key: 'rack', label: 'rack', type: 'number' },
  ]);
});
