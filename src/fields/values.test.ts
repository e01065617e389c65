import { describe, expect, it } from 'vitest';
import { daysBetween, today } from '../text/calendar';
import { findDates, guessDayFirst } from '../text/dates';
import { durationInDays } from '../text/durations';
import { guessDecimal } from '../text/numbers';
import { readValue } from './values';

const options = ['To Do', 'In Progress', 'Done', 'C', 'C++'];
const read = (type, text, more = {}) =>
  readValue(text, { type, options, min: -100, max: 1e7 }, { currency: 'EUR', ...more });

describe('readValue', () => {
  it.each([
    ['text', ' a b ', 'a b'],
    ['number', ' ', ''],
    ['number', '1,250', 1250],
    ['money', '$12.5E+03', { amount: 12_500, currency: 'USD' }],
    ['quantity', '125E+03', 125_000],
    ['number', '1.250', 1.25],
    ['number', '1.250,5', 1250.5],
    ['number', '(12)', -12],
    ['number', '45 %', 45],
    ['number', '1.5E+3', 1500],
    ['number', '2.4k', 2400],
    ['number', '0', 0],
    ['money', '1.250,50', { amount: 1250.5, currency: 'EUR' }],
    ['money', '$10 per month', { amount: 10, currency: 'USD', per: 'mo' }],
    ['money', '10/user/mo', { amount: 10, currency: 'EUR', per: 'user/mo' }],
    ['money', 'Free', { amount: 0, currency: 'EUR' }],
    ['duration', ' 6–8  weeks', '6–8 weeks'],
    ...[
      '2027-03-04',
      '2027/3/4',
      '4.3.2027',
      '4. März 2027',
      'Thu, March 4th, 2027',
      '4 de marzo de 2027',
      '04-Mar-27',
      '４ mars 2027',
      '2027年3月4日',
      '2027년 3월 4일',
      '4 марта 2027 г.',
      '2027-03-04T23:00:00Z',
    ].map((text) => ['date', text, '2027-03-04']),
    ['date', '13/04/2027', '2027-04-13'],
    ['date', '4/13/27', '2027-04-13'],
    ['date', '30 May 1431', '1431-05-30'],
    ['datetime', '2027-03-04T09:05:00+02:00', '2027-03-04T09:05'],
    ['datetime', 'March 4, 2027 12:30 am', '2027-03-04T00:30'],
    ['datetime', '4 March 2027, 3pm', '2027-03-04T15:00'],
    ['select', 'todo', 'To Do'],
    ['select', 'in_progress', 'In Progress'],
    ['select', 'Done (last week)', 'Done'],
    ['select', 'c++', 'C++'],
    ['checkbox', 'Sí', true],
    ['checkbox', '[x]', true],
    ['checkbox', '[ ]', false],
    ['checkbox', 'No, US only', false],
    ['checkbox', 'Yes.', true],
  ])('reads the %s "%s"', (type, text, value) => expect(read(type, text)).toEqual({ value }));

  it.each([
    ['number', '12 or 13', 'not a number'],
    ['number', '1,2,3', 'not a number'],
    ['number', '-101', 'minimum of -100'],
    ['money', '€2bn', 'maximum'],
    ['money', 'TBD', 'not an amount'],
    ['money', '$20–10', 'range that falls'],
    ['duration', '14', 'no unit'],
    ['duration', 'soon', 'not a duration'],
    ['date', '03/04/2027', 'ambiguous: it could be 2027-04-03 or 2027-03-04'],
    ['date', '2027-02-29', 'not a day'],
    ['date', 'March 2027', 'not a day'],
    ['datetime', '2027-03-04 25:00', 'time of day'],
    ['select', 'not done', 'not one of: To Do'],
    ['checkbox', 'constructor', 'neither'],
  ])('refuses the %s "%s"', (type, text, cause) =>
    expect(read(type, text).problem).toContain(cause),
  );

  it('follows the conventions of a column', () => {
    expect(read('date', '03/04/2027', { dayFirst: false })).toEqual({ value: '2027-03-04' });
    expect(read('number', '1.250', { decimal: ',' })).toEqual({ value: 1250 });
  });
});

it.each([
  [['1.250', '3,5 €'], ','],
  [['1,250', '$3.50'], '.'],
  [['1.250.000'], ','],
  [['1.250', '7', '4.3.2027'], undefined],
])('the decimal sign of %j is %s', (cells, sign) => expect(guessDecimal(cells)).toBe(sign));

it.each([
  [['03/04/2027', '13/04/2027'], true],
  [['03/04/2027', '04/13/2027'], false],
  [['03/04/2027', '05/05/2027'], 'ambiguous'],
  [['03/04/2027', '13/04/2027', '04/13/2027'], 'ambiguous'],
  [['2027-03-04'], true],
])('day first in %j is %s', (cells, order) => expect(guessDayFirst(cells)).toBe(order));

it.each(
  Object.entries({
    'Sales rose in Q4 2025.': ['2025-10-01 2025-12-31'],
    'the first half of 2024': ['2024-01-01 2024-06-30'],
    'February 2024': ['2024-02-01 2024-02-29'],
    '2024, then 5 May 2025': ['2024-01-01 2024-12-31', '2025-05-05 2025-05-05'],
    '2025年第2四半期': ['2025-04-01 2025-06-30'],
    '$2025, 2000 EUR, 12025 and 1.2025': [],
  }),
)('finds the periods in "%s"', (text, periods) => {
  expect(findDates(text).map(({ from, to }) => `${from} ${to}`)).toEqual(periods);
});

it('counts days on the local calendar', () => {
  expect(today(new Date(2027, 0, 2, 23, 59))).toBe('2027-01-02');
  expect(daysBetween('2024-02-28', '2024-04-01')).toBe(33);
});

it.each(
  Object.entries({
    '14 weeks': 98,
    '6–8 wks': 56,
    '2 weeks to 3 months': 90,
    '1 year and 6 months': 545,
    '1,5 Jahre': 547.5,
    'tres semanas': 21,
    '3ヶ月': 90,
    '10 business days': 10,
    'about a month': 30,
    '36h': 1.5,
    P2W: 14,
    '12+ weeks': 84,
    'a fortnight': 14,
    'half a fortnight': 7,
    'a fortnight and a half': 21,
    '1.5 fortnights': 21,
    '2–3 fortnights, likely 2 fortnights': 28,
    '2/3/6 fortnights': 42,
    '5 kg': null,
    soon: null,
  }),
)('"%s" lasts %s days', (text, days) => expect(durationInDays(text)).toBe(days));
