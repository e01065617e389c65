// @vitest-environment node
import { describe, expect, it } from 'vitest';
import { BLANK, useQuotes } from './support/read-quote';

const read = useQuotes();

const PAINT = { Paint: { lineTotal: '£5,000.00' } };
const DOORS = { quantity: '6', unitPrice: '£20.00', lineTotal: '£120.00' };
const FIGURES = '6 | £20.00 | £120.00';

describe('a deduction without a minus sign', () => {
  it.each([
    ['Less: old boiler as scrap', 'old boiler', {}],
    ['Omit towel rail', 'towel rail', {}],
    ['Abzüglich Altgerät', 'Altgerät', {}],
    ['Upgrade grant', 'Upgrade grant', { isDeduction: true }],
  ])('is proposed negative and unticked in “%s”', async (line, name, says) => {
    const items = { ...PAINT, [name]: { lineTotal: '£150.00', says } };
    const quote = await read(`Paint | £5,000.00 / ${line} | £150.00`, items);
    expect(quote.prices).toEqual(['£5,000', '-£150']);
    expect(quote.doubts[1]).toMatch(/no minus sign/);
    expect(await quote.accept()).toBe('£5,000');
  });

  it.each([
    'Total | £4,850.00',
    'Subtotal | £4,850.00 / VAT | £970.00 / Total | £5,820.00',
    'VAT | £970.00 / Total | £5,820.00',
  ])('is suspected from the total, and ticked once its wording agrees: %s', async (totals) => {
    const text = `Paint | £5,000.00 / Goodwill | £150.00 / ${totals}`;
    const readWith = (says) => read(text, { ...PAINT, Goodwill: { lineTotal: '£150.00', says } });
    const unsaid = await readWith({});
    expect([unsaid.doubts[1], await unsaid.accept()]).toEqual([
      expect.stringMatching(/sign/),
      '£5,000',
    ]);
    expect(await (await readWith({ isDeduction: true })).accept()).toBe('£4,850');
  });

  it('is not made of a charge that happens to be half of a deposit', async () => {
    const text =
      'Paint | £5,000.00 / Bins | £150.00 / Deposit paid | £300.00 / Balance due | £4,850.00';
    const quote = await read(text, { ...PAINT, Bins: { lineTotal: '£150.00' } });
    expect([quote.prices, quote.check.verdict]).toEqual([['£5,000', '£150'], 'differs']);
  });

  it('doubts a line that the total leaves out', async () => {
    const text = 'Paint | £5,000.00 / Skip | £300.00 / Total | £5,000.00';
    const quote = await read(text, { ...PAINT, Skip: { lineTotal: '£300.00' } });
    expect(await quote.accept()).toBe('£5,000');
  });

  it('is not seen in a charge that follows a subtotal, or in "less than"', async () => {
    const items = { ...PAINT, Bins: { lineTotal: '£150.00' } };
    const text = 'Paint | £5,000.00 / Subtotal | £5,000.00 / Less than a full load, Bins | £150.00';
    expect(await (await read(text, items)).accept()).toBe('£5,150');
  });
});

it.each([
  ['Optional glazing', '£120'],
  ['Optional rebate', '-£120'],
])('reads the brackets of “%s” as %s', async (name, price) => {
  const text = `Paint | £5,000.00 / ${name} | 6 | £20.00 | (£120.00)`;
  const quote = await read(text, { ...PAINT, [name]: DOORS });
  expect(quote.prices[1]).toBe(price);
  expect(await quote.accept()).toBe('£5,000');
});

describe('a line whose figures multiply', () => {
  it.each([
    ['(per user, billed monthly, 12 mo commit)', /“(per user, )?.*monthly”/],
    ['per user per month', /“per user per month”/],
    ['weekly hire', /“weekly”/],
    ['pcm', /“pcm”/],
    ['mtl.', /“mtl”/],
    ['(par mois)', /“par mois”/],
    ['/mo', /“\/mo”/],
    ['(per day, 3 days)', /“per day”/],
    ['per night, 3 nights', /“per night”/],
    ['day rate', /“day rate”/],
    ['- CANCELLED', /“CANCELLED”/],
    ['(not charged)', /“not charged”/],
    ['plus £95 pallet charge', /“£95”/],
    ['minimum order 25', /“25”/],
  ])('starts unticked when it says “%s”', async (words, doubt) => {
    const quote = await read(`Doors ${words} | ${FIGURES}`, { Doors: DOORS });
    expect(quote.doubts).toEqual([expect.stringMatching(doubt)]);
    expect(await quote.accept()).toBe('£0');
  });

  it.each([
    'Doors, annual service',
    'Doors, fitted in a day',
    'Doors, minimum order 5',
    'Doors, per month, 6 months',
    'Doors, monthly plan, one-off set-up',
    'Doors | £35.00',
  ])('is taken from “%s”', async (words) => {
    expect(await (await read(`${words} | ${FIGURES}`, { Doors: DOORS })).accept()).toBe('£120');
  });

  it('is not let off a period or an extra by the quote’s total', async () => {
    const text = `Doors, per month, plus £95 set-up | ${FIGURES} / Total | £120.00`;
    expect((await read(text, { Doors: DOORS })).doubts[0]).toMatch(/“per month”.*“£95”/);
  });

  it('takes the hire period for a weekly line', async () => {
    const quote = await read(`Hire period: 12 weeks / Doors, weekly hire | ${FIGURES}`, {
      Doors: DOORS,
    });
    expect(quote.suggestions[0].fields).toMatchObject({ line_term: '12 weeks' });
    expect(quote.prices).toEqual(['£20/unit/wk']);
  });

  it('leaves a period in prose to the item that it is said of', async () => {
    const text = 'Cleaning is £40 per week, and the Doors are 6 x £20.00 = £120.00';
    const quote = await read(text, { Cleaning: { unitPrice: '£40 per week' }, Doors: DOORS });
    expect(quote.doubts[1]).toBe('');
  });
});

it.each([
  ['Bolts - 2400 @ £1,640 per thousand = £3,936.00', { lineTotal: '£3,936.00' }, '£3,936'],
  ['Bolts | 250 | £12.00/100 | £30.00', { lineTotal: '£30.00' }, '£30'],
  ['Bolts 4 tubs £118.50 a tub', { quantity: '4 tubs', unitPrice: '£118.50 a tub' }, '£474'],
  ['Prices in GBP / Bolts 361.00', { lineTotal: '361.00' }, '£361'],
  ['Bolts / 18 / GBP 1 725.00 / GBP 31 050.00', { lineTotal: '31 050.00' }, '£31,050'],
])('has no doubt of “%s”', async (text, Bolts, total) => {
  const quote = await read(text, { Bolts });
  expect([quote.doubts, await quote.accept()]).toEqual([[''], total]);
});

it('doubts a price that the next line of a chat goes on from', async () => {
  const quote = await read('yes Paint is £400 fitted / sorry £450', {
    Paint: { lineTotal: '£400' },
  });
  expect([quote.doubts[0], await quote.accept()]).toEqual([expect.stringContaining('£450'), '£0']);
});

describe('what a model says of a line', () => {
  it('makes it a rate in words that no rule knows', async () => {
    const Doors = { ...DOORS, says: { dueEvery: 'month' } };
    const quote = await read(`Doors MRC | ${FIGURES} / Total | £120.00`, { Doors });
    expect([quote.prices, await quote.accept()]).toEqual([['£20/unit/mo'], '£0']);
  });

  it('keeps a condition in the quote’s own words', async () => {
    const remark = 'Gäller endast medlemmar.';
    const Doors = { ...DOORS, says: { conditions: [2, 99] } };
    const quote = await read(`Doors | ${FIGURES} / ${remark}`, { Doors });
    expect(quote.suggestions[0].evidence.line_price.conditions).toEqual([remark]);
    expect([quote.doubts[0], await quote.accept()]).toEqual([
      expect.stringContaining(remark),
      '£0',
    ]);
  });

  it('doubts a line for its own words', async () => {
    const Doors = { ...DOORS, says: { conditions: [1] } };
    expect(await (await read(`Doors (vervallen) | ${FIGURES}`, { Doors })).accept()).toBe('£0');
  });

  it('is no doubt where the further charge is an item too', async () => {
    const items = {
      Doors: { ...DOORS, says: { conditions: [2] } },
      Delivery: { lineTotal: '£30' },
    };
    expect(await (await read(`Doors | ${FIGURES} / Delivery | £30`, items)).accept()).toBe('£150');
  });
});

describe('a lead time', () => {
  const timeOf = async (remark, leadTime, says = {}) => {
    const { suggestions } = await read(`Paint | £5,000.00 /  / ${remark}`, {
      Paint: { ...PAINT.Paint, leadTime, says },
    });
    const [{ fieldDoubts, evidence }] = suggestions;
    return { doubt: fieldDoubts.leadTime, conditions: evidence.leadTime.conditions };
  };

  it.each([
    ['Paint: production 20 days, plus 35 days shipping.', '20 days', '35 days'],
    ['Paint takes 2 weeks for samples and then 6 weeks to make.', '6 weeks', '2 weeks'],
    ['Paint is normally 7 days but is out of stock until March.', '7 days', 'out of stock'],
  ])('starts unticked in “%s”', async (remark, leadTime, wait) => {
    expect((await timeOf(remark, leadTime)).doubt).toContain(`“${wait}”`);
  });

  it.each([
    ['Tinting adds another 10 days.', {}],
    ['Därefter tillkommer sjöfrakt.', { delays: [3] }],
  ])('keeps “%s” beside it', async (next, says) => {
    const time = await timeOf(`Paint is 9 weeks. ${next}`, '9 weeks', says);
    expect(time).toEqual({ doubt: expect.any(String), conditions: [next] });
  });

  it.each([
    'Paint is 9 weeks. This quote is valid for 30 days.',
    'Paint is backordered, ETA 9 weeks.',
    'Paint is 9 weeks, payment within 14 days.',
    'Paint is 9 weeks, with a warranty of 2 years.',
  ])('is taken from “%s”', async (remark) => {
    expect(await timeOf(remark, '9 weeks')).toEqual({});
  });

  it('is not doubted for another item’s', async () => {
    const text = `Paint | £5,000.00 / Doors | ${FIGURES} /  / Paint is 4 weeks, and Doors are 10 days.`;
    const { doubts } = await read(text, {
      Paint: { ...PAINT.Paint, leadTime: '4 weeks' },
      Doors: { ...DOORS, leadTime: '10 days' },
    });
    expect(doubts).toEqual(['', '']);
  });
});

describe('prices with tax, in a plan that adds it', () => {
  const taxed = (remark, says?) =>
    read(`Doors | ${FIGURES} / ${remark}`, { Doors: DOORS }, BLANK, 'add 20% VAT', says);

  it.each([
    ['Prix TTC.', {}],
    ['Ceny brutto.', {}],
    ['Total £120.00 / VAT content £20.00', {}],
    ['Hinnat sisältävät alv:n.', { includesTax: 2 }],
  ])('start unticked after “%s”', async (remark, says) => {
    const quote = await taxed(remark, says);
    expect([quote.doubts[0], await quote.accept()]).toEqual([expect.stringMatching(/VAT/), '£0']);
  });

  it.each(['Prix HT.', 'Subtotal £120.00 / VAT £24.00'])('are none after “%s”', async (remark) => {
    expect(await (await taxed(remark)).accept()).toBe('£144');
  });
});
