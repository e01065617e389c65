// @vitest-environment node
import { describe, expect, it } from 'vitest';
import * as answers from '../../../test/scenarios/answers';
import type { Script } from '../../../test/stand-in';
import { type Account, requestFor, runFor, useRuns } from '../../../test/support/runs';
import type { Suggestion } from '../../merge/proposal';
import { Tree } from '../../tree/tree';
import { topicWorkflow } from '../topic/workflow';

const {
  WIKIS,
  WIKI_TABLE,
  ONE_MARKER,
  QUOTES,
  TERSE,
  GERMAN,
  SPANISH,
  JAPANESE,
  ARABIC,
  LIFE,
  PAPERS,
  SHELF,
} = answers;
const runs = useRuns();
const patternOf = (answer: Script) =>
  new Map([
    [LIFE, 'lifetree'],
    [PAPERS, 'thesis'],
  ]).get(answer) ?? 'capex';

async function research(answer: Script, reply: object | null, account: Account = 'gemini') {
  const structured = reply ? { json: { summary: '', findings: [], ...reply } } : { text: 'Sure!' };
  runs.standIn.respond(({ kind }) => (kind === 'structure' ? structured : answer));
  const tree = Tree.empty('Plan', { pattern: patternOf(answer), currency: 'USD' });
  const run = runFor(topicWorkflow, requestFor('Research the options', { tree }));
  const { report } = await runs.finish(topicWorkflow, run, [account]);
  return {
    findings: report?.sections[0]?.findings ?? [],
    nodes: report?.proposal?.suggestions ?? [],
  };
}

/** The values that would be filled unasked. */
function filled({ fields = {}, fieldDoubts = {}, doubt }: Suggestion) {
  return Object.entries(doubt ? {} : fields)
    .filter(([key]) => !fieldDoubts[key])
    .map(([, value]) => (typeof value === 'object' ? Object.values(value).join(' ') : value))
    .sort()
    .join('; ');
}

describe.each(['gemini', 'openai'] as const)('the local split, with %s', (account) => {
  it.each([
    [
      'terse lines',
      TERSE,
      { 'Transformer T1': '120000 USD; 40 weeks', 'Transformer T2': '135000 USD; 52 weeks' },
    ],
    [
      'nested bullets and tiers',
      WIKIS,
      { Alder: '10 USD user/mo', 'Birch Docs': '8 USD user/mo', Cedar: '4 USD mo' },
    ],
    [
      'paragraphs',
      ONE_MARKER,
      {
        Quorvex: '5200 EUR; 6–8 weeks',
        Halden: '14 weeks; 4700 EUR',
        Nimbral: '0.11 EUR W',
        Tessaly: '0.09 EUR W',
      },
    ],
    [
      'ranges and rates',
      QUOTES,
      {
        'Quorvex T9 transformer': '220000 USD; 52 to 60 weeks',
        'Halden modules': '0.27 USD W; 4 weeks',
        'Nimbral trackers': '1200000 USD; Nimbral Systems',
        Tariffs: '',
      },
    ],
    [
      'German',
      GERMAN,
      { 'Kranbau Huber': '1250.5 EUR day; 3 bis 5 Werktage', 'Lindner GmbH': '980 EUR day' },
    ],
    [
      'Spanish',
      SPANISH,
      { 'Grúas Giralda': '450 EUR day', 'Elevaciones Triana': '1800 EUR mo; 2 semanas' },
    ],
    ['Japanese', JAPANESE, { 山田重機: '3000000 JPY; 6週間', 佐藤建機: '450000 JPY mo' }],
    ['Arabic', ARABIC, { 'شركة النور': '45000 SAR; 6 أسابيع', 'مؤسسة الفجر': '12000 USD' }],
    [
      'a life',
      LIFE,
      { Birth: '15 August 1869', 'Bridge at Calder (c. 1902)': '1902', Death: 'May 5, 1941' },
    ],
    ['papers', PAPERS, { 'Okafor et al. (2021)': '', 'Lindqvist and Rao (2023)': '' }],
    [
      'sale prices',
      SHELF,
      {
        'Zephyr 5 laptop (RTX 4060, 16GB)': '849.99 USD',
        'Zephyr 5 Pro laptop (RTX 4060, 32GB)': '1099 USD',
        'Corvid V 15 laptop': '779 USD',
        'Corvid V 16 laptop': '879 USD',
      },
    ],
  ])('reads %s', async (_, answer, expected) => {
    const { nodes, findings } = await research(answer, null, account);
    expect(Object.fromEntries(nodes.map((node) => [node.name, filled(node)]))).toEqual(expected);
    expect(nodes.filter(({ doubt, fieldDoubts }) => doubt || fieldDoubts?.description)).toEqual([]);
    expect(findings.filter(({ doubt }) => doubt && !/no source/.test(doubt))).toEqual([]);
  });
});

it("gives a table's figures the units of their headers", async () => {
  const { nodes } = await research(WIKI_TABLE, null);
  expect(nodes.map(filled)).toEqual(['10 USD user/mo; 2 days', '5 days; 8 USD user/mo']);
});

const THINGS = new Map([
  [WIKIS, ['Alder', 'Birch Docs', 'Cedar']],
  [ONE_MARKER, ['Quorvex', 'Halden', 'Nimbral', 'Tessaly']],
  [SHELF, ['Corvid V 16', 'Corvid V 15', 'Zephyr 5 Pro', 'Zephyr 5']],
  [QUOTES, ['Quorvex T9', 'Halden modules', 'Nimbral trackers']],
  [LIFE, ['Death']],
]);

/** A node of this name, after the answer's other things. */
function among(answer: Script, node: { name: string; [key: string]: unknown }) {
  const others = (THINGS.get(answer) ?? []).filter((name) => name !== node.name);
  return [...others.map((name) => ({ name, sources: [1] })), node];
}

async function sourcesOf(answer: Script, topic: string, detail: string, sources: unknown) {
  const findings = [{ topic, detail, sources }];
  const suggestedNodes = (THINGS.get(answer) ?? []).map((name) => ({ name }));
  const result = await research(answer, { findings, suggestedNodes });
  const finding = result.findings.find((each) => each.topic === topic);
  return finding?.sources.map(({ domain }) => domain[0]).join();
}

describe('a finding', () => {
  it.each(
    [
      [WIKIS, 'Alder', 'Brings docs, tables and automation together.', [1], 'a'],
      [
        WIKIS,
        'Alder pricing',
        'Paid plans begin at $10 per user a month on annual billing, or $12 month to month.',
        [1],
        'a',
      ],
      [WIKIS, 'Alder', 'Cannot be used offline.', [1], 'a'],
      [WIKIS, 'Alder', 'Offline mode is unavailable.', [1], 'a'],
      [WIKIS, 'Birch Docs', 'A wiki for teams, backed by $40M of funding.', [2, 3], 'b,c'],
      [WIKIS, 'Price rise', 'Birch Docs went from $6 to $8 per user per month.', ['2'], 'b'],
      [WIKIS, 'Cedar', 'Open source, with notes kept locally; syncing is $4/month.', '[4]', 'd'],
      [WIKIS, 'Cedar', 'Keeps notes on the device and is open source.', null, 'd'],
      [
        WIKIS,
        'Cedar',
        'Un editor de código abierto que guarda las notas en el dispositivo.',
        [4],
        'd',
      ],
      [WIKIS, 'Preise', 'Die Synchronisierung von Cedar kostet 4 $ pro Monat.', [4], 'd'],
      [WIKIS, 'Alder', '文書と表と自動化を一つにまとめたツールです。', [1], 'a'],
      [ONE_MARKER, 'Halden', 'The Norwegian firm asks EUR 4,700 and needs 14 weeks.', [1], 'a'],
      [ONE_MARKER, 'Mounting', 'Tessaly (€0.09/W) undercuts Nimbral (€0.11/W).', [2], 'b'],
      [
        QUOTES,
        'Transformer supply',
        'Expect to wait 52-60 weeks and pay $180k to $220k.',
        [1],
        'a',
      ],
      [QUOTES, 'Module prices', 'Fell from $0.31/W to $0.27/W.', [2], 'b'],
      [QUOTES, 'Trade policy', 'A 50 percent duty applies to imported cells.', [4], 'd'],
      [GERMAN, 'Huber', 'A 50-tonne crane is about €1,250.50 a day.', [1], 'a'],
      [GERMAN, 'Lindner', 'Keine Lieferung nach Österreich; Tagessatz 980 €.', [2], 'b'],
      [SPANISH, 'Triana', 'Grúa torre por 1800 euros mensuales.', [2], 'b'],
      [JAPANESE, 'Yamada', 'The price is ¥3,000,000 and it takes 6 weeks.', [1], 'a'],
      [JAPANESE, '山田重機', '納期は6週間、費用は300万円。', [1], 'a'],
      [ARABIC, 'النور', 'سعر المولد 45,000 ريال سعودي.', [1], 'a'],
      [LIFE, 'Early life', 'Born in Leeds on 1869-08-15.', [1], 'a'],
      [
        PAPERS,
        'Spacing helps',
        'Recall improved 23% among 412 participants (Okafor et al., 2021).',
        [1],
        'a',
      ],
      [PAPERS, 'Transfer', 'Lindqvist & Rao (2023) did not find an effect on transfer.', [2], 'b'],
      [SHELF, 'Zephyr 5 Pro', 'Reduced to $1,099 from $1,299, but sold out.', [1], 'a'],
    ].map(([answer, ...rest]) => [...rest, answer]),
  )('keeps its citation as "%s: %s"', async (topic, detail, numbers, expected, answer) => {
    expect(await sourcesOf(answer, topic, detail, numbers)).toBe(expected);
  });

  it.each(
    [
      [WIKIS, 'Alder', 'Offers an offline mode.', [1]],
      [WIKIS, 'Alder', 'Regulators fined it over privacy breaches.', [1]],
      [WIKIS, 'Alder', 'Plus costs $10 per user per year.', [1]],
      [WIKIS, 'Alder', 'Business costs $8 per user per month.', [1, 2]],
      [WIKIS, 'Birch Docs', 'Business costs $6.', [2]],
      [WIKIS, 'Birch Docs', 'A team wiki with no real-time editing.', [2]],
      [WIKIS, 'Cedar', 'An open-source editor made by Larkspur.', [4]],
      [WIKIS, 'Cedar', 'La sincronización cuesta 9 $ al mes.', [4]],
      [ONE_MARKER, 'Halden', 'Its inverter costs €5,200.', [1]],
      [ONE_MARKER, 'Halden', 'Its 100 kW model costs €5,200, and delivery takes 6–8 weeks.', [1]],
      [ONE_MARKER, 'Tessaly', 'Mounting is €0.11 per watt.', [2]],
      [QUOTES, 'Halden modules', 'They sell for $0.27/kW.', [2]],
      [QUOTES, 'Tariffs', 'Prices could rise by 12%.', [4]],
      [GERMAN, 'Lindner GmbH', 'Liefert nach Österreich.', [2]],
      [JAPANESE, '佐藤建機', '海外にも発送します。', [2]],
      [LIFE, 'Birth', 'Born in Leeds on 15 August 1896.', [1]],
      [PAPERS, 'Transfer', 'Lindqvist and Rao (2023) report an effect on transfer.', [2]],
      [SHELF, 'Zephyr 5', 'Costs $999.99.', [1]],
    ].map(([answer, ...rest]) => [...rest, answer]),
  )('loses its citation as "%s: %s"', async (topic, detail, numbers, answer) => {
    expect(await sourcesOf(answer, topic, detail, numbers)).toBe('');
  });
});

describe('a value', () => {
  it.each(
    [
      [
        WIKIS,
        'Alder',
        { cost: 'Free; Plus $10/user/month billed annually ($12 monthly)' },
        '10 USD user/mo',
      ],
      [WIKIS, 'Alder', { cost: 18 }, '18 USD user/mo'],
      [
        WIKIS,
        'Birch Docs',
        { cost: { amount: 8, currency: 'USD' }, vendor: 'Birch' },
        '8 USD user/mo; Birch',
      ],
      [WIKIS, 'Cedar', { cost: '$4/year', leadTime: 'N/A' }, '4 USD mo'],
      [WIKI_TABLE, 'Alder', { cost: '$10' }, '10 USD user/mo'],
      [
        ONE_MARKER,
        'Halden',
        { cost: 'EUR 4700', leadTime: 14, vendor: 'Halden AS' },
        '14 weeks; 4700 EUR; Halden AS',
      ],
      [ONE_MARKER, 'Quorvex', { leadTime: '6 to 8 weeks' }, '6 to 8 weeks'],
      [ONE_MARKER, 'Tessaly', { cost: '€0.09 per watt' }, '0.09 EUR W'],
      [QUOTES, 'Quorvex T9', { cost: '$180,000–$220,000' }, '220000 USD'],
      [QUOTES, 'Nimbral trackers', { cost: '1,200,000 USD' }, '1200000 USD'],
      [
        QUOTES,
        'Import Duties',
        { risk: 'Duties of 50% on cells from abroad' },
        'Duties of 50% on cells from abroad',
      ],
      [
        GERMAN,
        'Huber',
        { cost: '€1,250.50/day', leadTime: '3-5 days' },
        '1250.5 EUR day; 3-5 days',
      ],
      [JAPANESE, '山田重機', { cost: '300万円', leadTime: '6 weeks' }, '3000000 JPY; 6 weeks'],
      [
        LIFE,
        'Born in Leeds',
        { eventDate: '1869-08-15', location: 'Leeds, England', confidence: 'exact' },
        '1869-08-15; Exact; Leeds, England',
      ],
      [PAPERS, 'Spaced practice', { citations: 'Okafor et al., 2021' }, 'Okafor et al., 2021'],
      [SHELF, 'Zephyr 5', { cost: '$849.99' }, '849.99 USD'],
      [SHELF, 'Zephyr 5 Pro', { cost: '$1,099' }, '1099 USD'],

      [WIKIS, 'Birch Docs', { cost: '$40 million' }, ''],
      [WIKIS, 'Birch Docs', { cost: '$6' }, ''],
      [WIKIS, 'Cedar', { cost: '$10', vendor: 'Larkspur Editor' }, ''],
      [ONE_MARKER, 'Halden', { cost: '€5,200', leadTime: '6–8 weeks' }, ''],
      [ONE_MARKER, 'Quorvex', { cost: '€4,700', leadTime: '6–8 months' }, ''],
      [ONE_MARKER, 'Nimbral', { cost: '€0.09/W' }, ''],
      [ONE_MARKER, 'Voltara Inverters', { cost: '€5,200' }, ''],
      [QUOTES, 'Halden modules', { cost: '$0.31/W', leadTime: '25 years' }, ''],
      [QUOTES, 'Quorvex T7', { cost: '$220,000' }, ''],
      [LIFE, 'Birth', { eventDate: '1941-05-05', location: 'York' }, ''],
      [PAPERS, 'Spaced practice', { citations: 'Okafor et al., 2019' }, ''],
      [SHELF, 'Zephyr 5', { cost: '$1,099' }, ''],
      [SHELF, 'Zephyr 5', { cost: '$999.99' }, ''],
      [SHELF, 'Zephyr 5 Pro', { cost: '$200' }, ''],
      [SHELF, 'Corvid V 15', { cost: '$879' }, ''],
    ].map(([answer, ...rest]) => [...rest, answer]),
  )('of %s given as %j fills "%s"', async (name, fields, expected, answer) => {
    const node = { name, description: null, sources: [1, 2, 3, 4], fields };
    const { nodes } = await research(answer, { suggestedNodes: among(answer, node) });
    expect(nodes.filter((each) => each.name === name).map(filled)).toEqual([expected]);
  });

  it("of one product's tier is not taken from another's tier of the same name", async () => {
    const tier = (cost: string) => [{ name: 'Business', sources: [1, 2], fields: { cost } }];
    const suggestedNodes = [
      { name: 'Alder', sources: [1], children: tier('$8') },
      { name: 'Birch Docs', sources: [2], children: tier('$8') },
    ];
    const { nodes } = await research(WIKIS, { suggestedNodes });
    expect(nodes.flatMap(({ children = [] }) => children.map(filled))).toEqual([
      '',
      '8 USD user/mo',
    ]);
  });
});

it('does not cite a vendor that the answer never names', async () => {
  const node = { name: 'Voltara Inverters', description: 'A leading supplier.', sources: [1] };
  const { nodes } = await research(ONE_MARKER, { suggestedNodes: among(ONE_MARKER, node) });
  expect(nodes.at(-1)).toMatchObject({ sources: [], doubt: expect.stringContaining('Voltara') });
});

it('gives a node the same key wherever it stands in the reply', async () => {
  const keysOf = async (names: string[]) => {
    const { nodes } = await research(WIKIS, { suggestedNodes: names.map((name) => ({ name })) });
    return nodes.map(({ key }) => key);
  };
  const first = await keysOf(['Alder', 'Cedar']);
  expect(await keysOf(['Cedar', 'Alder'])).toEqual(first.toReversed());
});
