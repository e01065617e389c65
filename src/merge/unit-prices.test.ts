import { describe, expect, it } from 'vitest';
import { totalOf, usd } from '../../test/support/cafe';
import { reopen, WHOLE_FORMATS } from '../../test/support/plan-files';
import { accept, edit, nodeNamed, planOf } from '../../test/support/plans';
import { describeAccepting } from '../app/review/effect';
import { writeLine } from '../estimate/entry';
import { Totals } from '../estimate/totals';
import { workingOf } from '../estimate/working';
import { formatValue, readValue } from '../fields/values';
import { countOf, withTaken } from '../research/tally';
import { findPrices } from '../text/price';
import { evidenceOf } from '../tree/node';
import { PERCENT, UNIT_PRICE } from '../tree/patterns';
import { projectOf } from '../tree/tree';
import { mergeNodes } from './merge-nodes';
import { previewProposal } from './preview';
import { tickChoice } from './ticks';

const source = { url: 'https://a.example/', title: 'A', domain: 'a.example', retrieved: '' };
const researched = '2026-12-25';

/** As the first release stored it: the figure alone, and no marks in its sentence. */
const found = (quote: string, value, key = 's') => ({
  key,
  fields: { cost: value },
  evidence: { cost: { value, quote, question: 'Cost', source, researched } },
});
const offer = (suggestions, rest = {}) => ({
  label: 'Add',
  destination: null,
  researched,
  suggestions,
  ...rest,
});
const forOven = (quote: string, value) =>
  offer([{ ...found(quote, value), name: 'Oven', target: 'Oven' }]);
const kitchen = (fields) => planOf(['Kitchen', '  Sink', '  Oven'], { Oven: { fields } });
const warningsOf = async (tree, proposal, choices?) =>
  (await describeAccepting(tree, await previewProposal(tree, proposal, choices))).warnings;

const EACH = forOven('The oven costs $36,480 each.', usd(36_480));

it('multiplies a price for one, with its evidence on the unit price, and only once', async () => {
  const tree = kitchen({ line_quantity: 4 });
  const preview = await previewProposal(tree, EACH);
  expect(preview.rows[0].changes).toMatchObject([
    { label: 'Unit price', pricing: { working: '4 × $36,480 = $145,920' } },
  ]);
  expect(countOf(withTaken(undefined, preview), EACH)).toEqual({ offered: 1, taken: 1 });
  expect(await warningsOf(tree, EACH)).toEqual([]);
  await accept(tree, EACH);
  expect(totalOf(tree)).toBe('$145,920');
  expect(tree.get('Oven').fields).toEqual({ line_quantity: 4, line_price: usd(36_480) });
  expect(Object.keys(tree.get('Oven').evidence)).toEqual(['line_price']);
  expect((await accept(tree, EACH)).patch.changes).toEqual([]);
});

it.each([
  ['including', ['Kitchen', '  Oven', '  VAT'], 1],
  ['excluding', ['Kitchen', '  Oven', '  VAT'], 0],
  ['including', ['Kitchen', '  VAT', '  Oven'], 0],
])('warns where a price %s tax in %j would be taxed again', async (basis, rows, count) => {
  const tree = planOf(rows, { VAT: { fields: { [PERCENT.key]: 20 } } });
  const proposal = forOven(`The oven is $900 ${basis} VAT.`, usd(900));
  expect((await previewProposal(tree, proposal)).rows[0].changes[0].ticked).toBe(count === 0);
  const warnings = await warningsOf(tree, proposal, { ticks: { 's:cost': true } });
  const twice = 'The price for “Oven” includes tax, and “VAT” in the plan would add it again.';
  expect(warnings.filter((text) => text === twice)).toHaveLength(count);
});

describe('a price with tax, under a tax row', () => {
  const TWICE = 'This price includes tax, and “VAT” in the plan would add it again.';
  const price = found('The hob is $900 including VAT.', { ...usd(900), tax: 'included' });
  const hob = { ...price, name: 'Hob' };
  const vat = (percentOf?) => ({ VAT: { fields: { [PERCENT.key]: 20 }, percentOf } });

  it.each([
    ['in its branch', ['Kitchen', '  Sink', '  VAT'], undefined, TWICE],
    ['further up', ['Kitchen', '  Sink', 'VAT'], undefined, TWICE],
    ['that picks its branch', ['Fees', '  VAT', 'Kitchen', '  Sink'], ['Kitchen'], TWICE],
    ['that picks another row', ['Kitchen', '  Sink', '  VAT'], ['Sink'], undefined],
    ['above other rows', ['Kitchen', '  VAT', '  Sink'], undefined, undefined],
    ['of another branch', ['Kitchen', '  Sink', 'Bar', '  VAT'], undefined, undefined],
  ])('is judged as a new row, by a tax row %s', async (_, rows, picked, doubt) => {
    const tree = planOf(rows, vat(picked));
    const nested = { key: 'c', name: 'Cooking', children: [hob] };
    for (const suggestion of [hob, nested]) {
      const proposal = offer([suggestion], { destination: 'Kitchen' });
      const [change] = (await previewProposal(tree, proposal)).rows.at(-1).changes;
      expect([change.doubt, change.ticked]).toEqual([doubt, !doubt]);
      const warnings = await warningsOf(tree, proposal, { ticks: { 's:cost': true } });
      expect(warnings.some((text) => text.endsWith('add it again.'))).toBe(Boolean(doubt));
    }
  });

  it('does not land by the default yes', async () => {
    const tree = planOf(['Kitchen', '  Hob', '  VAT'], vat());
    await accept(tree, offer([{ ...hob, target: 'Hob' }]));
    expect(nodeNamed(tree, 'Hob').fields).toEqual({});
  });
});

it.each([
  ['Ovens start from $900.', {}, 'from', 'A “from” price: yours may be more'],
  [
    'They are from $900 each.',
    { line_quantity: 4 },
    'from 4 × $900',
    '4 × $900. A “from” price: yours may be more',
  ],
  ['Acme estimates it at $900.', {}, 'est.', 'Its source calls it an estimate'],
  ['The oven from Acme is $900.', {}, undefined, ''],
])(
  'keeps what “%s” says of its price, until that is retyped',
  async (quote, fields, brief, basis) => {
    const tree = kitchen(fields);
    await accept(tree, forOven(quote, usd(900)));
    const shown = (plan) => {
      const [totals, oven] = [new Totals(plan, 'cost'), nodeNamed(plan, 'Oven')];
      return [workingOf(totals, oven)?.brief, workingOf(totals, oven)?.text ?? ''];
    };
    expect(shown(tree)).toEqual([brief, basis]);
    expect(shown((await reopen(tree, 'csv')).tree)).toEqual([brief, basis]);
    edit(tree, (draft) => writeLine(draft, 'Oven', { cost: usd(950), line_price: undefined }));
    expect(shown(tree)[0]).toBeUndefined();
  },
);

it('says what a row lacks, and whose its cost is, in words that fit it', async () => {
  const textOf = (tree) => workingOf(new Totals(tree, 'cost'), tree.get('Oven')).text;
  const hourly = kitchen({ line_quantity: '2 painters', line_price: { ...usd(55), per: 'hr' } });
  expect(textOf(hourly)).toContain('it needs a term, such as 8 hours.');

  const tree = kitchen({});
  await accept(tree, forOven('The ovens are $900.', usd(900)));
  edit(tree, (draft) => {
    draft.setField('Oven', 'line_quantity', 2);
    draft.setField('Oven', 'line_price', usd(5));
  });
  expect(textOf(tree)).toBe('The researched cost counts instead of 2 × $5.');
});

it('writes US dollars as such beside other dollars', () => {
  const beside = (currency: string) =>
    planOf(['Band', 'Dress'], {
      Band: { fields: { cost: { amount: 4200, currency } } },
      Dress: { fields: { cost: usd(1850) } },
    });
  expect(totalOf(beside('AUD'))).toBe('A$4,200 + US$1,850');
  expect(totalOf(beside('EUR'))).toBe('€4,200 + $1,850');
});

it('says that a price for one counts once on a row of several without a quantity', async () => {
  const tree = planOf(['Folding chairs']);
  const chairs = { name: 'Folding chairs', target: 'Folding chairs' };
  const proposal = offer([{ ...found('They are $14 each.', usd(14)), ...chairs }]);
  expect(await warningsOf(tree, proposal)).toEqual([expect.stringContaining('It counts once.')]);
});

it('goes by the plan as it is on accepting', async () => {
  const [tree, plain] = [kitchen({}), kitchen({})];
  await previewProposal(tree, EACH);
  edit(tree, (draft) => draft.setField('Oven', 'line_quantity', 2));
  await accept(tree, EACH);
  await accept(plain, EACH);
  expect([totalOf(tree), plain.get('Oven').fields]).toEqual(['$72,960', { cost: usd(36_480) }]);
});

it('keeps the unit, both ends and the tax basis, and says when the brief wants another', async () => {
  const tree = kitchen({ line_quantity: '100 m²' });
  edit(tree, (draft) =>
    draft.update(tree.rootId, { project: { ...projectOf(tree), brief: { tax: 'included' } } }),
  );
  const price = { ...usd(90), per: 'm²' };
  const proposal = forOven('Tiling costs $55–$90 per m², excluding VAT.', price);
  expect(await warningsOf(tree, proposal)).toEqual([
    'The price for “Oven” is without tax, and the brief asks for prices with it. It counts as stated.',
  ]);
  await accept(tree, proposal);
  const value = { ...price, low: 55, tax: 'excluded' };
  expect(evidenceOf(tree.get('Oven'), 'line_price')?.value).toEqual(value);
  expect(totalOf(tree)).toBe('$9,000');
  expect((await accept(tree, proposal)).patch.changes).toEqual([]);
});

it.each([
  ['Each oven costs $900.', 4, '$3,600', false],
  ['Four ovens at $900 each come to $3,600.', 4, '$3,600', false],
  ['The oven costs $900 (excl. VAT) each.', 4, '$3,600', false],
  ['The oven costs $900.', 1, '$900', false],
  ['The oven costs $900.', 4, '$3,600', true],
  ['The oven costs $900.', '4 ovens', '$3,600', true],
  ['The all-in-one 4-tray oven costs $900 and ships in 4 weeks.', 4, '$3,600', true],
  ['A turnkey package costs $900.', 4, '', true],
  ['The job typically runs to $900.', 4, '', true],
  ['The whole job costs $900.', 4, '', true],
  ['The ovens cost $900 in total.', 4, '', true],
  ['The four ovens cost $900 in total.', 4, '$900', true],
  ['The four ovens cost $900 in total.', '6 ovens', '', true],
  ['Two ovens are $900 in total, and four cost more.', 4, '', true],
  ['Tiling 12 m² is a lump sum of $900.', '40 m²', '', true],
  ['Tiling 40 m² is a lump sum of $900.', '40 m²', '$900', true],
  ['Acme quotes $900 for all four.', 4, '$900', true],
  ['Tiling the floor is a lump sum of $900.', '40 m²', '', true],
  ['Ten days of hire are $900 in total.', '10 days', '$900', true],
  ['Three days of hire are $900 in total.', '10 days', '', true],
  ['Four ovens cost $900.', 4, '', true],
  ['Vier Öfen kosten insgesamt $900.', 4, '$900', true],
  ['A pack of 10 costs $900.', 4, '', true],
  ['The ovens are $900 for two.', 4, '', true],
  ['Tiling a kitchen costs $900.', '40 m²', '', true],
  ['Tiles cost $900 each.', '40 m²', '', true],
  ['The design work costs $900.', '12 hours', '', true],
  ['Acme prints 100 invitations for $900.', 150, '', true],
  ['Acme supplies twenty ovens at $900.', 4, '', true],
  ['Acme druckt 2000 Karten zu $900.', 4, '', true],
  ['Acme offers insurance for a two-day event at $900.', '300 attendees', '', true],
  ['The oven costs $900.', '4 pcs', '$3,600', true],
  ['In 2026 the 60 cm oven costs $900, with 20% off and 2–3 weeks to wait.', 4, '$3,600', true],
  ['The oven costs $900 and ships in 10 business days.', 4, '$3,600', true],
  ['Acme has 100 ovens at $900 each.', 4, '$3,600', false],
])('%s For %s, one click gives “%s”', async (quote, quantity, total, hasChoice) => {
  const tree = kitchen({ line_quantity: quantity });
  const proposal = forOven(quote, usd(900));
  const [change] = (await previewProposal(tree, proposal)).rows[0].changes;
  expect(change.pricing.choice !== undefined).toBe(hasChoice);
  expect(await warningsOf(tree, proposal)).toHaveLength(hasChoice && total ? 1 : 0);
  await accept(tree, proposal);
  expect(totalOf(tree)).toBe(total);
});

it.each([
  [true, '$3,600'],
  [false, '$900'],
])('lets the user say whether it is for one: %s', async (isEach, total) => {
  for (const quote of ['Four ovens cost $900.', 'It costs $900.', 'It is $900 in total.']) {
    const tree = kitchen({ line_quantity: 4 });
    const [proposal, choices] = [forOven(quote, usd(900)), { ticks: { 's:cost:each': isEach } }];
    expect(await warningsOf(tree, proposal, choices)).toEqual([]);
    await accept(tree, proposal, choices);
    expect(totalOf(tree)).toBe(total);
  }
});

it.each([
  [{}, '', undefined],
  [{ 's:cost': true }, '', { ...usd(9), per: 'plate' }],
  [{ 's:cost:each': true }, '$1,080', usd(9)],
])('asks how a price per plate counts for guests: %j', async (ticks, total, price) => {
  const tree = kitchen({ line_quantity: '120 guests' });
  const proposal = forOven('Dinner is $9 per plate.', { ...usd(9), per: 'plate' });
  const [change] = (await previewProposal(tree, proposal)).rows[0].changes;
  expect(change.pricing.choice.each).toBe('120 guests × $9 = $1,080');
  await accept(tree, proposal, { ticks });
  expect([totalOf(tree), tree.get('Oven').fields.line_price]).toEqual([total, price]);
});

describe('a price for a pack', () => {
  const priceOf = async (tree, proposal) =>
    (await previewProposal(tree, proposal)).rows[0].changes[0];

  it.each([
    ['Set of 4 for $199.', 12, {}, 'For 4 pcs: 3 × $199 = $597', '12 pcs'],
    ['A set of four is $199.', 10, {}, 'For 4 pcs: 3 × $199 = $597, which buys 12 pcs', '12 pcs'],
    ['A 4-pack is $199.', '12 dining chairs', {}, 'For 4 pcs: 3 × $199 = $597', '12 dining chairs'],
    ['They are $199 per set of 4.', '12 chairs', { per: 'set' }, '3 × $199 = $597', '12 chairs'],
    ['A pair costs $199.', 5, {}, 'For 2 pcs: 3 × $199 = $597, which buys 6 pcs', '6 pcs'],
    ['A box of 12 covers 1.5 m² for $199.', '4 m²', {}, 'For 1.5 m²: 3 × $199 = $597', '4.5 m²'],
    ['A box covers 20 sq ft for $199.', '50 sq ft', {}, '3 × $199 = $597', '60 sq ft'],
    ['A 25 kg bag is $199.', '60 kg', {}, 'For 25 kg: 3 × $199 = $597', '75 kg'],
    ['$199 buys a box of 1,000.', '2,500 bricks', {}, '3 × $199 = $597', '3,000 bricks'],
  ])('“%s”, for %s, counts in whole packs', async (quote, quantity, terms, working, bought) => {
    const tree = kitchen({ line_quantity: quantity });
    const proposal = forOven(quote, { ...usd(199), ...terms });
    const { ticked, pricing } = await priceOf(tree, proposal);
    const { readings: packs } = pricing.choice;
    expect([ticked, packs]).toMatchObject([false, [{ working: expect.stringContaining(working) }]]);
    const ticks = tickChoice(pricing.choice, true, packs[0].key);
    await accept(tree, proposal, { ticks });
    const oven = tree.get('Oven');
    expect([totalOf(tree), oven.fields.line_quantity]).toEqual(['$597', bought]);
    expect(evidenceOf(oven, 'line_price')).toMatchObject({ quote, value: { amount: 199 } });
    expect((await accept(tree, proposal, { ticks })).patch.changes).toEqual([]);
    const price = oven.fields.line_price;
    const retyped = readValue(formatValue(price), UNIT_PRICE, projectOf(tree));
    edit(tree, (draft) => draft.setField('Oven', UNIT_PRICE.key, retyped.value));
    expect(totalOf(tree)).toBe('$597');
    for (const format of WHOLE_FORMATS) {
      const again = await reopen(tree, format);
      expect([totalOf(again.tree), again.warnings], format).toEqual(['$597', []]);
    }
  });

  it('leaves the quantity alone unless the price lands as a pack’s', async () => {
    const proposal = forOven('Set of 4 for $199.', usd(199));
    const tree = kitchen({ line_quantity: 10 });
    const { key, pricing } = await priceOf(tree, proposal);
    const asPack = tickChoice(pricing.choice, true, pricing.choice.readings[0].key);
    await accept(tree, proposal, { ticks: { ...asPack, [key]: false } });
    expect(tree.get('Oven').fields).toEqual({ line_quantity: 10 });
    await accept(tree, proposal, { ticks: { ...asPack, ...tickChoice(pricing.choice, true) } });
    expect([totalOf(tree), tree.get('Oven').fields.line_quantity]).toEqual(['$1,990', 10]);
  });
});

describe('a price in another unit than the quantity', () => {
  const asRead = (quote: string) => {
    const [{ amount, currency, per }] = findPrices(quote);
    return forOven(quote, { amount, currency, ...(per && { per }) });
  };
  const lasting = (quantity, fields = {}) =>
    kitchen({ line_quantity: quantity, work_duration: '5 days', ...fields });
  const changeOf = async (tree, proposal) =>
    (await previewProposal(tree, proposal)).rows[0].changes[0];

  it.each([
    ['It is $950 per day.', 1, ['$4,750', '$950']],
    ['It is $95 per day.', 2, ['$950', '$190']],
    ['It is $12 per day.', '3 pcs', ['$180']],
    ['It is $2 per panel per day.', '30 panels', ['$300']],
    ['It is $45 per month on a 24-month contract.', 1, ['$1,080', '$45']],
    ['It is $45 per month for two years.', 3, ['$3,240', '$135']],
    ['It is $1,450 a year.', 1, ['$1,450']],
    ['It is $1,900/4 weeks.', 3, []],
    ['It is $300 per week.', '10 days', ['$600', '$600', '$428.57']],
    ['It is $300 per week.', '7 working days', ['$600', '$420', '$300']],
    ['It is $300 per week.', '2 pcs', ['$600', '$600', '$428.57']],
    ['It is $50 per day.', '2 weeks', ['$500', '$700']],
    ['It is $40 per hour.', '3 days', ['$960', '$2,880']],
    ['It is $350 per m² for 2 panes.', 4, ['$1,400']],
    ['It is $180/m.', '3 pcs', ['$540']],
    ['It is $4.20 per metre.', 25, ['$105']],
    ['It is $6 per linear foot.', 25, ['$150']],
    ['It is $3 per kg.', 1, ['$3']],
    ['It is $25 per person.', 1, ['$25']],
    ['They are $85/M.', 5000, ['$425', '$425,000']],
    ['They are $85 per M.', '5,000 coasters', ['$425']],
    ['They are $159 per pair.', 24, ['$1,908']],
    ['They are $159 per pair.', '24 chairs', ['$1,908']],
    ['They are $144 per dozen.', 30, ['$432']],
    ['They are $9 per half dozen.', 30, ['$45']],
    ['They are $5 per hundred.', 500, ['$25']],
    ['They are $780 per thousand.', 4500, ['$3,510', '$3,900']],
    ['Sie kosten $8.90 pro 100 Stück.', '5,000 Stück', ['$445']],
    ['Im 4er-Set kosten sie $199.', '16 Stück', ['$796']],
    ['It is $18.50 per 16kg sack.', '500 kg', ['$592']],
    ['It is $18.50 per 16kg sack.', '10 kg', ['$18.50']],
    ['It is $52 per 55 lb bag.', '2,000 lb', ['$1,924']],
    ['It is $68.99 per 100m drum.', '250 m', ['$206.97']],
    ['It is $42.50 per pack, and a pack covers 2.2 m².', '60 m²', ['$1,190']],
    ['Acme prints 50 menus for a total of $65.', 200, ['$260']],
    ['It is $1,200 in total for two doors.', '6 doors', ['$3,600']],
  ])('“%s”, for %s, waits and offers %j', async (quote, quantity, totals) => {
    const proposal = asRead(quote);
    expect((await accept(lasting(quantity), proposal)).patch.changes).toEqual([]);
    const { choice } = (await changeOf(lasting(quantity), proposal)).pricing;
    const reached = [];
    for (const { key, working } of choice?.readings ?? []) {
      const [tree, ticks] = [lasting(quantity), tickChoice(choice, true, key)];
      await accept(tree, proposal, { ticks });
      expect(working).toContain(`= ${totalOf(tree)}`);
      expect(evidenceOf(tree.get('Oven'), 'line_price')?.quote).toBe(quote);
      expect((await accept(tree, proposal, { ticks })).patch.changes).toEqual([]);
      expect(totalOf((await reopen(tree, 'csv')).tree)).toBe(totalOf(tree));
      reached.push(totalOf(tree));
    }
    expect(reached).toEqual(totals);
  });

  it.each([
    ['It is $950 per day.', '3 days', {}, '$2,850'],
    ['It is $950 per day.', 1, { line_term: '2 days' }, '$1,900'],
    ['It is $350 per m².', '4 m²', {}, '$1,400'],
    ['It is $25 per person.', 30, {}, '$750'],
    ['It is $900 per oven.', 1, {}, '$900'],
  ])('“%s”, for %s, needs no choice', async (quote, quantity, fields, total) => {
    const tree = lasting(quantity, fields);
    await accept(tree, asRead(quote));
    expect(totalOf(tree)).toBe(total);
  });

  it('names the week that it takes, also for a term', async () => {
    const tree = lasting(3, { line_term: '10 days' });
    const { choice } = (await changeOf(tree, asRead('It is $300 per week.'))).pricing;
    expect(choice.readings.map(({ working }) => working)).toEqual([
      '10 days in 5-day weeks: 3 × 2 weeks × $300/wk = $1,800',
      '10 days in 7-day weeks, rounded up: 3 × 2 weeks × $300/wk = $1,800',
      '10 days in 7-day weeks, in proportion: 3 × 1 3/7 weeks × $300/wk = $1,285.71',
    ]);
  });

  it.each([
    ['1 day', '$3,000 per month', ['$136.36', '$100']],
    ['1 hour', '$1,680 per week', ['$42', '$10']],
  ])('takes %s at %s in proportion, to the cent', async (term, price, sums) => {
    const tree = lasting(1, { line_term: term });
    const { readings } = (await changeOf(tree, asRead(`It is ${price}.`))).pricing.choice;
    const shares = readings.filter(({ working }) => working.includes('in proportion'));
    expect(shares.map(({ working }) => working.split(' = ')[1].replace('.00', ''))).toEqual(sums);
  });

  it('says what is missing, and what it took where it is ticked all the same', async () => {
    const [tree, proposal] = [lasting(1), asRead('It is $950 per day.')];
    const gap = 'The price is per day, and the quantity, 1, does not say for how long.';
    expect((await changeOf(tree, proposal)).doubt).toContain(gap);
    expect(await warningsOf(tree, proposal, { ticks: { 's:cost': true } })).toEqual([
      `“Oven”: ${gap} It is taken as 1 × $950/day = $950.`,
    ]);
  });

  it('waits again where the chosen sum is no longer on offer, and gives no term alone', async () => {
    const [tree, proposal] = [lasting(1), asRead('It is $950 per day.')];
    const { choice } = (await changeOf(tree, proposal)).pricing;
    const ticks = tickChoice(choice, true, choice.readings[0].key);
    const withoutPrice = await accept(tree, proposal, { ticks: { ...ticks, 's:cost': false } });
    edit(tree, (draft) => draft.setField('Oven', 'work_duration', '8 days'));
    const afterEdit = await accept(tree, proposal, { ticks });
    expect([withoutPrice.patch.changes, afterEdit.patch.changes]).toEqual([[], []]);
  });

  it('keeps a count that the user has set against that unit', async () => {
    const tree = lasting(4, { line_price: { ...usd(350), per: 'm²' } });
    expect(totalOf(tree)).toBe('$1,400');
    const { doubt, pricing } = await changeOf(tree, asRead('It is $300 per m².'));
    expect([doubt, pricing.working]).toEqual([undefined, '4 × $300/m² = $1,200']);
  });
});

describe('options', () => {
  const alder = { ...found('Alder costs $900 each.', usd(900), 'a'), name: 'Alder X1' };
  const birch = { ...found('Birch costs $700 each.', usd(700), 'b'), name: 'Birch B2' };
  const about = { destination: 'Oven', question: 'oven' };

  it.each([
    ['a search', offer([alder, birch], { ...about, options: { groupName: 'Oven' } })],
    [
      'shopping',
      offer(
        [{ key: 'n', name: 'Oven', alternatives: { chosen: null }, children: [alder, birch] }],
        about,
      ),
    ],
  ])('of %s take their group’s quantity', async (_, proposal) => {
    const tree = kitchen({ line_quantity: 4, line_price: usd(500) });
    expect(await warningsOf(tree, proposal)).toEqual([
      'Your 4 × $500 = $2,000 for “Oven” stops counting: its options count instead.',
    ]);
    await accept(tree, proposal);
    expect(nodeNamed(tree, 'Alder X1').fields).toEqual({ line_price: usd(900) });
    expect(totalOf(tree)).toBe('$2,800–$3,600');
  });

  it.each([
    ['Alder will do the house for $18,000.', { line_price: usd(800) }],
    ['Alder will do the house for $18,000.', { cost: usd(16_000) }],
    ['Alder quotes $18,000 for a typical home.', {}],
    ['For the whole job, Birch asks $15,000 and Alder $18,000.', {}],
    ['Alder quotes $18,000, and each oven is guaranteed.', { line_price: usd(800) }],
    ['Alder charges $18,000 per job.', {}, 'job'],
  ])('do not multiply a job’s price unasked: %s', async (quote, estimate, per?) => {
    const tree = kitchen({ line_quantity: 20, ...estimate });
    const job = { ...found(quote, { ...usd(18_000), ...(per && { per }) }), name: 'Alder' };
    const proposal = offer([job, birch], { ...about, options: { groupName: 'Oven' } });
    expect((await previewProposal(tree, proposal)).rows[0].changes).toMatchObject([
      { ticked: false, pricing: { choice: { whole: '$18,000 for all 20' } } },
    ]);
    await accept(tree, proposal, { ticks: { 's:cost:each': false } });
    expect(totalOf(tree)).toBe('$14,000–$18,000');
  });

  it.each(['Alder asks $900 for its oven.', 'The Alder costs $1,900.'])(
    'multiply what reads as the price of one: %s',
    async (quote) => {
      const tree = kitchen({ line_quantity: 20, line_price: usd(800) });
      const one = { ...found(quote, usd(quote.includes('1,') ? 1900 : 900)), name: 'Alder' };
      await accept(tree, offer([one, birch], { ...about, options: { groupName: 'Oven' } }));
      expect(Object.keys(nodeNamed(tree, 'Alder').fields)).toEqual(['line_price']);
    },
  );

  it('are no parts, whose price for one would count once', async () => {
    const tree = kitchen({ line_quantity: 4 });
    await accept(tree, offer([alder], about));
    expect(totalOf(tree)).toBe('');
  });
});

it.each([
  [{ line_percent: 10 }, '10% becomes $36,480', '$36,480'],
  [
    { line_quantity: 4, line_price: usd(5) },
    '4 × $5 = $20 becomes 4 × $36,480 = $145,920',
    '$145,920',
  ],
  [{ line_quantity: 4, cost: usd(20) }, '$20 becomes 4 × $36,480 = $145,920', '$145,920'],
])('leaves %j alone unless ticked, and then says so', async (fields, words, total) => {
  const tree = kitchen(fields);
  expect((await accept(tree, EACH)).patch.changes).toEqual([]);
  const choices = { ticks: { 's:cost': true } };
  expect(await warningsOf(tree, EACH, choices)).toEqual([
    `Your Cost for “Oven” is replaced: ${words}.`,
  ]);
  await accept(tree, EACH, choices);
  expect(totalOf(tree)).toBe(total);
});

it('says why a price will not count yet, and does not call it stacked', async () => {
  const tree = planOf(['Oven', '  Flue'], {
    Oven: { fields: { line_quantity: '3 kg' } },
    Flue: { fields: { cost: usd(5) } },
  });
  expect(await warningsOf(tree, forOven('It is $9 per m².', { ...usd(9), per: 'm²' }))).toEqual([
    'The price for “Oven” will not count yet. Its price is per m², and its quantity is 3 kg. Give both in the same unit.',
  ]);
});

it('keeps a computed amount, and what is a percentage of it, when two rows are merged', () => {
  const tree = planOf(['Oven', 'Ovens', 'Fee'], {
    Oven: { fields: { line_quantity: 4, line_price: usd(100) } },
    Ovens: { fields: { cost: usd(7) } },
    Fee: { fields: { line_percent: 10 }, percentOf: ['Ovens'] },
  });
  edit(tree, (draft) => mergeNodes(draft, 'Oven', 'Ovens'));
  expect([totalOf(tree), tree.get('Oven').notes]).toEqual([
    '$440',
    'Merged with “Ovens”\nCost: $7',
  ]);
});
