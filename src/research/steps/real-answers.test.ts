// @vitest-environment node
import { describe, expect, it } from 'vitest';
import * as answers from '../../../test/scenarios/answers';
import { pointAt } from '../../../test/scenarios/selecting';
import type { Script, StandInRequest } from '../../../test/stand-in';
import { type Account, requestFor, runFor, useRuns } from '../../../test/support/runs';
import { topicWorkflow } from '../../features/topic/workflow';
import type { Suggestion } from '../../merge/proposal';
import { Tree } from '../../tree/tree';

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

type Reply = (request: StandInRequest) => object;

async function research(answer: Script, reply: Reply | null, account: Account = 'gemini') {
  runs.standIn.respond((request) => {
    if (request.kind !== 'structure') return answer;
    return reply ? { json: { findings: [], ...reply(request) } } : { text: 'Sure!' };
  });
  const tree = Tree.empty('Plan', { pattern: patternOf(answer), currency: 'USD' });
  const run = runFor(topicWorkflow, requestFor('Research the options', { tree }));
  const { report } = await runs.finish(topicWorkflow, run, [account]);
  return {
    findings: report?.sections[0]?.findings ?? [],
    nodes: report?.proposal?.suggestions ?? [],
  };
}

const listed = (values: unknown[]) =>
  values
    .map((value) => (typeof value === 'object' ? Object.values(value).join(' ') : value))
    .sort()
    .join('; ');

const offered = ({ fields = {} }: Suggestion) => listed(Object.values(fields));

/** The values that would be filled unasked. */
function filled({ fields = {}, fieldDoubts = {}, doubt }: Suggestion) {
  return listed(
    Object.keys(doubt ? {} : fields).flatMap((key) => (fieldDoubts[key] ? [] : [fields[key]])),
  );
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
      },
    ],
    [
      'ranges and rates',
      QUOTES,
      {
        'Quorvex T9 transformer': '220000 USD 180000; 52 to 60 weeks',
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
    ['Arabic', ARABIC, { 'شركة النور': '45000 SAR; ٦ أسابيع', 'مؤسسة الفجر': '12000 USD' }],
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
    expect(Object.fromEntries(nodes.map((node) => [node.name, offered(node)]))).toEqual(expected);
    expect(nodes.map(filled).join('')).toBe('');
    expect(nodes.filter(({ doubt, fieldDoubts }) => doubt || fieldDoubts?.description)).toEqual([]);
    expect(findings.filter(({ doubt }) => doubt && !/no source/.test(doubt))).toEqual([]);
  });
});

it("gives a table's figures the units of their headers", async () => {
  const { nodes } = await research(WIKI_TABLE, null);
  expect(nodes.map(offered)).toEqual(['10 USD user/mo; 2 days', '5 days; 8 USD user/mo']);
});

const THINGS = new Map([
  [WIKIS, ['Alder', 'Birch Docs', 'Cedar']],
  [ONE_MARKER, ['Quorvex', 'Halden', 'Nimbral', 'Tessaly']],
  [SHELF, ['Corvid V 16', 'Corvid V 15', 'Zephyr 5 Pro', 'Zephyr 5']],
  [QUOTES, ['Quorvex T9', 'Halden modules', 'Nimbral trackers']],
  [LIFE, ['Death']],
]);

/** A node with one value, after the answer's other things. */
function among(
  answer: Script,
  name: string,
  field: string,
  ...words: [string, ...string[]]
): Reply {
  const others = (THINGS.get(answer) ?? []).filter((other) => other !== name);
  return (request) => ({
    suggestedNodes: [
      ...others.map((other) => ({ name: other, sentences: [] })),
      { name, sentences: [], values: [{ field, ...pointAt(request, ...words) }] },
    ],
  });
}

describe('a value', () => {
  it.each(
    [
      [WIKIS, 'Alder', 'cost', '$10', '10 USD user/mo'],
      [WIKIS, 'Alder', 'cost', '18', '18 USD user/mo'],
      [WIKIS, 'Birch Docs', 'cost', '$8 per user', '8 USD user/mo'],
      [WIKIS, 'Cedar', 'cost', 'Sync costs $4 a month.', '4 USD mo'],
      [WIKI_TABLE, 'Alder', 'cost', '$10', '10 USD user/mo'],
      [WIKI_TABLE, 'Birch Docs', 'leadTime', '5', '5 days'],
      [ONE_MARKER, 'Halden', 'cost', '€4,700', '4700 EUR'],
      [ONE_MARKER, 'Halden', 'leadTime', '14', '14 weeks'],
      [ONE_MARKER, 'Quorvex', 'leadTime', '8 weeks', '6–8 weeks'],
      [ONE_MARKER, 'Tessaly', 'cost', '€0.09', '0.09 EUR W'],
      [QUOTES, 'Quorvex T9', 'cost', '$180,000–$220,000', '220000 USD 180000'],
      [QUOTES, 'Halden modules', 'leadTime', '4 weeks', '4 weeks'],
      [QUOTES, 'Nimbral trackers', 'cost', '$1.2', '1200000 USD'],
      [QUOTES, 'Nimbral trackers', 'vendor', 'Nimbral Systems', 'Nimbral Systems'],
      [GERMAN, 'Huber', 'cost', '1.250,50 €', '1250.5 EUR day'],
      [JAPANESE, '山田重機', 'cost', '300万円', '3000000 JPY'],
      [JAPANESE, '山田重機', 'leadTime', '6週間', '6週間'],
      [LIFE, 'Birth', 'location', 'Leeds', 'Leeds'],
      [SHELF, 'Zephyr 5', 'cost', '$849.99', '849.99 USD'],
      [SHELF, 'Zephyr 5 Pro', 'cost', 'Was $1,299, now $1,099', '1099 USD'],
      [SHELF, 'Corvid V 15', 'cost', '$779.00', '779 USD'],
      [SHELF, 'Corvid V 16', 'cost', '$879.00', '879 USD'],

      [WIKIS, 'Birch Docs', 'cost', '$40 million', ''],
      [WIKIS, 'Birch Docs', 'cost', '$6', ''],
      [WIKIS, 'Cedar', 'cost', '$10', ''],
      [ONE_MARKER, 'Halden', 'cost', '€5,200', ''],
      [ONE_MARKER, 'Halden', 'leadTime', '6–8 weeks', ''],
      [ONE_MARKER, 'Quorvex', 'cost', '€4,700', ''],
      [ONE_MARKER, 'Nimbral', 'cost', '€0.09/W', ''],
      [ONE_MARKER, 'Voltara Inverters', 'cost', '€5,200', ''],
      [QUOTES, 'Quorvex T9', 'cost', '$180,000', ''],
      [QUOTES, 'Halden modules', 'cost', '$0.31/W', ''],
      [QUOTES, 'Halden modules', 'leadTime', '25-year', ''],
      [QUOTES, 'Quorvex T7', 'cost', '$220,000', ''],
      [LIFE, 'Birth', 'location', 'York', ''],
      [SHELF, 'Zephyr 5', 'cost', '$1,099', ''],
      [SHELF, 'Zephyr 5', 'cost', '$999.99', ''],
      [SHELF, 'Zephyr 5 Pro', 'cost', '$200', ''],
      [SHELF, 'Corvid V 15', 'cost', '$879', ''],
      [SHELF, 'Corvid V 16', 'cost', '$19.99', ''],
    ].map(([answer, ...rest]) => [...rest, answer]),
  )('of %s, %s, at "%s" fills "%s"', async (name, field, words, expected, answer) => {
    const { nodes } = await research(answer, among(answer, name, field, words));
    const own = nodes.filter((each) => each.name === name);
    expect(own.map(filled)).toEqual([expected]);
    // A guard only unticks.
    expect(own.map(offered)).not.toEqual(['']);
  });

  it("of one product's tier is not taken from another's tier of the same name", async () => {
    const { nodes } = await research(WIKIS, (request) => {
      const values = [{ field: 'cost', ...pointAt(request, '$8') }];
      const children = [{ name: 'Business', sentences: [], values }];
      return {
        suggestedNodes: ['Alder', 'Birch Docs'].map((name) => ({ name, sentences: [], children })),
      };
    });
    expect(nodes.flatMap(({ children = [] }) => children.map(filled))).toEqual([
      '',
      '8 USD user/mo',
    ]);
  });
});

it("unticks a description that is made of another thing's sentences", async () => {
  const { nodes } = await research(ONE_MARKER, () => ({
    suggestedNodes: [
      { name: 'Quorvex', sentences: [1, 4] },
      { name: 'Halden', sentences: [3, 4] },
    ],
  }));
  expect(nodes.map(({ fieldDoubts }) => fieldDoubts?.description)).toEqual([
    'Some of this may be about Halden.',
    undefined,
  ]);
});

it('gives a node the same key wherever it stands in the reply', async () => {
  const keysOf = async (names: string[]) => {
    const suggestedNodes = names.map((name) => ({ name, sentences: [1] }));
    const { nodes } = await research(WIKIS, () => ({ suggestedNodes }));
    return nodes.map(({ key }) => key);
  };
  const first = await keysOf(['Alder', 'Cedar']);
  expect(await keysOf(['Cedar', 'Alder'])).toEqual(first.toReversed());
});
