import fc from 'fast-check';
import { expect, it } from 'vitest';
import { periodBetween, readPeriod } from './past-periods';

const TODAY = '2026-08-10';

it.each(
  Object.entries({
    'in Q4 2025': 'Q4 2025 2025-10-01 2025-12-31',
    'in Q4': 'Q4 2025 2025-10-01 2025-12-31',
    'in q3': 'Q3 2026 2026-07-01 2026-09-30',
    'in H1': 'H1 2026 2026-01-01 2026-06-30',
    'in Q2 24': 'Q2 2024 2024-04-01 2024-06-30',
    'in Q1 last year': 'Q1 2025 2025-01-01 2025-03-31',
    'last quarter': 'Q2 2026 2026-04-01 2026-06-30',
    'last year': '2025 2025-01-01 2025-12-31',
    'in February 2024': 'February 2024 2024-02-01 2024-02-29',
    'in March': 'March 2026 2026-03-01 2026-03-31',
    'over the past six months': 'March 2026 to August 2026 2026-03-01 2026-08-31',
    'between Q1 and Q2 2025': 'H1 2025 2025-01-01 2025-06-30',
    'March to May 2025': 'March 2025 to May 2025 2025-03-01 2025-05-31',
    'since 2025': 'January 2025 to August 2026 2025-01-01 2026-08-31',
  }),
)('reads "%s", and its label again', (words, expected) => {
  const period = readPeriod(words, TODAY);
  expect(Object.values(period).join(' ')).toBe(expected);
  expect(readPeriod(period.label, TODAY)).toEqual(period);
});

it.each(['Christmas 2025', 'late 2025', 'before Q4 2025', 'Q4 2025 vs Q4 2024', 'soon', ''])(
  'does not read part of "%s" for the whole',
  (words) => expect(readPeriod(words, TODAY)).toBeUndefined(),
);

it.each([
  ['2025-12', '2025-12', 'December 2025'],
  ['2025-10-01', '2025-12-31', 'Q4 2025'],
  ['2025-12', '2025-11', undefined],
  ['2025-13', '2025-13', undefined],
  ['2031-01', '2031-02', undefined],
  ['', '', undefined],
])('takes the months %s to %s for %s', (first, last, label) => {
  expect(periodBetween(first, last, TODAY)?.label).toBe(label);
});

it('reads any text without failing', () => {
  const pieces = fc.constantFrom('Q4', 'H3', 'since', '2025', 'to', 'in', '$&', 'last 00 years');
  const texts = fc.array(fc.oneof(pieces, fc.string())).map((parts) => parts.join(' '));
  fc.assert(
    fc.property(texts, (text) => {
      const period = readPeriod(text, TODAY);
      expect(!period || (period.from !== '' && period.from <= period.to)).toBe(true);
    }),
    { seed: 7, numRuns: 150 },
  );
});
