import { describe, expect, it } from 'vitest';
import { readPlanFile } from '../read';

/** Rows are parted by " / ". */
const read = (rows, choices?) =>
  readPlanFile(new File([rows.split(' / ').join('\n')], 'plan.csv'), { choices });
const outcome = async (rows, choices?) => {
  const { report } = await read(rows, choices);
  return [report.planTotal, report.verdict];
};
const LINES = 'Item,Cost / Bus,£710 / Tickets,£385 / Snacks,£152 / Guide,£80';

describe('a sheet that may mean another total', () => {
  it.each([
    [
      'Item,Cost / Sales,£700 / Fees,£130 / Total in,£830 /  / Rent,£210 / Pay,£440 / Total out,£650',
      '“Total in”.*“Total out”.*opposites',
    ],
    ['Item,Cost / IN, / Sales,£700 / Fees,£130 / OUT, / Rent,£210 / Pay,£440', 'opposites'],
    [
      'Item,Cost / Uses, / Oven,£710 / Sign,£120 / Backers, / Bank,£500 / Us,£330',
      '“Uses”.*“Backers”.*the same',
    ],
    [
      'Item,Cost / Kit, / Oven,£710 / Sign,£120 / Financing, / Bank,£500 / Us,£300',
      '“Financing”.*income',
    ],
    [
      'Item,Price,Taken cost / a,£140,£140 / b,£38,£0 / c,£26,£26 / d,£45,£0 / Total,£249,£166',
      '“Taken cost”',
    ],
    ['Item,Price,Include? / a,£140,yes / b,£38,no / c,£26,yes', 'row 3 .*not wanted'],
    ['Item,Cost,Status / a,£140,Booked / b,£38,Cancelled / c,£26,Quoted', 'row 3 .*not wanted'],
    [`${LINES} / Budget,£1500`, '“Budget”.*lines above'],
    [`${LINES} / Paid so far,£500 / Left to pay,£827`, '“Paid so far”.*“Left to pay”'],
    [`${LINES} / Pro Kind,£63.19`, '“Pro Kind”.*lines above'],
    [`${LINES} / Schnitt,£331.75`, '“Schnitt”.*lines above'],
    [`${LINES} / Deposit paid,-£200 / Total,£1127`, '“Deposit paid”.*payment'],
    ['What,Cost,How many / a,$920,2 / b,$135,9 / c,$340,2', 'not multiplied by “How many”'],
    ['#,What,Price / 2,a,$920 / 9,b,$135 / 2,c,$340 / 1,d,$75', 'not multiplied by “#”'],
    ['Item,Cost / a,£340 / b,£180 / c,up to £260 / d,£65', 'row 4 .*not a plain figure'],
    ['a,£340 / b,£180 / Contractor,up to £260 / d,£65 / e,£400', 'B1 .*B3 .*did not count'],
  ])('asks about %s', async (rows, cause) => {
    const { report, warnings } = await read(rows);
    expect(report.verdict).toBe('check');
    expect(warnings.join('\n')).toMatch(new RegExp(`Check the total: .*${cause}`));
  });

  it.each([
    'Item,Cost / Load in, / Van,£700 / Crew,£130 / Load out, / Van,£210 / Crew,£440',
    'Item,Cost / Room 1, / Bed,£710 / Desk,£120 / Room 2, / Bed,£710 / Desk,£120',
    'Item,Cost / Kit, / Oven,£710 / Sign,£120 / Financing fees, / Bank,£50 / Broker,£30',
    'Item,Cost,Paid? / a,£140,yes / b,£38,no / c,£26,yes',
    'Item,Cost,VAT included? / a,£140,yes / b,£38,no / c,£26,yes',
    'Item,Cost,Notes / a,£140,Can be cancelled / b,£38, / c,£26,',
    'Item,Cost,Paid / a,£140,£140 / b,£38,£0 / c,£26,£26 / Total,£204,£166',
    'Item,Parts,Labour,Total / a,£140,£0,£140 / b,£0,£38,£38 / c,£26,£0,£26 / Total,£166,£38,£204',
    'Item,Income,Cost / Dues,£400, / Hall,,£140 / Tea,,£38 / Total,£400,£178',
    `${LINES} / Budget hotel,£150`,
    `${LINES} / Per diem,£45`,
    `${LINES} / Deposit,£250`,
    `${LINES} / Paid ads,£250`,
    `${LINES} / Deposit refund,-£200`,
    `${LINES} / Early payment discount,-£20`,
    'Item,Cost / a,£100 / b,£500 / c,£900 / d,£500',
    'Item,Cost / a,£100 / b,£150 / c,£125',
    'Item,Cost / a,£49.99 / b,£29.99 / c,£19.99 / d,£49.99 / e,£24.99',
    'Item,Cost / Jan rent,£1234 / Feb rent,£1234 / Mar rent,£1234 / Apr rent,£1234',
    'No.,What,Price / 1,a,$920 / 2,b,$135 / 4,c,$340 / 7,d,$75',
    'No.,What,Price / 3,a,$920 / 1,b,$135 / 4,c,$340 / 2,d,$75',
    'No.,What,Price / 1,a,$920 / 2,b,$135 / 3,c,$340 / 1,d,$75 / 2,e,$18',
    'What,Price,Priority,Rating / a,$920,2,5 / b,$135,1,3 / c,$340,2,5',
    'What,Cost,How many / a,$920,2 / b,$135,9 / c,$340,2 / Total,$1395,',
  ])('does not ask about %s', async (rows) => {
    const { warnings } = await read(rows);
    expect(warnings.filter((text) => text.startsWith('Check the total'))).toEqual([]);
  });

  it('takes the user’s word for a line', async () => {
    const choices = { bySheet: { 0: { kinds: { 5: 'line' } } } };
    expect(await outcome(`${LINES} / Budget,£1500`, choices)).toEqual(['£2,827', 'unconfirmed']);
  });
});

describe('the total and its currency', () => {
  it.each([
    ['a,£340 / b,£180 / c,approx £260 / d,£65 / e,£400', '£1,245', 'unconfirmed'],
    ['a,340 / b,180 / c,approx 260 EUR / d,65', '€845', 'unconfirmed'],
    ['a,340 / b,180 / c,up to 260 / d,65', '$585', 'check'],
    ['a,£340 / b,£180 / c,"up to £1,000" / d,£65', '£1,585', 'check'],
    ['c, about  £260 / a,£340 / b,£180', '£780', 'unconfirmed'],
    ['c,up to £260 / a,£340 / b,£180', '£780', 'check'],
    ['Item,Cost / a,£340 / c,around £260 / d,£65 / Total,£665', '£665', 'matches'],
    ['Crew,Cost at £25/h / a,£350 / b,£175', '£525', 'unconfirmed'],
    [
      'Item,Cost / a,£70 / b,£13 / Hall total,£83 /  / c,£21 / d,£44 / Food total,£65',
      '£148',
      'subtotals',
    ],
    [`${LINES} / Total,£1327 / Less deposit paid,-£200 / Total due,£1127`, '£1,327', 'matches'],
    [`${LINES} / Total,£1327 / Advance booking,-£200 / Grand total,£1127`, '£1,127', 'check'],
    [`${LINES} / Total,£1327 / Discount,-£200 / Total due,£1127`, '£1,127', 'matches'],
    [
      'Item,Qty,Rate,Amount / a,2,£61,£122 / b,3,£45,£135 / ,,Total,£257 / ,,Deposit paid,-£50 / ,,Balance due,£207',
      '£257',
      'matches',
    ],
  ])('reads %s', async (rows, total, verdict) => {
    expect(await outcome(rows)).toEqual([total, verdict]);
  });

  it.each([
    ['Party budget in Canadian dollars', 'CA$347'],
    ['All prices in Australian dollars', 'A$347'],
    ['Party (NZ dollars)', 'NZ$347'],
    ['Fiesta (pesos mexicanos)', 'MX$347'],
    ['Converted from Canadian dollars', '$347'],
    ['Flight prices in Canadian dollars', '$347'],
    ['Canadian dollar account', '$347'],
    ['Fees (Canadian dollar account)', '$347'],
    ['Budget in dollars', '$347'],
  ])('reads the title %s', async (title, total) => {
    const rows = `${title}, / Item,Cost / a,$120 / b,$227 / Total,$347`;
    expect(await outcome(rows)).toEqual([total, 'matches']);
  });

  it.each(['Thing,Max £5000', 'Room,Paint (£30 a tin)', 'Guest,Tickets £25'])(
    'counts no price in the header %s',
    async (header) => {
      expect((await outcome(`${header} / a,£120 / b,£83 / c,£45`))[0]).toBe('£248');
    },
  );

  it.each([
    'Total,347 / All prices in EUR (ex VAT),',
    'Total,347 / Alle Preise in EUR,',
    'Total,347 / All prices EUR,',
    'Total (EUR incl. VAT),347',
    'Total euros,347',
  ])('finds the currency in %s', async (foot) => {
    expect((await outcome(`Item,Cost / a,120 / b,227 / ${foot}`))[0]).toBe('€347');
  });

  it('keeps a cell’s own sign under a title in words', async () => {
    expect((await outcome(`Budget in Canadian dollars, / ${LINES}`))[0]).toBe('£1,327');
  });

  it('names a price that stands outside the table', async () => {
    const { warnings } = await read(`Limit,£2000 /  / ${LINES}`);
    expect(warnings).toEqual(['Did not count what stands outside the table: B1 (£2000).']);
  });
});
