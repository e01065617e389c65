import { expect, it } from 'vitest';
import { citedAnswer } from '../../../test/support/cited-answer';
import { NumberedAnswer } from '../../research/steps/numbered-answer';
import { checkOffers, type Offer, offersIn } from './comparables';

const market = { today: '2026-12-25', currency: 'USD', localCurrency: 'USD' };
const PRODUCT = {
  name: 'Quorvex QM-87',
  brand: 'Quorvex',
  model: 'QM-87',
  upc: '036000291452',
  asin: 'B0QM87TEST',
  ebayItemId: '123456789013',
};

function check(
  text: string,
  prices: string[],
  cites = { [text]: ['shop.example'] },
  rest: Partial<Offer> = {},
) {
  const numbered = new NumberedAnswer(citedAnswer(text, cites));
  const offers = prices.map((words) => {
    const sentence = numbered.sentences.find((one) => one.text.includes(words))?.number ?? 1;
    return {
      price: { sentence, words },
      kind: 'whole item',
      sold: true,
      condition: 'Not stated',
      ...rest,
    };
  });
  return checkOffers(offers, { numbered, product: PRODUCT, market }).comparables;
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
  expect(check('One sold for 80 EUR.', ['80'])).toMatchObject([{ currency: 'EUR' }]);
  expect(check(text, ['$80'], { [text]: ['ebay.ca'] })).toMatchObject([{ currency: 'CAD' }]);
});

it('keeps the whole sentence, with the price marked', () => {
  const text = '- **Boxed meter**: it did not sell at $120, and then sold for $95.';
  const [{ quote, marked, title }] = check(text, ['$95']);
  expect([title, quote]).toEqual(['Boxed meter', text.slice(2).replaceAll('**', '')]);
  expect(quote.slice(marked?.start, marked?.end)).toBe('$95');
});

it.each([
  ['One is offered at $80.', '$80', /may not be a sale/],
  ['One has not sold at $80.', '$80', /./],
  ['A Quorvex QM-87 was $120, now $80.', '$120', /former/],
  ['A Quorvex QM-87 sold for $80 plus $12 shipping.', '$12', /extra|shipping/],
  [
    'A Quorvex QM-87 sold for $240, while a Quorvex QM-50 sold for $90.',
    '$90',
    /may give this for/,
  ],
  ['One with UPC 036000291452 sold for $80.', '036000291452', /no currency/],
])('doubts a sale in "%s" at %s', (text, words, doubt) => {
  expect(check(text, [words]).map((one) => one.doubt)).toEqual([expect.stringMatching(doubt)]);
});

it.each([
  ['Zwei Geräte, UPC 036000291452, verkauft für $80.', 'lot', /as a lot/],
  ['Nur die Tasche, UPC 036000291452, verkauft für $80.', 'Part', /an accessory/],
  ['UPC 036000291452 steht bei $80.', 'bid', /neither a final/],
  ['One with UPC 036000291452 sold for $80.', '', /did not say/],
  ['Lot of 2, UPC 036000291452, sold for $80.', 'whole item', /“Lot of 2”/],
  ['A carrying bag only (no meter), UPC 036000291452, sold for $80.', 'whole item', /“bag only”/],
  ['UPC 036000291452 has a current bid of $80.', 'whole item', /“current bid”/],
])('keeps "%s" in sight and in doubt when it is read as "%s"', (text, kind, doubt) => {
  expect(check(text, ['$80'], undefined, { kind })).toMatchObject([
    { price: 80, doubt: expect.stringMatching(doubt) },
  ]);
});

it('takes the word of the model for a sale in any language', () => {
  expect(check('Venduto a 80 EUR.', ['80 EUR'])).toMatchObject([
    { isSold: true, doubt: undefined },
  ]);
});

it('reads a table, a row for each offer', () => {
  const rows = ['| Boxed | 036000291452 | 95 |', '| Bare | none | 70 |'];
  const text = ['| Listing | UPC | Sold for (USD) |', '|---|---|---|', ...rows].join('\n');
  const cites = { [rows[0]]: ['a.example'], [rows[1]]: ['b.example'] };
  expect(check(text, ['95', '70'], cites)).toMatchObject([
    { title: 'Boxed', price: 95, matchType: 'UPC_EXACT', doubt: undefined },
    { title: 'Bare', price: 70, matchType: 'GENERIC_KEYWORD', doubt: undefined },
  ]);
});

it('reads offers without a model', () => {
  const text = '- **Meter, for parts**: asking 80 EUR plus 5 EUR shipping.';
  const numbered = new NumberedAnswer(citedAnswer(text, { [text]: ['shop.example'] }));
  const { comparables } = checkOffers(offersIn(numbered), { numbered, product: PRODUCT, market });
  expect(comparables).toMatchObject([{ price: 80, isSold: false, condition: 'For parts' }]);
});
