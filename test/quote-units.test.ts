// @vitest-environment node
import { describe, expect, it } from 'vitest';
import { hedgeOfPrice } from '../src/evidence/hedges';
import { useQuotes } from './support/read-quote';

const read = useQuotes();

async function priced(text, parts, quantity) {
  const plan = `Item,Quantity,Cost\nGoods,${quantity},\nSurvey,,£0`;
  const quote = await read(text, { Goods: parts }, plan);
  return { ...quote, doubt: quote.doubts[0], total: await quote.accept() };
}

describe('a rate table’s unit', () => {
  const rated = (heading, unit, quantity) =>
    priced(
      `Item | ${heading} | Rate / Goods | ${unit} | £20.00`,
      { unitPrice: '£20.00' },
      quantity,
    );

  it.each([
    ['Unit', 'thousand', '8000'],
    ['Unit', 'TH', '8000'],
    ['Per', '1000', '8000'],
    ['Per', 'shift', '40 hours'],
    ['UOM', 'tin', '60 L'],
    ['Unit', 'each', '150 m²'],
    ['Einheit', 'm3', '12 t'],
    ['Unit', 'length', '120 m'],
  ])('under “%s”, “%s” does not multiply %s', async (heading, unit, quantity) => {
    const { doubt, total } = await rated(heading, unit, quantity);
    expect([doubt, total]).toEqual([expect.stringMatching(/per |no price by/), '£0']);
  });

  it.each([
    ['m2', '42 m²', '£840'],
    ['sq yd', '90 sq ft', '£200'],
    ['per tonne', '500 kg', '£10'],
    ['each', '12 goods', '£240'],
    ['ea', '12', '£240'],
  ])('“%s” prices %s', async (unit, quantity, total) => {
    expect(await rated('Unit', unit, quantity)).toMatchObject({ doubt: '', total });
  });
});

it.each(['30 m', '150 m²', '60 L', '80 guests'])(
  'does not multiply a price for each by %s',
  async (held) => {
    const { doubt, total } = await priced('Goods £32 each', { unitPrice: '£32 each' }, held);
    expect([doubt, total]).toEqual([expect.stringContaining(held), '£0']);
  },
);

it.each([
  ['Goods £19.50 a bottle', { unitPrice: '£19.50' }, '60 bottles', '£1,170'],
  ['Goods £25 sq m', { unitPrice: '£25' }, '10 m²', '£250'],
  ['Goods £45 p/m2', { unitPrice: '£45' }, '30 m²', '£1,350'],
  ['Goods: 5,000 for £119', { quantity: '5,000', lineTotal: '£119' }, '5000', '£119'],
  ['Goods 40 x £30', { quantity: '40', unitPrice: '£30' }, '40', '£1,200'],
  ['Goods 600 @ £0.85', { quantity: '600', unitPrice: '£0.85' }, '600', '£510'],
])('has no doubt of “%s”', async (text, parts, quantity, total) => {
  expect(await priced(text, parts, quantity)).toMatchObject({ doubt: '', total });
});

it.each([
  ['Item | Unit | Rate / Goods | job | £850.00', { unitPrice: '£850.00' }, '40', '£850'],
  ['Item | Per | Cost / Goods | month | £20.00', { lineTotal: '£20.00' }, '', '£0'],
  ['Goods for guests £450 each', { unitPrice: '£450 each' }, '80 guests', '£0'],
  ['Goods P/N AB-221 £45.00', { lineTotal: '£45.00' }, '', '£45'],
  ['Goods £400 / total £400', { lineTotal: '£400' }, '', '£400'],
  ['Goods £600 chairs only', { unitPrice: '£600' }, '60 chairs', '£0'],
  ['Goods £900 days can be moved', { unitPrice: '£900' }, '3 days', '£0'],
  ['Goods £25 sq m', { lineTotal: '£25' }, '10 m²', '£0'],
  ['Goods 6 @ £540 in total', { quantity: '6', lineTotal: '£540' }, '6', '£540'],
  ['Goods 6 @ £540 for the lot', { quantity: '6', unitPrice: '£540' }, '6', '£540'],
  ['Item | Unit | Cost / Goods | m2 | £850.00', { lineTotal: '£850.00' }, '40 m²', '£0'],
  ['Item | Unit | Price / Goods | job | £850.00', { unitPrice: '£850.00' }, '', '£850'],
  [
    'Item | Qty | Colour | Price | Total / Goods | 4 | RED | £20.00 | £80.00',
    { lineTotal: '£80.00' },
    '4 doors',
    '£80',
  ],
])('makes no rate or unit of “%s”', async (text, parts, quantity, total) => {
  expect((await priced(text, parts, quantity)).total).toBe(total);
});

it('leaves a thousand joined to its hundreds', async () => {
  const { prices } = await priced(
    'Goods 1 200,00 € dont TVA 200,00 €',
    { lineTotal: '1 200,00 €' },
    '',
  );
  expect(prices).toEqual([expect.stringMatching(/^€1,200/)]);
});

describe('a line’s own quantity', () => {
  const sold = (count, quantity, head = 'Item | Qty | UOM | Price | Value / ') =>
    priced(
      `${head}Goods | ${count} | £70.00 | £280.00`,
      { quantity: '4', unitPrice: '£70.00', lineTotal: '£280.00' },
      quantity,
    );

  it.each([
    ['4 | CASE', '4 bottles'],
    ['4 | BAG', '4 t'],
    ['4 | BX', '4 bags'],
    ['4 | EA', '4 m'],
    ['4 | lengths', '4 m'],
    ['4 boxes', '4 m²'],
  ])('“%s” is not %s', async (count, quantity) => {
    for (const head of [undefined, '']) {
      const { doubt, total } = await sold(count, quantity, head);
      expect([doubt, total]).toEqual([expect.stringContaining(`the row has ${quantity}`), '£0']);
    }
  });

  it.each([
    ['4 | m2', '4 m²'],
    ['4 | Kg', '4 kg'],
    ['4 | Tage', '4 days'],
    ['4 | EA', '4 desks'],
    ['4 | CASE', '4 cases'],
    ['4 | BG', '4 bags'],
    ['4 | CASE', '4'],
    ['4 | t', '4000 kg'],
  ])('“%s” is %s', async (count, quantity) => {
    expect(await sold(count, quantity)).toMatchObject({ doubt: '', total: '£280' });
  });

  it('is parted from a price that a space joins it to, where the total shows that', async () => {
    const text = 'Prices in GBP / Goods 6 510,00 10 % 3 060,00';
    const parts = { quantity: '6', unitPrice: '510,00', lineTotal: '3 060,00' };
    expect(await priced(text, parts, '6')).toMatchObject({ prices: ['£510'], total: '£3,060' });
  });
});

it('asks of how many, where a rate by the night is for each', async () => {
  const text = 'We would send two guards. Goods: the rate is £190 per night each.';
  const { doubt, total } = await priced(text, { unitPrice: '£190 per night' }, '3 nights');
  expect([doubt, total]).toEqual([expect.stringContaining('“each”'), '£0']);
});

it('takes a hire table’s period from the heading of the rate that multiplies', async () => {
  const text =
    'Qty | Item | Day | Week | Month | Amount / 2 | Goods | £135.00 | £295.00 | £595.00 | £1,190.00';
  const parts = { quantity: '2', unitPrice: '£595.00', lineTotal: '£1,190.00' };
  expect(await priced(text, parts, '2')).toMatchObject({ prices: ['£595/unit/mo'], total: '£0' });
});

it('shows a lower total that follows the one which the lines add up to', async () => {
  const text = 'Goods | £4,300.00 / Subtotal | £4,300.00 / Total | £3,900.00';
  const { check } = await priced(text, { lineTotal: '£4,300.00' }, '');
  expect(check).toEqual({ verdict: 'differs', text: expect.stringContaining('£3,900.00') });
});

it.each(['Total VAT | £300.00 / Total | £1,800.00', 'Deposit | £500.00 / Balance due | £1,000.00'])(
  'sees no lower price in %s',
  async (foot) => {
    const text = `Goods | £1,500.00 / Subtotal | £1,500.00 / ${foot}`;
    expect((await priced(text, { lineTotal: '£1,500.00' }, '')).check.verdict).toBe('agrees');
  },
);

it('asks whether “p/m” is by the metre', async () => {
  expect((await priced('Goods £45 p/m', { unitPrice: '£45 p/m' }, '30 m')).doubt).toMatch(/30 m/);
});

describe('one rent for several things', () => {
  const RENT = { quantity: '10 planters', lineTotal: '£145 per month' };
  const text = 'Goods, 10 planters £145 per month';

  it.each([
    ['10', '£145'],
    ['', '£145/mo'],
  ])('is no price of each, for a row of “%s”', async (quantity, price) => {
    const { suggestions, prices, doubt } = await priced(text, RENT, quantity);
    expect([Object.keys(suggestions[0].fields), prices]).toEqual([['cost'], [price]]);
    expect(doubt).toMatch(/all 10, for one period/);
  });
});

it.each([
  ['Goods, provisional sum £780', 'estimate'],
  ['Goods about £780', 'estimate'],
  ['About the Goods: £780', undefined],
])('marks “%s” as %s', async (text, hedge) => {
  const { suggestions } = await priced(text, { lineTotal: '£780' }, '');
  expect(hedgeOfPrice(suggestions[0].evidence.cost)).toBe(hedge);
});
