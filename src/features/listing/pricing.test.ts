import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { type Comp, priceComps, priceFrom, scoreOf, tierLabel } from './pricing';

const exact = (...prices: number[]) => prices.map((price) => ({ price, matchType: 'UPC_EXACT' }));
const keyword = (price: number, imageScore?: number) => ({
  price,
  matchType: 'BRAND_MODEL_KEYWORD',
  imageScore,
});

describe('scores', () => {
  it.each([
    ['UPC_EXACT', 0.95],
    ['ASIN_EXACT', 0.9],
    ['EBAY_ITEM_ID', 0.9],
    ['BRAND_MODEL_IMAGE', 0.85],
    ['IMAGE_SIMILARITY', 0.65],
    ['BRAND_MODEL_KEYWORD', 0.5],
    ['GENERIC_KEYWORD', 0.3],
    ['constructor', 0],
  ])('gives %s %d', (matchType, score) => expect(scoreOf({ matchType })).toBe(score));

  it.each([
    [1, 0.85],
    [0.8, 0.85],
    [0.79, 0.395],
    [0.5, 0.25],
    [0.49, 0.2],
    [0, 0.2],
    [Number.NaN, 0.5],
    [undefined, 0.5],
  ])('gives a keyword match with an image score of %s %d', (imageScore, score) => {
    expect(scoreOf(keyword(1, imageScore))).toBe(score);
  });

  it('lets no image score change another match type', () => {
    expect(scoreOf({ matchType: 'GENERIC_KEYWORD', imageScore: 1 })).toBe(0.3);
    expect(scoreOf({ matchType: 'UPC_EXACT', imageScore: 0 })).toBe(0.95);
  });
});

describe('tiers', () => {
  it.each([
    [0, 'Insufficient Data (0 comps)', null],
    [2, 'Insufficient Data (2 comps)', null],
    [3, 'Low Confidence Estimate (3 comps)', 50],
    [4, 'Low Confidence Estimate (4 comps)', 50],
    [5, 'Recommended (5 comps)', 50],
    [9, 'Recommended (9 comps)', 50],
    [10, 'High Confidence (10 comps)', 50],
  ])('calls %d validated "%s"', (count, label, amount) => {
    const pricing = priceFrom([...exact(...Array(count).fill(50)), keyword(50), keyword(50)]);
    expect([tierLabel(pricing), pricing.estimate?.amount ?? null]).toEqual([label, amount]);
  });

  it.each([
    [[5, 6, 100, 900, 1000], 'insufficient', 1, null],
    [[100, 110, 9000], 'insufficient', 2, null],
    [[1, 100, 105, 110, 9000], 'low', 3, 105],
  ])('counts only those of %j that were used', (prices, confidenceLevel, count, estimatedPrice) => {
    expect(priceComps(exact(...prices))).toEqual({
      confidenceLevel,
      validatedCompCount: count,
      estimatedPrice,
    });
  });

  it('follows the least number of comparables', () => {
    expect(priceFrom(exact(10, 12), 2).tier).toBe('low');
    expect(priceFrom(exact(1, 1, 1, 1, 1), 6)).toMatchObject({ estimate: null });
  });
});

describe('the estimate', () => {
  const usesOf = (comps: Comp[]) => priceFrom(comps).comps.map(({ use }) => use);

  it('keeps looser matches from 0.25, at half their score, only below five validated', () => {
    const loose = [keyword(120), keyword(120, 0.5), keyword(120, 0.49)];
    expect(usesOf([...loose, ...exact(100, 100, 100, 100)]).slice(0, 3)).toEqual([
      'half',
      'half',
      'dropped',
    ]);
    expect(priceComps([...loose, ...exact(100, 100, 100, 100, 100)]).estimatedPrice).toBe(100);
    const weighted = (100 * 2.85 + 120 * 0.25) / 3.1;
    expect(priceComps([keyword(120), ...exact(100, 100, 100)]).estimatedPrice).toBeCloseTo(
      weighted,
    );
  });

  it('is not moved by one wild price, high or low', () => {
    const prices = fc.array(fc.integer({ min: 90, max: 115 }), { minLength: 3, maxLength: 12 });
    const wild = fc.oneof(fc.integer({ min: 400, max: 1e9 }), fc.integer({ min: 1, max: 25 }));
    fc.assert(
      fc.property(prices, wild, (usual, price) => {
        expect(priceFrom(exact(price, ...usual)).estimate).toEqual(
          priceFrom(exact(...usual)).estimate,
        );
      }),
      { seed: 9 },
    );
  });

  it('passes over bad prices, unknown types and input that is no list', () => {
    const junk = [...exact(0, -5, Number.NaN, Infinity), { price: 70, matchType: 'GUESS' }, null];
    expect(priceComps([...junk, ...exact(80, 80, 80)] as Comp[])).toEqual({
      confidenceLevel: 'low',
      validatedCompCount: 3,
      estimatedPrice: 80,
    });
    expect(priceComps(undefined as never).confidenceLevel).toBe('insufficient');
  });
});
