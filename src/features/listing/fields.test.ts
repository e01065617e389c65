import { expect, it } from 'vitest';
import { type FieldKey, kindOf, type SourceKind, weightOf, winnerOf } from './fields';

it.each<[FieldKey, SourceKind[]]>([
  ['upc', ['upcLookup', 'amazon', 'keepa']],
  ['ean', ['upcLookup', 'amazon']],
  ['asin', ['amazon', 'keepa']],
  ['mpn', ['amazon', 'web']],
  ['brand', ['amazon', 'upcLookup', 'vision', 'web']],
  ['model', ['amazon', 'upcLookup', 'vision', 'web']],
  ['category', ['ebay', 'amazon', 'vision']],
  ['condition', ['vision', 'user']],
  ['colour', ['vision', 'amazon']],
  ['size', ['vision', 'amazon', 'ocr']],
  ['price', ['ebay', 'amazon', 'keepa']],
  ['priceRange', ['ebay', 'amazon', 'keepa']],
  ['listingTitle', ['generated', 'amazon']],
  ['listingDescription', ['generated', 'amazon']],
])('weighs the sources of %s by their order', (field, kinds) => {
  const weights = kinds.map((kind) => weightOf(field, kind));
  expect(weights).toEqual([1, 0.9, 0.75, 0.6].slice(0, kinds.length));
  expect(weightOf(field, 'barcode')).toBe(0.5);
});

it('gives a field to the highest certainty times weight', () => {
  const winner = (certainty: number) =>
    winnerOf('colour', [
      { field: 'colour', value: 'Teal', kind: 'amazon', certainty: 1 },
      { field: 'colour', value: 'Green', kind: 'vision', certainty },
    ])?.value;
  expect([winner(0.91), winner(0.89)]).toEqual(['Green', 'Teal']);
});

it.each([
  ['https://www.ebay.co.uk/itm/1', 'ebay'],
  ['https://amazon.de/dp/1', 'amazon'],
  ['https://keepa.com/1', 'keepa'],
  ['https://www.upcitemdb.com/1', 'upcLookup'],
  ['https://amazon.com.deals.example/1', 'web'],
  ['https://ebay.example/1', 'web'],
  ['https://shop.example/amazon.com', 'web'],
])('takes %s for %s, whatever its title', (url, kind) => {
  expect(kindOf({ url, title: 'amazon.com', domain: '', retrieved: '' })).toBe(kind);
});
