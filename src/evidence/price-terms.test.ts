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
