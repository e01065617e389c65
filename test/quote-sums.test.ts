// @vitest-environment node
import { describe, expect, it } from 'vitest';
import { tickValues } from '../src/merge/ticks';
import { BLANK, useQuotes } from './support/read-quote';

const read = useQuotes();

const PRICED = 'Item,Cost\nDoors,£2000\nPanels,£700\nPaint,';

describe('a line that ends in its amount with tax', () => {
  it.each([
    ['Item | Qty | Unit | VAT | Gross / Doors | 6 | £400.00 | £480.00 | £2,880.00', '£400'],
    ['Item | Qty | Unit Price | VAT | Amount GBP / Doors | 6.00 | 400.00 | 20% | 2,880.00', '£400'],
    [
      'Item | Qty | Rate | Net | VAT | Gross / Doors | 6 | 400.00 | 2,400.00 | 480.00 | 2,880.00',
      '£400',
    ],
    [
      'Item | Qty | Rate | VAT % | VAT | Total / Doors | 6 | 400.00 | 20% | 480.00 | 2,880.00',
      '£400',
    ],
    [
      'Item | Qty | Rate | Off | Net | VAT | Total / Doors | 6 | 500.00 | 20% | 2,400.00 | 480.00 | 2,880.00',
      '£2,400',
    ],
    ['Item | Net | VAT | Gross / Doors | 2,400.00 | 480.00 | 2,880.00', '£2,400'],
    ['Doors | 6 | £400.00 | £480.00 | £2,880.00 / VAT £480.00', '£400'],
    ['Doors: 6 at £400.00 plus 20% VAT comes to £2,880.00', '£400'],
  ])('gives the price before tax in “%s”', async (text, price) => {
    const items = { Doors: { lineTotal: '2,880.00' } };
    const quote = await read(`${text} / Total £2,880.00`, items, BLANK, 'add 20% VAT');
    expect(quote.prices).toEqual([`${price} excl. tax`]);
    expect([quote.check.verdict, quote.gaps]).toEqual(['agrees', []]);
    expect(await quote.accept()).toBe('£2,880');
  });

  it.each([
    ['Doors are £2,400.00, panels £480.00, so £2,880.00 with VAT.', '£2,400'],
    ['Item | Price incl. VAT / Doors | £2,400.00', '£2,400 incl. tax'],
    ['Item | Price ex VAT / Doors | £2,400.00', '£2,400 excl. tax'],
  ])('is not what “%s” has', async (text, price) => {
    expect((await read(text, { Doors: { lineTotal: '£2,400.00' } })).prices).toEqual([price]);
  });

  it('takes an extra that is no tax as a part of the cost', async () => {
    const text = 'Item | Qty | Unit | Fitting | Total / Doors | 6 | £400.00 | £480.00 | £2,880.00';
    const items = { Doors: { unitPrice: '£400.00', lineTotal: '£2,880.00' } };
    expect((await read(text, items)).prices).toEqual(['£2,880']);
  });
});

describe('lines that add up to a total', () => {
  const LINES = 'Doors | £2,880.00 / Panels | £960.00';
  const ITEMS = { Doors: { lineTotal: '£2,880.00' }, Panels: { lineTotal: '£960.00' } };

  it.each([
    'Net £3,200.00 / VAT £640.00 / Total £3,840.00',
    'Total £3,840.00 / Net £3,200.00',
    'VAT £640.00 / Total £3,840.00',
    'Total £3,840.00 / VAT 20% £640.00',
    'Total £3,840.00 / Includes VAT of £640.00',
    'Total incl. VAT £3,840.00',
    'Total £3,840.00 including VAT',
  ])('include tax under “%s”, and are not taxed again unasked', async (foot) => {
    const quote = await read(`${LINES} / ${foot}`, ITEMS, BLANK, 'add 20% VAT');
    expect(quote.prices).toEqual(['£2,880 incl. tax', '£960 incl. tax']);
    const { rows } = await quote.preview();
    expect(rows[0].changes).toMatchObject([
      { ticked: false, doubt: expect.stringMatching(/“VAT” in the plan would add it again/) },
    ]);
  });

  it('land with their tax in a plan that adds none', async () => {
    const quote = await read(
      `${LINES} / VAT £640.00 / Total £3,840.00`,
      ITEMS,
      'Item,Cost\nDoors,\nPanels,\nSurvey,£0',
    );
    expect(await quote.accept()).toBe('£3,840');
  });

  it.each([
    'Subtotal £3,840.00 / VAT £768.00 / Total £4,608.00',
    'Total £3,840.00 / VAT 20% £768.00',
    'Total £3,840.00 / VAT of £768.00 is not included',
    'VAT £0.00 / Total £3,840.00',
    'Total £3,840.00 plus VAT',
    'Total £3,840.00',
  ])('do not under “%s”', async (foot) => {
    expect((await read(`${LINES} / ${foot}`, ITEMS)).prices).toEqual(['£2,880', '£960']);
  });
});

describe('a discount or a charge', () => {
  const ticked = ({ rows }) =>
    rows
      .filter((row) => row.ticked && row.changes.some((one) => one.ticked))
      .map((row) => row.suggestion.name);

  it.each([
    ['Trade discount | -£300.00', '£2,700.00', false],
    ['Fuel levy 5% | £150.00', '£3,150.00', false],
    ['Delivery | £45.00', '£3,045.00', true],
  ])('“%s” is ticked only with its prices', async (line, total, goesWithOne) => {
    const [name, amount] = line.split(' | ');
    const quote = await read(
      `${line} / Doors | £2,200.00 / Panels | £800.00 / Total ${total}`,
      {
        [name]: { lineTotal: amount },
        Doors: { lineTotal: '£2,200.00' },
        Panels: { lineTotal: '£800.00' },
      },
      PRICED,
    );
    const first = await quote.preview();
    const [doors, panels] = first.rows.map((row) => tickValues(row, row.changes, true));
    expect(ticked(first)).toEqual([]);
    expect(first.rows[2].suggestion.doubt).toMatch(
      /goes with prices of the quote that are not ticked/,
    );
    expect(ticked(await quote.preview(doors)).includes(name)).toBe(goesWithOne);
    expect(ticked(await quote.preview({ ...doors, ...panels }))).toEqual(['Doors', 'Panels', name]);
    expect(await quote.accept()).toBe('£2,700');
  });
});

it('adds the fitting of a row only with that row’s new price', async () => {
  const items = { Doors: { lineTotal: '£1,500.00' }, 'Doors, fitting': { lineTotal: '£720.00' } };
  const text = 'Doors, supply | £1,500.00 / Doors, fitting | £720.00';
  const quote = await read(text, items, PRICED);
  const [doors] = (await quote.preview()).rows;
  const { rows } = await quote.preview(tickValues(doors, doors.changes, true));
  expect(rows.map(({ ticked }) => ticked)).toEqual([true, true]);
  expect(await quote.accept()).toBe('£2,700');
});

describe('a figure that no line accounts for', () => {
  it.each([
    ['Paint | £3,400.00 / All prices are subject to a 7.5% materials surcharge.', '7.5%'],
    ['Paint | £3,400.00 / Weekend work is ten per cent more.', 'ten per cent'],
    ['Paint | £3,400.00 / Parking is GBP 15 a day.', 'GBP 15'],
    ['Paint | £3,400.00 / VAT at 20% is extra.', '20%'],
    ['Paint | £3,400.00 / Total £3,400.00 plus a 3% card fee', '3%'],
    ['Paint is £3,400.00, plus £90 for each extra coat. / Total £3,400.00', '£90'],
  ])('is listed in “%s”', async (text, words) => {
    const { gaps } = await read(text, { Paint: { lineTotal: '£3,400.00' } });
    expect(gaps).toEqual([expect.stringContaining(words)]);
  });
});

/** The reasons why prices start unticked. */
async function doubtsOf(quote) {
  const { rows } = await quote.preview();
  const all = rows.flatMap((row) => [row, ...(row.changes ?? [])]);
  return all.flatMap(({ doubt }) => doubt ?? []).join(' ');
}

describe('what a quote says once of tax', () => {
  const LINES = 'Doors £210 each / Paint £480';
  const ITEMS = { Doors: { unitPrice: '£210 each' }, Paint: { lineTotal: '£480' } };
  const taxed = (text) => read(text, ITEMS, BLANK, 'add 20% VAT');

  it.each([
    `Prices as promised, all including VAT: / ${LINES}`,
    `All prices inc. VAT / ${LINES}`,
    `${LINES} / All prices include VAT.`,
    `${LINES} / Prices are inclusive of VAT at 20%.`,
    `${LINES} / That all includes VAT and taking the old ones away.`,
    `${LINES} / Total £1,740 / All prices include VAT.`,
    `${LINES} / Total £1,740 inc VAT`,
  ])('bears on every line of “%s”', async (text) => {
    const quote = await taxed(text);
    expect(quote.prices).toEqual(['£210 incl. tax', '£480 incl. tax']);
    expect((await doubtsOf(quote)).match(/would add it again/g)).toHaveLength(2);
  });

  it.each([
    [`All prices include VAT. / ${LINES} / VAT is extra.`, /says both/],
    [`All prices include VAT. / ${LINES} / VAT £348 / Total £2,088`, /its totals disagree/],
    [`${LINES} / We are not VAT registered.`, /not VAT registered.*Check that “VAT”/],
    [`${LINES} / Total £1,900 inc VAT`, /Check that “VAT”/],
  ])('is in doubt in “%s”', async (text, doubt) => {
    expect(await doubtsOf(await taxed(text))).toMatch(doubt);
  });

  it.each(['Prices exclude VAT.', 'VAT No. 123 4567 89', 'VAT £348 / Total inc VAT £2,088'])(
    'leaves the tax to the plan under “%s”',
    async (foot) => expect(await (await taxed(`${LINES} / ${foot}`)).accept()).toBe('£2,088'),
  );

  it('checks a unit price by the row’s quantity', async () => {
    const { check } = await read(`${LINES} / Total £1,740`, ITEMS);
    expect(check.text).toMatch(
      /^The 2 lines add up to £1,740, as the quote states.*row’s was used/,
    );
  });
});

describe('a price for one period', () => {
  const ITEMS = { Doors: { quantity: '6', unitPrice: '£55', lineTotal: '£330' } };
  const ROW = 'Doors | 6 | £55 | £330';

  it.each([
    ['6 x Doors @ £55 per week = £330 per week / Hire period 10 weeks', 'wk', '10 weeks'],
    ['6 x Doors @ £55 = £330 a week', 'wk', undefined],
    [`Hire period: 3 weeks / Item | Qty | Weekly rate | Weekly total / ${ROW}`, 'wk', '3 weeks'],
    [`Monthly charges (24 month term) / Item | Qty | Price | Total / ${ROW}`, 'mo', '24 months'],
    [`Item | Qty | Price | Monthly total / ${ROW} / 12 month commitment`, 'mo', '12 months'],
    [`Item | Qty | Price | Total / ${ROW} / Total monthly £330`, 'mo', undefined],
  ])('keeps it, and starts unticked, in “%s”', async (text, period, term) => {
    const quote = await read(text, ITEMS);
    expect(quote.prices).toEqual([`£55/unit/${period}`]);
    expect(await doubtsOf(quote)).toMatch(term ? `for the quote’s ${term}` : 'needs a term');
    const { rows } = await quote.preview();
    expect(rows[0].changes.filter(({ ticked }) => ticked)).toEqual([]);
    expect(quote.suggestions[0].fields.line_term).toBe(term);
  });

  it.each([BLANK, 'Item,Cost\nSurvey,£0'])(
    'counts for the quote’s term once it is ticked',
    async (plan) => {
      const text = '6 x Doors @ £55 per week = £330 per week / Hire period 10 weeks';
      const quote = await read(text, ITEMS, plan);
      const [row] = (await quote.preview()).rows;
      const ticks = { [row.key]: true, [`${row.key}:line_price`]: true };
      const [{ changes }] = (await quote.preview(ticks)).rows;
      expect(changes.filter(({ ticked }) => !ticked)).toEqual([]);
      expect(await quote.accept({ ticks })).toBe('£3,300');
    },
  );

  it('is not multiplied by the row’s quantity where it is for all of them', async () => {
    const quote = await read('Monthly charges / Doors £330 in all', {
      Doors: { lineTotal: '£330' },
    });
    expect(quote.prices).toEqual(['£330']);
    expect(await doubtsOf(quote)).toMatch(/one period only. It would count once/);
  });

  it.each([
    `Monthly charges / Support £20 / One-off charges / Item | Qty | Price | Total / ${ROW}`,
    `We invoice monthly. / Item | Qty | Price | Total / ${ROW}`,
    `Daily Bread Ltd / Item | Qty | Price | Total / ${ROW}`,
    `Hire period: 6 weeks / Item | Weeks | Weekly rate | Total / ${ROW}`,
  ])('is not what “%s” has', async (text) => {
    expect(await (await read(text, ITEMS)).accept()).toBe('£330');
  });
});

it.each([[{ quantity: '180', unitPrice: '3.45', lineTotal: '621.00' }], [{ lineTotal: '621.00' }]])(
  'takes the unit under “Per” for no sign of the quantity',
  async (parts) => {
    const text = 'Description | Qty | Price | Per | Value / Decking | 180 | 3.45 | m | 621.00';
    const { suggestions } = await read(text, { Decking: parts });
    expect(suggestions[0].fields).toMatchObject({
      line_quantity: 180,
      line_price: { amount: 3.45 },
    });
  },
);

it.each([
  ['HST is extra.', 0],
  ['Thanks', 2],
])('reads “$” one way in a quote that ends “%s”', async (foot, count) => {
  const items = { Doors: { lineTotal: '$2,400' }, Paint: { lineTotal: '$550' } };
  const plan = 'Item,Quantity,Cost\nDoors,6,\nPaint,,\nSurvey,,C$100';
  const quote = await read(`Doors: 6 @ $400 = $2,400 / Paint - $550 / ${foot}`, items, plan);
  expect((await doubtsOf(quote)).match(/could be CAD or USD/g) ?? []).toHaveLength(count);
});

it.each([
  ['Worcester 4000 boiler supplied and fitted £2,880', false],
  ['Worcester boiler £2,880, flue 400 extra', true],
])('tells a model number from a count in “%s”', async (text, isDoubted) => {
  const plan = 'Item,Quantity,Cost\nboiler,1,\nSurvey,,£0';
  const quote = await read(text, { boiler: { lineTotal: '£2,880' } }, plan);
  expect(/also says/.test(await doubtsOf(quote))).toBe(isDoubted);
});
