// @vitest-environment node
// What one click on a priced plan enters, what waits, and what is kept with a value.
import { describe, expect, it } from 'vitest';
import { choose, offerOfRun } from '../src/app/review/offer';
import { previewProposal } from '../src/merge/preview';
import { NEGATION } from '../src/research/steps/vocabulary';
import { evidenceOf } from '../src/tree/node';
import { projectOf } from '../src/tree/tree';
import { numberOf, pointAt } from './scenarios/selecting';
import { acceptFindings, lastRun, startPlan, useApp } from './support/app';
import { reopen, WHOLE_FORMATS } from './support/plan-files';

const { standIn, openApp } = useApp();
const PAGE = 'https://acme.example/offer';

/** The answer marks the price's words ⟦so⟧, and the lead time's ⟪so⟫. */
async function priced(name: string, quantity, marked: string, more = {}) {
  const { meaning, conditions, currency = 'GBP', place = 'York', page = PAGE, after = [] } = more;
  const [price, time] = [/⟦(.*)⟧/, /⟪(.*)⟫/].map((marks) => marks.exec(marked)?.[1]);
  const { app } = await openApp('anthropic');
  const project = app.project.value;
  project.edit('Build', (draft) => {
    draft.update(draft.rootId, { project: { ...projectOf(draft), currency, brief: { place } } });
    const fields = quantity ? { line_quantity: quantity } : {};
    draft.add(draft.rootId, { id: 'row', name, fields });
  });
  standIn.respond((request) => {
    const text = marked.replace(/[⟦⟧⟪⟫]/g, '');
    if (request.kind === 'search') return { prose: [{ text, sources: [page] }, ...after] };
    const named = conditions && {
      conditions: [conditions].flat().map((words) => numberOf(request, words)),
    };
    const offer = {
      price: { ...pointAt(request, price), meaning, ...(!time && named) },
      leadTime: time ? { ...pointAt(request, time), ...named } : null,
    };
    return { json: { offers: [offer] } };
  });
  await window.treebeard.say('price everything');
  await startPlan(app);
  const offer = offerOfRun(lastRun(app));
  const { changes } = (await previewProposal(project.tree, offer.proposal)).rows[0];
  const total = async () => {
    await acceptFindings(app);
    return window.treebeard.total().amount;
  };
  return { app, offer, project, price: changes[0], time: changes[1], total };
}

const one = { meaning: 'for one' };
const all = { meaning: 'for all' };

describe('a price for one', () => {
  it.each([
    [
      'Portable toilets',
      '300 guests',
      'Acme hires out portable toilets at ⟦£95 each⟧ for the weekend.',
    ],
    ['Guest toilets', '300 guests', 'Acme has toilets for wedding guests at ⟦£95 each⟧.'],
    ['Guest shuttle', '300 guests', 'The Acme guest shuttle is ⟦£400⟧.'],
    ['Bricks', '4 pallets', 'Acme facing bricks are ⟦85p each⟧.'],
    ['Wine cases', '10 cases', 'Acme house wine is ⟦£8.99 each⟧.'],
    ['Masks', '20 boxes', 'Acme masks are ⟦£12 per dozen⟧.'],
    ['Heaters', '3 rooms', 'Each Acme heater costs ⟦£180⟧.'],
    ['Door locks', '1 lot', 'Acme door locks are ⟦£46 each⟧.'],
    ['Stewards', '1 day', 'Acme stewards are ⟦£140 each⟧.'],
  ])('of %s is not multiplied by %s unasked', async (name, quantity, answer) => {
    const { price } = await priced(name, quantity, answer, one);
    expect([price.ticked, price.doubt]).toEqual([false, expect.stringMatching(/choose|number/i)]);
  });
});

it.each([
  ['Chair hire', '140 chairs', 'Acme Tiffany chair hire is ⟦£8.50 ea⟧.', one, 1190],
  ['Seating', '36 chairs', 'Acme sells bentwood chairs at ⟦£50 each⟧.', one, 1800],
  ['Ovens (gas)', '2 ovens', 'The Acme X1 is ⟦£900 each⟧.', one, 1800],
  ['Gloves', '20 boxes', 'Acme gloves are £0.09 each (⟦£9 per box⟧).', {}, 180],
  ['Drinks', '140 guests', 'Acme has a 5-hour drinks package at ⟦£68 per head⟧.', {}, 9520],
  ['Catering', '140 guests', 'Acme catering is ⟦£145pp⟧ for three courses.', {}, 20_300],
  ['Photographer', '8 hours', 'Acme charges ⟦£3,900 for 8 hours⟧ of coverage.', all, 3900],
  ['Screed', '90 m²', 'Acme quotes ⟦£2,400⟧ for 90 m².', all, 2400],
  ['Dining chairs', '36 chairs', 'Acme sells dining chairs at ⟦£189.00⟧ (set of 2).', all, 3402],
  ['Bar stools', '8 stools', 'Acme lists a pair of oak bar stools for ⟦£150⟧.', all, 600],
  ['Cups', '5,000 cups', 'Acme sells 12oz cups for ⟦£54.99 per case⟧ (1,000 cups).', {}, 274.95],
  ['Keys', '250 keys', 'Acme sells keys in a 50-pack for ⟦£1,375⟧.', all, 6875],
  ['Electrician', '6 days', 'Acme charges £45–£60 an hour, or roughly ⟦£320 a day⟧.', {}, 1920],
  ['Wall tiles', '22 m²', 'Acme wall tiles cost 45p per tile (⟦£22.50/m²⟧).', {}, 495],
  ['Skip hire', '2 skips', 'An 8-yard skip from Acme is ⟦£285⟧ for up to 14 days.', one, 570],
  [
    'Boiler',
    1,
    'The 92% efficient boiler is ⟦£2,000⟧ plus 20% VAT. That is £2,400 including VAT.',
    one,
    2000,
  ],
  ['Towels', 10, 'Acme towels are ⟦£6 each⟧ after 15% off. They are 100% cotton.', one, 60],
  [
    'Consultant',
    '25 days',
    'Bei Acme liegt der Tagessatz bei ⟦1.150 €⟧ netto.',
    { currency: 'EUR', meaning: '1150 EUR per day' },
    28_750,
  ],
  ['Cups', '1,000 cups', 'Acme cups are ⟦£4 per pack⟧ of 500.', {}, 8],
  ['Cups', '1,000 cups', 'Acme cups are ⟦£4 per pack of 500⟧.', {}, 8],
  [
    'Paper cups',
    10_000,
    'Acme sells 250 ml paper cups at ⟦£24 per 1,000 cups⟧, excluding VAT.',
    {},
    240,
  ],
  [
    'Pipe',
    '1,200 m',
    'Acme 32 mm pipe costs ⟦£389 per 100 m roll⟧ at Mitre 10.',
    { meaning: '389 GBP per 100 m' },
    4668,
  ],
  [
    'Paint',
    '45 L',
    'Acme sells paint at ⟦£74.99 for 5 L⟧, including VAT.',
    { meaning: '74.99 GBP per 5 L' },
    674.91,
  ],
  ['Chairs', 40, 'Acme chairs are ⟦£20 each⟧, with a minimum order of 10 pieces.', one, 800],
  ['Photographer', '14 hours', 'Acme charges ⟦£275 per hour⟧, with a 2-hour minimum.', {}, 3850],
  ['Mugs', 500, 'Acme sells mugs at ⟦£3.20 each⟧ for orders of 500 or more.', one, 1600],
  ['Malt', '1000 lb', 'Acme sells malt at ⟦£0.82 per pound⟧.', {}, 820],
  ['Oven', 1, 'The Acme oven is ⟦£900⟧ plus 21% btw.', one, 900],
  [
    'Band',
    1,
    'The Acme band costs ⟦$4,200⟧.',
    { currency: 'CAD', page: 'https://acme.example/en-ca/band' },
    4200,
  ],
])('one click prices %s, for %s: %s', async (name, quantity, answer, more, total) => {
  const found = await priced(name, quantity, answer, more);
  expect([found.price.doubt, await found.total()]).toEqual([undefined, total]);
});

it.each([
  ['Chairs', '35 chairs', 'Acme sells chairs at ⟦£189⟧ (set of 2).', all],
  ['Chairs', '36 chairs', 'Acme sells chairs at ⟦£189⟧ (set of 2).', one],
  ['Cups', '1,000 cups', 'Acme cups are ⟦£4 per pack⟧, and a case of 500 is available.', {}],
  ['Cups', '1,000 cups', 'Acme cups are ⟦£3 per pack⟧ when you order 500 cups.', {}],
  ['Cups', '1,000 cups', 'Acme cups are ⟦£30 per pack⟧, with 10 packs in a case of 500 cups.', {}],
  ['Cups', '1,000 cups', 'Acme cups are ⟦£30 per pack⟧ (500 cups in a case).', {}],
  ['Cups', '1,000 cups', 'Acme cups are ⟦£30 per case⟧ (10 packs).', {}],
  ['Cups', 1000, 'Acme cups are ⟦£4 per pack⟧ of 500.', {}],
  ['Chairs', '36 chairs', 'Acme chairs are ⟦£45⟧, and a set of 4 cushions is included.', all],
  ['Chairs', '36 chairs', 'With Acme chairs, a set of 4 chair cushions is ⟦£45⟧.', all],
  ['Turf', '120 m', 'Acme turf is ⟦£90 per 2 m roll⟧, which is 25 m long.', {}],
  ['Screed', '180 m²', 'Acme quotes ⟦£2,400⟧ for 90 m².', all],
  ['Paint', '44 L', 'Acme sells paint at ⟦£74.99 for 5 L⟧.', all],
  ['Mugs', 50, 'Acme sells mugs at ⟦£3.20 each⟧ for orders of 500 or more.', one],
  ['Tiles', '10 m²', 'Acme lays tiles at ⟦£12 per m²⟧ on jobs over 300 m².', {}],
  ['Mugs', 50, 'Acme sells mugs at ⟦£3.20 each⟧ for 500+ mugs.', one],
  ['Mugs', 500, 'Acme sells mugs at ⟦£3.20 each⟧ on orders over 500.', one],
  ['Gloves', '20 boxes', 'Acme gloves are ⟦£9 per box⟧, with a minimum order of 10 cases.', {}],
  ['Cleaner', '14 hours', 'Acme charges ⟦£20 per hour⟧, with a minimum of 2 hours per visit.', {}],
  [
    'Oven',
    1,
    'A US dealer in Perth Amboy sells the Acme oven at ⟦$900⟧.',
    { currency: 'AUD', place: 'Perth, Australia' },
  ],
  [
    'Band',
    1,
    'The Acme band costs ⟦$4,200⟧ in Melbourne.',
    { currency: 'AUD', place: 'Melbourne, Australia' },
  ],
  ['Handles', '10 handles', 'Acme handles are ⟦£64⟧, sold in a pack of 2.', all],
  ['Photographer', '10 hours', 'Acme charges ⟦£3,900⟧ for 8 hours.', all],
  ['Photographer', '8 hours', 'Acme charges ⟦£90⟧ for 8 hours or more.', all],
  [
    'Diesel',
    '900 L',
    'Bei Acme kostet Diesel ⟦1.659 € pro Liter⟧.',
    { currency: 'EUR', meaning: '1.659 EUR per litre' },
  ],
  ['Band', 1, 'The Acme band costs ⟦$4,200⟧.', { currency: 'AUD', place: 'Melbourne, Australia' }],
  [
    'Band',
    1,
    'The band costs ⟦$4,200⟧ in Melbourne, Florida.',
    { currency: 'AUD', place: 'Melbourne' },
  ],
])('%s, for %s, still waits: %s', async (name, quantity, answer, more) => {
  expect((await priced(name, quantity, answer, more)).price.ticked).toBe(false);
});

it.each([
  ['Catering', '140 guests', 'Acme catering is ⟦£145⟧ for three courses.', []],
  ['Cake', '140 servings', 'A three-tier cake from Acme is ⟦£890⟧.', []],
  ['Paint', '140 m²', 'Acme paint is ⟦£42⟧ for a 5L tin, covering 14 m² per litre.', []],
  ['Surge protectors', 4, 'Acme sells the Dehn Type 2 surge protector for ⟦£65⟧.', []],
  ['Pipe', '18 m', 'Acme sells 450 mm twin-wall pipe in 6 m lengths for ⟦£612 each⟧.', ['For 6 m']],
  ['Training', '250 staff', 'Acme training is ⟦£1,400⟧ for up to 20 people.', ['For 20 pcs']],
])(
  'offers %s, for %s, only the packs that it can come in',
  async (name, quantity, answer, packs) => {
    const { readings } = (await priced(name, quantity, answer, all)).price.pricing.choice;
    expect(readings.map(({ working }) => working.split(':')[0])).toEqual(packs);
  },
);

it('offers the price for all first where the sentence names the row’s count', async () => {
  const { price } = await priced('Programs', 300, 'Acme prints 300 copies for ⟦£612⟧.', all);
  expect([price.ticked, price.pricing.choice.isWholeFirst]).toEqual([false, true]);
});

it.each([
  ['It is ⟦£900⟧. Acme delivers in 6 to ⟪8 weeks⟫.', '6 to 8 weeks', true],
  ['It is ⟦£900⟧. Acme delivery takes from 6 to ⟪8 weeks⟫.', '6 to 8 weeks', false],
])('keeps the low end of the time in %j', async (answer, value, ticked) => {
  const { time } = await priced('Marquee', 1, answer, one);
  expect([time.after, time.ticked]).toEqual([value, ticked]);
});

it('rounds a sum to the currency’s minor unit', async () => {
  const { price } = await priced('Storage', '10 weeks', 'Acme storage is ⟦£180/mo⟧.');
  expect(price.pricing.working).toBe('10 weeks × £180/mo = £415.38');
});

it.each([
  ['Tabletas', 'Acme vende el iPad 10 a ⟦379 €⟧ cada uno.', 379, undefined, false],
  ['iPad 10', 'Acme vende el iPad 10 a ⟦379 €⟧ cada uno.', 379, undefined, true],
  ['iPad 10', 'Acme vende el ⟦iPad 10 a 379 €⟧ cada uno.', 379, undefined, true],
  ['Cartes', 'Acme propose le Raspberry Pi 5 à ⟦89 €⟧ pièce.', 89, undefined, false],
  ['HC-05', 'Acme vende el HC-05 a ⟦9,95 €⟧ la unidad.', 9.95, undefined, true],
  ['Phones', 'Acme has the Pixel 8 - ⟦499 €⟧ each.', 499, undefined, false],
  ['Tabletas', 'Acme las vende de ⟦300 a 379 €⟧ cada una.', 379, 300, true],
  ['Tabletas', 'Acme las vende por 300–⟦379 €⟧ cada una.', 379, 300, true],
  ['Oven', 'An oven costs 450 to ⟦600 €⟧ at Acme.', 600, 450, true],
  ['Ofen', 'Ein Ofen kostet bei Acme 450 bis ⟦600 €⟧ pro Stück.', 600, 450, true],
])('tells a range from a name’s number, or waits: %s, %s', async (name, answer, ...wanted) => {
  const { price } = await priced(name, 20, answer, { ...one, currency: 'EUR' });
  expect([price.after.amount, price.after.low, price.ticked]).toEqual(wanted);
});

describe('a catch', () => {
  it.each([
    ['Acme hire is ⟦£900⟧, plus a 12.5% service charge.', '12.5%'],
    ['Acme hire is ⟦£900⟧. A 10% damage waiver is added.', '10%'],
    ['Acme hire is ⟦£900⟧. Delivery and erection cost an additional £650.', '£650'],
    ['Acme hire is ⟦£12 each⟧. A minimum order of 50 applies.', '50'],
    ['Acme adds £40 for carriage. Its hire is ⟦£900⟧.', '£40'],
    ['### Acme\n- **Price:** ⟦£12 each⟧\n- **Minimum order:** 2,000 units', '2,000 units'],
  ])('unticks the price of %j', async (answer, figure) => {
    const { price } = await priced('Marquee', 1, answer, one);
    expect([price.ticked, price.doubt]).toEqual([false, expect.stringContaining(`“${figure}`)]);
  });

  it.each([
    [
      'It is ⟦£900⟧. Acme needs ⟪4 weeks⟫ to make it. Delivery then takes another 2 weeks.',
      '2 weeks',
    ],
    ['It is ⟦£900⟧. Acme builds it in ⟪3-4 weeks⟫, plus a week for fitting.', '1 week'],
    [
      'It is ⟦£900⟧. None arrive until 15 March 2099. Delivery is ⟪2 working days⟫.',
      '15 March 2099',
    ],
    [
      'It is ⟦£900⟧, but out of stock with no restock date. Acme dispatches in ⟪2 days⟫.',
      'out of stock',
    ],
    [
      'It is ⟦£900⟧. It is out of stock until mid-February. Delivery takes ⟪3 days⟫.',
      'until mid-February',
    ],
  ])('unticks only the lead time of %j', async (answer, figure) => {
    const { price, time } = await priced('Marquee', 1, answer, one);
    expect([price.ticked, time.ticked]).toEqual([true, false]);
    expect(time.doubt).toContain(`“${figure}”`);
  });

  it('is kept if the warning names its figure, however many others the model names', async () => {
    const answer = 'Acme is small. It is local. It is old. Hire is ⟦£900⟧. Carriage adds £40.';
    const { price } = await priced('Marquee', 1, answer, {
      ...one,
      conditions: ['small', 'local', 'old'],
    });
    expect(price.doubt).toContain('“£40”');
    expect(price.conditions).toContain('Carriage adds £40.');
  });

  it('stands in the report’s finding', async () => {
    const { app } = await priced('Marquee', 1, 'Acme hire is ⟦£900⟧. Carriage adds £40.', one);
    const [finding] = lastRun(app).report.sections[0].findings;
    expect([finding.detail, finding.conditions]).toEqual([
      'Acme hire is £900.',
      ['Carriage adds £40.'],
    ]);
  });

  it('is no denial in a grade such as “No. 2”', () => {
    expect(['No. 2 posts', 'no 2 posts'].map((text) => NEGATION.test(text))).toEqual([false, true]);
  });

  it('is none where the other figures are the offer’s own, or another source’s', async () => {
    const answer =
      'It is ⟦£900⟧ for up to 14 days, down from £950 in October. It seats 80. Acme delivers in ⟪2 days⟫. It has a 2-year warranty.';
    const after = [{ text: ' Borel adds £90 for delivery.', sources: ['https://borel.example/'] }];
    const { price, time } = await priced('Marquee', 1, answer, { ...one, after });
    expect([price.ticked, price.conditions]).toEqual([true, ['It seats 80.']]);
    expect([time.ticked, time.conditions]).toEqual([true, undefined]);
  });

  it('that the model names needs no figure, and stays with the value in the pack and in files', async () => {
    const condition = 'Der Aufbau wird gesondert berechnet.';
    const more = { ...one, conditions: 'Aufbau' };
    const found = await priced('Marquee', 1, `Acme hire is ⟦£900⟧. ${condition}`, more);
    expect([found.price.ticked, found.price.conditions]).toEqual([false, [condition]]);
    choose(found.app, found.offer, { ticks: { [found.price.key]: true } });
    expect(await found.total()).toBe(900);
    expect(await (await window.treebeard.exportAs('html')).text()).toContain(`“${condition}”`);
    for (const format of WHOLE_FORMATS) {
      const { tree } = await reopen(found.project.tree, format);
      const row = [...tree.nodes()].find(({ name }) => name === 'Marquee');
      expect(evidenceOf(row, 'line_price')?.conditions, format).toEqual([condition]);
    }
  });

  it('that this source is not cited for is told, and never kept beside it', async () => {
    const after = [{ text: '\n\nFitting is probably extra.' }];
    const more = { ...one, after, conditions: 'Fitting' };
    const { price } = await priced('Marquee', 1, 'Acme hire is ⟦£900⟧.', more);
    expect([price.conditions, price.doubt]).toEqual([
      undefined,
      'The answer adds, without this source: “Fitting is probably extra.”',
    ]);
  });
});
