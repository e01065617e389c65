import fc from 'fast-check';
import { expect, it } from 'vitest';
import { usd } from '../../../test/support/estimate-plans';
import {
  bakery,
  evidence,
  programme,
  sourceAt,
  thesis,
  treeOf,
} from '../../../test/support/pack-plans';
import { planOf } from '../../../test/support/plans';
import type { RowSketch } from '../../../test/support/schedules';
import { createApp } from '../../app/app';
import { Project } from '../../app/project/project';
import { SAMPLE_NAME } from '../../app/runs/sample-marks';
import { runAtOnce } from '../../common/steps';
import { headlineOf } from '../../estimate/headline';
import { Totals } from '../../estimate/totals';
import { FEATURES } from '../../main';
import { changePattern } from '../../tree/patterns';
import type { Tree } from '../../tree/tree';
import { fileOf } from './document';
import { makePack, wholePlanAtOnce } from './make-pack';
import { ownColumnsOf } from './shareable';

const PARTS = 'summary budget timeline forecast orders decisions risks changes outline sources';

/** With the named parts ticked, and no others. */
async function packOf(tree: Tree, parts = PARTS.replace('forecast ', '')) {
  const app = createApp(FEATURES);
  app.project.value = new Project('plan', tree);
  const ticks = Object.fromEntries(PARTS.split(' ').map((id) => [id, parts.includes(id)]));
  const file = runAtOnce(fileOf(await makePack(app, { ticks, keepsNotes: false })));
  const page = new DOMParser().parseFromString(await file.text(), 'text/html');
  const all = (selector: string) => [...page.querySelectorAll(selector)];
  const texts = (selector: string) => all(selector).map((one) => one.textContent);
  const row = (part: string, name: string) =>
    texts(`#${part} tr`).find((text) => text.includes(name));
  return { all, texts, row, text: page.body.textContent };
}

const cents = (text: string) => Math.round(Number(text.replace(/[^\d.-]/g, '')) * 100);

const anyRow = fc.record({
  under: fc.nat(12),
  kind: fc.constantFrom('cost', 'cost', 'product', 'percent', 'euro', 'pound', 'risk', 'none'),
  figure: fc.integer({ min: -500, max: 90_000 }),
  choice: fc.constantFrom(undefined, undefined, undefined, 'open', 'chosen'),
});

function fieldsFor(kind: string, figure: number) {
  return {
    cost: { cost: usd(figure / 100) },
    product: { line_quantity: 3.3, line_price: usd(figure / 1000) },
    percent: { line_percent: figure % 17 },
    euro: { cost: { amount: figure, currency: 'EUR' } },
    pound: { cost: { amount: figure, currency: 'GBP' } },
    risk: { cost: usd(figure), risk_likelihood: '30%' },
    none: {},
  }[kind];
}

it('prints lines that add up to each subtotal and to the app’s total, or says what they come to', async () => {
  const rates = { EUR: { price: 1.0837, in: 'USD', date: '2026-01-05' } };
  const property = fc.asyncProperty(
    fc.array(anyRow, { minLength: 3, maxLength: 14 }),
    async (rows) => {
      const sketches = rows.map(({ under, kind, figure, choice }, at): [string, RowSketch] => {
        const first = rows.findIndex((one, index) => index > at && one.under === at);
        const chosen = choice === 'chosen' && first >= 0 ? `r${first}` : null;
        const sketch = {
          under: under < at ? `r${under}` : undefined,
          fields: fieldsFor(kind, figure),
        };
        return [`r${at}`, choice ? { ...sketch, alternatives: { chosen } } : sketch];
      });
      const tree = treeOf('Plan', Object.fromEntries(sketches), { rates });
      const figure = headlineOf(new Totals(tree))?.figure;
      fc.pre(Boolean(figure));
      const { all } = await packOf(tree, 'budget');
      const table = all('#budget table').find(
        (one) => one.querySelector('th').textContent === 'Item',
      );
      const lines = [...table.querySelectorAll('tbody tr')].map((line) => {
        const [label, amount, subtotal = ''] = [...line.children].map((cell) => cell.textContent);
        const noted = /add up to (\S+)/.exec(label)?.[1];
        return { number: line.querySelector('.number')?.textContent, amount, subtotal, noted };
      });
      const total = lines.pop();
      const sumUnder = (prefix: string) =>
        lines
          .filter(({ number }) => `${number}.`.startsWith(prefix))
          .reduce((sum, { amount }) => sum + cents(amount), 0);
      expect(total.amount).toBe(figure);
      expect(sumUnder('')).toBe(cents(total.noted ?? total.amount) + 0);
      for (const { number, subtotal, noted } of lines.filter((line) => line.subtotal)) {
        expect(sumUnder(`${number}.`)).toBe(cents(noted ?? subtotal) + 0);
      }
    },
  );
  await fc.assert(property, { numRuns: 150 });
});

it('says what rounding does to a column', async () => {
  const third = { fields: { line_quantity: 1, line_price: usd(0.333) } };
  const { row } = await packOf(treeOf('Plan', { a: third, b: third, c: third }), 'budget');
  expect(row('budget', 'Total')).toBe('TotalThe rounded figures add up to $0.99$1');
});

it('says in the summary that a total adds prices with tax to prices without', async () => {
  const priced = (amount: number, tax?: string) => ({ fields: { cost: { ...usd(amount), tax } } });
  const summaryOf = async (rows) => (await packOf(treeOf('Plan', rows))).texts('#summary')[0];
  const [oven, mixer] = [priced(1200, 'included'), priced(500, 'excluded')];
  expect(await summaryOf({ oven, mixer, sink: priced(80), tap: priced(20) })).toContain(
    'differ on tax: $1,200 with tax; $500 without tax; $100 not marked either way.',
  );
  expect(await summaryOf({ oven, hob: oven })).not.toContain('differ on tax');
});

it('gives the app’s caveats beside the total', async () => {
  const { texts, row } = await packOf(bakery());
  const [summary] = texts('#summary');
  expect(summary).toMatch(/leaves out 2 rows .* There is no exchange rate for GBP/);
  expect(summary).toContain('4 risks are not in the total. Their expected cost is $13,500.');
  expect(summary).toMatch(/1 EUR = 1\.0837 USD, as of \d+ \w+ \d{4}\s\[1\]/);
  expect(summary).toContain('$17,900 rests on research more than 90 days old');
  expect(row('budget', 'Flour silo')).toContain('There is no rate for GBP.£14,500');
  expect(row('budget', 'Cold room')).toContain('stale');
  expect(row('budget', 'Shopfront')).toContain('$18,000–$24,000');
  expect(row('budget', 'Fixed tills')).toBeUndefined();
  expect(row('outline', 'Fixed tills')).toMatch(/not chosen\$5,900\*$/);
  expect(row('decisions', 'Two-group')).toMatch(/If chosen: The total becomes \$[\d,.]+/);
  expect(texts('#decisions h3')).toEqual(['4.10 Espresso machine']);
  expect(texts('#risks tbody td:last-child').map(cents).slice(0, 1)).toEqual([720_000]);
  expect(texts('#orders .name')[0]).toBe('Deck oven');
});

it('names what is left out as its table does, and marks each such amount', async () => {
  const { texts, row } = await packOf(
    treeOf('Plan', {
      Hall: { fields: { cost: usd(1000) } },
      Band: { fields: { cost: { ...usd(2000), per: 'hr' } } },
      Travel: { under: 'Band', fields: { cost: { amount: 400, currency: 'CHF' } } },
      Dress: { fields: { cost: { amount: 1200, currency: 'EUR' } } },
      Tip: { fields: { line_percent: 10 } },
    }),
  );
  for (const part of ['#summary', '#budget']) {
    expect(texts(part)[0]).toMatch(
      /3 rows that cannot count yet, with CHF\s400 \+ €1,200 \+ \$2,000\/hr\. What percentage rows add/,
    );
  }
  expect(row('outline', 'Band')).toMatch(/Cost: \$2,000\/hr\*.*CHF\s400\*$/);
  expect(row('outline', 'Tip')).toMatch(/\$100 \+ CHF\s40\* \+ €120\*$/);
  expect(row('outline', 'Hall')).toMatch(/\$1,000$/);
});

const researched = (amount: number, url: string, typed = amount): RowSketch => {
  const source = sourceAt(url, 'A page');
  return {
    fields: { cost: usd(typed) },
    evidence: { cost: evidence(usd(amount), `It costs $${amount}.`, source) },
    sources: [source],
  };
};

it('gives one page one number, and no longer cites a value that was changed', async () => {
  const { texts, row, text } = await packOf(
    treeOf('Plan', {
      Oven: researched(10, 'https://shop.example/list?utm_source=x'),
      Mixer: researched(20, 'https://www.shop.example/list/'),
      Silo: researched(30, 'https://other.example/silo', 35),
      Till: researched(40, 'https://third.example/till'),
    }),
  );
  const marks = ['Oven', 'Mixer', 'Silo', 'Till'].map(
    (name) => /\[\d\]/.exec(row('budget', name))?.[0],
  );
  expect(marks).toEqual(['[1]', '[1]', undefined, '[2]']);
  expect(texts('#source-1 blockquote > div:first-child')).toEqual([
    '“It costs $10.”',
    '“It costs $20.”',
  ]);
  expect(texts('#source-1')[0]).toMatch(/retrieved \d+ \w+ \d{4}.*researched \d+ \w+ \d{4}/s);
  expect(text).not.toMatch(/other\.example|\$30/);
});

it('cites each row to its own address, without a login', async () => {
  const { all, row, text } = await packOf(
    treeOf('Plan', {
      Oven: researched(10, 'https://shop.example/#/item/1'),
      Mixer: researched(20, 'https://shop.example/#/item/2'),
      Tray: researched(30, 'https://shop.example/#/item/1:~:text=tray'),
      Till: researched(40, 'https://ana:hunter2@files.example/q.pdf'),
    }),
  );
  const marks = ['Oven', 'Mixer', 'Tray'].map((name) => /\[\d\]/.exec(row('budget', name))?.[0]);
  expect(marks).toEqual(['[1]', '[2]', '[1]']);
  expect(all('#sources a').map((link) => link.getAttribute('href'))).toEqual([
    'https://shop.example/#/item/1',
    'https://shop.example/#/item/2',
    'https://files.example/q.pdf',
  ]);
  expect(text).not.toContain('hunter2');
});

it('keeps the plan’s own columns out of every part, unless ticked or needed for the dates', async () => {
  const columns = [
    { key: 'margin', label: 'Margin', type: 'text' },
    { key: 'room', label: 'Room', type: 'text' },
    { key: 'unused', label: 'Unused', type: 'text' },
    { key: 'wait', label: 'Delivery time', type: 'text' },
  ] as const;
  const fields = { cost: usd(5), margin: 'SECRET1', room: 'Hall', wait: '6 weeks', x: 'SECRET2' };
  const rows = { Seats: { alternatives: { chosen: null } }, Sofa: { under: 'Seats', fields } };
  const app = createApp(FEATURES);
  const project = new Project('plan', treeOf('Plan', rows, { columns }));
  app.project.value = project;
  const { id } = await project.baselines.save('Approved');
  project.edit('Edit', (draft) => draft.setField('Sofa', 'margin', 'SECRET3'));
  const textWith = async (ticked: string[]) => {
    const choices = { ticks: { forecast: false }, keepsNotes: false, baselineId: id };
    return runAtOnce(fileOf(await makePack(app, { ...choices, columns: ticked }))).text();
  };
  expect(runAtOnce(ownColumnsOf(project.tree)).map(({ key }) => key)).toEqual([
    'margin',
    'room',
    'x',
  ]);
  const plain = await textWith([]);
  expect(plain).not.toMatch(/SECRET|Margin|Hall/);
  expect(plain).toContain('6 weeks');
  expect(
    wholePlanAtOnce(app)
      .body.map(({ code }) => code)
      .join(''),
  ).not.toMatch(/SECRET|Hall/);
  const ticked = await textWith(['margin']);
  expect(ticked).toContain('Margin: SECRET1 → SECRET3');
  expect(ticked).not.toMatch(/SECRET2|Hall/);
});

it('lists only the sources that the ticked parts cite, and numbers none without the list', async () => {
  const orders = await packOf(bakery(), 'orders sources');
  expect(orders.texts('.source-head bdi')).toEqual(['Three-deck electric oven | Ovenworks']);
  const unlisted = await packOf(bakery(), 'budget');
  expect(unlisted.all('.cite')).toEqual([]);
});

it('gives a thesis its outline and references alone', async () => {
  const { all, text } = await packOf(thesis(), PARTS);
  expect(all('section').map(({ id }) => id)).toEqual(['outline', 'sources']);
  expect(text).toContain('Shade lowers the temperature');
  expect(text).toContain('published 1 June 2019');
  expect(text).not.toContain('supervisor');
});

it('shows a price that is in no total', async () => {
  const tree = treeOf('Plan', { Flood: { fields: { cost: usd(900), risk_likelihood: '10%' } } });
  expect((await packOf(tree)).row('outline', 'Flood')).toContain('$900*');
});

it('says that a long Timeline is a summary, and still lists every row', async () => {
  const { texts, all, row } = await packOf(programme(1600), 'timeline outline');
  expect(texts('#timeline .lead-in')[0]).toMatch(
    /summary: of 1,596 rows with dates, .* top 1 level/,
  );
  expect(all('#timeline tbody tr')).toHaveLength(32);
  expect(row('outline', 'Task 1599')).toBeDefined();
});

it('counts and lists the rows without a price, but not a sheet’s income', async () => {
  const columns = [{ key: 'aside', label: 'Not counted', type: 'money' as const }];
  const rows = {
    Venue: { fields: { cost: usd(900) } },
    Lanyards: { fields: { line_quantity: 300 } },
    Guards: { drafted: { name: 'Guards' } },
    Rehearsal: { takes: '1 day' },
    Tickets: { fields: { line_quantity: 50, aside: usd(500) } },
  };
  const { texts, row } = await packOf(treeOf('Fair', rows, { columns }), 'summary budget forecast');
  expect(texts('.key-figures > div')[0]).toBe('Total$9002 rows with no price yet');
  expect(texts('#summary li')[0]).toContain('2 rows have no price yet, and 1 other row has no');
  expect(texts('#budget h3')).toEqual(['No price yet', 'Without an amount']);
  expect(texts('#budget .name')).toEqual(['Venue', 'Lanyards', 'Guards', 'Rehearsal']);
  expect(row('budget', 'Lanyards')).toContain('300');
  expect(texts('#forecast li')).toContain('The cost leaves out 2 rows with no price yet.');
});

it('says how much of what is sourced has draft quantities', async () => {
  const cited = { line_price: evidence(usd(5), 'It is $5.', sourceAt('https://a.example/', 'A')) };
  const line = (quantity: number) => ({
    fields: { line_quantity: quantity, line_price: usd(5) },
    evidence: cited,
    drafted: { line_quantity: 100 },
  });
  const group = {
    Seats: { alternatives: { chosen: null }, ...line(100), fields: { line_quantity: 100 } },
    Stools: { under: 'Seats', fields: { line_price: usd(5) }, evidence: cited },
  };
  const sourced = async (rows) =>
    (await packOf(treeOf('Fair', rows), 'summary')).texts('.key-figures > div').at(-1);
  expect(await sourced({ a: line(100) })).toContain(
    'of the total, all of it with draft quantities',
  );
  expect(await sourced({ ...group, b: line(20) })).toContain('$500 of it with draft quantities');
  expect(await sourced({ b: line(20) })).toBe('Sourced100%of the total');
});

it('labels the sample as fictional, also under another name', async () => {
  const named = await packOf(treeOf(SAMPLE_NAME, { Lease: {} }));
  const renamed = await packOf(
    treeOf('Mine', { T60: researched(4150, 'https://tarnwick.example/t60') }),
  );
  for (const { texts } of [named, renamed]) expect(texts('.banner')[0]).toContain('fictional');
  expect((await packOf(thesis())).all('.banner')).toEqual([]);
});

it('refuses a plan past its limit', async () => {
  const rows = Object.fromEntries(Array.from({ length: 100_001 }, (_, at) => [`r${at}`, {}]));
  await expect(packOf(treeOf('Plan', rows))).rejects.toThrow('A pack holds up to 100,000 rows');
});

it('lists a very long budget’s lines once, in the outline if that is ticked', async () => {
  const plan = programme(2200);
  const both = await packOf(plan, 'budget outline');
  const alone = await packOf(plan, 'budget');
  expect(both.row('budget', 'Task 2199')).toBeUndefined();
  expect(both.row('outline', 'Task 2199')).toContain('$14,381.75');
  expect(alone.row('budget', 'Task 2199')).toContain('$14,381.75');
  expect(both.texts('#budget tr.total')).toEqual(alone.texts('#budget tr.total').slice(0, 1));
});

it('keeps the amounts of a baseline whose pattern added up another field', async () => {
  const app = createApp(FEATURES);
  const rows = { Deal: { fields: { budget: usd(700), cost: usd(200) } } };
  const project = new Project('plan', treeOf('Plan', rows, { pattern: 'event' }));
  app.project.value = project;
  const { id } = await project.baselines.save('Approved');
  project.edit('Pattern', (draft) => changePattern(draft, 'generic'));
  const choices = { ticks: { forecast: false }, keepsNotes: false, baselineId: id };
  const file = await runAtOnce(fileOf(await makePack(app, choices))).text();
  const page = new DOMParser().parseFromString(file, 'text/html');
  const effects = [...page.querySelectorAll('#changes td.figure')].map((cell) => cell.textContent);
  expect(effects).toEqual(['−$500', '−$500']);
});

it('says where a quantity is below the minimum of its price', async () => {
  const value = { amount: 4, currency: 'USD' };
  const source = { url: 'https://a.example/', title: 'A', domain: 'a.example', retrieved: '' };
  const quote = 'Mugs are $4 each, with a minimum of 50 units.';
  const line_price = { value, quote, source, question: '', researched: '2026-12-01' };
  const mugs = { fields: { line_quantity: 20, line_price: value }, evidence: { line_price } };
  const { text } = await packOf(planOf(['Shop', '  Mugs'], { Mugs: mugs }));
  expect(text).toContain('20 × $4. Its price has a minimum (“50 units”), and the row has only 20.');
  expect(text).toContain('1 row has a quantity below the minimum order for the price.');
});
