import { expect, it } from 'vitest';
import { citedAnswer } from '../../../test/support/cited-answer';
import { Ledger } from '../shared/ledger';
import { checkOffers, offersIn } from './comparables';

const PRODUCT = {
  brand: 'Quorvex',
  model: 'QM-87',
  upc: '036000291452',
  asin: 'B0QM87TEST',
  ebayItemId: '123456789013',
};

function check(text: string, prices: string[], cites = { [text]: ['shop.example'] }) {
  const offers = prices.map((price) => ({ title: 'Meter', price, sold: true, sources: [1] }));
  return checkOffers(new Ledger(citedAnswer(text, cites)), offers, PRODUCT, 'USD').comparables;
}

it.each([
  ['A meter, UPC 036000291452, sold for $90.', 'UPC_EXACT'],
  ['A meter, UPC 012345678905, sold for $90.', 'GENERIC_KEYWORD'],
  ['A meter, ASIN B0QM87TEST, sold for $90.', 'ASIN_EXACT'],
  ['Item 123456789013 sold for $90.', 'EBAY_ITEM_ID'],
  ['A Quorvex QM87 sold for $90.', 'BRAND_MODEL_KEYWORD'],
  ['A Quorvex QM-870 sold for $90.', 'GENERIC_KEYWORD'],
])('rates "%s" as %s', (text, matchType) => {
  expect(check(text, ['$90'])).toMatchObject([{ matchType, price: 90 }]);
});

it('borrows no code from a heading, an uncited sentence or another offer', () => {
  const [first, second] = ['One with UPC 036000291452 sold for $80.', 'Another sold for $90.'];
  const text = `# UPC 036000291452\n\n${first} ${second} It has the UPC 036000291452.`;
  const cites = { [first]: ['shop.example'], [second]: ['shop.example'] };
  expect(check(text, ['$90'], cites)).toMatchObject([{ matchType: 'GENERIC_KEYWORD' }]);
});

it('counts a price once, and only where a cited passage states it', () => {
  const cited = 'One sold for $80.';
  const text = `${cited}\n\nAnother sold for $95.`;
  const found = check(text, ['$80', '$80', '$95', '$70', 'free'], { [cited]: ['shop.example'] });
  expect(found.map(({ price }) => price)).toEqual([80]);
  expect(check('It rents for $80 per day.', ['$80'])).toEqual([]);
});

it("takes the currency from the passage and its site, not from the model's reading", () => {
  const text = 'One sold for $80.';
  expect(check('One sold for 80 EUR.', ['80 USD'])).toMatchObject([{ currency: 'EUR' }]);
  expect(check(text, ['$80'], { [text]: ['ebay.ca'] })).toMatchObject([{ currency: 'CAD' }]);
});

it.each([
  ['One sold for $80.', true],
  ['One is offered at $80.', false],
  ['One, sold by a dealer, costs $80.', false],
  ['One has not sold at $80.', false],
])('says whether "%s" is a sale', (text, isSold) => {
  expect(check(text, ['$80'])).toMatchObject([{ isSold }]);
});

it('reads offers without a model', () => {
  const text = '- **Meter**: asking 80 EUR plus 5 EUR shipping.';
  const ledger = new Ledger(citedAnswer(text, { [text]: ['shop.example'] }));
  expect(checkOffers(ledger, offersIn(ledger), PRODUCT, 'USD').comparables).toMatchObject([
    { title: 'Meter', price: 80, isSold: false },
  ]);
});
