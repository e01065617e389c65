import { expect, it } from 'vitest';
import { computed, money, summed, text } from '../../../test/support/budgets/cells';
import { writeXlsx } from '../../../test/support/budgets/write-xlsx';
import { shape, totalOf } from '../../../test/support/plan-files';
import { nodeNamed } from '../../../test/support/plans';
import { readPlanFile } from '../read';

const NOTATION = { locale: 'en-US', decimals: 2, isGrouped: true };

/** `counted` says which lines the total's formula has. */
function sheet(name, amounts, counted = (cells) => cells) {
  const cells = Object.values(amounts).map((amount) =>
    typeof amount === 'number' ? money(amount) : amount,
  );
  const lines = Object.keys(amounts).map((line, at) => [text(line), cells[at]]);
  return {
    name,
    grid: [[text('Item'), text('Cost')], ...lines, [text('Total'), summed(counted(cells))]],
  };
}

const read = (sheets, choices?) =>
  readPlanFile(new File([writeXlsx(sheets, NOTATION)], 'plan.xlsx'), { choices });

const VENUE = sheet('Venue', { Hall: 900, Chairs: 135 });
const FOOD = sheet('Food', { Lunch: 420, Coffee: 75 });

it('counts as a formula does, and names the row that it leaves out', async () => {
  const { tree, warnings } = await read([
    sheet('A', { a: 120, b: 227, c: 35 }, (cells) => cells.slice(0, 2)),
  ]);
  expect([totalOf(tree), nodeNamed(tree, 'c').fields.notCounted.amount]).toEqual(['$347', 35]);
  expect(warnings).toEqual([expect.stringMatching(/^Check the total.*leaves out row 4 \(“c”\)/)]);
});

it('follows the formulas through a base and a multiple to the total', async () => {
  const [a, b, fuel, rent] = [money(4200), money(350), money(80), money(45)];
  const [once, monthly] = [summed([a, b]), summed([fuel, rent])];
  const reserve = computed(750, (at) => `${at(monthly)}*6`);
  const needed = computed(5300, (at) => `${at(once)}+${at(reserve)}`);
  const half = computed(2650, (at) => `${at(needed)}/2`);
  const cells = {
    a,
    b,
    'Total once': once,
    fuel,
    rent,
    'Total monthly': monthly,
    reserve,
    needed,
    half,
  };
  const grid = [
    [text('Item'), text('Cost')],
    ...Object.entries(cells).map(([name, cell]) => [text(name), cell]),
  ];
  const { tree, report } = await read([{ name: 'A', grid }]);
  expect([totalOf(tree), report.verdict]).toEqual(['$5,300', 'matches']);
});

it('reads the first of two budgets, and gives the other’s total', async () => {
  const { tree, warnings } = await read([VENUE, FOOD]);
  expect([totalOf(tree), warnings]).toEqual([
    '$1,035',
    ['Check the total: it is of the sheet "Venue" only, and not "Food" ($495).'],
  ]);
});

it.each([
  ['that is one of its lines', sheet('Party', { Hall: 900, Food: 495, Band: 310 }), FOOD],
  ['of income', VENUE, sheet('Income', { Tickets: 800, Bar: 410 })],
])('has no doubt for an unread sheet %s', async (_, first, second) => {
  expect((await read([first, second])).report.verdict).toBe('matches');
});

it('takes a format’s bare dollar sign for the dollar that the title names', async () => {
  const sheets = [{ name: 'A', grid: [[text('Fit-out (NZD)')], ...VENUE.grid] }];
  const file = new File([writeXlsx(sheets, { ...NOTATION, currency: 'USD' })], 'plan.xlsx');
  const { tree, report } = await readPlanFile(file);
  expect([totalOf(tree), report.verdict]).toEqual(['NZ$1,035', 'matches']);
});

it('passes over a sheet that feeds another', async () => {
  const offer = sheet('Offer', { Room: computed(1242, () => 'Venue!B4*1.2'), Fee: 100 });
  expect(totalOf((await read([VENUE, offer])).tree)).toBe('$1,342');
});

it.each([
  [
    'that a summary adds up',
    [sheet('Summary', { Venue: 1035, Food: 495 }), VENUE, FOOD],
    undefined,
  ],
  ['that the user ticks', [VENUE, FOOD], { sheets: [0, 1] }],
])('makes branches of the sheets %s', async (_, sheets, choices) => {
  const { tree, warnings, report } = await read(sheets, choices);
  expect(shape(tree)).toEqual(['Venue', '.Hall', '.Chairs', 'Food', '.Lunch', '.Coffee']);
  expect([totalOf(tree), report.verdict, warnings]).toEqual([
    '$1,530',
    choices ? 'subtotals' : 'matches',
    [],
  ]);
});
