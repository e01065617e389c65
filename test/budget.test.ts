// @vitest-environment node
import { beforeEach, describe, expect, it, vi } from 'vitest';
import type { App } from '../src/app/app';
import { showLeftOut } from '../src/app/budget/left-out';
import { dropBranch, pickBranch, takeRowsAbove } from '../src/app/budget/percent-of';
import { fetchRatesFor, rateRows, typeRate } from '../src/app/budget/rates';
import { changeBrief, setCurrency, typeBriefDate, typeBudget } from '../src/app/budget/terms';
import { headlineOf } from '../src/estimate/headline';
import { currenciesIn } from '../src/estimate/rates';
import { formatTotal } from '../src/estimate/total';
import { fetchRates } from '../src/providers/frankfurter';
import { nodeAt, projectOf } from '../src/tree/tree';
import { useApp } from './support/app';
import { useRateServer } from './support/rate-server';
import { describeShared, readShared } from './support/shared-data';

const { openApp } = useApp();
const service = useRateServer();
const row = (id: string, ...items: object[]) => ({ id, name: id, items });
const PLAN = row(
  'Cafe',
  row('Build', row('Floor'), row('Paint'), row('Spare'), row('Tax')),
  row('Kit', row('Oven'), row('Till')),
  row('Fees'),
);

let app: App;
const script = () => window.treebeard;
const project = () => app.project.value;
const info = () => projectOf(project().tree);
const headline = () => headlineOf(project().totals());
const rows = () => rateRows(info(), currenciesIn(project().tree.nodes()));
const costs = (texts: Record<string, string>) => {
  for (const [id, text] of Object.entries(texts)) script().setField(id, 'Cost', text);
};

beforeEach(async () => {
  ({ app } = await openApp('gemini'));
  script().configure({ baseUrls: { frankfurter: `${service.url}/` } });
  await script().open(new File([JSON.stringify(PLAN)], 'plan.json'));
});

describe('the headline', () => {
  it('is absent without amounts, and a stated 0 is one', () => {
    typeBudget(project(), '500');
    expect(headline()).toBeUndefined();
    costs({ Floor: 'free' });
    expect(headline()).toMatchObject({
      figure: '$0',
      spread: '',
      margin: { text: '$500 headroom' },
    });
  });

  it('has one figure, its range, and the rows that it leaves out', async () => {
    costs({ Floor: '10 x $70 ($55–$90)', Paint: '$47/sq ft', Oven: '€300', Till: '$10/mo' });
    expect(headline()).toMatchObject({
      figure: '$700',
      spread: '$550–$900',
      leftOut: 3,
      unrated: ['EUR'],
    });
    await showLeftOut(project(), 'Not counted');
    expect([...project().filter.value.ids]).toEqual(['Paint', 'Oven', 'Till']);
  });

  it('is not $0 when every amount is in another currency', () => {
    costs({ Floor: '€300', Oven: '€200', Fees: '10%' });
    expect(headline()).toMatchObject({ figure: '', unrated: ['EUR'] });
    expect(formatTotal(headline().apart)).toBe('€550');
    setCurrency(project(), 'EUR');
    expect(headline()).toMatchObject({ figure: '€550', leftOut: 0, unrated: [] });
  });

  it('is not $0 either when a percentage has only uncounted rows above it', () => {
    costs({ Floor: '$47/sq ft', Tax: '10%' });
    expect(headline()).toMatchObject({ figure: '', leftOut: 1 });
  });

  it.each([
    ['1,000', { text: '$300 headroom', isOver: false }],
    ['800', { text: '$100 headroom', isOver: false, overAtHigh: '$100' }],
    ['699.9999', { text: 'On budget', isOver: false, overAtHigh: '$200' }],
    ['650.50', { text: '$49.50 over budget', isOver: true }],
    ['€800', { text: '$300 headroom', isOver: false }],
    ['£800', undefined],
  ])('stands against a budget of %s', (budget, margin) => {
    costs({ Floor: '$700 ($550–$900)' });
    typeRate(project(), 'EUR', '1.25');
    expect(typeBudget(project(), budget)).toBeUndefined();
    expect(headline().margin).toEqual(margin);
    expect(headline().unrated).toEqual(margin ? [] : ['GBP']);
  });
});

describe('the budget and the brief', () => {
  it.each(['lots', '$10/mo', '$5–$9', '-5'])('keeps the budget when given %s', (text) => {
    typeBudget(project(), '250k');
    expect(typeBudget(project(), text)).toMatch(/amount/);
    expect(info().budget).toEqual({ amount: 250_000, currency: 'USD' });
  });

  it('makes each change one step, and none of what changes nothing', () => {
    const before = info();
    changeBrief(project(), { place: ' Leeds,\nUK ' });
    changeBrief(project(), { tax: 'excluded' });
    typeBriefDate(project(), '1 March 2027');
    expect(typeBriefDate(project(), 'soonish')).toMatch(/soonish/);
    changeBrief(project(), { description: '' });
    typeBudget(project(), '');
    expect(info().brief).toEqual({ place: 'Leeds, UK', tax: 'excluded', date: '2027-03-01' });
    for (let step = 0; step < 3; step++) script().undo();
    expect(info()).toBe(before);
  });
});

describe('a typed rate', () => {
  it.each([
    ['1.085', 1085],
    ['1,08', 1080],
    ['0,853', 853],
    ['1/8', 125],
    ['1,370.24', 1_370_240],
  ])('%s', (text, amount) => {
    costs({ Oven: '€1000' });
    expect(typeRate(project(), 'EUR', text)).toBeUndefined();
    expect(script().total().amount).toBe(amount);
  });

  it.each([
    ['1,085', /could be 1.085 or 1085/],
    ['0', /above 0/],
    ['-2', /above 0/],
    ['1/0', /not a number/],
    ['about par', /not a number/],
  ])('%s is refused', (text, cause) => {
    typeRate(project(), 'EUR', '2');
    expect(typeRate(project(), 'EUR', text)).toMatch(cause);
    expect(info().rates.EUR.price).toBe(2);
  });

  it('holds after a change of currency, and says what it rests on', () => {
    costs({ Floor: '$100', Oven: '€100', Till: '£100', Fees: '100 CHF' });
    script().setProject({ rates: { EUR: 1.25, GBP: 1.5 } });
    setCurrency(project(), 'EUR');
    expect(rows().map(({ code, price, given }) => [code, price?.toFixed(2), given?.of])).toEqual([
      ['CHF', undefined, undefined],
      ['GBP', '1.20', 'GBP'],
      ['USD', '0.80', 'EUR'],
    ]);
    typeRate(project(), 'USD', '');
    expect(script().total()).toMatchObject({ amount: 100, leftOut: ['Floor', 'Till', 'Fees'] });
  });
});

describe('fetched rates', () => {
  it('are asked for only on request, say nothing of the plan, and are one step', async () => {
    costs({ Oven: '€100', Till: '£100', Fees: '1,000,000 IDR' });
    expect(service.requests).toEqual([]);
    expect(await fetchRatesFor(app, ['EUR', 'GBP', 'IDR'])).toBeUndefined();
    expect(service.requests).toEqual(['/v1/latest']);
    expect(script().total().amount).toBe(125 + 156.25 + 62.5);
    expect(info().rates.EUR).toMatchObject({
      in: 'USD',
      date: '2026-03-02',
      source: { url: `${service.url}/v1/latest` },
    });
    script().undo();
    expect(info().rates).toBeUndefined();
  });

  it('come from the wider table where the bank has none, and name what nobody has', async () => {
    expect(await fetchRatesFor(app, ['EUR', 'AED', 'KPW'])).toBe(
      'Frankfurter has no rate for KPW in USD.',
    );
    expect(info().rates).toMatchObject({
      EUR: { price: 1.25 },
      AED: { price: 0.25, date: '2026-03-01' },
    });
  });

  it.each([
    [
      'an error',
      (response) => response.writeHead(404).end('{"message":"not found"}'),
      /error \(404\)/,
    ],
    ['a page', (response) => response.end('<html>Sign in</html>'), /not a table/],
    [
      'a rate of 0',
      (response) => response.end('{"amount":1,"base":"EUR","date":"2026-03-02","rates":{"USD":0}}'),
      /not a table/,
    ],
    [
      'no date',
      (response) => response.end('{"amount":1,"base":"EUR","rates":{"USD":1}}'),
      /not a table/,
    ],
    ['a dropped line', (response) => response.destroy(), /could not be reached/],
  ])('leave the old rate after %s', async (_, answer, cause) => {
    typeRate(project(), 'EUR', '2');
    service.answer = answer;
    expect(await fetchRatesFor(app, ['EUR'])).toMatch(cause);
    expect(info().rates.EUR.price).toBe(2);
  });

  it('say so when the device is offline', async () => {
    service.answer = (response) => response.destroy();
    Object.assign(navigator, { onLine: false });
    const problem = await fetchRatesFor(app, ['EUR']);
    Object.assign(navigator, { onLine: true });
    expect(problem).toMatch(/offline/);
  });

  it('give up on an answer that stalls', async () => {
    service.answer = (response) => response.write('{"amount":');
    const asked = { codes: ['EUR'], currency: 'USD', baseUrl: service.url, patienceMs: 50 };
    expect((await fetchRates(asked)).problem).toMatch(/too long/);
  });

  it.each([
    ['a rate was typed', () => typeRate(project(), 'EUR', '2'), 2],
    ['the currency changed', () => setCurrency(project(), 'GBP'), undefined],
    ['they were called off', (stop) => stop.abort(), undefined],
  ])('are dropped if meanwhile %s', async (_, meanwhile, price) => {
    const stop = new AbortController();
    service.answer = vi.fn((response, path) => {
      meanwhile(stop);
      service.usual(response, path);
    });
    await fetchRatesFor(app, ['EUR'], stop.signal);
    expect(service.answer).toHaveBeenCalledOnce();
    expect(info().rates?.EUR.price).toBe(price);
  });
});

describeShared('recorded rates', 'services/recordings/frankfurter', () => {
  it.each([
    ['v1-latest-eur', 'EUR', 'USD', 1.1722, '2025-12-17'],
    ['v1-latest-eur', 'GBP', 'USD', 1.33432, '2025-12-17'],
    ['v1-latest-eur', 'USD', 'JPY', 155.588, '2025-12-17'],
    ['v1-dated-usd', 'EUR', 'USD', 1.1512, '2025-06-13'],
  ])('%s: one %s in %s', async (name, code, currency, price, date) => {
    service.answer = (response) =>
      response.end(readShared(`services/recordings/frankfurter/${name}.json`));
    const { rates } = await fetchRates({ codes: [code], currency, baseUrl: service.url });
    expect(rates.get(code)).toMatchObject({ price, date });
  });
});

describe('what a percentage is of', () => {
  beforeEach(() =>
    costs({ Floor: '100', Paint: '200', Spare: '10%', Tax: '20%', Oven: '1,000', Till: '500' }),
  );
  const picked = (id: string) => nodeAt(project().tree, id).percentOf;

  it('is picked branches, each counted once, or the rows above again', () => {
    pickBranch(project(), 'Spare', 'Oven');
    expect(script().total('Spare').amount).toBe(100);
    pickBranch(project(), 'Spare', 'Kit');
    expect(pickBranch(project(), 'Spare', 'Till')).toBe('It counts already, in Kit.');
    expect(picked('Spare')).toEqual(['Kit']);
    expect(script().total('Spare').amount).toBe(150);
    dropBranch(project(), 'Spare', 'Kit');
    expect(script().total('Spare').amount).toBe(30);
  });

  it('is never something that depends on it', () => {
    expect(pickBranch(project(), 'Spare', 'Build')).toMatch(/Build, whose total depends on it/);
    expect(pickBranch(project(), 'Spare', 'Tax')).toMatch(/Tax, whose total/);
    expect(picked('Spare')).toBeUndefined();
    pickBranch(project(), 'Tax', 'Kit');
    pickBranch(project(), 'Spare', 'Tax');
    expect(takeRowsAbove(project(), 'Tax')).toMatch(/Spare, whose total/);
    expect(dropBranch(project(), 'Tax', 'Kit')).toMatch(/Spare, whose total/);
    expect(picked('Tax')).toEqual(['Kit']);
  });
});
