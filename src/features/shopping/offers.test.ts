// @vitest-environment node
import { describe, expect, it } from 'vitest';
import { cited, SHELF } from '../../../test/scenarios/answers';
import { numbersWith } from '../../../test/scenarios/shopping';
import type { StandInRequest } from '../../../test/stand-in';
import { accept, linesOf, planOf } from '../../../test/support/plans';
import { type Override, resultOf, useShopping } from '../../../test/support/shopping';
import { withCorrections } from './report';

const { runs, shop } = useShopping();

/** An offer as a model reads it, by its words. */
interface Read {
  name: string;
  price: string;
  stock?: [status: string, words: string];
  condition?: [status: string, words: string];
  specs?: string[];
  delivery?: string;
  pack?: string;
}

function selected(request: StandInRequest, read: Read) {
  const { name, price, stock, condition, delivery, pack, specs = [] } = read;
  const [first = 0] = numbersWith(request, price);
  const at = (words: string) => ({
    sentence: numbersWith(request, words).find((number) => number >= first) ?? 0,
    words,
  });
  const reference = at(price);
  return {
    name,
    sentences: [reference.sentence],
    price: reference,
    stock: stock && { status: stock[0], ...at(stock[1]) },
    condition: condition && { status: condition[0], ...at(condition[1]) },
    specs: specs.map(at),
    delivery: delivery && at(delivery),
    pack: pack && at(pack),
  };
}

/** Each vendor's page says one thing, and the model takes all offers for one product or none. */
function shelves(
  pages: Record<string, string>,
  reads: Read[],
  comparison: object = { products: [] },
) {
  const override: Override = (request) => {
    const { schemaName, readUrls, onlyDomains, instructions } = request;
    if (schemaName === 'offer_comparison') return { json: comparison };
    if (schemaName === 'offers') {
      const offers = reads.map((read) => selected(request, read));
      return { json: { offers: offers.filter(({ price }) => price.sentence > 0) } };
    }
    if (!instructions.includes('products on sale')) return false;
    const [url = onlyDomains[0]] = readUrls;
    const domain = Object.keys(pages).find((one) => url.includes(one));
    const page = domain ? cited(`⟦${domain}|${pages[domain]}⟧`) : { text: 'Nothing.' };
    return { ...page, visits: [{ url, retrieved: true }] };
  };
  return shop({ override });
}

const DEARER: Read = { name: 'Birch Two', price: '$829.00', stock: ['in stock', 'In stock'] };
const DEARER_PAGE = { 'newegg.com': '**Birch Two**: $829.00. In stock.' };

describe('stock', () => {
  const withStock = (sentence: string, stock?: Read['stock']) =>
    shelves({ 'amazon.com': `**Alder One**: $749.99. ${sentence}`, ...DEARER_PAGE }, [
      { name: 'Alder One', price: '$749.99', stock },
      DEARER,
    ]);

  it.each([
    ['In stock for shipping; store pickup is unavailable.', 'In stock for shipping'],
    ['Sold out in stores, but it ships today.', 'ships today'],
    ['Sofort lieferbar.', 'Sofort lieferbar'],
  ])('is what the model reads in "%s"', async (sentence, words) => {
    const { detail } = await withStock(sentence, ['in stock', words]);
    expect(detail.recommendation?.offer).toMatchObject({
      name: 'Alder One',
      stock: 'in stock',
      stockEvidence: { quote: sentence },
    });
  });

  it.each([
    ['Backordered until March.', 'Backordered until March'],
    ['Available to preorder.', 'preorder'],
  ])('passes over "%s", and says so', async (sentence, words) => {
    const { report } = await withStock(sentence, ['out of stock', words]);
    expect(report?.summary).toBe(
      'Recommended: Birch Two, $829 at Newegg. It is the only suitable offer within your budget of $900. The price of one purchase is counted, without delivery or tax. 1 cheaper offer is out of stock.',
    );
  });

  it('stays unknown when the model reads none, whatever words are near', async () => {
    const { report } = await withStock('The blue sleeve is sold out.');
    expect(report?.summary).toMatch(/^Recommended: Alder One.*Its stock is not known\.$/);
  });

  it.each([
    ['words that the sentence denies', 'It is not in stock.', ['in stock', 'in stock'], 'in stock'],
    ['words that say the opposite', 'Sold out online.', ['in stock', 'online'], 'in stock'],
    ['words that are not there', 'It is red.', ['out of stock', 'sold out'], 'unknown'],
  ] as const)('is flagged for %s', async (_, sentence, read, stock) => {
    const { report, detail } = await withStock(sentence, [...read]);
    expect(detail.products[1].offers[0]).toMatchObject({
      stock,
      doubts: { stock: expect.any(String) },
    });
    expect(report?.summary).toContain('1 cheaper offer is still to be checked.');
  });
});

describe('two offers of one name, which the model takes for one product', () => {
  const NAME = 'Lenovo LOQ 15';
  const compare = (first: string, second: string, a: Partial<Read>, b: Partial<Read>) =>
    shelves(
      {
        'amazon.com': `**${NAME}**: $599, ${first}.`,
        'newegg.com': `**${NAME}**: $799, ${second}.`,
      },
      [
        { name: NAME, price: '$599', ...a },
        { name: NAME, price: '$799', ...b },
      ],
      { products: [{ offers: [1, 2] }] },
    );
  const refurbished: Read['condition'] = ['refurbished', 'refurbished'];

  it.each([
    [
      ['refurbished, 8 GB', 'new, 16 GB'],
      [
        { condition: refurbished, specs: ['8 GB'] },
        { condition: ['new', 'new'], specs: ['16 GB'] },
      ],
      [`${NAME} (refurbished, 8 GB)`, `${NAME} (16 GB)`],
    ],
    [
      ['refurbished, 16 GB', '16 GB'],
      [{ condition: refurbished, specs: ['16 GB'] }, { specs: ['16 GB'] }],
      [`${NAME} (refurbished)`, `${NAME} (Newegg)`],
    ],
    [
      ['16 GB, 512 GB', '16 GB, 1 TB'],
      [{ specs: ['16 GB', '512 GB'] }, { specs: ['16 GB', '1 TB'] }],
      [`${NAME} (512 GB)`, `${NAME} (1 TB)`],
    ],
    [
      ['16 GB of memory', '16GB RAM, 1 TB'],
      [{ specs: ['16 GB'] }, { specs: ['16GB RAM', '1 TB'] }],
      [NAME],
    ],
  ] as [string[], Partial<Read>[], string[]][])('%j', async ([first, second], [a, b], names) => {
    const { run, detail } = await compare(first, second, a, b);
    expect(detail.products.map(({ name }) => name)).toEqual(names);
    const tree = planOf([]);
    await accept(tree, run);
    expect(linesOf(tree).filter((line) => line.includes(NAME))).toHaveLength(names.length);
  });
});

it('keeps only the specs that a sentence states', async () => {
  const { detail } = await shelves(
    { 'amazon.com': '**Alder One**: $700, 16 GB, no touchscreen.' },
    [{ name: 'Alder One', price: '$700', specs: ['16 GB', '6 GB', 'touchscreen', '1 TB'] }],
  );
  expect(detail.products[0].offers[0].specs).toEqual(['16 GB']);
});

it.each([
  ['a former price', '**Alder One**: List price $899, now $799.', '$899'],
  ['an instalment', '**Alder One**: 24 payments of $30.38, in stock.', '$30.38'],
  ['a trade-in price', '**Alder One**: as low as $129.99 with qualifying trade-in.', '$129.99'],
  ['a monthly instalment', '**Alder One**: $12.50/mo. for 12 months, or $149.99.', '$12.50/mo'],
  ['a rebate', '**Alder One**: $799, with a rebate of $50.', '$50'],
  ["another product's price", 'The Alder One is gone. The Birch Two costs $500.', '$500'],
])('unticks %s, and does not recommend it', async (_, page, price) => {
  const { report, detail } = await shelves({ 'amazon.com': page }, [{ name: 'Alder One', price }]);
  const [product] = report?.proposal?.suggestions[0].children ?? [];
  expect(product.fieldDoubts?.cost).toBeTruthy();
  const { quote = '', marked } = product.evidence?.cost ?? {};
  expect(quote.slice(marked?.start, marked?.end)).toBe(price);
  expect(detail.recommendation).toBeUndefined();
});

it('flags a name that the answer does not write', async () => {
  const { report, detail } = await shelves({ 'amazon.com': '**Alder One**: $700.' }, [
    { name: 'Zephyr Z9', price: '$700' },
  ]);
  expect(report?.proposal?.suggestions[0].children?.[0].doubt).toContain('Zephyr Z9');
  expect(detail.recommendation).toBeUndefined();
});

it("takes the model's empty list as final", async () => {
  const { detail } = await shelves({ 'amazon.com': '**RTX 4060 laptop sleeve**: $25.' }, []);
  expect(detail.products).toEqual([]);
});

it('passes over what the model finds unsuitable, and says so', async () => {
  const { report } = await shelves(
    { 'amazon.com': '**Alder One**: $700, with an RTX 3050.', ...DEARER_PAGE },
    [{ name: 'Alder One', price: '$700' }, DEARER],
    { products: [], unsuitable: [1] },
  );
  expect(report?.summary).toMatch(/Birch Two.*1 cheaper offer is not what you asked for/);
});

it('reads an untidy page, and shows only its whole sentences', async () => {
  const reads: Read[] = [
    { name: 'Zephyr 5 laptop', price: '$849.99', stock: ['in stock', 'In stock'] },
    { name: 'Zephyr 5 Pro laptop', price: '$1,099', stock: ['out of stock', 'out of stock'] },
    { name: 'Corvid V 15 laptop', price: '$779.00', stock: ['in stock', 'In stock'] },
    { name: 'Corvid V 16 laptop', price: '$879.00' },
  ];
  const { report, detail } = await shop({
    override: (request) => {
      const [url = ''] = request.readUrls;
      if (url.includes('amazon')) return { ...SHELF, visits: [{ url, retrieved: true }] };
      const offers = request.prompt.includes('Corvid') ? reads : [];
      return (
        request.schemaName === 'offers' && {
          json: { offers: offers.map((one) => selected(request, one)) },
        }
      );
    },
  });
  expect(
    detail.products.map(({ offers: [{ price, stock, doubts }] }) => [price.amount, stock, doubts]),
  ).toEqual([
    [779, 'in stock', {}],
    [849.99, 'in stock', {}],
    [879, 'unknown', {}],
    [1099, 'out of stock', {}],
  ]);
  const { prompt = '' } =
    runs.sent('structure').find((sent) => sent.prompt.includes('Corvid')) ?? {};
  for (const { detail: sentence } of report?.sections[0].findings ?? [])
    expect(prompt).toContain(`] ${sentence}\n`);
});

it('counts only the prices that the model selects toward the expected range', async () => {
  const advice = 'Such laptops cost between $850 and $1,100, and a sleeve costs $40.';
  const { detail } = await shop({
    override: ({ kind, schemaName }) => {
      if (kind === 'search') return cited(`⟦guide|${advice}⟧`);
      const prices = [{ sentence: 1, words: 'between $850 and $1,100' }];
      return schemaName === 'shopping_insights' && { json: { lookFor: [], prices } };
    },
  });
  expect(detail.assessment?.expected).toEqual({ low: 850, high: 1100, currency: 'USD' });
});

it('leaves a supply’s price out of the expected range, and says so', async () => {
  const { detail } = await shop({
    override: ({ kind, schemaName }) => {
      if (kind === 'search')
        return cited(
          '⟦guide|Laptops run between $850 and $1,100. Toner costs about $45. Expect to pay $800.⟧',
        );
      const prices = ['between $850 and $1,100', '$45', '$800'].map((words, index) => ({
        sentence: index + 1,
        words,
      }));
      return schemaName === 'shopping_insights' && { json: { lookFor: [], prices } };
    },
  });
  expect(detail.assessment?.expected).toMatchObject({ low: 800, high: 1100 });
  expect(detail.intelligence.insights[1].doubt).toMatch(/something else.*does not count/);
});

describe('delivery', () => {
  const withDelivery = (price: string, delivery?: string) =>
    shelves({ 'amazon.com': `**Alder One**: ${price} + $34.99 shipping.`, ...DEARER_PAGE }, [
      { name: 'Alder One', price, delivery },
      DEARER,
    ]);

  it.each([
    ['$819.99', /^Recommended: Birch Two.*where a charge is stated \(none for this offer\)/],
    ['$719.99', /^Recommended: Alder One.*where a charge is stated \(\$34.99 for this offer\)/],
  ])('is added to %s before the offers are ranked', async (price, summary) => {
    expect((await withDelivery(price, '$34.99 shipping')).report?.summary).toMatch(summary);
  });

  it('counts against the budget', async () => {
    const { detail } = await withDelivery('$889.99', '$34.99');
    expect(detail.products[1].offers[0]).toMatchObject({ name: 'Alder One', budget: 'over' });
  });

  it('is said to be left out when none was read, and flagged when it was miscopied', async () => {
    expect((await withDelivery('$819.99')).report?.summary).toContain('without delivery or tax');
    expect((await withDelivery('$819.99', '$43.99')).report?.summary).toMatch(
      /Birch Two.*to be checked/,
    );
  });
});

it('names a pack that costs less per item, and recommends it to who asks for that', async () => {
  const { run, report } = await shelves(
    { 'amazon.com': '**Alder Toner** 2-pack: $79.99.', 'newegg.com': '**Alder Toner**: $47.49.' },
    [
      { name: 'Alder Toner', price: '$79.99', pack: '2-pack' },
      { name: 'Alder Toner', price: '$47.49' },
    ],
    { products: [{ offers: [1, 2] }] },
  );
  expect(report?.summary).toMatch(
    /\$47.49 at Newegg.*Amazon costs less per item: \$40, in a pack of 2/,
  );
  const perItem = resultOf(withCorrections(run, { priority: 'cheapest per item' }));
  expect(perItem.report?.summary).toMatch(/\$79.99 at Amazon. It is the cheapest per item/);
  expect(perItem.detail.products[1].name).toBe('Alder Toner (pack of 2)');
  const six = withCorrections(run, { budget: { amount: 250, currency: 'USD' }, items: 6 });
  expect(six.report?.summary).toMatch(/at Amazon. It is the only suitable.*\$250 for 6 items/);
});

it('keeps a condition whose words were miscopied, and flags it', async () => {
  const { detail } = await shelves({ 'amazon.com': '**Alder One** (Renewed): $700.' }, [
    { name: 'Alder One', price: '$700', condition: ['refurbished', 'Refurbished'] },
  ]);
  expect(detail.products[0].offers[0]).toMatchObject({
    condition: 'refurbished',
    doubts: { condition: expect.stringContaining('took it for refurbished') },
  });
  expect(detail.recommendation).toBeUndefined();
});

it('flags an unwritten name on each of its findings, beside any other doubt', async () => {
  const { report } = await shelves(
    { 'amazon.com': '**Alder One**: List price $899, now $799. In stock.' },
    [{ name: 'Zephyr', price: '$899', stock: ['in stock', 'In stock'] }],
  );
  expect(report?.sections[0].findings.map(({ doubt }) => doubt)).toEqual([
    expect.stringMatching(/^Th.+\. The answer does not use the name “Zephyr”/),
    'The answer does not use the name “Zephyr”.',
  ]);
});

it('writes a cell’s price with the currency and scale of its heading', async () => {
  const table = '| Model | Price (USD thousands) |\n|---|---|\n| Alder One | 42 |';
  const { detail } = await shelves({ 'amazon.com': table }, [{ name: 'Alder One', price: '42' }]);
  expect(detail.products[0].offers[0].priceAsWritten).toBe('$42,000');
});
