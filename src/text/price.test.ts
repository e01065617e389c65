import { describe, expect, it } from 'vitest';
import { currencyOfMarket } from './currencies';
import { findPrices, parsePrice } from './price';

const shown = (price) =>
  price && [price.amount, price.currency, price.per].filter((part) => part != null).join(' ');

const table = (title, rows) =>
  describe(title, () => {
    it.each(Object.entries(rows))('%s is %s', (text, expected) => {
      expect(shown(parsePrice(text))).toBe(expected);
    });
  });

table('separators and digits', {
  '$1,299.99': '1299.99 USD',
  '1.250,50': '1250.5',
  '1.299 €': '1299 EUR',
  '1\u202f299,00\u00a0€': '1299 EUR',
  '1 234 567,8 ₽': '1234567.8 RUB',
  'CHF 1’299.–': '1299 CHF',
  '₹1,23,456.50': '123456.5 INR',
  '12,-': '12',
  '€ 12,-': '12 EUR',
  '1.299,- €': '1299 EUR',
  '19€99': '19.99 EUR',
  '￥１２，８００': '12800 JPY',
  '١٬٢٥٠٫٥ ر.س': '1250.5 SAR',
  '$.99': '0.99 USD',
  '$0.125': '0.125 USD',
  'KWD 1.250': '1.25 KWD',
  'KWD 1,250': '1250 KWD',
  '12,500 DT': '12.5 TND',
  'Rs.499/-': '499 INR',
  'Rp 1.500.000': '1500000 IDR',
  '499:-': '499 SEK',
  'It costs $20.': '20 USD',
});

table('currencies', {
  'R$ 1.299,90': '1299.9 BRL',
  CA$45: '45 CAD',
  A$45: '45 AUD',
  'US $45': '45 USD',
  '$45 CAD': '45 CAD',
  'AUD $45': '45 AUD',
  '45,99 $ CAD': '45.99 CAD',
  '49,99 zł': '49.99 PLN',
  '199 kr': '199 SEK',
  '88元': '88 CNY',
  '900 euros': '900 EUR',
  EUR900: '900 EUR',
  '900usd': '900 USD',
  '1 990 Ft': '1990 HUF',
  'R 499': '499 ZAR',
  '15,000원': '15000 KRW',
  'S/ 59.90': '59.9 PEN',
});

table('magnitudes', {
  '£2.4m': '2400000 GBP',
  '2.4m': '2400000',
  '10k': '10000',
  '$1.1 million': '1100000 USD',
  '1,2 Mio. €': '1200000 EUR',
  '₹5 lakh': '500000 INR',
  'Rs 1.2 crore': '12000000 INR',
  費用は300万円です: '3000000 JPY',
  '1億2000万円': '120000000 JPY',
  '3万5千円': '35000 JPY',
  '3 millones de euros': '3000000 EUR',
  '50 k€': '50000 EUR',
  '$5 M size': '5 USD',
  '$1.250 billion': '1250000000 USD',
});

table('signs', {
  '-$20': '-20 USD',
  '$-20': '-20 USD',
  '($1,200.00)': '-1200 USD',
  '−5,50 €': '-5.5 EUR',
  'Laptop - $900': '900 USD',
  'Laptop ($900)': '900 USD',
});

table('the price among other numbers', {
  'Was $1,299 Now $999': '999 USD',
  '$999 (was $1,299)': '999 USD',
  '$1,299 $999': '999 USD',
  '$999$1,299': '999 USD',
  '~~$1,299~~ $999': '999 USD',
  '29,99 € 19,99 €': '19.99 EUR',
  '19,99 € statt 29,99 €': '19.99 EUR',
  'De R$ 199 por R$ 149': '149 BRL',
  'Save $20! $79.99': '79.99 USD',
  '$20 off, pay $80': '80 USD',
  '$30 + $5 shipping': '30 USD',
  '$30 Shipping: $5': '30 USD',
  'List Price: $50 Price: $40': '40 USD',
  '20% off: €80': '80 EUR',
  'RTX 4060 $899': '899 USD',
  'RTX 4060 - $899': '899 USD',
  'RTX 4060 899 €': '899 EUR',
  'P40 900 EUR': '900 EUR',
  'AMD 7800 for $399': '399 USD',
  '2 for $5': '5 USD',
  '900 EUR 3 days': '900 EUR',
  'from $49': '49 USD',
  '$10-$20': '10 USD',
  '10–20 €': '10 EUR',
  '$2-3 million': '2000000 USD',
  'between 5 and 8 EUR': '5 EUR',
  'Price: 1299': '1299',
  Free: '0',
  'Free shipping $25': '25 USD',
  '$100 (€92)': '100 USD',
});

table('as tags and prose write them', {
  '50p': '0.5 GBP',
  '99¢': '0.99 USD',
  '19 € 99': '19.99 EUR',
  'five dollars': '5 USD',
  三百万円: '3000000 JPY',
  'R$ 2,4 mi': '2400000 BRL',
  $5MM: '5000000 USD',
  '5 mm bolt €2': '2 EUR',
  '3 000 000 FCFA': '3000000 XOF',
  '$1,299.00 (20% off) $1,039.00': '1039 USD',
  '$100 marked down to $80': '80 USD',
  'Regular price $30.00 Sale price$24.00': '24 USD',
});

table('rates', {
  '$10/user/mo': '10 USD user/mo',
  '$30.00 user/month, paid yearly': '30 USD user/mo',
  '€12 seat / year': '12 EUR seat/yr',
  'CHF 95 pro Person und Tag': '95 CHF person/day',
  '£45 p/m2': '45 GBP m²',
  '£45p/m2': '45 GBP m²',
  '€ 22,50 p/m2': '22.5 EUR m²',
  '£65 p/head': '65 GBP person',
  '£65 p/p': '65 GBP person',
  '£35 p/h': '35 GBP hr',
  '£250 p/d': '250 GBP day',
  '£90 P/N': '90 GBP',
  '£45 p/lm': '45 GBP lm',
  '£120 p/w': '120 GBP wk',
  '£55 p/m': '55 GBP mo',
  '£4.50p per m2': '4.5 GBP m²',
  '£2.50p each': '2.5 GBP',
  '92p/m': '0.92 GBP m',
  '£55 pp/pm': '55 GBP person/mo',
  '£950/pcm': '950 GBP mo',
  '900 EUR a day': '900 EUR day',
  '$8 per seat per month': '8 USD seat/mo',
  '$10/month/user, billed annually': '10 USD user/mo',
  '9,99 € pro Monat': '9.99 EUR mo',
  月額980円: '980 JPY mo',
  '$0.30/W': '0.3 USD W',
  '$3.499/gal': '3.499 USD gal',
  '$8–15 per user monthly': '8 USD user/mo',
  '$40 each': '40 USD',
  '$75 an hour': '75 USD hr',
  '£12 per panel': '12 GBP panel',
  '$20 a great deal': '20 USD',
});

it.each([
  '',
  'Call for price',
  'RTX 4060',
  '20%',
  '62 kg',
  '3 items',
  '4.50 stars',
  'Save $20',
  'Free shipping',
  '2027-03-04',
  '1.2.3',
  '10 ft',
  '6-8 weeks',
  'P40',
  '9'.repeat(400),
])('finds no price in "%s"', (text) => expect(parsePrice(text)).toBeNull());

it.each([
  ['$5', 'CAD', 'CAD'],
  ['$5', 'EUR', 'USD'],
  ['US$5', 'CAD', 'USD'],
  ['5 kr', 'NOK', 'NOK'],
  ['¥5', 'CNY', 'CNY'],
  ['5', 'EUR', null],
])('reads %s in a %s market as %s', (text, defaultCurrency, currency) => {
  expect(parsePrice(text, { defaultCurrency })).toEqual({ amount: 5, currency });
});

it('lets a known decimal sign settle three digits', () => {
  expect(parsePrice('1.250', { decimal: '.' }).amount).toBe(1.25);
  expect(parsePrice('1,250', { decimal: ',' }).amount).toBe(1.25);
});

it('finds every amount with a currency, with its place', () => {
  const text = 'The 62 kg P40 is ３,９００ EUR, or $10/mo.';
  expect(findPrices(text).map(({ start, end }) => text.slice(start, end))).toEqual([
    '３,９００ EUR',
    '$10/mo',
  ]);
});

it.each(
  Object.entries({
    CA: 'CAD',
    'de-CH': 'CHF',
    en_GB: 'GBP',
    uk: 'GBP',
    ja: 'JPY',
    Germany: 'EUR',
    'no such place': null,
    '': null,
  }),
)('the currency of "%s" is %s', (market, currency) =>
  expect(currencyOfMarket(market)).toBe(currency),
);

table('a country before a spaced dollar sign', {
  'C $88.00': '88 CAD',
  'CA $88': '88 CAD',
  'A $99.00': '99 AUD',
  'AU $99': '99 AUD',
  'NZ $45': '45 NZD',
  'HK $1,200': '1200 HKD',
  'S $30': '30 SGD',
  'US $62.00': '62 USD',
  'R $ 88,50': '88.5 BRL',
  'MX $1,500': '1500 MXN',
  'NT $900': '900 TWD',
  'Buy It Now C $88.00': '88 CAD',
  'C $80.00 to C $95.00': '80 CAD',
  'It costs A $99 there.': '99 AUD',
  'Plan C $88': '88 USD',
  'the plan C $88': '88 USD',
  'USB-C $19': '19 USD',
  'Model S $79,990': '79990 USD',
  'Fresno, CA $900': '900 USD',
  'A $50 gift card': '50 USD',
  '300 quid': '300 GBP',
});

it('finds a spaced country with its amount in prose', () => {
  const text = 'Plan C $88 is dearer than the drill (C $70.00 + C $15.00 shipping).';
  expect(findPrices(text).map((one) => [text.slice(one.start, one.end), one.currency])).toEqual([
    ['$88', 'USD'],
    ['C $70.00', 'CAD'],
    ['C $15.00', 'CAD'],
  ]);
});
