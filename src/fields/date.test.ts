import { describe, expect, it } from 'vitest';
import { dateWarning } from '../tree/date-order';
import { createNode } from '../tree/node';
import { readValue } from './values';

// A Saturday.
const today = '2026-12-26';
const read = (text: string, label = 'Start', type: 'date' | 'datetime' = 'date') =>
  readValue(text, { type, label }, { currency: 'USD', today });

describe('a date as people type it', () => {
  it.each([
    ['today', '2026-12-26'],
    ['Tomorrow', '2026-12-27'],
    ['yesterday', '2026-12-25'],
    ['the day after tomorrow', '2026-12-28'],
    ['in 3 days', '2026-12-29'],
    ['in two weeks', '2027-01-09'],
    ['in a week', '2027-01-02'],
    ['in 2 months', '2027-02-26'],
    ['+10d', '2027-01-05'],
    ['3 weeks from now', '2027-01-16'],
    ['2 days ago', '2026-12-24'],
    ['Friday next week', '2027-01-01'],
    ['15 Jan 2027', '2027-01-15'],
  ])('"%s" is %s', (text, value) => expect(read(text)).toEqual({ value }));

  it.each([
    ['15 Jan', '2027-01-15'],
    ['15-Jan', '2027-01-15'],
    ['Jan 15', '2027-01-15'],
    ['Jan-15', '2027-01-15'],
    ['January 15th', '2027-01-15'],
    ['on the 15th of January', '2027-01-15'],
    ['15. Januar', '2027-01-15'],
    ['15 Jan 28', '2028-01-15'],
    ['Fri, 15 Jan', '2027-01-15'],
    ['15/1', '2027-01-15'],
    ['1/15', '2027-01-15'],
    ['3.4.', '2027-04-03'],
    ['20 Dec', '2026-12-20'],
    ['1 Nov', '2027-11-01'],
    ['by Friday', '2027-01-01'],
    ['next Sat', '2027-01-02'],
    ['last Monday', '2026-12-21'],
    ['end of February', '2027-02-28'],
    ['end of the month', '2026-12-31'],
    ['mid-March', '2027-03-15'],
    ['start of next quarter', '2027-01-01'],
    ['end of 2027', '2027-12-31'],
  ])('"%s" is %s, and says so', (text, value) =>
    expect(read(text)).toEqual({ value, guess: expect.stringContaining(`“${text}” is read as`) }),
  );

  it.each([
    ['March 2027', '2027-03-01', '2027-03-31'],
    ["Mar '28", '2028-03-01', '2028-03-31'],
    ['in March', '2027-03-01', '2027-03-31'],
    ['December', '2026-12-01', '2026-12-31'],
    ['2027-02', '2027-02-01', '2027-02-28'],
    ['Q2 2027', '2027-04-01', '2027-06-30'],
    ['Q3', '2027-07-01', '2027-09-30'],
    ['next week', '2026-12-28', '2027-01-01'],
    ['next month', '2027-01-01', '2027-01-31'],
  ])('"%s" starts on %s and is due on %s', (text, first, last) => {
    expect(read(text)).toMatchObject({ value: first, guess: expect.any(String) });
    expect(read(text, 'Due')).toMatchObject({ value: last, guess: expect.any(String) });
  });

  it('names the day in words', () =>
    expect(read('15 Jan').guess).toBe('“15 Jan” is read as Friday 15 January 2027.'));

  it.each(['03/04/2027', '3/4', 'Mar-27'])('does not decide "%s"', (text) =>
    expect(read(text).problem).toContain('ambiguous'),
  );

  it.each([
    '31 Feb',
    '31 Feb 2027',
    'Mon 15 Jan',
    '3 weeks',
    '2027',
    '120',
    'soon',
    'not tomorrow',
    'March or April',
    '15 Jan - 20 Jan',
  ])('refuses "%s"', (text) => expect(read(text).problem).toContain('not a day'));

  it('takes a time of day after it', () =>
    expect(read('tomorrow at 3pm', 'Sent', 'datetime')).toEqual({ value: '2026-12-27T15:00' }));

  it.each(['tomorrow', '15 Jan', 'March 2027'])('does not read "%s" in a file', (text) =>
    expect(readValue(text, { type: 'date' }, { currency: 'USD' })).toHaveProperty('problem'),
  );
});

it('flags a start after the due date, on those two fields', () => {
  const node = (pmStartDate: string, pmDueDate: string) =>
    createNode({ parent: null, children: [], fields: { pmStartDate, pmDueDate } });
  const late = node('2027-03-02', '2027-03-01');
  expect(dateWarning(late)).toBe('The start, 2027-03-02, is after the due date, 2027-03-01.');
  expect(dateWarning(late, 'cost')).toBeUndefined();
  expect(dateWarning(node('2027-03-01', '2027-03-01'))).toBeUndefined();
  expect(dateWarning(node('soon', '2027-03-01'))).toBeUndefined();
});
