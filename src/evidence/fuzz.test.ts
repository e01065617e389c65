import fc from 'fast-check';
import { expect, it } from 'vitest';
import { citedAnswer } from '../../test/support/cited-answer';
import { findDates } from '../text/dates';
import { durationInDays } from '../text/durations';
import { findPrices, parsePrice } from '../text/price';
import { claimsOf } from './claims';
import { unsupportedFigures } from './figures';
import { withoutBlocked } from './screen';
import { withoutUnfinishedTail } from './unfinished-tail';

const PIECES = [
  ...'0129.,-–/ \n$€万円。|*_#[]():km',
  '000',
  '2027',
  ' EUR',
  ' weeks',
  'May ',
  'six ',
  ' per ',
  'Q4 ',
  '🏗️',
  '\n- ',
  '([a](https://a.example))',
];
const noise = fc
  .array(fc.constantFrom(...PIECES), { maxLength: 40, size: 'max' })
  .map((pieces) => pieces.join(''));
const holds = (...parts) => fc.assert(fc.property(...parts), { numRuns: 500 });

it('reads back what Intl writes, in any locale', () => {
  const locales = fc.constantFrom(
    ...'en-US en-IN de-DE de-CH fr-FR es-ES pt-BR sv-SE pl-PL ru-RU nl-NL ja-JP tr-TR ar-EG he-IL'.split(
      ' ',
    ),
  );
  holds(
    locales,
    fc.constantFrom('EUR', 'GBP', 'CHF', 'INR', 'BRL'),
    fc.nat(),
    (locale, currency, cents) => {
      const amount = cents / 100;
      expect(parsePrice(amount.toLocaleString(locale, { style: 'currency', currency }))).toEqual({
        amount,
        currency,
      });
    },
  );
});

it('gives finite values or nothing', () => {
  holds(noise, (text) => {
    const values = [
      parsePrice(text)?.amount ?? 0,
      durationInDays(text) ?? 0,
      ...findPrices(text).map(({ amount }) => amount),
      ...findDates(text).map(({ to }) => Date.parse(to)),
    ];
    expect(values.every(Number.isFinite)).toBe(true);
  });
});

it('finds that every text supports itself', () => {
  holds(noise, (text) => {
    expect(unsupportedFigures(text, text)).toEqual([]);
  });
});

it('cuts claims in order and inside the text', () => {
  holds(noise, (text) => {
    const offsets = [
      0,
      ...claimsOf(citedAnswer(text)).flatMap(({ start, end }) => [start, end]),
      text.length,
    ];
    expect(offsets).toEqual(offsets.toSorted((a, b) => a - b));
    expect(text.startsWith(withoutUnfinishedTail(citedAnswer(text)).text)).toBe(true);
  });
});

it('keeps a span on its words while blocked text around it goes', () => {
  holds(noise, noise, (before, after) => {
    const cited = citedAnswer(`${before}\n\nSales rose.\n\n${after}`, {
      'Sales rose.': ['b.example'],
    });
    const { text, spans } = withoutBlocked(cited, ['a.example']).answer;
    expect(text).not.toContain('a.example');
    expect(text.slice(spans[0].start, spans[0].end)).toBe('Sales rose.');
  });
});
