import { expect, it } from 'vitest';
import { placeOfPrice, withTerms } from './price-terms';

it.each([
  ['It costs £1,200 ex VAT (£1,440 inc VAT).', 1200, { tax: 'excluded' }],
  ['It costs £1,200 ex VAT (£1,440 inc VAT).', 1440, { tax: 'included' }],
  ['It costs £1,200 (£1,440 inc VAT).', 1200, {}],
  ['It costs £1,200 (inc VAT £1,440).', 1200, {}],
  ['It costs £1,200, or including VAT £1,440.', 1200, {}],
  ['It costs £1,200 + VAT.', 1200, { tax: 'excluded' }],
  ['It costs £1,200 each, including 20% VAT.', 1200, { tax: 'included' }],
  ['It costs £1,200 including delivery but excluding VAT.', 1200, { tax: 'excluded' }],
  ['It costs £1,200, which does not include sales tax.', 1200, { tax: 'excluded' }],
  ['It costs £1,200, VAT not included.', 1200, { tax: 'excluded' }],
  ['It costs £1,200, tax included.', 1200, { tax: 'included' }],
  ['It costs £1,200 before tax credits.', 1200, {}],
  ['Alder — Price (excl. VAT): £1,200', 1200, { tax: 'excluded' }],
  ['Er kostet £1,200 zzgl. MwSt.', 1200, { tax: 'excluded' }],
  ['It costs £55 to £90 per m² before tax.', 90, { low: 55, tax: 'excluded' }],
  ['It costs between £55 and £90.', 90, { low: 55 }],
  ['It costs £55–90.', 90, { low: 55 }],
  ['It rose from £55 to £90.', 90, {}],
])('%s', (sentence, amount, terms) => {
  const price = { amount, currency: 'GBP' };
  expect(withTerms(price, sentence, placeOfPrice(sentence, price))).toEqual({ ...price, ...terms });
});

const basisOf = (sentence: string) => {
  const price = { amount: 700, currency: 'GBP' };
  return withTerms(price, sentence, placeOfPrice(sentence, price)).tax;
};

it.each([
  'It is 700 GBP each; the source does not say whether VAT is included.',
  'It is 700 GBP, with VAT treatment not stated.',
  'It is 700 GBP, but it is unclear if the price includes VAT.',
  'It is 700 GBP each (VAT inclusion not specified).',
  'It is 700 GBP, and Acme does not specify whether the price includes tax.',
  'It is 700 GBP with no mention of VAT.',
  'It is 700 GBP, which may include VAT.',
  'It is 700 GBP, presumably excluding VAT.',
  'It is 700 GBP including VAT (assumed).',
  'It is 700 GBP (VAT included: not stated).',
  'It is 700 GBP, with or without VAT.',
  'It is 700 GBP, including or excluding VAT depending on the account.',
  'It is 700 GBP, and delivery is charged plus VAT.',
  'It is 700 GBP excluding delivery but not VAT.',
  'It is 700 GBP ex VAT on one page and inc VAT on another.',
  'It is 700 GBP, and the VAT-inclusive price is not stated.',
  'It is 700 GBP; the price including VAT is on request.',
  'It is 700 GBP, with VAT included for some buyers only if they ask.',
  'It is unclear if the 700 GBP includes VAT.',
  'Acme does not say that 700 GBP is inclusive of VAT.',
  'Without saying anything of VAT, Acme asks 700 GBP.',
  'Acme, with VAT number 123, asks 700 GBP.',
])('claims no tax basis from %j', (sentence) => expect(basisOf(sentence)).toBeUndefined());

it.each([
  'It is 700 GBP each, no VAT included.',
  'It is 700 GBP including delivery but not VAT.',
  'It is 700 GBP including delivery, VAT extra.',
  'It is 700 GBP, and VAT is not included.',
  'It is 700 GBP, not including VAT.',
  'It is 700 GBP, with VAT on top.',
  'It is 700 GBP plus delivery and VAT.',
  'It is 700 GBP + 18% GST.',
  'It is 700 GBP exclusive of VAT at 20%.',
  'It is 700 GBP before VAT, or 840 GBP including VAT.',
  'It is 700 GBP ex. VAT; the source does not give a lead time.',
  'The ex-VAT price is 700 GBP.',
  'Acme bietet ihn für 700 GBP netto an.',
  'Price (each, ex VAT): 700 GBP',
  '700 GBP（税別）です。',
])('finds tax excluded in %j', (sentence) => expect(basisOf(sentence)).toBe('excluded'));

it.each([
  'It is 700 GBP for an 8-yard skip for up to 14 days, including VAT.',
  'It is 700 GBP including delivery, fitting and VAT.',
  'It is 700 GBP including VAT but not delivery.',
  'It is 700 GBP excluding delivery, VAT included.',
  'It is 700 GBP each; the price includes VAT.',
  'It is 700 GBP with VAT.',
  'It is 700 GBP inc. VAT from Acme.',
  'Including VAT, it is 700 GBP.',
  'Er kostet 700 GBP inkl. 19 % MwSt.',
])('finds tax included in %j', (sentence) => expect(basisOf(sentence)).toBe('included'));
