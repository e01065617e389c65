import { describe, expect, it } from 'vitest';
import { planOf } from '../../test/support/plans';
import { sumOf } from '../common/numbers';
import { bottomLine } from './counted';
import { noValueLabel, totalsBy } from './grouped';
import { formatTotal } from './total';
import { Totals } from './totals';

const OWNER = { key: 'pmAssignee', label: 'Owner' };
const money = (amount: number, currency = 'USD') => ({ amount, currency });
const row = (pmAssignee: string, fields = {}) => ({ fields: { pmAssignee, ...fields } });

function open(chosen: string | null = null) {
  const lines = ['Build', '  Floor', '  Walls', '  Tiles', 'Oven', '  Small', '  Large', 'Sign'];
  return new Totals(
    planOf([...lines, 'Reserve'], {
      Build: row('Zoë', { cost: money(100) }),
      Floor: row(' ', { line_quantity: 4, line_price: money(250) }),
      Walls: row('ZOE ', { cost: money(400) }),
      Tiles: row('Bo', { cost: money(50, 'EUR') }),
      Oven: { ...row('Bo', { cost: money(9999) }), alternatives: { chosen } },
      Small: row('Cy', { cost: money(2000) }),
      Large: row('', { cost: money(3000) }),
      Sign: row('', { line_price: money(7) }),
      Reserve: row('', { line_percent: 10 }),
    }),
  );
}

describe('totals by a field', () => {
  it('inherits values, joins spellings and keeps the rest last', () => {
    const groups = totalsBy(open(), 'root', OWNER);
    expect(groups.map((one) => [one.label, formatTotal(one.total), one.ids, one.leftOut])).toEqual([
      ['Bo', '€50 + $3,000', ['Tiles', 'Large'], 1],
      ['Zoë', '$1,500', ['Build', 'Floor', 'Walls'], 0],
      ['No owner', '$450 + €5', ['Sign', 'Reserve'], 1],
    ]);
  });

  it.each([null, 'Small', 'Large'])('adds up to every branch’s total with %s chosen', (chosen) => {
    const totals = open(chosen);
    for (const top of ['root', 'Build', 'Oven', 'Floor']) {
      const groups = totalsBy(totals, top, OWNER);
      expect(sumOf(groups, ({ amount }) => amount)).toBe(bottomLine(totals.of(top), 'USD').amount);
      expect(sumOf(groups, ({ leftOut }) => leftOut)).toBe(totals.leftOut(top));
    }
  });

  it('takes a value from above the branch', () => {
    expect(totalsBy(open(), 'Floor', OWNER)).toMatchObject([{ label: 'Zoë', count: 1 }]);
  });

  it.each([
    ['PO number', 'No PO number'],
    ['Ships to Canada?', 'No answer'],
  ])('names the rows without %s', (label, name) => {
    expect(noValueLabel({ key: 'own', label })).toBe(name);
  });
});
