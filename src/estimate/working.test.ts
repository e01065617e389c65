import { describe, expect, it } from 'vitest';
import { edit, nodeNamed, planOf } from '../../test/support/plans';
import { besideCurrency } from '../fields/money';
import { quantityOf } from '../fields/quantity';
import { readValue, shownValueIn } from '../fields/values';
import { QUANTITY } from '../tree/patterns';
import { projectOf } from '../tree/tree';
import { writeLine } from './entry';
import { formatTotal } from './total';
import { Totals } from './totals';
import { workingOf } from './working';

const source = { url: 'https://a.example/', title: 'A', domain: 'a.example', retrieved: '' };
const usd = (amount: number, per?: string) => ({ amount, currency: 'USD', ...(per && { per }) });
const shown = (tree) => workingOf(new Totals(tree, 'cost'), nodeNamed(tree, 'Row'));

describe('a price with a minimum', () => {
  function priced(fields, quote: string, conditions?: string[]) {
    const value = fields.line_price;
    const line_price = { value, quote, conditions, source, question: '', researched: '' };
    return planOf(['Row'], { Row: { fields, evidence: { line_price } } });
  }

  it('warns once the quantity falls below it, until the price is retyped', () => {
    const fields = { line_quantity: 50, line_price: usd(4) };
    const tree = priced(fields, 'Mugs are $4 each.', ['The minimum order is 50 units.']);
    expect(shown(tree)).toMatchObject({ text: '50 × $4', warns: false });
    edit(tree, (draft) => draft.setField('Row', 'line_quantity', 20));
    expect(shown(tree)).toMatchObject({
      text: '20 × $4. Its price has a minimum (“50 units”), and the row has only 20.',
      warns: true,
    });
    edit(tree, (draft) => draft.setField('Row', 'line_price', usd(6)));
    expect(shown(tree).warns).toBe(false);
  });

  it.each([
    ['20 mugs', undefined, undefined, 'minimum 50 units', true],
    ['60 mugs', undefined, undefined, 'minimum 50 units', false],
    [20, undefined, undefined, 'minimum fifty mugs', true],
    [3, undefined, 'm³', 'with a minimum order of 4 m³', true],
    ['500 kg', undefined, 'kg', 'minimum 1 tonne', true],
    ['1,500 kg', undefined, 'kg', 'minimum 1 tonne', false],
    [1, '2 days', 'day', 'minimum 3 days', true],
    [1, '5 days', 'day', 'minimum 3 days', false],
    [2, undefined, undefined, 'and lasts at least 10 years', false],
    [2, undefined, undefined, 'with a minimum spend of $50', false],
  ])('holds %s for %s, per %s, against “%s”', (line_quantity, term, per, words, warns) => {
    const fields = { line_quantity, line_price: usd(4, per), ...(term && { line_term: term }) };
    expect(shown(priced(fields, `It is $4, ${words}.`)).warns).toBe(warns);
  });
});

describe('a span that was converted in proportion', () => {
  it('shows as a fraction, and keeps its amount', () => {
    const fields = { line_quantity: '1.4285714 weeks', line_price: usd(3000, 'wk') };
    const tree = planOf(['Row'], { Row: { fields } });
    expect(shown(tree).text).toBe('1 3/7 weeks × $3,000/wk');
    expect(formatTotal(new Totals(tree, 'cost').of('Row'))).toBe('$4,285.71');
  });

  it.each([
    ['1.4285714 weeks', '1 3/7 weeks'],
    ['0.033333333 months', '1/30 months'],
    ['0.45454545 months', '5/11 months'],
    ['0.005952381 weeks', '1/168 weeks'],
    ['14.285714 weeks', '14 2/7 weeks'],
    ['142.85714 weeks', '142 6/7 weeks'],
    ['123456.78912 m', '123456.78912 m'],
    ['1.5 weeks', '1.5 weeks'],
    ['3.1415926 m', '3.1415926 m'],
  ])('shows %s as %s, which can be typed again', (held, text) => {
    expect(shownValueIn(held, 'USD')).toBe(text);
    const { value } = readValue(text, QUANTITY, { currency: 'USD' });
    expect(quantityOf(value).count / quantityOf(held).count).toBeCloseTo(1, 7);
  });
});

describe('an amount whose sign would pass for the plan’s', () => {
  it.each([
    ['AUD', 'USD', 'US$900'],
    ['NZD', 'USD', 'US$900'],
    ['CAD', 'AUD', 'A$900'],
    ['CNY', 'JPY', 'JP¥900'],
    ['GIP', 'GBP', 'GBP\u00a0900'],
    ['EUR', 'USD', '$900'],
    ['USD', 'USD', '$900'],
  ])('in a plan in %s, one in %s is %s', (own, currency, text) => {
    const cost = { amount: 900, currency };
    const tree = planOf(['Phase', '  Row'], { Row: { fields: { cost } } });
    edit(tree, (draft) =>
      draft.update(tree.rootId, { project: { ...projectOf(tree), currency: own } }),
    );
    const totals = new Totals(tree, 'cost');
    const ofTotals = ['Row', 'Phase'].map((id) => formatTotal(totals.of(id)));
    const all = [shownValueIn(cost, own), ...ofTotals, besideCurrency(text, own)];
    expect(all).toEqual([text, text, text, text]);
  });
});

it('tells the two dollars apart where one replaces the other', () => {
  const tree = planOf(['Row'], { Row: { fields: { cost: usd(900) } } });
  edit(tree, (draft) => {
    draft.update(tree.rootId, { project: { ...projectOf(tree), currency: 'AUD' } });
    const values = { line_quantity: 2, line_price: { amount: 500, currency: 'AUD' } };
    expect(writeLine(draft, 'Row', values)).toBe('2 × A$500 replaces the typed cost of US$900.');
  });
});
