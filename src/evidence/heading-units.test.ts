import { expect, it } from 'vitest';
import { currenciesOfSign } from '../text/currencies';
import { findPrices, parsePrice } from '../text/price';
import { inUnitsOf } from './heading-units';

it.each([
  ['42', ['Alder', 'Cost (₹ lakh)'], '₹42 lakh'],
  ['$10', ['Price (per user/month)'], '$10 per user/month'],
  ['6–8', ['Lead time (weeks)'], '6–8 weeks'],
  ['10', ['Delivery in business days'], '10 business days'],
  ['1.2', ['Capex, USD millions'], 'USD 1.2 million'],
  ['$1.2', ['Cost ($M)'], '$1.2 million'],
  ['320', ['Kosten in TEUR'], 'EUR 320 Tsd.'],
  ['3,5', ['Umsatz (Mio. €)'], '€3,5 Mio.'],
  ['85', ["£'000"], '£85 thousand'],
  ['85', ['Cost (in thousands of dollars)'], '85 thousand dollars'],
  ['300', ['価格（万円）'], '300 万 円'],
  ['55–90', ['$/sq ft'], '$55–90 per sq ft'],
  ['4,200 (list)', ['Price, EUR'], 'EUR 4,200 (list)'],
  ['4,200 (2025), 3,900 (sale)', ['Price USD'], 'USD 4,200 (2025), USD 3,900 (sale)'],
  ['$4,200', ['Price (CAD)'], '$4,200 CAD'],
  ['47', ['Cost per m²'], '47 per m²'],
  ['$8', ['Monthly price'], '$8 per mo'],
  ['$8/user', ['Monthly price (billed annually)'], '$8/user/mo'],
  ['42', ['Hourly rate ($)', 'PHP'], '$42 per hr'],
])('reads %s under %j as %s', (cell, headings, expected) => {
  expect(inUnitsOf(cell, headings)).toBe(expected);
});

it.each([
  ['42', ['Model K', '3M', 'AMD', 'Price (AMD)', 'Dollar General', 'Under $500', 'Vendor/Model']],
  ['42', ['Length (m)', 'Width (ft)', 'Team', 'Price (min)', 'AutoCAD', 'Year']],
  ['€500', ['Cost ($M)']],
  ['$450,000', ['Cost ($M)']],
  ['₹1.2 crore', ['Cost (₹ lakh)']],
  ['3 months', ['Lead time (weeks)']],
  ['Q3 2027', ['Lead time (weeks)']],
  ['$96/yr', ['Monthly price']],
  ['$500 one-time', ['Monthly price']],
  ['$8', ['Price (billed annually)']],
  ['15%', ['Cost (EUR)']],
  ['On request', ['Cost (EUR)']],
])('leaves %s under %j as it is', (cell, headings) => {
  expect(inUnitsOf(cell, headings)).toBe(cell);
});

it.each([
  ['42', 'Cost (₹ lakh)', { amount: 4_200_000, currency: 'INR' }],
  ['320', 'Kosten in TEUR', { amount: 320_000, currency: 'EUR' }],
  ['300', '価格（万円）', { amount: 3_000_000, currency: 'JPY' }],
  ['55–90', '$/sq ft', { amount: 55, currency: 'USD', per: 'sq ft' }],
])('writes %s under %s so that it can be read', (cell, heading, price) => {
  expect(parsePrice(inUnitsOf(cell, [heading]))).toEqual(price);
});

it('names the sign only where the currency is a guess', () => {
  const found = findPrices('$1, $2 CAD, US$3, 4 kr, €5, Rs. 6, $7–8 AUD and $9–10');
  expect(found.map(({ sign }) => sign ?? '').join('|')).toBe('$|||kr||Rs.|||$|$');
  expect(currenciesOfSign('Rs.').slice(0, 2)).toEqual(['INR', 'PKR']);
  expect(currenciesOfSign('€')).toEqual(['EUR']);
  expect(currenciesOfSign('apples')).toEqual([]);
});
