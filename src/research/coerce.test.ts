import * as v from 'valibot';
import { expect, it } from 'vitest';
import { readJson } from './lenient-json';

const schema = v.object({
  kind: v.picklist(['search', 'done']),
  note: v.optional(v.string(), ''),
  price: v.nullable(v.string()),
  rank: v.number(),
  sources: v.array(v.number()),
});
const LOOSE = { kind: 'Done', note: null, price: { amount: 9, currency: 'EUR' }, rank: '2' };
const read = (reply: object) => readJson(JSON.stringify({ ...LOOSE, ...reply }), schema);

it('mends loose types', () => {
  expect(read({ source: '[1][3]' })).toEqual({
    value: { kind: 'done', note: '', price: '9 EUR', rank: 2, sources: [1, 3] },
  });
});

it('takes no source number from an address', () => {
  expect(read({ sources: ['https://own.example/1'] })).toMatchObject({ value: { sources: [] } });
});

it('refuses what it cannot mend', () => {
  expect(read({ sources: [], rank: 'first' })).toHaveProperty('complaint');
});
