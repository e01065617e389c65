import { expect, it } from 'vitest';
import { draftOf, fieldIn, queueFor } from './draft';
import type { Comparable, Dossier, ItemEdits } from './item';
import { currencyFor } from './market';
import { DEFAULT_SETTINGS } from './settings';

function comparable(id: string, price: number, rest: Partial<Comparable> = {}): Comparable {
  const source = { url: `https://ebay.com/${id}`, title: id, domain: 'ebay.com', retrieved: '' };
  const usual = { currency: 'USD', isSold: true, sharesName: false, quote: '' };
  return { id, title: id, price, matchType: 'UPC_EXACT', source, ...usual, ...rest };
}

const THREE = [comparable('a', 100), comparable('b', 110), comparable('c', 120)];

function draft(rest: Partial<Dossier>, edits: ItemEdits = {}, settings = {}) {
  const item = { id: 'i', name: 'Meter', hints: '', present: {}, photoIds: [] };
  const dossier: Dossier = {
    item: { ...item, marketplace: 'eBay', knownImageScores: {} },
    plan: null,
    identity: { name: 'Meter', confidence: 0.9, reason: '', facts: [] },
    facts: [],
    comparables: THREE,
    currency: 'USD',
    verdicts: [],
    isAssembled: true,
    ...rest,
  };
  return draftOf(dossier, { edits: { i: edits }, settings: { ...DEFAULT_SETTINGS, ...settings } });
}

it.each([
  [0.9, 'ready'],
  [0.8999, 'spotCheck'],
  [0.7, 'spotCheck'],
  [0.6999, 'fullReview'],
])('sends %d to %s', (confidence, queue) => {
  expect(queueFor(confidence, DEFAULT_SETTINGS)).toBe(queue);
});

it('flags a field below the threshold, and a needed one that is missing', () => {
  const colour = (certainty: number, settings = {}) => {
    const facts = [{ field: 'colour', value: 'Red', kind: 'vision', certainty }] as const;
    return fieldIn(draft({ facts }, {}, settings), 'colour').isFlagged;
  };
  expect([colour(0.7), colour(0.699), colour(0.7, { flagBelow: 0.8 })]).toEqual([
    false,
    true,
    true,
  ]);
  expect(fieldIn(draft({}), 'brand').isFlagged).toBe(true);
  expect(fieldIn(draft({}), 'size').isFlagged).toBe(false);
});

it('calls an identification below 0.85 a best guess', () => {
  const at = (confidence: number) =>
    draft({ identity: { name: '', confidence, reason: '', facts: [] } }).isBestGuess;
  expect([at(0.85), at(0.849)]).toEqual([false, true]);
});

it('keeps an edited price when a comparable is struck out', () => {
  const comparables = [...THREE, comparable('d', 130)];
  const struck = { comparables: { d: { struck: true } } };
  expect(draft({ comparables }).valuation.estimate?.amount).toBe(115);
  const price = { amount: 99, currency: 'USD' };
  expect(fieldIn(draft({ comparables }, { ...struck, fields: { price } }), 'price')).toMatchObject({
    value: price,
    confidence: 1,
    researched: { amount: 110 },
  });
});

it('validates a look-alike only with a shared name or the word of the user', () => {
  const matchOf = (rest: Partial<Comparable>, confirmed = false) => {
    const comparables = [comparable('x', 100, { matchType: 'GENERIC_KEYWORD', ...rest })];
    return draft({ comparables }, { comparables: { x: { confirmed } } }).valuation.rows[0]
      ?.matchType;
  };
  expect(matchOf({ imageScore: 0.8, sharesName: true })).toBe('IMAGE_SIMILARITY');
  expect(matchOf({ imageScore: 0.79, sharesName: true })).toBe('GENERIC_KEYWORD');
  expect(matchOf({ imageScore: 1 })).toBe('GENERIC_KEYWORD');
  expect(matchOf({}, true)).toBe('IMAGE_SIMILARITY');
  expect(matchOf({ matchType: 'BRAND_MODEL_KEYWORD' }, true)).toBe('BRAND_MODEL_IMAGE');
});

it('never mixes currencies', () => {
  const euros = THREE.map(({ id }) => comparable(`e${id}`, 115, { currency: 'EUR' }));
  const { valuation } = draft({ comparables: [...THREE, ...euros] });
  expect(valuation).toMatchObject({ validated: 3, estimate: { amount: 110 } });
  expect(currencyFor([...euros, ...THREE], 'USD')).toBe('USD');
  expect(currencyFor([...euros, ...THREE.slice(1)], 'USD')).toBe('EUR');
});

it('hides a low-confidence price when told to', () => {
  expect(fieldIn(draft({}, {}, { showLowConfidencePrices: false }), 'price').value).toBe('');
});
