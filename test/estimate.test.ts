// @vitest-environment node
import { beforeEach, describe, expect, it } from 'vitest';
import type { App } from '../src/app/app';
import { joinWithRowAbove } from '../src/app/editing/join';
import { FieldEdit } from '../src/app/fields/field-edit';
import { changeProject } from '../src/app/workspace/manage';
import { workingOf } from '../src/estimate/working';
import { mergeNodes } from '../src/merge/merge-nodes';
import { COMMON_FIELDS } from '../src/tree/patterns';
import { nodeAt } from '../src/tree/tree';
import { useApp } from './support/app';

const { openApp } = useApp();
const row = (id: string, ...items: object[]) => ({ id, name: id, items });
const group = (id: string, ...items: object[]) => ({
  ...row(id, ...items),
  treebeard: { alternatives: { chosen: null } },
});
const PLAN = row(
  'Cafe',
  row('Build', row('Floor'), row('Paint'), row('Contingency'), row('Tax')),
  row('Kit', group('Ovens', row('Gas'), row('Electric')), row('Till')),
  row('Fees'),
);

let app: App;
const script = () => window.treebeard;
const set = (id: string, values: Record<string, string>) => {
  for (const [field, text] of Object.entries(values)) script().setField(id, field, text);
};
const amount = (id?: string) => script().total(id).amount;
const nodeOf = (id: string) => nodeAt(app.project.value.tree, id);
const working = (id: string) => workingOf(app.project.value.totals(), nodeOf(id))?.text;
const toast = () => app.toasts.shown.value.at(-1)?.text;
const open = (content: BlobPart, name = 'plan.json') => script().open(new File([content], name));

function shown(id: string) {
  const nodes = [script().outline()];
  for (const node of nodes) nodes.push(...node.children);
  return nodes.find((node) => node.name === id).fields;
}

beforeEach(async () => {
  ({ app } = await openApp('gemini'));
  await open(JSON.stringify(PLAN));
});

describe('a line typed into Cost', () => {
  it.each([
    ['3 x $1,250', 3750, 3, 1250],
    ['3x1250', 3750, 3, 1250],
    ['3 × 1,250', 3750, 3, 1250],
    ['3*$1,250', 3750, 3, 1250],
    ['$1,250 x 3', 3750, 3, 1250],
    ['2 @ $24,500', 49_000, 2, 24_500],
    ['2@24.5k', 49_000, 2, 24_500],
    ['340 m² at $62.50', 21_250, '340 m²', 62.5],
    ['340m2 @ 62.50/m2', 21_250, '340 m2', 62.5],
    ['4 ovens at $36,480 each', 145_920, '4 ovens', 36_480],
    ['6 boxes x $12', 72, '6 boxes', 12],
    ['2,400 sq ft x $47/sq ft', 112_800, '2,400 sq ft', 47],
    ['3 x 4 x $10', 120, 12, 10],
    ['1.5 days at $800/day', 1200, '1.5 days', 800],
    ['$40/mo for 2 years', 960, '2 years', 40],
    ['25 users x 12 months x $10/user/mo', 3000, '25 users', 10],
    ['25 x $10/user/mo for 1 year', 3000, 25, 10],
    ['10 x $55–$90', 900, 10, 90],
    ['3 x $33.333', 99.999, 3, 33.333],
    ['½ day @ $400', 200, '0.5 day', 400],
    ['1½ x $400', 600, 1.5, 400],
    ['2 doz @ $5 each', 120, 24, 5],
    ['0 x $500', 0, 0, 500],
    ['2 x -$50', -100, 2, -50],
  ])('%s', (text, cost, quantity, price) => {
    set('Floor', { Cost: text });
    expect(shown('Floor')).toMatchObject({ cost, line_quantity: quantity, line_price: price });
    expect(amount()).toBe(cost);
    script().undo();
    expect(shown('Floor')).toEqual({});
  });

  it.each([
    ['12*4.5', 54],
    ['=100-20', 80],
    ['$1,200 + $300', 1500],
    ['(2+3)*100', 500],
    ['1200/3', 400],
    ['2 x $100 + $50', 250],
    ['0.1+0.2', 0.3],
    ['-500', -500],
    ['–500', -500],
    ['$500 credit', -500],
    ['less $500', -500],
    ['500 CR', -500],
    ['$1,200 + VAT', 1200],
  ])('%s is one amount', (text, cost) => {
    set('Floor', { Cost: text });
    expect(shown('Floor')).toEqual({ cost, costCurrency: 'USD' });
  });

  it.each([
    ['Cost', '3 x', 'not an amount'],
    ['Cost', '12*', 'not an amount'],
    ['Cost', '5/0', 'not an amount'],
    ['Cost', '2027-03-01', '"2027-03-01"'],
    ['Cost', '$90–$55', 'low end first'],
    ['Cost', '100-20', 'start with ='],
    ['Cost', '$100 ($55–$90)', 'outside its range'],
    ['Cost', '€70 ($55–$90)', 'another currency'],
    ['Cost', '$20,000 + €5', 'no part of the amount'],
    ['Cost', '$100 + 10%', 'not a percentage'],
    ['Cost', '3 ovens $1,250', 'no part of the amount'],
    ['Cost', '$500 for 2 days', 'no part of the amount'],
    ['Cost', '$5 x $6', '"$5 x $6"'],
    ['Cost', '4 chairs at $800 total', 'no part of the amount'],
    ['Cost', '€100-$200', 'two currencies'],
    ['Unit price', '$400 lump sum', '“lump sum” was not understood'],
    ['Unit price', '$4.50 psf', '“psf” was not understood'],
    ['Cost', '-150%', 'not between'],
    ['Quantity', 'lots', 'not a quantity'],
    ['Quantity', '10-12', 'not a quantity'],
    ['Quantity', '$40', 'not a quantity'],
    ['Unit price', '10%', 'not an amount'],
    ['Term', '12', 'not a term'],
    ['Colour', 'red', 'no field'],
  ])('%s refuses %s and keeps what it had', (field, text, cause) => {
    set('Floor', { Cost: '2 x $50' });
    const before = nodeOf('Floor');
    expect(() => script().setField('Floor', field, text)).toThrow(cause);
    expect(nodeOf('Floor')).toBe(before);
  });

  it('leaves nothing of what the text was on the way', () => {
    set('Floor', { Cost: '900' });
    const type = (text: string, end: 'finish' | 'cancel') => {
      const edit = new FieldEdit(app.project.value, ['Floor'], COMMON_FIELDS[0]);
      for (let length = 1; length <= text.length; length++) {
        edit.type(text.slice(0, length));
        app.project.value.flush();
      }
      edit[end]();
    };
    type('2 x $100 + $50', 'finish');
    expect(shown('Floor')).toEqual({ cost: 250, costCurrency: 'USD' });
    type('3 x $1,250', 'cancel');
    expect(shown('Floor')).toEqual({ cost: 250, costCurrency: 'USD' });
  });
});

describe('a typed cost and a computed one', () => {
  it('says that the typed one counts, until it is cleared', () => {
    set('Floor', { Quantity: '3', 'Unit price': '1250' });
    set('Floor', { Cost: '4000' });
    expect(amount()).toBe(4000);
    expect(toast()).toBe(
      '$4,000 counts instead of 3 × $1,250. Clear it to work the cost out again.',
    );
    expect(working('Floor')).toBe('The typed cost counts instead of 3 × $1,250.');
    set('Floor', { Cost: '' });
    expect(amount()).toBe(3750);
    set('Floor', { Cost: '' });
    expect(shown('Floor')).toEqual({ line_quantity: 3 });
  });

  it('keeps a typed cost until the line can be worked out', () => {
    set('Floor', { Cost: '9000', Quantity: '4' });
    expect([amount(), working('Floor')]).toEqual([9000, 'The cost is for all 4.']);
    set('Floor', { 'Unit price': '100' });
    expect([amount(), toast()]).toEqual([400, '4 × $100 replaces the typed cost of $9,000.']);
  });
});

describe('units', () => {
  it.each([
    ['100 m²', '', '$10/sq ft', 10_763.91],
    ['2,400', '', '$47/sq ft', 112_800],
    ['90 sf', '', '$20 per square yard', 200],
    ['30 m', '', '$3 per linear foot', 295.28],
    ['2 t', '', '$1.50/kg', 3000],
    ['3 walls', '', '$1,000/wall', 3000],
    ['3 pcs', '', '$1,000/wall', 3000],
    ['3,000 bricks', '', '$500 per 1,000 bricks', 1500],
    ['10 bags', '', '$8 per 25 kg bag', 80],
    ['18 months', '', '$1,200/yr', 1800],
    ['12', '', '$40/mo', 480],
    ['', '3 years', '$40/mo', 1440],
    ['3 lines', '1 year', '$40/mo', 1440],
    ['25 users', '2 years', '$10/user/mo', 6000],
    ['30 person-days', '', '$500/person/day', 15_000],
    ['24 eggs', '', '$100/dozen', 200],
    ['4', '', '2 x $50', 400],
    ['10', '', '$45 per 4 ft x 8 ft sheet', 450],
    ['90 min', '', '$80/hr', 120],
  ])('%s for %s at %s', (Quantity, Term, price, cost) => {
    set('Floor', { Quantity, Term, 'Unit price': price });
    expect(amount()).toBeCloseTo(cost, 2);
    expect(script().total().leftOut).toEqual([]);
  });

  it.each([
    ['', '', '$47/sq ft', 'no quantity'],
    ['', '', '$1,250', 'no quantity'],
    ['', '', '$40/mo', 'needs a term'],
    ['25', '', '$10/user/mo', 'needs a term'],
    ['3 lines', '', '$40/mo', 'needs a term'],
    ['12 months', '', '$10/user/mo', 'same unit'],
    ['30 m', '', '$47/sq ft', 'same unit'],
    ['3 rooms', '', '$1,000/wall', 'same unit'],
    ['2 days', '', '$80/hr', 'same unit'],
    ['20 hr/week', '12 weeks', '$60/hr', 'is a rate'],
    ['20 hours a week', '', '$60', 'is a rate'],
    ['3', '', '$500 per 1,000 bricks', 'same unit'],
  ])('%s for %s at %s is left out', (Quantity, Term, price, cause) => {
    set('Paint', { Cost: '3500' });
    set('Floor', { Quantity, Term, 'Unit price': price });
    expect(script().total()).toMatchObject({ amount: 3500, leftOut: ['Floor'] });
    expect(working('Floor')).toContain(cause);
  });

  it('counts a rate in Cost once it has a quantity', () => {
    set('Floor', { Cost: '$47/sq ft' });
    expect(script().total().leftOut).toEqual(['Floor']);
    set('Floor', { Quantity: '2400' });
    expect([amount(), shown('Floor').cost]).toEqual([112_800, 112_800]);
  });
});

it('counts the likely value of a range, or else its upper end', () => {
  set('Floor', { Quantity: '100 m²', 'Unit price': '$70 ($55–$90)/m²' });
  set('Paint', { Cost: '1,000 to 2,000' });
  set('Contingency', { Cost: '10%' });
  expect(script().total()).toMatchObject({ amount: 9900, low: 7150, high: 12_100 });
});

describe('percentages', () => {
  beforeEach(() => {
    set('Floor', { Cost: '1000' });
    set('Paint', { Cost: '500' });
    set('Till', { Cost: '300' });
  });

  it('are of the rows above, earlier percentages included', () => {
    set('Contingency', { Cost: '10%' });
    set('Tax', { Cost: '20 %' });
    set('Fees', { Cost: '-5%' });
    expect(['Contingency', 'Tax', 'Fees'].map((id) => shown(id).cost)).toEqual([150, 330, -114]);
    expect(working('Tax')).toBe('20% of $1,650 (the rows above) = $330');
    set('Floor', { Cost: '2000' });
    expect(amount()).toBe(3420);
  });

  it('are of picked branches, and left out where those come to include them', () => {
    set('Fees', { Cost: '10%' });
    const project = app.project.value;
    project.edit('Pick', (draft) => draft.update('Fees', { percentOf: ['Build', 'Floor'] }));
    expect(amount('Fees')).toBe(150);
    expect(project.totals().cycleIn('Fees', ['Cafe'])).toContain('depends on it');
    project.edit('Move', (draft) => draft.move('Fees', 'Build'));
    expect(script().total()).toMatchObject({ amount: 1800, leftOut: ['Fees'] });
  });

  it('are left out where they name an option, which may not count', () => {
    set('Gas', { Cost: '100' });
    set('Fees', { Cost: '10%' });
    app.project.value.edit('Pick', (draft) => draft.update('Fees', { percentOf: ['Gas'] }));
    expect(working('Fees')).toContain('Pick the group, Ovens');
  });

  it('are not lost in a join', () => {
    set('Contingency', { Cost: '10%' });
    const project = app.project.value;
    joinWithRowAbove(app, project, project.rows.value.indexOf('Contingency'));
    expect([amount('Build'), toast()]).toEqual([1650, expect.stringContaining('would lose')]);
  });

  it('cover the rows that a merge brings', () => {
    set('Tax', { Cost: '10%' });
    app.project.value.edit('Merge', (draft) => mergeNodes(draft, 'Build', 'Kit'));
    expect(amount('Build')).toBe(1980);
  });

  it('are left out with nothing above them', () => {
    set('Floor', { Cost: '10%' });
    expect(script().total()).toMatchObject({ amount: 800, leftOut: ['Floor'] });
    expect(toast()).toBe('10% replaces the typed cost of $1,000.');
  });
});

it('gives options their group’s quantity, unless they have their own', () => {
  set('Ovens', { Cost: '4 x $30,000' });
  set('Gas', { 'Unit price': '36,480' });
  set('Electric', { 'Unit price': '50,000', Quantity: '2' });
  expect(script().total()).toMatchObject({ amount: 145_920, low: 100_000, high: 145_920 });
  set('Ovens', { Quantity: '5' });
  expect(shown('Gas').cost).toBe(182_400);
});

describe('currencies', () => {
  beforeEach(() => {
    set('Floor', { Cost: '$1,000' });
    set('Paint', { Cost: '2 x €250' });
  });

  it('stay apart until they have a rate, and rows keep their own', () => {
    expect(script().total()).toMatchObject({ amount: 1000, currency: 'USD', leftOut: ['Paint'] });
    script().setProject({ rates: { EUR: 1.1 } });
    expect(script().total()).toMatchObject({ amount: 1550, leftOut: [] });
    expect(shown('Paint')).toMatchObject({ cost: 500, costCurrency: 'EUR' });
    script().undo();
    expect(amount()).toBe(1000);
  });

  it('keep their rates through a change of the project’s own', () => {
    set('Till', { Cost: '£100' });
    script().setProject({ rates: { EUR: 1.25, GBP: 2.5 } });
    script().setProject({ currency: 'eur' });
    expect(script().total()).toMatchObject({ amount: 1500, currency: 'EUR' });
    script().setProject({ rates: { USD: 0.5 } });
    expect(amount('Floor')).toBe(500);
  });

  it('keep a rate that links an earlier currency of the project', () => {
    script().setProject({ rates: { EUR: 1.25 } });
    script().setProject({ currency: 'GBP', rates: { EUR: 0.5 } });
    expect(script().total()).toMatchObject({ amount: 650, leftOut: [] });
  });

  it.each([
    [{ rates: { EUR: 0 } }, 'above 0'],
    [{ rates: { EUR: '1.1' } }, 'above 0'],
    [{ rates: { EURO: 1.1 } }, 'not a currency'],
    [{ rates: { USD: 2 } }, 'own currency'],
    [{ currency: 'GBP', rates: { EUR: -1 } }, 'above 0'],
    [{ curency: 'GBP' }, 'no setting'],
  ])('refuse %j', (settings, cause) => {
    const before = nodeOf('Cafe');
    expect(() => script().setProject(settings)).toThrow(cause);
    expect(nodeOf('Cafe')).toBe(before);
  });
});

it('names the words that it did not read, and a unit that was not typed again', () => {
  set('Floor', { Cost: '$200 biweekly' });
  expect(toast()).toBe('$200 biweekly is taken as $200, without “biweekly”.');
  set('Paint', { Cost: '10 x €200', 'Unit price': '250' });
  expect(toast()).toContain('The unit price was €200');
});

it('says how it read a point before three digits', () => {
  set('Floor', { Cost: '699.999' });
  expect(toast()).toBe('699.999 is $699,999.');
});

it('gives the total before and after a pattern that adds up another field', () => {
  set('Floor', { Cost: '5000' });
  set('Paint', { Cost: '4 x $100' });
  changeProject(app, { pattern: 'event' });
  expect(toast()).toContain('$5,400 → $400');
});

it('rounds a line only where it is shown', () => {
  for (const id of ['Floor', 'Paint', 'Tax']) set(id, { Cost: '1.5 x $0.333' });
  expect(amount()).toBe(1.4985);
});

describe.each(['json', 'opml'])('%s', (format) => {
  it('keeps it all', async () => {
    script().setProject({ rates: { EUR: 1.1 }, place: 'Leeds' });
    set('Floor', { Cost: '100 m² x €70 (€55–€90)/m² excl. VAT' });
    set('Paint', { Cost: '$47/sq ft', Quantity: '10' });
    set('Tax', { Cost: '20%' });
    set('Fees', { Cost: '5%' });
    app.project.value.edit('Pick', (draft) => draft.update('Fees', { percentOf: ['Floor'] }));
    const names = ['Floor', 'Paint', 'Tax', 'Fees'];
    const state = () => [script().total(), names.map(shown), nodeOf(script().outline().id).project];
    const before = state();
    await open(await script().exportAs(format), `plan.${format}`);
    expect(state()).toEqual(before);
    set(app.project.value.tree.get('Floor').id, { Quantity: '200 m²' });
    expect(shown('Fees').cost).toBe(770);
  });
});

it('writes the computed amount for TreeListy, and takes its change as typed', async () => {
  set('Floor', { Cost: '3 x $1,250' });
  const text = await (await script().exportAs('json')).text();
  expect(JSON.parse(text).treebeard.version).toBe(2);
  expect(JSON.parse(text).children[0].items[0].cost).toBe(3750);
  await open(text.replace('"cost":3750', '"cost":4000'));
  expect([amount(), working('Floor')]).toEqual([4000, expect.stringContaining('3 × $1,250')]);
});
