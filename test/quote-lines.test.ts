// @vitest-environment node
import { describe, expect, it } from 'vitest';
import { runAtOnce } from '../src/common/steps';
import { formatTotal } from '../src/estimate/total';
import { passagesOf } from '../src/features/quote/passages';
import { formatValue } from '../src/fields/values';
import { itemOf } from './scenarios/quotes';
import { acceptFindings, lastRun, useApp } from './support/app';

const { standIn, openApp } = useApp();

/** Reads a quote into a plan of one row, and accepts what starts ticked. */
async function land(text, items, { row = {}, currency = text.includes('£') ? 'GBP' : 'USD' } = {}) {
  const { app } = await openApp('openai');
  const children = [{ name: 'Works', items: [{ name: 'Row', ...row }] }];
  const plan = { name: 'Plan', treebeard: { version: 2, currency }, children };
  await window.treebeard.open(new File([JSON.stringify(plan)], 'plan.json'));
  standIn.respond((request) => ({
    json: { items: Object.entries(items).map(([name, parts]) => itemOf(request, name, parts)) },
  }));
  await window.treebeard.say(`read_quote:${text}`);
  const { proposal, detail } = lastRun(app).report;
  await acceptFindings(app);
  const project = app.project.value;
  return {
    total: formatTotal(project.totalOf(project.tree.rootId)),
    values: [...project.tree.nodes()].flatMap(({ fields }) =>
      Object.values(fields).map(formatValue),
    ),
    doubts: proposal.suggestions
      .flatMap((one) => [one.doubt ?? [], Object.values(one.fieldDoubts)].flat())
      .join(' '),
    check: detail.text,
  };
}

describe('a value that starts unticked', () => {
  it.each([
    ['Business cards: $24 per box of 250', 500, '$24', /per box.*500/],
    ['Screws: $9.50 each box (200 screws)', 1000, '$9.50', /per box.*“200 screws”/],
    ['Screws: $9.50 a bag', 1000, '$9.50', /per bag/],
    ['Screws, 200-pack, $9.50 each', 1000, '$9.50', /per pack/],
    ['Item  Unit  Unit price\nScrews  box  $9.50', 1000, '$9.50', /per box/],
    ['Labour is $45 per hour.', 3, '$45', /per h/],
    ['Laptops: 1-9 units $1,050 each, 10-49 units $980 each', 20, '$1,050', /“1-9 units”/],
    ['Chairs are $42 each, less 10%.', 30, '$42', /“10%”/],
  ])('does not multiply the row’s count in “%s”', async (text, count, unitPrice, doubt) => {
    const items = { [text.split('\n').at(-1).split(/\W/)[0]]: { row: 'Row', unitPrice } };
    const { total, doubts } = await land(text, items, { row: { line_quantity: count } });
    expect([total, doubts]).toEqual(['', expect.stringMatching(doubt)]);
  });

  it.each([
    [
      'Two bartenders for 5 hours at $45 per hour each.',
      { 'Two bartenders': { quantity: '5 hours', unitPrice: '$45 per hour' } },
      /“Two bartenders”/,
    ],
    ['We need £500 up front to book the date.', { book: { lineTotal: '£500' } }, /“up front”/],
    [
      'Item  Qty  Price/user/month  Term  Total\nOnboarding  1  $2,500.00  one-time  WAIVED',
      { Onboarding: { quantity: '1', unitPrice: '$2,500.00' } },
      /“WAIVED”/,
    ],
    ['Setup  1  $300.00  Included', { Setup: { unitPrice: '$300.00' } }, /“Included”/],
    [
      'Pallet return  -2  £50.00',
      { Pallet: { quantity: '2', unitPrice: '£50.00' } },
      /minus|all 2/,
    ],
    ['Pallet return  -2  £50.00  £100.00', { Pallet: { lineTotal: '£100.00' } }, /minus/],
    [
      'Electrician  85.00  12.00  1,020.00',
      { Electrician: { lineTotal: '1,020.00' } },
      /which figure/,
    ],
    ['Chairs x4 $42', { Chairs: { lineTotal: '$42' } }, /“x4”/],
    ['A 3-day hire at $90 per day', { hire: { unitPrice: '$90' } }, /“3/],
    ['Guards 4x8 hours at $35/hr', { Guards: { unitPrice: '$35' } }, /“4x/],
    [
      'Staff for 5 hours at $45 per hour each',
      { Staff: { quantity: '5', unitPrice: '$45' } },
      /“each”/,
    ],
    ['2 x Oven £4,250', { Oven: { lineTotal: '£4,250' } }, /“2 x”/],
    ['Desk  12  £420.00  10%  £4,000.00', { Desk: { lineTotal: '£4,000.00' } }, /£420.00/],
    ['Drawings in CAD  $450.00', { Drawings: { lineTotal: '$450.00' } }, /“CAD”.*USD/],
  ])('names what is unexplained in “%s”', async (text, items, doubt) => {
    const { values, doubts } = await land(text, items);
    expect([values, doubts]).toEqual([[], expect.stringMatching(doubt)]);
  });

  it('keeps a quantity back with its price', async () => {
    const items = { Worktop: { row: 'Row', lineTotal: '£1,026.00' } };
    const { values } = await land('Worktop  12 m  £85.50  £1,026.00', items, {
      row: { cost: 900 },
    });
    expect(values).toEqual(['£900']);
  });
});

describe('a value that starts ticked', () => {
  it.each([
    ['Old oven trade-in  1  £200.00  -£200.00', { quantity: '1', unitPrice: '£200.00' }, ['-£200']],
    [
      'Pallet return  -2  £50.00  -£100.00',
      { unitPrice: '£50.00', lineTotal: '-£100.00' },
      ['-£100'],
    ],
    ['Pallet return  2  50.00  (100.00)', { unitPrice: '50.00' }, ['-$100']],
    ['CAD drawings  1  $450.00', { quantity: '1', unitPrice: '$450.00' }, ['$450']],
    ['CAD drawings are $450.', { lineTotal: '$450' }, ['$450']],
    ['PHP developer  10  600.00  6,000.00', { lineTotal: '6,000.00' }, ['10', '$600']],
    ['All prices are in CAD.\nDrawings  $450.00', { lineTotal: '$450.00' }, ['CA$450']],
    ['Item  Price (EUR)\nDrawings  450.00', { lineTotal: '450.00' }, ['€450']],
    [
      'Work  Rate  Hours  Amount\nElectrician  85.00  12.00  1,020.00',
      { lineTotal: '1,020.00' },
      ['12', '$85'],
    ],
    [
      'Work  Rate  Hours  Amount\nElectrician  85  12.50  1,062.50',
      { lineTotal: '1,062.50' },
      ['12.5', '$85'],
    ],
    [
      'Electrician  85.00  12.00  1,020.00',
      { quantity: '12.00', unitPrice: '85.00' },
      ['12', '$85'],
    ],
    [
      'Description  Qty  Unit  Disc  Net\nOak desk 1600x800  12  £420.00  10%  £4,536.00',
      { quantity: '12', unitPrice: '£420.00', lineTotal: '£4,536.00' },
      ['£4,536'],
    ],
    ['Desk  12  £420.00  £5,040.00  10%  £4,536.00', { unitPrice: '£420.00' }, ['£4,536']],
    ['Tent  2  $600.00  15% off  $1,020.00', { quantity: '2', unitPrice: '$600.00' }, ['$1,020']],
    [
      'Security: 4 guards x 8 hours x $35/hr = $1,120',
      { quantity: '4', unitPrice: '$35/hr', lineTotal: '$1,120' },
      ['$1,120'],
    ],
    [
      'Bar: two bartenders for 5 hours at $45 per hour, $450 in all.',
      { lineTotal: '$450' },
      ['$450'],
    ],
    [
      'Oak desk 1600x800, model CX-6, 25 mm top: £420 plus 20% VAT',
      { lineTotal: '£420' },
      ['£420 excl. tax'],
    ],
    ['Desk  2  $100.00  $200.00  $40.00  $240.00', { lineTotal: '$200.00' }, ['2', '$100']],
    ['Cards: 4 boxes at $24 per box', { quantity: '4', unitPrice: '$24' }, ['4', '$24/box']],
    ['Fence, 3 gates and 40 posts: $5,400 total', { lineTotal: '$5,400' }, ['$5,400']],
  ])('is right in “%s”', async (text, parts, expected) => {
    const name = text.split('\n').at(-1).split(/\W/)[0];
    // A quote that names no currency at all is doubted for that.
    const whole = /[$£]|EUR/.test(text) ? text : `${text}\n\nA call-out is $90.`;
    const { values, doubts } = await land(whole, { [name]: parts });
    expect([values, doubts]).toEqual([expected, '']);
  });

  it('is a cost where nothing multiplies it, and is borne out by the quote’s total', async () => {
    const { total, check } = await land(
      'Skip hire £280\nScaffold for 3 walls £1,100\nPlastering £2,300\nTotal £3,680',
      {
        Skip: { unitPrice: '£280' },
        Scaffold: { unitPrice: '£1,100' },
        Plastering: { unitPrice: '£2,300' },
      },
    );
    expect([total, check]).toEqual(['£3,680', expect.stringContaining('as the quote states')]);
  });

  it('shares its sentence with another item', async () => {
    const items = { oven: { lineTotal: '$900' }, fridge: { lineTotal: '$400' } };
    expect((await land('The oven is $900 and the fridge is $400.', items)).total).toBe('$1,300');
  });
});

it('keeps two priced lines apart', () => {
  const lines = [
    'Laptops: 1-9 units $1,050 each, 10-49 units $980 each, 50+ $920 each',
    'Fence, supplied and fitted: $5,400 total',
  ];
  expect(runAtOnce(passagesOf(lines.join('\n'))).map(({ text }) => text)).toEqual(lines);
});

it.each([
  ['3 Türgriff 6 Stk. 12,50 € 75,00 €', 1],
  ['6 Stk. Türgriff Edelstahl 12,50 € 75,00 €', 1],
  ['zzgl. 7 % MwSt. 5,25 €', 1],
  ['Delivery is $40. Chairs 10 x $5 = $50', 2],
  ['Hinge\n6\n2.50\n15.00\nLatch\n2\n4.00\n8.00', 2],
  ['Hinge\n6\n2.50\n16.00', 4],
  ['Hinge\n6\n2.50\n15.00\n10%\n13.50', 6],
  ['hey so the van is $90 a day\nblankets are $2 a piece\nfuel is about $30', 3],
  ['sand £48 per tonne\ncement £6.20 each\nblocks £1.90 each', 3],
  ['Sand £48 per tonne\ncement £6.20 each', 2],
  [
    '[21/12/26, 10:14:02] Yard: good morning, here are the rates for today\n[21/12/26, 10:15:40] Yard: cement 385/- per bag',
    2,
  ],
  [
    '21/12/2026, 10:14 - Yard: good morning, here are the rates for today\n21/12/2026, 10:15 - Yard: cement 385/- per bag',
    2,
  ],
  ['the van is $90 a day\nless $10 if you collect it', 1],
  ['Chairs are $42 each provided the order\ntotal is over $500.', 1],
])('parts %j into %i', (text, count) => {
  expect(runAtOnce(passagesOf(text))).toHaveLength(count);
});

describe('the quote’s total', () => {
  const lines = 'Rolls (4 trays): $60\nLoyalty credit ($10)\n';
  const named = {
    Rolls: { quantity: '4', lineTotal: '$60' },
    'Loyalty credit': { lineTotal: '$10' },
  };

  it('settles a count and a sign', async () => {
    expect(await land(`${lines}Total $50`, named)).toMatchObject({ total: '$50', doubts: '' });
  });

  it.each(['Total $230', 'Total $50 per tray'])('settles nothing as “%s”', async (total) => {
    expect((await land(lines + total, named)).values).toEqual([]);
  });

  it('does not settle the plan’s count by a sum of one of each', async () => {
    const items = { Chair: { row: 'Row', lineTotal: '$42' }, Table: { lineTotal: '$100' } };
    const text = 'Chair $42\nTable $100\nTotal $142';
    const { doubts } = await land(text, items, { row: { line_quantity: 30 } });
    expect(doubts).toContain('for all 30');
  });

  it('does not settle a count that only the plan has', async () => {
    const chairs = { Chair: { row: 'Row', lineTotal: '$42' } };
    const { doubts } = await land('Chair $42\nTotal $42', chairs, { row: { line_quantity: 30 } });
    expect(doubts).toContain('for all 30');
  });
});

it('reads a row that has one cell to a line', async () => {
  const { values } = await land('Hinge\n6\n2.50\n15.00\nTotal $15.00', {
    Hinge: { lineTotal: '15.00' },
  });
  expect(values).toEqual(['6', '$2.50']);
});

it('leaves a count in one item’s name out of another’s cost, but not of its unit price', async () => {
  const items = { 'three gates': { lineTotal: '£600' }, paint: { lineTotal: '£40' } };
  const opening = 'The three gates come to £600 in all, and paint is £40';
  expect((await land(`${opening}.`, items)).total).toBe('£640');
  expect((await land(`${opening} each.`, items)).doubts).toContain('“three gates”');
});

it('tells stale quotes from the rest in the chat, with or without their texts', async () => {
  const { app } = await openApp('openai');
  for (const [name, price, terms] of [
    ['Gate', '$600', 'Date: 3 March 2020'],
    ['Paint', '$40', 'Valid until 3 March 2099'],
  ]) {
    standIn.respond((request) => ({
      json: { items: [itemOf(request, name, { lineTotal: price })] },
    }));
    await window.treebeard.say(`read_quote:${terms}\n\n${name} ${price}`);
    await acceptFindings(app);
  }
  const project = app.project.value;
  project.edit('Remove the texts', (draft) => draft.update(draft.rootId, { documents: undefined }));
  project.selection.value = [];
  await window.treebeard.say('what is the total cost?');
  expect(app.chat.thread.value.at(-1).text).toContain(
    '$40 is quoted, and $600 rests on quotes that have gone stale.',
  );
});
