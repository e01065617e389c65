import { describe, expect, it } from 'vitest';
import { open, shape, totalOf } from '../../../test/support/plan-files';
import { nodeNamed } from '../../../test/support/plans';
import { projectOf, rootOf } from '../../tree/tree';
import { readPlanFile } from '../read';

/** Rows are parted by " / ". */
const fileOf = (rows) => new File([rows.split(' / ').join('\n')], 'plan.csv');
const read = (rows, choices?) => readPlanFile(fileOf(rows), { choices });
const checks = ({ warnings }) => warnings.filter((text) => text.startsWith('Check the total'));

describe('a sheet that adds up', () => {
  it.each([
    [
      'a product under unknown headers',
      '$70',
      'Mikä,Kpl,À,Yht / a,2,15,30 / b,4,10,40 / Kaikki,,,70',
    ],
    ['a price for the whole line', '$31', 'Item,Qty,Price / a,4,12 / b,2,19 / Total,,31'],
    ['a price for one', '$86', 'Item,Qty,Price / a,4,12 / b,2,19 / Total,,86'],
    [
      'three factors',
      '$2,300',
      'Role,People,Days,Rate,Cost / a,2,5,80,800 / b,3,2,250,1500 / Total,,,,2300',
    ],
    [
      'a week and a quarter',
      '$3,900',
      'Role,Week,Quarter / a,110,1430 / b,190,2470 / Total,300,3900',
    ],
    [
      'net, tax and gross',
      '$372',
      'Item,Net,Tax,Gross / a,110,22,132 / b,200,40,240 / Total,310,62,372',
    ],
    [
      'the actual before the budget',
      '$310',
      'Item,Actual,Budget / a,95,110 / b,260,200 / Total,355,310',
    ],

    [
      'months with no total column',
      '$126',
      'Item,Jan,Feb,Mar / a,10,21,30 / b,15,20,30 / Total,25,41,60',
    ],
    ['a total in another column', '$70', 'Item,Price,Qty,Sum / a,15,2,30 / b,10,4,40 / Total,70,,'],
    ['a total in the letterhead', '$347', 'Total:,347 /  / Item,Cost / a,120 / b,227'],
    ['a total inside its label', '$347', 'Item,Cost / a,120 / b,227 / Total: $347,'],
    [
      'subtotals in their own column',
      '$447',
      'Item,Cost,Section / A,,347 / a,120, / b,227, / Fee,,100 / Total,,447',
    ],
    [
      'pages',
      '$900',
      'Item,Qty,Rate,Amount / a,2,100,200 / b,1,350,350 / c/f,,,550 / b/f,,,550 / c,7,50,350 / To summary,,,900',
    ],
    [
      'a discount without its minus',
      '$300',
      'Item,Cost / a,120 / b,227 / Subtotal,347 / Discount,47 / Total,300',
    ],
    ['a line that is a sum by chance', '$1,482', 'Item,Cost / a,127 / b,614 / c,741 / Total,1482'],
    [
      'a line that mentions a total',
      '$1,141',
      'Item,Cost / a,127 / Total station,914 / c,100 / Total,1141',
    ],
    [
      'income above the costs',
      '$347',
      'Item,Amount / Income, / Grant,500 / Tickets,90 / Total,590 / Expenses, / a,120 / b,227 / Total,347 / Balance,243',
    ],
    [
      'income beside the costs',
      '$347',
      'Income,Amount,,Expenses,Amount / Grant,500,,a,120 / Tickets,90,,b,227 / Total,590,,Total,347',
    ],
    [
      'a summary above the detail',
      '$547',
      'Part,Cost / A,347 / B,200 / Total,547 /  / A, / a,120 / b,227 / Subtotal,347 / B, / c,150 / d,50 / Subtotal,200',
    ],
    [
      'tax at each line’s rate',
      '$339',
      'Item,Net,Rate,Gross / a,100,23%,123 / b,200,8%,216 / Total,300,,339',
    ],
    [
      'this year’s budget beside last year’s',
      '$347',
      'Item,Budget 2026,Budget 2027 / a,100,120 / b,230,227 / Total,330,347',
    ],

    [
      'costs with a minus',
      '$347',
      'Item,Amount / Fees,500 / Gifts,90 / Total income,590 / a,-120 / b,-227 / Total costs,-347 / Result,243',
    ],
    [
      'blocks side by side',
      '$937',
      'Total,937 /  / Home,Cost,,Car,Cost / a,120,,c,500 / b,227,,d,90 / Subtotal,347,,Subtotal,590',
    ],
    [
      'no header, and a dash for nought',
      '$347',
      ',Team budget, /  / ,a,$120.00 / ,c,$ - / ,b,$227.00 / ,Total,$347.00',
    ],
    [
      'a row that numbers the columns',
      '$70',
      'Item,Qty,Rate,Amount / 1,2,3,4 / a,2,15,30 / b,4,10,40 / Total,,,70',
    ],
    [
      'income, costs and their difference across',
      '$347',
      'Stall,Income ($),Expenses ($),Net / a,300,120,180 / b,250,227,23 / Total,550,347,203',
    ],
    [
      'a section above the first header',
      '$417',
      'Fixed / a,,,120 / b,,,227 / Total fixed,,,347 / Item,Qty,Rate,Cost / c,2,15,30 / d,4,10,40 / Total variable,,,70 / Total,,,417',
    ],
    ['figures after the total', '$347', 'Item,Cost / a,120 / b,227 / Total,347 / Per guest,34.70'],
    ['thousands with a dot', '€2,050', 'Item,Cost (€) / a,1.250 / b,800 / Total,2.050'],
    ['a scale in its title', '£347,000', 'Works (£000) / Item,Cost / a,120 / b,227 / Total,347'],
    [
      'a header of two rows',
      '$70',
      'Item,Budget,,Actual, / ,Qty,Total,Qty,Total / a,2,30,3,45 / b,4,40,1,12 / Total,,70,,57',
    ],
  ])('matches with %s', async (_, total, rows) => {
    const plan = await read(rows);
    expect([totalOf(plan.tree), plan.report.verdict, checks(plan)]).toEqual([total, 'matches', []]);
  });
});

describe('a figure below the total', () => {
  const COSTS = 'Item,Cost / a,£1300 / b,£2700 / Total,£4000';

  it.each([
    ['Budget,£5000', '£4,000', 'matches'],
    ['Last year,£4200', '£4,000', 'matches'],
    ['Total income,£4800', '£4,000', 'matches'],
    ['Income (up 20%),£4800', '£4,000', 'matches'],
    ['With tax,£4800', '£4,000', 'check'],
    ['Total with tax,£4800', '£4,800', 'check'],
    ['With 20% tax,£4800', '£4,800', 'matches'],
  ])('%s leaves the plan at %s (%s)', async (row, total, verdict) => {
    const { tree, report } = await read(`${COSTS} / ${row}`);
    expect([totalOf(tree), report.verdict]).toEqual([total, verdict]);
  });

  it('does not make the rates the costs', async () => {
    const { tree } = await read(
      'Input,$/ha,Area,Total / a,118,50,"5,900" / b,65,50,"3,250" / Total costs,183,,"9,150" / Revenue,410,50,"20,500"',
    );
    expect(totalOf(tree)).toBe('$9,150');
  });
});

describe('the amounts', () => {
  const YEARS = ' / a,1200,1150 / b,610,740 / Total,1810,1890';

  it.each([
    ['Item,Cost / a,"1,200/-" / b,"2,270/-" / Total,"3,470/-"', '$3,470', 'matches'],
    ['Item,Cost / a,120/= / b,227/= / Total,347/=', '$347', 'matches'],
    ['Item,Cost / a,about 120 / b,about 227 / Total,about 347', '$347', 'check'],
    ['Item,Last year,This year / a,$100,$120 / b,$230,$227 / Total,$330,$347', '$347', 'matches'],
    [`Item,Last year budget,This year${YEARS}`, '', 'check'],
    [`Item,2026 Budget,2027 Proposed${YEARS}`, '$1,890', 'check'],
    [`Item,FY26 Budget,FY27 Draft${YEARS}`, '$1,810', 'check'],
    [
      'Task,Hours,Rate,Parts,Line total / a,2,$55,$20,$130 / b,8,$50,$65,$465',
      '$595',
      'unconfirmed',
    ],
    [
      'Role,Day rate,May days,June days,Total days / a,$90,4,6,10 / b,$70,2,20,22',
      '$2,440',
      'check',
    ],
    ['Acct,Item,Amt,Rate / 2100,a,3,$65 / 2200,b,2,$45 / 3100,c,5,$40', '$485', 'check'],
    ['Item,Cost,Per / a,1200,event / b,830,person', '$1,200', 'check'],
    ['Item,Cost,Per / a,20,month / b,900,lump sum', '$900 + $20/mo', 'check'],
    ['Item,Qty,Rate,Discount % / a,4,$20,10% / b,2,$35,5%', '$150', 'check'],
  ])('of %s come to "%s" (%s)', async (rows, total, verdict) => {
    const { tree, report } = await read(rows);
    expect([totalOf(tree), report.verdict]).toEqual([total, verdict]);
  });

  it.each([
    ['Well (CAD), / a,$120 / b,$227 / Total,$347', 'CA$347'],
    ['Item,Cost （KSh） / a,120 / b,227', 'KES\u00a0347'],
    ['Costs (EUR),Jan,Feb / a,100,20 / b,200,27 / Total,300,47', '€347'],
    ['Item,Cost / a,120 / b,227 / Total EUR,347', '€347'],
    ['Item,Cost / a,$120 / b,$227 / Total,$347 / All prices in AUD.,', 'A$347'],
    ['Item,Cost / a,120 / b,227 / Total,347 / The band is paid in EUR,', '$347'],
    ['Item,Cost / a,120 / b,227 / Total,347 / Flight prices are in EUR,', '$347'],
    ['Item,Cost / a,120 / b,227 / Total,347 / Prices converted from EUR,', '$347'],
    ['Item,Cost / a,120 / b,227 / Total,347 / ALL prices include tax,', '$347'],
    ['CAD tasks,Cost / a,120 / b,227 / Total,347', '$347'],
    ['Item,Cost / a,120 / b,227 / Total (ALL),347', '$347'],
    ['Item,Cost / a,120 / b,227 / Total CAD work,347', '$347'],
    ['Item,Cost / a,£120 / b,£227 / Total,£347 / Prices in EUR on request,', '£347'],
  ])('of %s are %s', async (rows, total) => {
    expect(totalOf((await read(rows)).tree)).toBe(total);
  });

  it('are named by numbered lines, though those look like measures', async () => {
    const { tree } = await read(
      'Budget line,Basis,Total / 1.1 Manager,month,1800 / 1.2 Driver,month,1440 / 1.3 Seed kits,kit,530',
    );
    expect(shape(tree)).toEqual(['1.1 Manager', '1.2 Driver', '1.3 Seed kits']);
  });
});

describe('a sheet in doubt', () => {
  it.each([
    ['$347', /\$347.*row 4 has \$400/, 'Item,Cost / a,120 / b,227 / Total,400'],
    [
      '$447',
      /\$447.*\$500.*subtotal in row 4/,
      'Item,Cost / a,120 / b,227 / Subtotal,400 / c,100 / Total,500',
    ],
    ['$86', /“Price” was multiplied by “Qty”/, 'Item,Qty,Price / a,4,12 / b,2,19'],
    [
      '$347',
      /amounts in “Labour cost” are not counted/,
      'Item,Parts cost,Labour cost / a,120,80 / b,227,15',
    ],
    ['$442', /“2027” and “2028” were added/, 'Item,2027,2028 / a,120,80 / b,227,15 / Total,347,95'],
    [
      '$447',
      /leaves out row 5/,
      'Item,Cost / a,120 / b,227 / Direct total,347 / Base,250 / Overhead,100 / Total,447',
    ],
    [
      '$630',
      /amounts in “Y” are not/,
      'Mikä,X,Y,Z / a,110,95,15 / b,200,260,-60 / c,320,300,20 / Total,630,655,-25',
    ],
    ['$600', /row 4 \(“c”\) may be the sum/, 'Item,Cost / a,100 / b,200 / c,300'],
    ['', /“Pot” may hold amounts/, 'Task,Pot / a,120 / b,227'],
    ['$1,700', /“A” is not the sum of its rows/, 'Level,Item,Cost / 1,A,1000 / 2,a,400 / 2,b,300'],
    ['$301', /row 2 has more cells than the header/, 'Item,Cost,Vendor / a,1,250,x / b,300,y'],
  ])('totals "%s" and says %s', async (total, cause, rows) => {
    const plan = await read(rows);
    expect([totalOf(plan.tree), plan.report.verdict]).toEqual([total, 'check']);
    expect(checks(plan)[0]).toMatch(cause);
  });

  it('asks where it has more columns of figures than it compares', async () => {
    const cells = (cell) => Array.from({ length: 30 }, (_, at) => cell(at)).join(',');
    const rows = [3, 7, 11].map((step) => `Row,${cells((at) => 100 + ((at * at * step) % 97))}`);
    const plan = await read(
      [`Item,${cells((at) => `Cost ${'x'.repeat(at)}`)}`, ...rows].join(' / '),
    );
    expect(checks(plan).join()).toMatch(/only 16 of the sheet’s columns/);
  });
});

describe('the plan', () => {
  const ESTIMATE =
    'Item,Qty,Unit,Rate,Amount / Walls,,,, / Brick,40,m²,25,1000 / Mortar,3,bag,10,35 / Subtotal,,,,1035 / Roof,,,, / Tiles,30,m²,50,1500 / Subtotal,,,,1500 / Contingency 10%,,,,253.5 / Design 4%,,,,60 / Total,,,,2848.5 / Prices hold for 30 days,,,,';

  it('computes as the sheet did', async () => {
    const { tree, warnings } = await read(ESTIMATE);
    expect(shape(tree)).toEqual([
      'Walls',
      '.Brick',
      '.Mortar',
      'Roof',
      '.Tiles',
      'Contingency 10%',
      'Design 4%',
    ]);
    expect(nodeNamed(tree, 'Brick').fields).toEqual({
      line_quantity: '40 m²',
      line_price: { amount: 25, currency: 'USD' },
    });
    expect(nodeNamed(tree, 'Mortar').fields.cost.amount).toBe(35);
    expect(nodeNamed(tree, 'Contingency 10%')).not.toHaveProperty('percentOf');
    expect(nodeNamed(tree, 'Design 4%')).toMatchObject({
      fields: { line_percent: 4 },
      percentOf: [nodeNamed(tree, 'Roof').id],
    });
    expect([totalOf(tree), rootOf(tree).notes, warnings]).toEqual([
      '$2,848.50',
      'Prices hold for 30 days',
      [],
    ]);
  });

  it('has a row for the tax that only a total shows', async () => {
    const { tree, warnings } = await read(
      'Item,Cost / a,120 / b,280 / Total net,400 / Total gross,484',
    );
    expect(nodeNamed(tree, '21% in “Total gross”').fields).toEqual({ line_percent: 21 });
    expect([totalOf(tree), warnings]).toEqual([
      '$484',
      [expect.stringMatching(/^Check the total.*21% on top/)],
    ]);
  });

  it('has every table of a sheet whose tables differ, and what their summary adds', async () => {
    const staff = 'Staff / Role,Hours,Rate,Cost / Lead,40,20,800 / Coder,90,24,2160 / Total,,,2960';
    const kit =
      'Kit / Device,Price,Years,Months,Cost / Laptop,950,4,6,118.75 / Phone,620,8,2,12.92 / Total,,,,131.67';
    const summary = 'Summary / Part,Amount / Staff,2960 / Kit,131.67 / Travel,300 / Total,3391.67';
    const { tree, report, warnings } = await read([staff, kit, summary].join(' /  / '));
    expect(shape(tree)).toEqual(['Staff', '.Lead', '.Coder', 'Kit', '.Laptop', '.Phone', 'Travel']);
    expect(nodeNamed(tree, 'Coder').fields.line_quantity).toBe(90);
    expect(nodeNamed(tree, 'Laptop').notes).toBe('Price: 950; Years: 4; Months: 6');
    expect([totalOf(tree), report.verdict, warnings]).toEqual(['$3,391.67', 'matches', []]);
    expect(checks(await read([staff, staff.replaceAll(',', ',,')].join(' /  / ')))).toHaveLength(1);
  });

  it('keeps income beside the costs', async () => {
    const { tree } = await read('Item,Amount / Income, / Grant,500 / Expenses, / a,120 / b,227');
    expect(nodeNamed(tree, 'Grant').fields).toEqual({
      notCounted: { amount: 500, currency: 'USD' },
    });
    expect(totalOf(tree)).toBe('$347');
  });

  it('counts every line of a list of equal amounts', async () => {
    const lines = Array.from({ length: 600 }, (_, at) => `Line ${at},1`);
    expect(totalOf((await read(['Item,Cost', ...lines].join(' / '))).tree)).toBe('$600');
  });

  it('adds up quarters, though two are alike', async () => {
    expect(totalOf((await read('Budget,Q1,Q2,Q3 / a,$300,$300,$400 / b,$30,$30,$30')).tree)).toBe(
      '$1,090',
    );
  });

  it.each([
    'Family,Adults,Children,Total / a,2,1,3 / b,2,3,5 / c,1,1,2 / Total,5,5,10',
    'Gear,Qty,Weight (g),Total (g) / a,2,600,1200 / b,8,12,96 / Total,,,1296',
    'Ingredient,Amount,Unit / Flour,500,g / Water,350,ml',
  ])('has no costs from %s', async (rows) => {
    expect(totalOf((await read(rows)).tree)).toBe('');
  });

  it.each(['10d', '10 days', '50%', '3 m²'])(
    'takes no row with %s for the header',
    async (value) => {
      const { tree } = await read(`Job,Size / a,${value} / b,${value} / c,${value}`);
      expect(shape(tree)).toEqual(['a', 'b', 'c']);
    },
  );

  it('takes no hours, weights or points for costs', async () => {
    const plan = await read(
      'Task,Hours,Weight (kg),Points / a,120,80.25,3 / b,227,15.75,5 / Total,347,96,8',
    );
    expect([totalOf(plan.tree), checks(plan), plan.tree.size]).toEqual(['', [], 4]);
  });

  it('keeps WBS codes, and mends a shortened one', async () => {
    const steps = Array.from({ length: 9 }, (_, at) => `1.${at + 1},Step`);
    const { tree } = await read(
      ['WBS,Task', '1,Top', ...steps, '1.1,Tenth', '1.10.1,Below'].join(' / '),
    );
    expect(shape(tree).slice(-2)).toEqual(['.Tenth', '..Below']);
    expect(nodeNamed(tree, 'Tenth')).toMatchObject({
      fields: { wbs: '1.10' },
      fileKey: 'wbs:1.10',
    });
  });

  it.each([
    ['Duration (weeks)', '3 weeks', 0],
    ['Duration', '3 days', 1],
  ])('reads a bare number under %s as %s', async (header, duration, warned) => {
    const { tree, warnings } = await read(`Task,${header} / Dig,3`);
    expect([nodeNamed(tree, 'Dig').fields.work_duration, warnings.length]).toEqual([
      duration,
      warned,
    ]);
  });

  it.each([
    ['TYPE,CONTENT,INDENT / section,A, / task,B,1 / task,C,2 / note,Soon, / section,D,'],
    ['Kind,Title 1,Title 2,Title 3 / x,A,, / y,,B, / z,,,C / x,D,,'],
    ['Summary,Issue key,Issue id,Parent / A,K-1,71, / B,K-2,72,71 / C,K-3,73,72 / D,K-4,74,'],
  ])('nests a tracker’s export: %s', async (rows) => {
    expect(shape((await read(rows)).tree)).toEqual(['A', '.B', '..C', 'D']);
  });
});

describe('the user’s choices', () => {
  const SHEET = 'Item,Low,High,Due / a,120,150,03/04/2027 / b,227,300, / c,50,70,';
  const choosing = (choices) =>
    read(SHEET, { bySheet: { 0: { roles: ['name', 'money', 'cost', 'pmDueDate'], ...choices } } });

  it.each([
    ['$520', {}],
    ['$917', { roles: ['name', 'cost', 'cost', 'ignored'] }],
    ['$220', { kinds: { 2: 'uncounted' } }],
    ['$450', { kinds: { 3: 'skipped' } }],
    ['€520,000', { currency: 'EUR', scale: 1000 }],
    ['$370', { header: 1 }],
  ])('give %s for %j', async (total, choices) => {
    const plan = await choosing(choices);
    expect([totalOf(plan.tree), checks(plan)]).toEqual([total, []]);
  });

  it('settle the order of dates, and the project’s currency', async () => {
    const { tree } = await choosing({ dayFirst: true, currency: 'GBP' });
    expect([nodeNamed(tree, 'a').fields.pmDueDate, projectOf(tree).currency]).toEqual([
      '2027-04-03',
      'GBP',
    ]);
  });

  it('make a row a subtotal, or a line again', async () => {
    const asSum = await read('Item,Cost / a,100 / b,200 / c,300', {
      bySheet: { 0: { kinds: { 3: 'subtotal' } } },
    });
    const asLine = await read('Item,Cost / a,100 / b,200 / Total,300', {
      bySheet: { 0: { kinds: { 3: 'line' } } },
    });
    expect([totalOf(asSum.tree), asSum.report.verdict, totalOf(asLine.tree)]).toEqual([
      '$300',
      'matches',
      '$600',
    ]);
  });

  it('name the encoding of a file that is not Unicode', async () => {
    const bytes = Uint8Array.from([
      ...Buffer.from('Item,Cost\n'),
      0xc4,
      0xee,
      0xec,
      ...Buffer.from(',5'),
    ]);
    expect((await open('a.csv', bytes)).warnings).toEqual([
      expect.stringMatching(/not Unicode.*Windows-1252/),
    ]);
    const { tree, warnings } = await readPlanFile(new File([bytes], 'a.csv'), {
      choices: { encoding: 'windows-1251' },
    });
    expect([shape(tree), warnings]).toEqual([['Дом'], []]);
  });
});

it.each([
  ['ITEM COST', '$30'],
  ['COST PER WEEK', '$30'],
  ['Team cost ($)', '$30'],
  ['Room cost USD', '$30'],
  ['TASK COST USDk', '$30,000'],
  ['Cost ($m)', '$30,000,000'],
])('takes a scale from “%s” only beside a currency', async (header, total) => {
  expect(totalOf((await read(`Name,${header} / a,10 / b,20`)).tree)).toBe(total);
});

it.each([
  ['10 days', '$300 per week', '$400 + $300/wk'],
  ['2 years', '$10 per month', '$640'],
  ['10 days', '$30 per day', '$700'],
])(
  'minds the units of %s at %s, where the sheet has no amounts',
  async (quantity, price, total) => {
    const { tree } = await read(`Item,Quantity,Unit price / a,${quantity},${price} / b,2,$200`);
    expect(totalOf(tree)).toBe(total);
  },
);

describe('a second version of the amounts', () => {
  const LINES = [
    'Doors,6,£400,£2400',
    'Carpet,80,£30,£2400',
    'Paint,10,£45,£450',
    'Locks,7,£20,£140',
  ];
  const sheet = (header, cells) =>
    ['Item,Qty,Rate,Total', ...LINES, 'Total,,,£5390']
      .map((line, at) => `${line},${[header, ...cells.split(',')][at]}`)
      .join(' / ');

  it.each([
    ['Revised total', '£2700,£2400,£600,£140,£5840'],
    ['Revised budget', '£2700,£2500,£600,£150,£5950'],
    ['Revised cost', '£2100,£2000,£400,£90,£4590'],
    ['Revised', '2700,,,,'],
    ['New rate', '£450,,£60,,'],
    ['Revised qty', '8,80,12,7,'],
    ['March', '£2700,£2400,£450,£140,£5690'],
    ['After tender', '£2100,£2400,£450,£140,'],
    ['Second quote', '£2700,£2500,£600,£150,£5950'],
  ])('is named where “%s” is not counted', async (header, cells) => {
    expect(checks(await read(sheet(header, cells)))).toEqual([
      expect.stringContaining(`“${header}”`),
    ]);
  });

  it.each([
    ['Revised total', '£2400,£2400,£450,£140,£5390'],
    ['Actual', '£2700,£2400,£450,£140,£5690'],
    ['VAT', '£480,£480,£90,£28,£1078'],
  ])('is no doubt where “%s” changes no cost', async (header, cells) => {
    const plan = await read(sheet(header, cells));
    expect([totalOf(plan.tree), checks(plan)]).toEqual(['£5,390', []]);
  });
});

describe('a column that is a multiple of another', () => {
  const LINES =
    'Role,Hours,Rate,Total for a week,Total for 14 weeks / a,2,90,180,2520 / b,10,80,800,11200 / c,20,75,1500,21000';

  it('counts where its header names the multiple', async () => {
    const plan = await read(`${LINES} / Total,,,,34720`);
    expect([totalOf(plan.tree), plan.warnings]).toEqual(['$34,720', []]);
  });

  it('counts though a last row adds up every column, its subtotal too', async () => {
    const plan = await read(`${LINES} / Sub Total,,,,34720 / Total,32,245,2480,69440`);
    expect([totalOf(plan.tree), checks(plan).length]).toEqual(['$34,720', 1]);
  });

  it('is named where only the other has a total', async () => {
    const plan = await read(`${LINES} / Total,,,2480,`);
    expect(checks(plan).join()).toContain('“Total for 14 weeks”');
  });
});

it('takes no measure for money because it is empty in most rows', async () => {
  const { report } = await read(
    'Name,Bore,Price,Qty,Total price / a,,2.5,1,2.5 / b,,3.5,1,3.5 / c,,4,1,4 / d,100,5.9,1,5.9 / Total,,,,15.9',
  );
  expect(report.readings[0].roles[1]).toBe('field');
});

it.each([
  ['Item,Cost / a,120 / b,227', 'USD'],
  ['Item,Cost (EUR) / a,120 / b,227', undefined],
  ['Item,Cost / a,$120 / b,$227', undefined],
  ['Item,Cost,Currency / a,120,EUR / b,227,EUR', undefined],
])('says which currency it assumes for %s', async (rows, currency) => {
  expect((await read(rows)).report.assumedCurrency).toBe(currency);
});

describe('a percentage without its amount', () => {
  const COSTS = 'Item,Cost / Kitchen,£12000 / Bathroom,£8000 / Roof,£5500 / Windows,£4500';

  it.each([
    [`${COSTS} / Contingency,10%`, '£33,000'],
    [`${COSTS} / Contingency,10% / Total,£33000`, '£33,000'],
    [`${COSTS} / Subtotal,£30000 / Contingency,10%`, '£33,000'],
    [`${COSTS} / Subtotal,£30000 / Contingency,10% / VAT,20% / Total,£39600`, '£39,600'],
    [`${COSTS} / Discount,10%`, '£27,000'],
    [
      'Item,Qty,Rate,Amount / Doors,6,£400,£2400 / Carpet,80,£35,£2800 / Contingency,,10%,',
      '£5,720',
    ],
    ['Item,Quantity,Unit price,Cost / Decking,180 m,, / Survey,1,£100,£100 / VAT,,,20%', '£120'],
    [
      'Item,Cost / Inside, / a,£110 / b,£290 / Fee,10% / Outside, / c,£730 / d,£270 / Fee,5% / Total,£1490',
      '£1,490',
    ],
  ])('is a percentage row in “%s”', async (rows, total) => {
    const plan = await read(rows);
    expect(totalOf(plan.tree)).toBe(total);
    expect(plan.warnings.join(' ')).toMatch(/as a percentage of the rows above/);
    expect(plan.warnings.join(' ')).not.toMatch(/as text|Check the total: (?!no subtotal)/);
    const name = /(\w+),+\d+%/.exec(rows)[1];
    expect(nodeNamed(plan.tree, name).fields).toEqual({ line_percent: expect.any(Number) });
  });

  it('is no cost where the sheet’s total leaves it out', async () => {
    const plan = await read(`${COSTS} / Total,£30000 / Spent so far,45%`);
    expect(totalOf(plan.tree)).toBe('£30,000');
  });

  it('is checked against the sheet’s total', async () => {
    expect(checks(await read(`${COSTS} / Contingency,10% / Total,£34700`))).toHaveLength(1);
  });
});

describe('a sheet whose names are missing', () => {
  it.each([
    ['Item,Cost / ,120 / ,227 / ,90', '$437', '3 lines have no name, since “Item” is empty there'],
    ['Mikä,Cost / ,120 / ,227', '$347', '2 lines have no name, since “Mikä” is empty there'],
    ['Item,Cost / ,$120 / ,$227 / Total,$347', '$347', '2 lines have no name'],
    ['Item,Qty,Rate / ,2,120 / ,3,227', '$921', '2 lines have no name'],
    ['Name,Cost / Oven,120 / ,227 / ,90 / ,55', '$492', '3 lines have no name'],
    ['Qty,Rate / 2,120 / 3,227', '$921', '2 lines have no name, since no column holds names'],
  ])('reads the amounts of %s, and says so', async (rows, total, doubt) => {
    const plan = await read(rows);
    expect([totalOf(plan.tree), plan.report.verdict]).toEqual([total, 'check']);
    expect(checks(plan).join()).toContain(doubt);
  });

  it('takes the names from a column of words', async () => {
    const plan = await read('Item,Description,Cost / ,Oven,120 / ,Sink,227');
    expect([shape(plan.tree), checks(plan)]).toEqual([['Oven', 'Sink'], []]);
  });
});

describe('a column that says what the price is per', () => {
  const perOf = ({ tree }, name) => {
    const { line_price, cost } = nodeNamed(tree, name).fields;
    return (line_price ?? cost).per;
  };

  it.each([
    ['Item,Qty,Rate,Per / a,3,300,day / b,2,10,each', 'day', '$920'],
    ['Item,Qty,Rate,UoM / a,20,35,m2 / b,2,10,', 'm²', '$720'],
    ['Item,Qty,Unit,Rate,Unit of rate / a,500,kg,40,per tonne / b,2,m,10,/m', 't', '$40'],
    ['Item,Qty,Unit,Rate,Per / a,4500,pcs,780,1000 / b,2,pcs,10,1', '1,000 pcs', '$3,530'],
    ['Item,Cost,Per / a,20,month / b,900,year / Total,920,', undefined, '$920'],
  ])('reads %s', async (rows, per, total) => {
    const plan = await read(rows);
    expect([perOf(plan, 'a'), totalOf(plan.tree), checks(plan)]).toEqual([per, total, []]);
  });

  it('keeps the sheet’s amount where the price does not give it', async () => {
    const plan = await read(
      'Item,Qty,Unit,Rate,Per,Amount / a,10,days,300,week,600 / b,20,m2,35,m2,700 / c,2,,100,each,200 / d,3,m,9,m,27 / Total,,,,,1527',
    );
    expect([perOf(plan, 'a'), perOf(plan, 'b'), plan.report.verdict]).toEqual([
      'wk',
      'm²',
      'matches',
    ]);
    expect(['a', 'b'].map((name) => nodeNamed(plan.tree, name).fields.cost?.amount)).toEqual([
      600,
      undefined,
    ]);
  });

  it('does not multiply days by a weekly rate, and says so', async () => {
    const plan = await read('Item,Qty,Unit,Rate,Per / a,10,days,300,week / b,20,m2,35,m2');
    expect(totalOf(plan.tree)).toBe('$700 + $300/wk');
    expect(checks(plan)).toEqual([
      'Check the total: the quantity in row 2 (“a”) is not in the unit of its price, and is not counted.',
    ]);
  });

  it('takes a UoM before the rate as the quantity’s unit', async () => {
    const { tree } = await read('Item,Qty,UoM,Rate / a,20,m2,35 / b,2,kg,10');
    expect(nodeNamed(tree, 'a').fields.line_quantity).toBe('20 m2');
  });
});
