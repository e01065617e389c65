import { describe, expect, it } from 'vitest';
import { describeShared, readSharedJson } from '../../test/support/shared-data';
import { readValue } from '../fields/values';
import { parseNumber } from './numbers';
import { findPrices, parsePrice, pricesToPay } from './price';

const shown = (price) =>
  price && [price.amount, price.currency, price.per].filter((part) => part != null).join(' ');

const typed = (text) => readValue(text, { type: 'money' }, { currency: 'USD' });

/** Each is read alone, typed into a cell, and in a sentence, where its place must be exact. */
const everywhere = (title, rows) =>
  describe(title, () => {
    it.each(Object.entries(rows))('%s is %s', (text, expected) => {
      expect(shown(parsePrice(text))).toBe(expected);
      expect(shown(typed(text).value)).toBe(expected);
      const sentence = `In 2026 the P40 came to ${text} for most buyers.`;
      for (const find of [findPrices, pricesToPay]) {
        const found = find(sentence).map((one) => [shown(one), sentence.slice(one.start, one.end)]);
        expect(found).toEqual([[expected, text]]);
      }
    });
  });

everywhere('groups of digits that touch a currency’s letters', {
  'R150 000': '150000 ZAR',
  "CHF1'500": '1500 CHF',
  'USD150 000': '150000 USD',
  'NOK12 500,50': '12500.5 NOK',
});

everywhere('Indian scales', {
  '₹15.5L': '1550000 INR',
  '₹15 L': '1500000 INR',
  'Rs. 8L': '800000 INR',
  '15L INR': '1500000 INR',
  '₹12 LPA': '1200000 INR yr',
  '₹1.2Cr': '12000000 INR',
  '₹2 crore 40 lakh': '24000000 INR',
  'Rs 1 crore 5 lakh 20 thousand': '10520000 INR',
  '1 lakh 50,000 rupees': '150000 INR',
  '₹1.5 lakh crore': '1500000000000 INR',
  '₹20 thousand crore': '200000000000 INR',
  '₹3 arab': '3000000000 INR',
  '5 लाख रुपये': '500000 INR',
});

everywhere('Korean, Chinese and Japanese scales', {
  '2억 3,000만 원': '230000000 KRW',
  '1억 2천만원': '120000000 KRW',
  '3천5백만 원': '35000000 KRW',
  '3만 5000원': '35000 KRW',
  '1조 2천억 원': '1200000000000 KRW',
  '삼만 오천 원': '35000 KRW',
  백만원: '1000000 KRW',
  两万三千亿元: '2300000000000 CNY',
  二百四十萬元: '2400000 CNY',
  一万零五元: '10005 CNY',
  两万三元: '23000 CNY',
  壹万贰仟元: '12000 CNY',
  '1.5万亿元': '1500000000000 CNY',
  '3亿5000万美元': '350000000 USD',
  千百五十円: '1150 JPY',
  千五円: '1005 JPY',
  '1兆2,000億円': '1200000000000 JPY',
  '1億2345万6789円': '123456789 JPY',
});

everywhere('Indonesian, German and other scales', {
  'Rp 2,5 miliar': '2500000000 IDR',
  'Rp 2,5 M': '2500000000 IDR',
  'Rp 40 jt': '40000000 IDR',
  Rp750rb: '750000 IDR',
  'Rp 2 juta 500 ribu': '2500000 IDR',
  'Rp 1,2 triliun': '1200000000000 IDR',
  '320 TEUR': '320000 EUR',
  'TEUR 1.250': '1250000 EUR',
  '45 T€': '45000 EUR',
  '12 MSEK': '12000000 SEK',
  '80 kEUR': '80000 EUR',
  '1.250 Mio. €': '1250000000 EUR',
  '2 Billionen Euro': '2000000000000 EUR',
  '2 mil millones de euros': '2000000000 EUR',
  '$2 hundred thousand': '200000 USD',
  '$1.2T': '1200000000000 USD',
  '$5 M': '5000000 USD',
  '15 triệu đồng': '15000000 VND',
  '250 bin TL': '250000 TRY',
});

everywhere('rates', {
  '$12 per linear foot': '12 USD linear foot',
  '$12 a linear foot': '12 USD linear foot',
  '$18 per pallet position': '18 USD pallet position',
  '$18 per pallet position per month': '18 USD pallet position/mo',
  '$45 per 4 ft x 8 ft sheet': '45 USD 4 ft x 8 ft sheet',
  '$45 per 4x8 sheet': '45 USD 4x8 sheet',
  '$9 per 50 lb bag': '9 USD 50 lb bag',
  '$2,900 per 40-foot container': '2900 USD 40-foot container',
  '$3 per 1M input tokens': '3 USD 1M input tokens',
  '$3 per million tokens': '3 USD million tokens',
  '$150/cubic yard': '150 USD cubic yard',
  '$2.80 per installed watt': '2.8 USD installed watt',
  '$90 per parking space': '90 USD parking space',
  '$700 per acre-foot': '700 USD acre-foot',
  '$0.05 per ton mile': '0.05 USD ton mile',
  '$60 per man-hour': '60 USD man-hour',
  '$8 per kW-month': '8 USD kW/mo',
  '$0.12 per kilowatt-hour': '0.12 USD kWh',
  '40 € pro laufendem Meter': '40 EUR laufendem Meter',
  '30 cents per watt': '0.3 USD W',
  '12.5¢/kWh': '0.125 USD kWh',
  '24.5p per kWh': '0.245 GBP kWh',
  '32 ct/kWh': '0.32 EUR kWh',
  '5 dollars and 30 cents': '5.3 USD',
});

const inProse = (text) => findPrices(text).map(shown).join('; ');

it.each(
  Object.entries({
    'It is $12 per panel plus tax.': '12 USD panel',
    'Paying $12 per panel makes sense.': '12 USD panel',
    'It was $12 per panel last year.': '12 USD panel',
    'About $12 per panel installed.': '12 USD panel',
    'About $12 per panel depending on size.': '12 USD panel',
    'At $10 per user Slack is dear.': '10 USD user',
    'It is $10 per user year-round.': '10 USD user',
    'It is $499 per the vendor.': '499 USD',
    'A 5L can costs ₹450.': '450 INR',
    'Oil 5L ₹450': '450 INR',
    'It is ₹450 for a 5L can, or $9 5L.': '450 INR; 9 USD',
    'The shirt is ₹499 L, ₹549 XL.': '499 INR; 549 INR',
    'It costs 8-6 lakh rupees.': '800000 INR; 600000 INR',
    'It costs ₹8–10L.': '800000 INR; 1000000 INR',
    'It fell from $8 to $6 million.': '8000000 USD; 6000000 USD',
    'It costs $500–2k.': '500 USD; 2000 USD',
    'Model 3 - 2.5 lakh rupees': '250000 INR',
    'Modules cost 25–30 cents per watt.': '0.25 USD W; 0.3 USD W',
    'From 80 cents to $1.20.': '0.8 USD; 1.2 USD',
    'It raised $5 million 3 years ago.': '5000000 USD',
    'For $5k 2 million users join.': '5000 USD',
    'The $20 bin and the $15 T-shirt.': '20 USD; 15 USD',
    'It cost €84. 50 were sold.': '84 EUR',
    'It costs €84. 50.': '84.5 EUR',
    'Es kostet 2.140, 75 € netto.': '2140.75 EUR',
    'The balance is $400.00- after the refund.': '-400 USD',
    'Saldo: 400,00- EUR.': '-400 EUR',
    'It is $10.00-$20.00, or $10.00- to $20.00.': '10 USD; 20 USD; 10 USD; 20 USD',
    '价格约为两万三千元，含税。': '23000 CNY',
  }),
)('reads "%s" as %s', (text, expected) => expect(inProse(text)).toBe(expected));

it.each([
  'A 5L can holds 5 L at 20 C.',
  'It films 1080p at 24p, and 50 Cent wore a 2 ct stone.',
  'It has 1080p/24fps output.',
  '人民币十分坚挺',
  'Sales rose 5 per cent in Q3 on the P40 and the N95.',
  '三元锂电池和一元化管理需要数百万元。',
  '三十块砖',
  '공원에서 사원 조원 만원 버스',
])('finds no price in "%s"', (text) => expect(findPrices(text)).toEqual([]));

it('keeps the magnitude of a range that is written downwards', () => {
  expect(parsePrice('8-6 lakh rupees')).toEqual({ amount: 600_000, currency: 'INR' });
  expect(pricesToPay('8-6 lakh rupees').map(shown)).toEqual(['800000 INR', '600000 INR']);
  expect(typed('8-6 lakh rupees').problem).toContain('range');
});

it.each(
  Object.entries({
    '400.00-': '-400',
    '$400.00-': '-400 USD',
    '1.234,56- €': '-1234.56 EUR',
    '400.-': '400',
    '¥1,980-': '1980 JPY',
  }),
)('reads the dash of %s', (text, expected) => expect(shown(parsePrice(text))).toBe(expected));

it('reads a trailing minus in a cell', () => {
  expect([parseNumber('400.00-'), typed('400-').value.amount]).toEqual([-400, -400]);
});

it.each(['12 pallets', '35 man.', '100, 200', '5L'])('refuses "%s" in a cell', (text) => {
  expect(typed(text).problem).toContain('not an amount');
});

it.each(['4 ft x 8 ft sheet', 'pallet position/mo', '1M input tokens', 'laufendem Meter'])(
  'reads back the rate %s as an export writes it',
  (per) => expect(typed(`5 USD/${per}`).value).toEqual({ amount: 5, currency: 'USD', per }),
);

describeShared('the reported amounts', 'cases/files/amounts.json', () => {
  it('reads every one', () => {
    for (const [text, amount, currency] of readSharedJson('cases/files/amounts.json')) {
      expect(parsePrice(text), text).toMatchObject({ amount, ...(currency && { currency }) });
    }
  });
});
