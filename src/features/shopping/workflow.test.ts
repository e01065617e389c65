// @vitest-environment node
import { describe, expect, it } from 'vitest';
import { LAPTOP_GOAL, shelfOf, shoppingScenario } from '../../../test/scenarios/shopping';
import type { Script, StandInRequest } from '../../../test/stand-in';
import { accept, linesOf, planOf } from '../../../test/support/plans';
import { requestFor } from '../../../test/support/runs';
import { type Override, rows, useShopping } from '../../../test/support/shopping';
import { formatTotal } from '../../estimate/total';
import { Totals } from '../../estimate/totals';
import { shoppingSettingsSchema } from './settings';
import { chooseVendors, vendorsIn } from './vendors';

const { runs, shop, retry } = useShopping();
const NEED = 'Laptops for the site office';

const isVendorCall = ({ instructions }: StandInRequest) =>
  instructions.includes('products on sale');
const learning = (kind: string) => runs.sent(kind).filter((sent) => !isVendorCall(sent));
const planner = (choice: (turn: number) => object): Override => {
  let turn = 0;
  return ({ schemaName }) => schemaName === 'shopping_action' && { json: choice(turn++) };
};

describe.each(['gemini', 'openai', 'anthropic'] as const)('with %s', (account) => {
  it('learns, finds, and recommends the cheapest offer that can be bought', async () => {
    const { report, detail } = await shop({ account });
    expect(report?.status).toBe('complete');
    expect(rows(detail)).toEqual([
      ['Best Buy 829 within', 'Amazon 849.99 within'],
      ['Newegg 889 within'],
      ['Amazon 1049 over'],
      ['Best Buy 779 within'],
    ]);
    expect(detail.recommendation?.offer).toMatchObject({
      vendor: 'Best Buy',
      priceAsWritten: '$829.00',
      stock: 'in stock',
    });
    expect(detail.assessment).toMatchObject({
      verdict: 'Good price',
      expected: { low: 850, high: 1100 },
    });
    expect(detail.stateDocument).toMatch(/## Visited pages[\s\S]*overheat[\s\S]*## Status\n\ndone/);
    expect(learning('search')[0].prompt).toContain(LAPTOP_GOAL);
  });

  it('uses nothing from a page that was not retrieved, and searches the site instead', async () => {
    const override: Override = ({ readUrls: [url = ''], onlyDomains }) => {
      if (/amazon|newegg/.test(url))
        return { ...shelfOf('bestbuy.com', url), visits: [{ url, retrieved: false }] };
      return onlyDomains[0] === 'newegg.com' && shelfOf('amazon.com');
    };
    const { detail, report } = await shop({ account, override });
    expect(detail.vendors.map(({ outcome }) => outcome)).toEqual(['searched', 'read', 'failed']);
    expect(
      rows(detail)
        .flat()
        .filter((offer) => offer.startsWith('Amazon')),
    ).toEqual(['Amazon 849.99 within', 'Amazon 1049 over']);
    expect(report?.gaps).toEqual([expect.stringContaining('Newegg')]);
  });
});

describe('when a second call fails', () => {
  const failing =
    (name: string): Override =>
    ({ schemaName }) =>
      schemaName === name && { text: 'Hello!' };
  const sentAgain = () => runs.standIn.requests.map(({ kind, schemaName }) => schemaName ?? kind);

  it('keeps what was found, and passes none of it off as read', async () => {
    const { report, detail } = await shop({
      override: ({ kind }) => kind === 'structure' && { text: 'Hello!' },
    });
    expect([report?.status, report?.message]).toEqual(['complete', expect.stringMatching(/Retry/)]);
    const offers = detail.products.flatMap((product) => product.offers);
    expect(offers.map(({ price }) => price.amount)).toEqual([779, 829, 849.99, 889, 1049]);
    expect(new Set(offers.map(({ stock }) => stock))).toEqual(new Set(['unknown']));
    expect([detail.recommendation, detail.assessment, detail.budget]).toEqual([
      undefined,
      undefined,
      null,
    ]);
    expect(report?.summary).toMatch(/still need checking.*budget could not be read/);
    const products = report?.proposal?.suggestions[0].children ?? [];
    expect(products.map(({ doubt, fieldDoubts }) => [doubt, fieldDoubts?.cost])).toEqual(
      Array(5).fill([undefined, expect.stringContaining('No model read')]),
    );
    expect(report?.sections[1].findings.map(({ topic }) => topic)).toEqual(
      Array(3).fill('Unsorted'),
    );
    expect(learning('read')).toEqual([]);
  });

  it('offers the highest amount of the message as a budget, and applies none', async () => {
    const { report, detail } = await shop({ override: failing('shopping_brief') });
    expect(detail.readings?.budget).toMatchObject({ limit: null, guess: { amount: 900 } });
    expect(report?.summary).toContain('Your budget could not be read, so none is applied.');
    expect(report?.summary).not.toContain('within your budget');
  });

  it('shows every offer by itself and recommends by price, without the comparison', async () => {
    const { detail } = await shop({ override: failing('offer_comparison') });
    expect([detail.products.length, detail.recommendation?.offer.price.amount]).toEqual([5, 829]);
    expect(detail.recommendation?.reason).toContain('No model checked it');
  });

  it.each([
    ['shopping_brief', ['shopping_brief']],
    ['result_scores', ['result_scores']],
    ['offer_comparison', ['offer_comparison']],
    ['shopping_insights', ['shopping_insights', 'shopping_insights']],
    ['offers', ['offers', 'offers', 'offers']],
  ])('retries %s without a new search', async (name, calls) => {
    const { run } = await shop({ override: failing(name) });
    expect(run.report?.message).toContain('Retry');
    const { report, detail } = await retry(run);
    expect(sentAgain()).toEqual(calls);
    expect(report?.message).toBeUndefined();
    expect([detail.budget?.amount, detail.recommendation?.offer.price.amount]).toEqual([900, 829]);
  });
});

describe('a request that is read only on Retry', () => {
  const unread: Override = ({ schemaName }) => schemaName === 'shopping_brief' && { text: '?' };
  const paidFor = () => [...runs.sent('search'), ...runs.sent('read')];

  it('does not search again for what had been reused under its first topic', async () => {
    const notes = [
      'Shopping intelligence: portable workstation (2026-12-20)',
      'Look for: A matt screen.',
      'Price expectation: About $900.',
      'Recommended model: Alder One.',
    ].join('\n');
    const tree = planOf([NEED], { [NEED]: { notes } });
    const first = await shop({
      request: requestFor('portable workstation', { tree }),
      override: unread,
    });
    expect(first.detail.reuse.extent).toBe('full');
    const json = { product: 'portable', searchTerms: 'portable' };
    const { detail } = await retry(
      first.run,
      ({ schemaName }) => schemaName === 'shopping_brief' && { json },
    );
    expect([detail.intelligence.topic, detail.reuse.extent, paidFor()]).toEqual([
      'portable',
      'full',
      [],
    ]);
  });

  it('keeps its vendors, and searches only one that is newly named', async () => {
    const { run } = await shop({ override: unread });
    const json = {
      product: 'laptop',
      searchTerms: 'laptop',
      vendors: ['newegg.com', 'shop.example'],
    };
    const { detail } = await retry(
      run,
      ({ schemaName }) => schemaName === 'shopping_brief' && { json },
    );
    expect(paidFor().map(({ onlyDomains }) => onlyDomains)).toEqual([['shop.example']]);
    expect(detail.vendors.map(({ name }) => name)).toEqual([
      'Amazon',
      'Best Buy',
      'Newegg',
      'shop.example',
    ]);
  });
});

it('tells what it learned when no vendor gives a price', async () => {
  const { report } = await shop({ override: (sent) => isVendorCall(sent) && { text: 'Blocked.' } });
  expect(report?.summary).toBe(
    "Could not find products with prices. Here's what I learned instead:",
  );
  expect(report?.sections[0].findings).toHaveLength(4);
});

it('never recommends what is over budget or in another currency', async () => {
  const override: Override = ({ readUrls: [url = ''], schemaName }) => {
    const offers = [
      { name: 'Alder One', sentences: [1], price: { sentence: 1, words: '€300' } },
      { name: 'Birch Two', sentences: [1], price: { sentence: 1, words: '$950' } },
    ];
    if (schemaName === 'offers') return { json: { offers } };
    if (schemaName === 'offer_comparison') return { json: { products: [{ offers: [2, 3] }] } };
    const text = url.includes('amazon')
      ? '- **Alder One**: €300.'
      : '- **Birch Two**: Was $1,200, now $950.';
    return (
      url.includes('www.') && {
        prose: [{ text, sources: [url] }],
        visits: [{ url, retrieved: true }],
      }
    );
  };
  const { detail, report } = await shop({ override });
  expect(rows(detail)).toEqual([
    ['Best Buy 950 over', 'Newegg 950 over'],
    ['Amazon 300 other currency'],
  ]);
  expect([detail.recommendation, report?.summary]).toEqual([
    undefined,
    expect.stringContaining('Nothing is recommended'),
  ]);
});

describe('the limits of the learning phase', () => {
  it('stops at two searches', async () => {
    await shop({ override: planner((turn) => ({ action: 'search', query: `laptop ${turn}` })) });
    expect(learning('search')).toHaveLength(2);
  });

  it('stops at eight visits, pausing between those to one site', async () => {
    const consulted = Array.from({ length: 12 }, (_, page) => `https://guide.example/${page}`);
    const visiting = planner((turn) =>
      turn === 0 ? { action: 'search', query: 'laptops' } : { action: 'visit', result: turn + 2 },
    );
    const override: Override = (sent) =>
      sent.kind === 'search'
        ? { ...(shoppingScenario(sent) as Script), consulted }
        : visiting(sent);
    await shop({ override, account: 'openai', limits: { pauseSeconds: [0.1, 0.1] } });
    const visits = learning('read');
    expect(visits).toHaveLength(8);
    expect(visits[1].startedAt - visits[0].startedAt).toBeGreaterThanOrEqual(100);
  });

  it.each([
    ['a page that no search found', { action: 'visit', result: 99 }],
    ['the same search', { action: 'search', query: 'laptops again' }],
    ['the same page', { action: 'visit', result: 1 }],
  ])('cannot be made to loop by asking for %s', async (_, choice) => {
    const { report } = await shop({ override: planner(() => choice) });
    expect(report?.status).toBe('complete');
    expect(
      runs.sent('structure').filter(({ schemaName }) => schemaName === 'shopping_action').length,
    ).toBeLessThanOrEqual(4);
    expect(learning('read').length).toBeLessThanOrEqual(1);
  });

  it('goes on to the vendors when its time is up', async () => {
    const override: Override = (sent) =>
      sent.kind === 'search' && !isVendorCall(sent) && { stallAt: 1 };
    const { detail } = await shop({ override, limits: { seconds: 0.5 } });
    expect([learning('read').length, detail.products.length]).toEqual([0, 4]);
  });

  it('keeps 4,000 tokens of a page', async () => {
    const override: Override = ({ readUrls: [url], instructions }) => {
      const prose = [
        ...Array(400).fill('This sentence takes about ten tokens here. '),
        'The very end.',
      ].map((text) => ({ text, sources: [url] }));
      return (
        instructions.includes('Read the page') && {
          prose,
          deltaLength: 4000,
          visits: [{ url, retrieved: true }],
        }
      );
    };
    await shop({ override });
    const { prompt } = runs
      .sent('structure')
      .find((sent) => sent.prompt.includes('ten tokens')) as StandInRequest;
    expect(prompt.match(/ten tokens/g)).toHaveLength(372);
    expect(prompt).not.toContain('very end');
  });

  it('hands a Gemini link back to Gemini, then searches its site', async () => {
    const override: Override = ({ readUrls: [url = ''] }) =>
      url.includes('grounding-api-redirect') && {
        text: 'Guess.',
        visits: [{ url, retrieved: false }],
      };
    await shop({ override });
    expect(learning('search').map(({ onlyDomains }) => onlyDomains)).toEqual([
      [],
      ['forum.example'],
    ]);
  });

  it('gives each role its temperature', async () => {
    await shop();
    const temperatures = Object.fromEntries(
      runs.sent('structure').map((sent) => [sent.schemaName, sent.temperature]),
    );
    expect(temperatures).toMatchObject({
      shopping_action: 0.5,
      result_scores: 0.3,
      shopping_insights: 0.5,
    });
  });
});

describe('prior intelligence', () => {
  async function planAfterShopping() {
    const tree = planOf(['Office', `  ${NEED}`]);
    const { run } = await shop({
      request: requestFor(LAPTOP_GOAL, { tree, selection: [NEED], destination: NEED }),
    });
    await accept(tree, run);
    return { tree, run };
  }

  it('lands the products as alternatives, and keeps the intelligence on their parent', async () => {
    const { tree } = await planAfterShopping();
    expect(linesOf(tree)).toHaveLength(6);
    expect(formatTotal(new Totals(tree, 'cost').of(tree.rootId))).toBe('$779–$1,049');
    expect(tree.get(NEED)?.notes).toContain(
      'Price expectation: Prices: These laptops usually cost $850 to $1,100. [guide.example]',
    );
  });

  it('cites reused sentences, but never notes, which anyone may have edited', async () => {
    const { tree, run } = await planAfterShopping();
    const cited = async (rest) => {
      const { report, detail } = await shop({ request: requestFor(LAPTOP_GOAL, rest) });
      expect(detail.assessment?.expected).toMatchObject({ low: 850, high: 1100 });
      return report?.sections[1].findings.map(({ sources }) => sources.length);
    };
    expect(await cited({ earlier: [run] })).toEqual([1, 1, 1, 1]);
    expect(await cited({ tree })).toEqual([0, 0, 0, 0]);

    const paraphrased = JSON.parse(JSON.stringify(run).replaceAll(/,"origin":"selected"/g, ''));
    expect(await cited({ earlier: [paraphrased] })).toEqual([0, 0, 0, 0]);
  });

  it('skips the learning phase when it is full and fresh, unless asked', async () => {
    const { tree, run } = await planAfterShopping();
    const skips = async (rest) => {
      const { detail } = await shop({ request: requestFor(LAPTOP_GOAL, rest) });
      expect(learning('search').length === 0).toBe(detail.reuse.extent === 'full');
      return detail.reuse.text;
    };
    expect(await skips({ tree })).toMatch(/from your plan, and skipped/);
    expect(await skips({ earlier: [run] })).toMatch(/from this conversation, and skipped/);
    expect(await skips({ tree, extras: { freshLook: true } })).toMatch(/fresh look/);
    expect(await skips({ tree, today: '2027-03-01' })).toMatch(/No recent/);
    expect(await skips({ tree, shareTree: false })).toMatch(/No recent/);
  });

  it.each([
    ['RTX 4060 laptops', 'partial', /gaps: "Price expectation", "Recommended model"/],
    ['RTX 4070 laptop', 'none', /No recent/],
  ])('treats a note on "%s" as %s', async (topic, extent, text) => {
    const notes = `Shopping intelligence: ${topic} (2026-12-20)\nLook for: A matt screen.`;
    const { detail } = await shop({
      request: requestFor(LAPTOP_GOAL, { tree: planOf([NEED], { [NEED]: { notes } }) }),
    });
    expect(detail.reuse).toEqual({ extent, text: expect.stringMatching(text) });
  });
});

describe('a refusal that will not clear', () => {
  const refusal = (status: number, error: object) => ({
    raw: { status, contentType: 'application/json', body: JSON.stringify({ error }) },
  });
  const unverified = { message: 'Your organization must be verified.', code: 'model_not_found' };
  const abroad = { code: 400, message: 'User location is not supported for the API use.' };
  const cases = [
    ['rejected the API key', 'gemini', { error: 'bad-key' }, 1],
    ['daily quota', 'gemini', { error: 'daily-quota' }, 1],
    ['15 minutes', 'openai', { error: 'rate-limit', retryAfterSeconds: 900 }, 1],
    ['does not serve the region', 'gemini', refusal(400, abroad), 1],
    ['must be verified', 'openai', refusal(404, unverified), 3],
  ] as const;
  const asked = () => runs.standIn.requests.filter(({ kind }) => kind !== 'models');

  it.each(cases)('ends the run at once: %s', async (words, account, script, most) => {
    const { report } = await shop({ account, override: () => script });
    expect([report?.status, report?.message]).toEqual(['failed', expect.stringContaining(words)]);
    expect(asked().length).toBeLessThanOrEqual(most);
  });

  it.each(cases)('is not met again by each vendor: %s', async (words, account, script, most) => {
    const override: Override = ({ kind }) => (kind === 'search' || kind === 'read') && script;
    const { report } = await shop({ account, override });
    expect([report?.status, report?.message]).toEqual(['failed', expect.stringContaining(words)]);
    expect(asked().filter(({ kind }) => kind !== 'structure').length).toBeLessThanOrEqual(most);
  });
});

it("orders vendors by the user's wish, the hints and the market", () => {
  const listed = vendorsIn('GB', [
    ...shoppingSettingsSchema.entries.vendors.fallback,
    { name: 'Local', searchUrl: 'local.example/?q=' },
  ]);
  const domains = (wished: string[], hinted: string[]) =>
    chooseVendors({ wished, hinted, listed }, 3).map(({ domain }) => domain);
  expect(domains([], [])).toEqual(['amazon.co.uk', 'local.example', 'bestbuy.com']);
  expect(domains(['Newegg'], ['hint.example', 'more.example', 'not a site'])).toEqual([
    'newegg.com',
    'hint.example',
    'amazon.co.uk',
  ]);
});
