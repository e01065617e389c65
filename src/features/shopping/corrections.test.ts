// @vitest-environment node
import { expect, it } from 'vitest';
import { resultOf, rows, useShopping } from '../../../test/support/shopping';
import type { Run } from '../../research/run';
import { type Corrections, idOf, type OfferCorrection } from './corrections';
import { shoppingData } from './data-export';
import { withCorrections } from './report';

const { runs, shop, retry } = useShopping();

const usd = (amount: number) => ({ amount, currency: 'USD' });
const stored = (run: Run): Run => JSON.parse(JSON.stringify(run));
const correct = (run: Run, corrections: Corrections) =>
  resultOf(stored(withCorrections(stored(run), corrections)));

function offerAt(run: Run, amount: number, correction: OfferCorrection): Corrections {
  const offers = resultOf(run).detail.products.flatMap((product) => product.offers);
  const ids = offers.filter(({ price }) => price.amount === amount).map(idOf);
  return { offers: { [ids[0]]: correction } };
}

const recommendedNode = ({ report }: Run) =>
  report?.proposal?.suggestions[0].children?.find(({ notes }) => notes?.startsWith('Recommended'));

it('computes its reason, and quotes the advice', async () => {
  const { report, detail } = await shop();
  expect(report?.summary).toBe(
    'Recommended: Ardent Blaze 15 (AB15-4060) Gaming Laptop, $829 at Best Buy. ' +
      'It is the cheapest of 3 suitable offers within your budget of $900. The price of one purchase is counted, without delivery or tax. 1 cheaper offer is out of stock.',
  );
  expect(detail.recommendation?.advice).toMatchObject([
    { text: 'Ardent Blaze 15: Owners recommend it.', sources: [{ domain: 'forum.example' }] },
  ]);
});

it('follows a corrected stock, in the recommendation and in the proposal', async () => {
  const { run } = await shop();
  expect(recommendedNode(correct(run, offerAt(run, 779, { stock: 'in stock' })).run)).toMatchObject(
    {
      name: 'Quorvex Volt 14',
      notes: expect.stringContaining('As you checked it at Best Buy: in stock'),
    },
  );
  const soldOut = correct(run, offerAt(run, 829, { stock: 'out of stock' }));
  expect(recommendedNode(soldOut.run)).toMatchObject({
    fields: { cost: usd(849.99), vendor: 'Amazon' },
    evidence: { cost: { quote: expect.stringContaining('$849.99') } },
  });
  expect(correct(soldOut.run, {}).report).toEqual(stored(run).report);
});

it('follows a corrected budget and priority', async () => {
  const { run } = await shop();
  const chosen = (corrections: Corrections) =>
    correct(run, corrections).detail.recommendation?.offer.price.amount;
  expect(chosen({ budget: usd(800) })).toBeUndefined();
  expect(chosen({ priority: 'best fit' })).toBe(889);
  expect(chosen({ priority: 'best fit', budget: usd(850) })).toBe(829);
  expect(rows(correct(run, { budget: null }).detail).flat()).toContain('Amazon 1049 none');
});

it('splits a row when corrected specs differ', async () => {
  const { run } = await shop();
  const { detail } = correct(run, offerAt(run, 829, { specs: ['8 GB'] }));
  expect(rows(detail).slice(0, 2)).toEqual([['Best Buy 829 within'], ['Amazon 849.99 within']]);
});

it('ticks and recommends an unread price once the user has checked it, and keeps that on Retry', async () => {
  const { run } = await shop({
    override: ({ schemaName }) => schemaName === 'offers' && { text: '?' },
  });
  const checked = correct(run, { ...offerAt(run, 889, { isChecked: true }), budget: usd(2000) });
  expect(recommendedNode(checked.run)).toMatchObject({ name: 'Nimbral Arc 17' });
  expect(recommendedNode(checked.run)?.fieldDoubts).toBeUndefined();
  expect(checked.report?.message).toBe(run.report?.message);

  const { detail } = await retry(checked.run);
  expect([...runs.sent('search'), ...runs.sent('read')]).toEqual([]);
  expect(detail.budget).toEqual(usd(2000));
  expect(detail.products[1].offers[0]).toMatchObject({ name: 'Nimbral Arc 17', isCorrected: true });
});

it('corrects a run that was saved without its readings', async () => {
  const { run } = await shop();
  const added = ['readings', 'id', 'sentences', 'doubts', 'condition', 'stockEvidence', 'advice'];
  const report = JSON.parse(
    JSON.stringify(run.report, (key, value) => (added.includes(key) ? undefined : value)),
  );
  const old = { ...run, replies: {}, report };
  const { detail } = correct(old, offerAt(old, 829, { stock: 'out of stock' }));
  expect(rows(detail)[0]).toEqual(['Amazon 849.99 within', 'Best Buy 829 within']);
});

it('exports its data as corrected', async () => {
  const { run } = await shop();
  const { report, detail } = correct(run, offerAt(run, 779, { stock: 'in stock' }));
  expect(report && shoppingData(report, detail)).toMatchObject({
    products: [{ offers: [{ price: usd(779), corrected: true }] }, {}, {}, {}],
    recommendation: { offer: { name: 'Quorvex Volt 14', vendor: 'Best Buy' } },
    price_assessment: { verdict: 'Good price', expected: { low: 850, high: 1100 } },
    intelligence: { topic: 'RTX 4060 laptop', insights: [{}, { kind: 'price' }, {}, {}] },
    sources: expect.arrayContaining([expect.objectContaining({ domain: 'bestbuy.com' })]),
  });
});

it('takes a typed price for the user’s own, with no evidence', async () => {
  const { run } = await shop();
  const typed = correct(run, offerAt(run, 1049, { price: usd(700) }));
  const node = recommendedNode(typed.run);
  expect([node?.name, node?.fields?.cost, node?.evidence]).toEqual([
    'Borealis Nova 16',
    usd(700),
    undefined,
  ]);
  expect(JSON.stringify(typed.report?.sections[0].findings)).not.toContain('$700');
  expect(correct(typed.run, {}).report).toEqual(stored(run).report);
});

it('neither recommends nor lands a price that was ruled out', async () => {
  const { run } = await shop();
  const { report } = correct(run, {
    ...offerAt(run, 889, { price: null, isChecked: true }),
    priority: 'best fit',
  });
  expect(report?.summary).toMatch(/^Recommended: Ardent/);
  const node = report?.proposal?.suggestions[0].children?.find(
    ({ name }) => name === 'Nimbral Arc 17',
  );
  expect([node?.fields, node?.evidence]).toEqual([{ vendor: 'Newegg' }, undefined]);
});

it('names the currency when that keeps every offer from the budget', async () => {
  const { run } = await shop();
  expect(correct(run, { budget: { amount: 120, currency: 'GBP' } }).report?.summary).toBe(
    'Nothing is recommended. Your budget is in GBP, but every offer is in USD, and currencies are not converted.',
  );
});
