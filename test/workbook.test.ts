// @vitest-environment node
import { describe, expect, it } from 'vitest';
import { runAtOnce } from '../src/common/steps';
import { Totals } from '../src/estimate/totals';
import { totalsInSteps } from '../src/estimate/totals-in-steps';
import { planRows } from '../src/formats/table/plan-rows';
import { writeTable } from '../src/formats/write';
import { projectOf, type Tree } from '../src/tree/tree';
import { branchOf } from '../src/tree/walk';
import { cafe, totalOf } from './support/cafe';
import { estimateOf, usd } from './support/estimate-plans';
import { treeOf } from './support/pack-plans';
import { open, reopen, save, shape } from './support/plan-files';
import { edit, nodeNamed, planOf } from './support/plans';
import { Workbook } from './support/workbook-cells';
import { builtPlan, harbourCafe, randomPlan, sprawlingPlan } from './support/workbook-plans';

const exported = async (tree: Tree) => new Workbook(await save(tree, 'xlsx'));
const valuesOf = (row) =>
  Object.fromEntries(Object.entries(row).map(([key, one]) => [key, one.value]));
const rowNamed = (book: Workbook, name: string, sheet = 'Budget', header = 'Name') =>
  book.records(sheet).find((row) => row?.[header]?.value === name);
const serialOf = (day: string) => (Date.parse(day) - Date.parse('1899-12-30')) / 86_400_000;

describe('the workbook', () => {
  it('has the sheets that the plan fills, and no others', async () => {
    const all = ['Budget', 'Summary', 'Schedule', 'Risks', 'Sources', 'Rates', 'Exported'];
    expect((await exported(harbourCafe())).names).toEqual(all);
    expect((await exported(cafe())).names).toEqual(['Budget', 'Summary', 'Exported']);
    expect((await exported(planOf(['Chapter']))).names).toEqual(['Plan', 'Exported']);
  });

  it('names the rows that wait for a price in its summary', async () => {
    const rows = {
      Venue: { fields: { cost: usd(900) } },
      Lanyards: { fields: { line_quantity: 300 } },
    };
    const book = await exported(treeOf('Fair', rows));
    expect(
      book
        .records('Summary')
        .map((row) => row?.Fair?.value)
        .slice(-2),
    ).toEqual([
      '1 row has no price yet. The total holds nothing for it.',
      'No price yet: “Lanyards”.',
    ]);
  });

  it('keeps every header of the CSV export in its first row, and a row for each node', async () => {
    for (const plan of [harbourCafe(), cafe(), planOf(['Chapter'])]) {
      const book = await exported(plan);
      const [headers, ...rows] = await planRows(plan);
      const top = [...book.cells(book.names[0])].filter(([address]) => /\D1$/.test(address));
      expect(top.map(([, { value }]) => value)).toEqual(expect.arrayContaining(headers));
      const records = book.records(book.names[0]);
      expect(records.map(({ Level, Name }) => [Level.value, Name.value])).toEqual(
        rows.map((row) => row.slice(0, 2)),
      );
    }
  });

  it('writes formulas that a person would', async () => {
    const lines = builtPlan({}, (add, root) => {
      add(root, 'Build');
      add('Build', 'Floor', { line_quantity: 340, line_price: usd(62.5) });
      add('Build', 'Lease', { line_quantity: '18 months', line_price: usd(1200, { per: 'yr' }) });
      add('Build', 'Contingency', { line_percent: 10 });
    });
    const cells = [...(await exported(lines)).cells('Budget')].filter(([, cell]) => cell.formula);
    expect(cells.map(([at, { formula, value }]) => `${at} ${formula} ${value}`)).toEqual([
      'I2 SUM(H2,I3) 25355',
      'I3 SUM(H3:H6) 25355',
      'H4 C4*E4 21250',
      'H5 C5*E5/12 1800',
      'H6 G6*SUM(H4:H5) 2305',
    ]);
  });

  it('has numbers for totals, and says why an amount is not in them', async () => {
    const book = await exported(harbourCafe());
    expect(valuesOf(rowNamed(book, 'Ovens'))).toMatchObject({
      'Branch total': 16_280,
      'Low (computed)': 13_800,
      'High (computed)': 16_280,
    });
    expect(valuesOf(rowNamed(book, 'Equipment'))).toMatchObject({
      'Branch total': 23_720,
      'Why not counted': expect.stringMatching(/^Leaves out CHF.1,900/),
    });
    expect(rowNamed(book, 'Grinder')['Why not counted'].value).toBe('There is no rate for CHF.');
    expect(rowNamed(book, 'Gas')['Amount (computed)'].formula).toMatch(/\*Rates!\$B\$2$/);
  });

  it('gives the schedule in dates, and each risk its expected cost', async () => {
    const book = await exported(harbourCafe());
    expect(valuesOf(rowNamed(book, 'Permit', 'Schedule', 'Task'))).toMatchObject({
      Start: serialOf('2027-03-18'),
      Due: serialOf('2027-03-26'),
      'Days late': 5,
      'Waits for': 'Drawings',
    });
    const expected = (name: string) => rowNamed(book, name, 'Risks', 'Risk')['Expected cost'].value;
    expect(['Asbestos', 'Late delivery', 'All risks'].map(expected)).toEqual([4050, 1100, 5150]);
  });

  it('gives one source one number, with each of its sentences', async () => {
    const book = await exported(harbourCafe());
    expect(book.records('Sources').map(valuesOf)).toMatchObject([
      { 'No.': 1, Sentence: expect.stringContaining('Oak'), Published: serialOf('2026-11-02') },
      { 'No.': 1, Sentence: 'Plumbing runs to $14,500.', Retrieved: serialOf('2026-12-20') },
      { 'No.': 2, 'Cited for': 'The rate for EUR' },
    ]);
    expect(rowNamed(book, 'Plumbing')['Source no. (computed)'].value).toBe('1');
  });

  it('no longer cites a page for a value that was changed', async () => {
    const plan = harbourCafe();
    edit(plan, (draft) => draft.setField('Plumbing', 'cost', usd(1)));
    expect(rowNamed(await exported(plan), 'Plumbing')['Source no. (computed)']).toBeUndefined();
  });

  it('lets no text of the user’s into a formula', async () => {
    const text = '=PLANTED("&<1>")';
    const source = { url: `https://a.example/${text}`, title: text, domain: '', retrieved: text };
    const rates = { [text]: { price: 2, in: 'USD', date: text } };
    const plan = builtPlan({ rates, budget: { amount: 1, currency: text } }, (add, root) => {
      const fields = { line_quantity: `2 ${text}`, line_price: { amount: 1, currency: text } };
      add(
        root,
        text,
        { ...fields, work_duration: '1 day', pmDueDate: text },
        { sources: [source] },
      );
      add(text, `${text}2`, { risk_likelihood: text, cost: text, line_percent: text });
    });
    const book = await exported(plan);
    const formulas = book.names.flatMap((name) => [...book.cells(name).values()]);
    expect(formulas.filter(({ formula }) => formula).length).toBeGreaterThan(5);
    expect(formulas.filter(({ formula }) => formula?.includes('PLANTED'))).toEqual([]);
    expect(book.parts['xl/styles.xml']).not.toContain('PLANTED');
  });

  it('stays within Excel’s limits in a wide and deep plan, with every total live', async () => {
    const book = await exported(sprawlingPlan());
    const formulas = book.names.flatMap((name) =>
      [...book.cells(name).values()].flatMap(({ formula }) => formula ?? []),
    );
    expect(formulas.filter(({ length }) => length > 8192)).toEqual([]);
    expect(formulas.filter((formula) => /(?:[^(),]+,){255}/.test(formula.slice(0, 4000)))).toEqual(
      [],
    );
    const totals = book.records('Budget').flatMap((row) => row['Branch total'] ?? []);
    expect(totals.filter(({ formula }) => !formula)).toEqual([]);
    expect(book.parts[book.pathOf('Budget')]).not.toMatch(/outlineLevel(Row)?="([89]|\d\d)/);
  });

  it('goes on with a long name in the next column, and still adds up', async () => {
    const name = 'x'.repeat(40_000);
    const plan = builtPlan({}, (add, root) => add(root, name, { cost: usd(5) }));
    expect((await exported(plan)).cells('Budget').get('F2').formula).toBe('SUM(E2:E3)');
    const { tree, warnings } = await reopen(plan, 'xlsx');
    expect([nodeNamed(tree, name).fields.cost, warnings]).toEqual([usd(5), []]);
  });

  it('writes a plain table as values', async () => {
    const blob = await writeTable(
      [
        ['Title', 'Price'],
        ['=1+1', 5],
      ],
      'xlsx',
    );
    const book = new Workbook(new Uint8Array(await blob.arrayBuffer()));
    expect(book.records('Sheet1')).toEqual([{ Title: { value: '=1+1' }, Price: { value: 5 } }]);
  });
});

describe('opening the workbook', () => {
  it('gives the same plan, without a warning', async () => {
    const random = Array.from({ length: 40 }, (_, seed) => randomPlan(100 + seed));
    const fieldsIn = (tree: Tree) => branchOf(tree, tree.rootId).map(({ fields }) => fields);
    for (const plan of [harbourCafe(), ...random]) {
      const { tree, warnings } = await reopen(plan, 'xlsx');
      expect(warnings).toEqual([]);
      expect(estimateOf(tree)).toEqual(estimateOf(plan));
      expect(fieldsIn(tree)).toEqual(fieldsIn(plan));
    }
  });

  it('keeps a cost of 0 as a number, under a project with a cost of its own', async () => {
    const plan = planOf(['Free'], { Free: { fields: { cost: usd(0) } } });
    edit(plan, (draft) => draft.setField(plan.rootId, 'cost', usd(5)));
    expect(rowNamed(await exported(plan), 'Free').Cost.value).toBe(0);
    expect(estimateOf((await reopen(plan, 'xlsx')).tree)).toEqual(estimateOf(plan));
  });

  it('works out what a program saved without results', async () => {
    const book = (await exported(harbourCafe())).withResults('');
    const { tree, warnings } = await open('a.xlsx', book.bytes);
    expect([estimateOf(tree), warnings]).toEqual([estimateOf(harbourCafe()), []]);
  });

  it('counts a row that the formulas miss, and says so', async () => {
    const book = await exported(cafe());
    const last = book.records('Budget').length;
    book.type('Budget', last, 'Name', 'Sign').type('Budget', last, 'Cost', 500);
    const { tree, warnings } = await open('a.xlsx', book.bytes);
    expect(totalOf(tree)).toBe('$20,500');
    expect(warnings).toEqual([expect.stringMatching(/^Check the total.*\$20,500.*\$20,000/)]);
  });

  it('checks a total that was typed as text', async () => {
    const book = (await exported(cafe())).type('Budget', 0, 'Branch total', '25,000.00');
    const { warnings } = await open('a.xlsx', book.bytes);
    expect(warnings).toEqual([expect.stringMatching(/^Check the total.*\$20,000.*\$25,000/)]);
  });

  it('puts a new row without a level under the heading above it', async () => {
    const book = await exported(cafe());
    const plumbing = book.records('Budget').findIndex(({ Name }) => Name.value === 'Plumbing');
    const { tree, warnings } = await open(
      'a.xlsx',
      book.type('Budget', plumbing, 'Level', '').bytes,
    );
    expect([shape(tree), warnings]).toEqual([shape(cafe()), []]);
  });

  it('takes a formula of the user’s own for a typed cost, if it has a result', async () => {
    const typed = async (cell) => {
      const book = (await exported(harbourCafe())).type('Budget', 2, 'Cost', cell);
      return open('a.xlsx', book.bytes);
    };
    const { tree, warnings } = await typed({ formula: '1200*2', value: 2400 });
    expect([nodeNamed(tree, 'Survey').fields.cost, warnings]).toEqual([usd(2400), []]);
    const lost = await typed({ formula: '1200*2' });
    expect(lost.warnings.join()).toMatch(/Check the total.*a formula without its result/);
  });

  it('takes the approved budget and a rate from their cells, and names a rate that is none', async () => {
    const book = await exported(harbourCafe());
    book.type('Summary', 7, 'USD', 99_000).type('Rates', 1, 'Rate', 0.007);
    const { budget, rates } = projectOf((await open('a.xlsx', book.bytes)).tree);
    expect([budget, rates.JPY.price]).toEqual([usd(99_000), 0.007]);
    const { warnings } = await open('a.xlsx', book.type('Rates', 0, 'Rate', 'ask').bytes);
    expect(warnings.join()).toMatch(/Check the total.*The rate for EUR must be a number/);
  });
});

it('adds a long list up in steps as it does at once', () => {
  const plan = sprawlingPlan();
  const [inSteps, atOnce] = [runAtOnce(totalsInSteps(plan)), new Totals(plan)];
  for (const { id } of plan.nodes()) {
    expect([inSteps.of(id), inSteps.exposureOf(id)]).toEqual([
      atOnce.of(id),
      atOnce.exposureOf(id),
    ]);
  }
});
