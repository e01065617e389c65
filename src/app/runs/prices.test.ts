import * as v from 'valibot';
import { afterEach, describe, expect, it } from 'vitest';
import { VENDORS, vendorOf } from '../../providers/catalogue';
import { DEFAULT_PRICES, priceOn } from '../../providers/prices';
import { createApp } from '../app';
import { costOfRun, editPrices, prices, resetPrices } from './prices';

const app = createApp([]);
afterEach(() => resetPrices(app));

const FLASH = 'gemini-3.8-flash';
const NEW_YEAR = '2027-01-01';

function costOfOne(provider, model, startedAt, searches = 0) {
  const usage = { inputTokens: 1e6, outputTokens: 1e6, searches };
  const calls = [{ provider, model, usage, tool: 'search', ms: 1, settled: true }];
  return costOfRun(app, { createdAt: new Date(startedAt).getTime(), steps: [{ calls }] });
}

it('has a price for every default model', () => {
  const models = VENDORS.flatMap(({ account }) => Object.values(account.defaultModels));
  expect(models.filter((model) => !priceOn(DEFAULT_PRICES, model, '2026-12-25'))).toEqual([]);
});

it.each([
  ['gemini', FLASH, '2026-12-31T23:59', 4.5],
  ['gemini', FLASH, '2027-01-01T00:00', 9],
  ['gemini', `${FLASH}-001`, '2027-06-01T12:00', 9],
  ['claude', 'claude-sonnet-5-6', '2026-12-25T12:00', 12],
  ['claude', 'claude-haiku-5-5-20261007', '2026-12-25T12:00', 0.6],
])("prices %s's %s at its run's own date, %s", (provider, model, startedAt, dollars) => {
  expect(costOfOne(provider, model, startedAt).dollars).toBeCloseTo(dollars);
});

it("takes only Gemini's search fee as a ceiling", () => {
  const mayBeLess = (provider, searches) =>
    costOfOne(provider, vendorOf(provider).account.defaultModels.search, NEW_YEAR, searches)
      .mayBeLess;
  expect(mayBeLess('gemini', 2)).toBe(true);
  expect(mayBeLess('gemini', 0)).toBe(false);
  expect(mayBeLess('claude', 2)).toBe(false);
});

describe('a table that was stored before prices had dates', () => {
  const OWN = { input: 7, output: 8 };
  const store = (models) =>
    app.settings.section('prices', v.object({})).update({ asOf: '2026-12-25', models });
  const priceOf = (model) => priceOn(prices(app).value, model, NEW_YEAR);

  it('keeps its edits and removals, and gains the new defaults', () => {
    store({ [FLASH]: { input: 0.75, output: 3.75 }, 'gpt-6-luna': OWN, mine: OWN });
    expect(['gpt-6-luna', 'mine', 'gpt-6.1-sol'].map(priceOf)).toEqual([OWN, OWN, undefined]);
    expect(priceOf(FLASH)).toEqual({ input: 1.5, output: 7.5 });
    expect(priceOf('claude-sonnet-5-6')).toEqual({ input: 2, output: 10 });
  });

  it("keeps the user's own price where there is a new default", () => {
    store({ [FLASH]: OWN, 'claude-haiku-5-5': OWN });
    expect([FLASH, 'claude-haiku-5-5'].map(priceOf)).toEqual([OWN, OWN]);
  });

  it('lets a new default be removed', () => {
    store({ mine: OWN });
    const { 'claude-haiku-5-5': _, ...models } = prices(app).value.models;
    editPrices(app, { models });
    expect(prices(app).value.models).toEqual(models);
    expect(app.settings.stored('prices')).toMatchObject({ models: { mine: OWN } });
  });
});
