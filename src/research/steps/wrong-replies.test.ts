// @vitest-environment node
// Replies that are wrong or awkward, on answers whose right reading is known.
import { describe, expect, it } from 'vitest';
import { cited } from '../../../test/scenarios/answers';
import { numberOf, pointAt } from '../../../test/scenarios/selecting';
import type { Script, StandInRequest } from '../../../test/stand-in';
import { accept, planOf } from '../../../test/support/plans';
import { type Account, requestFor, runFor, useRuns } from '../../../test/support/runs';
import { columnWorkflow } from '../../features/column/workflow';
import { enrichWorkflow } from '../../features/enrich/workflow';
import { refreshWorkflow } from '../../features/refresh/workflow';
import { topicWorkflow } from '../../features/topic/workflow';
import { Tree } from '../../tree/tree';
import { withReply } from '../run-changes';
import { toResearchResult } from './research-result';

const runs = useRuns();
const whole = (text: string): Script => ({ prose: [{ text, sources: ['https://a.example/'] }] });

type Reply = (request: StandInRequest) => unknown;

function respond(answer: Script, reply: Reply) {
  runs.standIn.respond((sent) => (sent.kind === 'structure' ? { json: reply(sent) } : answer));
}

async function research(
  answer: Script,
  reply: Reply,
  account: Account = 'gemini',
  locale = 'en-US',
) {
  respond(answer, reply);
  const tree = Tree.empty('Plan', { pattern: 'capex', currency: 'USD' });
  const request = requestFor('Research ovens', { tree, locale });
  const run = await runs.finish(topicWorkflow, runFor(topicWorkflow, request), [account]);
  return { run, nodes: run.report?.proposal?.suggestions ?? [], result: toResearchResult(run) };
}

/** A node with one value, found by its words and by other parts of its sentence. */
const node = (
  request: StandInRequest,
  name: string,
  field: string,
  ...words: [string, ...string[]]
) => ({
  name,
  sentences: [],
  values: [{ field, ...pointAt(request, ...words) }],
});

const nodes = (...suggestedNodes: object[]) => ({ findings: [], suggestedNodes });

describe.each(['gemini', 'openai', 'anthropic'] as const)('with %s', (account) => {
  it.each([
    ['The Alder oven is approved for outdoor use.', 'banned for outdoor use'],
    ['Oven prices rose 12% last year.', 'Oven prices fell 12%'],
    ['Delivery takes at least 6 weeks.', 'at most 6 weeks'],
    ['Alder ships to Canada.', 'Alder ships to Mexico'],
    ['Alder bought Birch in 2025.', 'Birch bought Alder'],
    ['The glass is not covered by warranty.', 'covered by warranty'],
    ['The glass is not covered by warranty.', 'The glass is covered'],
  ])('shows "%s" although the reply says "%s"', async (sentence, twisted) => {
    const prose = { sentences: [1], detail: twisted, description: twisted };
    const { result } = await research(
      whole(sentence),
      () => ({
        summary: [1],
        findings: [{ topic: twisted, ...prose }],
        suggestedNodes: [{ name: twisted, ...prose }],
      }),
      account,
    );
    expect(result).toMatchObject({
      summary: sentence,
      findings: [{ topic: expect.not.stringMatching(`^${twisted}$`), detail: sentence }],
      suggestedNodes: [{ description: sentence }],
      unticked: [{ name: twisted, reason: expect.stringContaining('does not use') }],
    });
  });

  const IN_COLUMNS =
    '| Feature | Alder | Birch |\n|---|---|---|\n| Price | ⟦a|$4,200⟧ | ⟦b|$3,900⟧ |\n| Lead time | ⟦a|6 weeks⟧ | ⟦b|8 weeks⟧ |\n';

  it('gives each cell of a table its headings and its own source', async () => {
    const { result, nodes: found } = await research(
      cited(IN_COLUMNS),
      (sent) => nodes(node(sent, 'Alder', 'cost', '$4,200'), node(sent, 'Birch', 'cost', '$3,900')),
      account,
    );
    expect(result.suggestedNodes.map(({ fields }) => fields?.cost)).toEqual([4200, 3900]);
    expect(
      found.map(({ evidence }) => [evidence?.cost.quote, evidence?.cost.source.domain]),
    ).toEqual([
      ['Price — Alder: $4,200', 'a.example'],
      ['Price — Birch: $3,900', 'b.example'],
    ]);
  });

  it("fills nothing from the next column's cell", async () => {
    const { result } = await research(
      cited(IN_COLUMNS),
      (sent) => nodes({ name: 'Alder', sentences: [1] }, node(sent, 'Birch', 'cost', '$4,200')),
      account,
    );
    expect(result.unticked).toMatchObject([{ name: 'Birch', fields: { cost: 4200 } }]);
    expect(result.suggestedNodes[1].fields).toEqual({});
  });
});

it('has no summary but sentences of the answer', async () => {
  const text = 'Four ovens are on sale. Alder costs $9,000. Birch costs $4,000.';
  const reply = {
    summary: 'Alder is the cheapest.',
    findings: [{ topic: 'Alder', sentences: [2] }],
  };
  expect((await research(whole(text), () => reply)).result.summary).toBe(text);
});

describe('a guard unticks, and keeps the sentence of', () => {
  it.each([
    ['Alder', 'leadTime', '2-year', 'Alder has a 2-year parts and labor warranty.'],
    ['Alder', 'leadTime', '2 years', 'Alder ships in 4 weeks and includes a warranty of 2 years.'],
    ['Alder', 'cost', '$3,000', 'Alder qualifies for rebates of up to $3,000.'],
    ['Alder', 'cost', '$3,000', 'Alder costs $9,000 before a $3,000 utility rebate.'],
    ['Alder', 'cost', '$41,000', 'Alder is at list $41,000, now $36,480.'],
    ['Alder', 'cost', '$41,000', 'Alder lists at $41,000 but now sells for $36,480.'],
    ['Alder', 'cost', '$41,000', 'Alder previously sold for about $41,000.'],
    ['Stand', 'cost', '$4,500', 'Extras are installation $4,500, a stand $2,100.'],
    ['Stand', 'cost', '$4,500', 'A hood is $4,500, and a stand is $2,100.'],
    ['Alder', 'cost', '$4,500', 'Installation of the Alder costs $4,500.'],
    ['Alder', 'cost', '$500', 'The Alder is not $500.'],
    ['Alder', 'cost', '$200', 'Save $200 on Alder this week.'],
    ['Alder', 'cost', '$200', 'Alder is $200 off this week.'],
    ['Alder', 'cost', '$500', 'Alder is $4,200, up $500 from last year.'],
    ['Alder', 'cost', '$420', 'Alder costs $4,200, and a replacement fan kit costs $420.'],
    ['Alder', 'cost', '$10', 'Alder is $10 a month, or $10 a seat.'],
    ['Alder', 'leadTime', '12 weeks', 'Alder lead times have increased by 12 weeks.'],
    ['Alder', 'vendor', 'Birch Ltd', 'The Alder is not sold by Birch Ltd.'],
    [
      'HP Victus',
      'cost',
      '$1,399',
      'HP Victus is discontinued. Its replacement, the HP Omen, costs $1,399.',
    ],
    [
      'First Solar',
      'leadTime',
      '8 weeks',
      'First Solar publishes none. For comparison, JinkoSolar modules ship in 8 weeks.',
    ],
  ])('%s, %s: "%s" in "%s"', async (name, field, words, text) => {
    const {
      nodes: [found],
    } = await research(whole(text), (sent) => nodes(node(sent, name, field, words)));
    expect(found.fieldDoubts?.[field]).toBeTruthy();
    expect(text.endsWith(found.evidence[field].quote)).toBe(true);
  });
});

describe('no guard minds', () => {
  it.each([
    ['Alder', 'leadTime', '4 weeks', 'Alder ships in 4 weeks with a 25-year warranty.'],
    ['Alder', 'leadTime', '4 weeks', 'Alder ships in 4 weeks and includes a warranty of 2 years.'],
    ['Alder', 'cost', '$9,000', 'Alder costs $9,000 before a $3,000 utility rebate.'],
    ['Alder', 'cost', '$9,000', 'Alder costs $9,000 including installation and delivery.'],
    ['Alder', 'cost', '$9,000', 'With free shipping the Alder costs $9,000.'],
    ['Alder', 'cost', '$9,000', 'Alder costs up to $9,000.'],
    ['Alder', 'cost', '$9,000', 'The list price of the Alder is $9,000.'],
    ['Alder', 'cost', '$36,480', 'Alder is at list $41,000, now $36,480.'],
    ['Installation', 'cost', '$4,500', 'Installation costs $4,500, a stand $2,100.'],
    ['Stand', 'cost', '$2,100', 'Installation costs $4,500, a stand $2,100.'],
    ['HP Victus', 'cost', '$749', 'At Best Buy, the HP Victus costs $749.'],
    ['HP Victus', 'cost', '$749', 'The price at Best Buy is $749.'],
    [
      'Eaton switchgear',
      'leadTime',
      '60 weeks',
      'Eaton lead times grew by 12 weeks. Buyers now wait 60 weeks.',
    ],
  ])('%s, %s: "%s" in "%s"', async (name, field, words, text) => {
    const {
      nodes: [found],
    } = await research(whole(text), (sent) => nodes(node(sent, name, field, words)));
    expect([Object.keys(found.fields ?? {}), found.fieldDoubts]).toEqual([[field], {}]);
  });
});

it('tells the figures of "respectively" apart', async () => {
  const { result } = await research(
    whole('Alder and Birch cost $4,200 and $3,900, respectively.'),
    (sent) => nodes(node(sent, 'Alder', 'cost', '$4,200'), node(sent, 'Birch', 'cost', '$4,200')),
  );
  expect(result.suggestedNodes.map(({ fields }) => fields?.cost)).toEqual([4200, undefined]);
});

describe("a heading's scale", () => {
  const table = whole('| Plant | Cost (₹ lakh) |\n|---|---|\n| Alder | 42 |\n| Birch | 39 |');
  const costs = ({ nodes: found }) => found.map(({ fields }) => fields.cost);
  const right = [4_200_000, 3_900_000].map((amount) => ({ amount, currency: 'INR' }));

  it.each([
    ['42', '39'],
    ['₹42 lakh', '₹39 lakh'],
  ])('is read when the reply says %s', async (...words) => {
    const found = await research(table, (sent) =>
      nodes(
        ...['Alder', 'Birch'].map((name, at) => ({
          name,
          sentences: [],
          values: [{ field: 'cost', sentence: numberOf(sent, name), words: words[at] }],
        })),
      ),
    );
    expect(costs(found)).toEqual(right);
    expect(found.nodes.map(({ fieldDoubts }) => fieldDoubts)).toEqual([{}, {}]);
  });

  it('is read in the local split', async () => {
    expect(costs(await research(table, () => 'junk'))).toEqual(right);
  });
});

it.each([
  ['The plant costs ₹15.5L.', '₹15.5', { amount: 1_550_000, currency: 'INR' }],
  [
    'The monthly rent is $900.',
    'monthly rent is $900',
    { amount: 900, currency: 'USD', per: 'mo' },
  ],
  ['**Price (per m²):** €47', '€47', { amount: 47, currency: 'EUR', per: 'm²' }],
])('reads the whole amount in "%s"', async (text, words, cost) => {
  const {
    nodes: [found],
  } = await research(whole(text), (sent) => nodes(node(sent, 'Plan', 'cost', words)));
  expect([found.fields, found.fieldDoubts]).toEqual([{ cost }, {}]);
});

it.each([
  ['en-US', 'a.example', 'It costs $900.', 'USD', false],
  ['en-GB', 'a.example', 'It costs $900.', 'USD', false],
  ['en-CA', 'a.example', 'It costs $900.', 'CAD', true],
  ['en-CA', 'shop.ca', 'It costs $900.', 'CAD', false],
  ['en-CA', 'a.example', 'It costs $900 USD.', 'USD', false],
  ['en-CA', 'a.example', 'In AUD, it costs $900.', 'AUD', false],
  ['en-US', 'shop.com.au', 'It costs $900.', 'USD', true],
  ['en-US', 'a.example', 'It costs $900. A stand costs 50 CAD.', 'USD', true],
])(
  'for %s, on %s, reads "%s" in %s (flagged: %s)',
  async (locale, site, text, currency, isFlagged) => {
    const answer = cited(`⟦${site}|${text}⟧`);
    const {
      nodes: [found],
    } = await research(
      answer,
      (sent) => nodes(node(sent, 'Plan', 'cost', '$900')),
      'gemini',
      locale,
    );
    expect(found.fields?.cost).toEqual({ amount: 900, currency });
    expect(/could be/.test(found.fieldDoubts?.cost ?? '')).toBe(isFlagged);
  },
);

it.each([
  ['All prices are in ₹ lakh.\n\n| Plant | Cost |\n|-|-|\n| Alder | 42 |', '42', '4200000 INR'],
  ['| Plant | Cost |\n|-|-|\n| Alder | $42 |\n\nFigures in $ thousands.', '$42', '42000 USD'],
  ['Monthly prices per user:\n\n- Alder: $42', '$42', '42 USD user/mo'],
  ['The monthly rent at Alder is $42.', '$42', '42 USD mo'],
])('takes the unit of "%s" from further off, and doubts it', async (text, words, expected) => {
  const {
    nodes: [found],
  } = await research(whole(text), (sent) => nodes(node(sent, 'Alder', 'cost', words)));
  expect(Object.values(found.fields.cost).join(' ')).toBe(expected);
  expect(found.fieldDoubts?.cost).toMatch(/^Its unit was taken from/);
});

it.each([
  ['Alder lead times fell from 60 weeks to 40 weeks.', '40 weeks', '40 weeks'],
  ['Alder lead times rose from 20 to 60 weeks.', '60 weeks', '60 weeks'],
  ['Alder lead times range from 6 to 8 weeks.', 'from 6 to 8 weeks', '6 to 8 weeks'],
])('tells a change from a range in "%s"', async (text, words, leadTime) => {
  const { result } = await research(whole(text), (sent) =>
    nodes(node(sent, 'Alder', 'leadTime', words)),
  );
  expect(result.suggestedNodes[0].fields).toEqual({ leadTime });
});

it('cites no figure that its citation stops short of', async () => {
  const {
    nodes: [found],
    result,
  } = await research(cited('⟦a|The Alder is a deck oven⟧ that costs $900.'), (sent) => ({
    ...nodes(node(sent, 'Alder', 'cost', '$900')),
    findings: [{ topic: 'Alder', sentences: [1] }],
  }));
  expect(found).toMatchObject({ uncited: { cost: { quote: expect.stringContaining('$900') } } });
  expect([found.evidence, result.suggestedNodes[0].fields]).toEqual([{}, {}]);
  expect(result.findings[0].doubt).toMatch(/stops short/);
});

it("takes a node's own range beside a child that shares a word with it", async () => {
  const tree = planOf(['Espresso machine']);
  respond(
    whole('A two-group model typically costs $8,000–$15,000.\n\n- **Group heads**: Two is usual.'),
    (sent) => ({
      ...nodes({ name: 'Group heads', sentences: [2] }),
      subject: node(sent, '', 'cost', '$8,000–$15,000'),
    }),
  );
  const request = requestFor('', { tree, selection: ['Espresso machine'] });
  await accept(tree, await runs.finish(enrichWorkflow, runFor(enrichWorkflow, request)));
  expect(tree.get('Espresso machine')?.fields.cost).toEqual({
    amount: 15_000,
    low: 8000,
    currency: 'USD',
  });
});

describe.each([columnWorkflow, refreshWorkflow])('$title', (workflow) => {
  const source = {
    url: 'https://a.example/old',
    title: 'Old',
    domain: 'a.example',
    retrieved: '',
  };

  async function cell(name: string, field: string, text: string, words: string | null) {
    const old = field === 'cost' ? { amount: 749.99, currency: 'USD' } : '1 week';
    const evidence = { value: old, question: name, quote: '', source, researched: '2026-01-01' };
    const researched = { fields: { [field]: old }, evidence: { [field]: evidence } };
    const tree = planOf([name], { [name]: workflow === refreshWorkflow ? researched : {} });
    const before = tree.get(name)?.fields[field];
    respond(whole(text), (sent) => ({ value: words && pointAt(sent, words) }));
    const asking = await runs.finish(workflow, runFor(workflow, requestFor(field, { tree })));
    const done = await runs.finish(workflow, withReply(asking, asking.question?.data));
    if (done.report?.proposal) await accept(tree, done);
    expect(runs.sent('structure')).toHaveLength(1);
    return { before, after: tree.get(name)?.fields[field], gaps: done.report?.gaps };
  }

  it.each([
    [
      'First Solar modules',
      'leadTime',
      'No standard lead time is published. For comparison, JinkoSolar modules ship in 8 weeks.',
    ],
    [
      'SMA inverter',
      'cost',
      'Prices are available only on request. A replacement fan kit costs $420.',
    ],
    ['HP Victus', 'cost', 'It is discontinued. Its replacement, the HP Omen, costs $1,399.'],
    [
      'Nextracker NX Horizon',
      'cost',
      'Nextracker NX Horizon won a $45 million order. No unit price is published.',
    ],
  ])('takes "not stated" as final for %s', async (name, field, text) => {
    const { before, after, gaps } = await cell(name, field, text, null);
    expect([after, gaps]).toEqual([before, [expect.stringMatching(/^Not found/)]]);
  });

  it('takes what the model reads, and not the first figure', async () => {
    const text =
      'Eaton switchgear lead times have increased by 12 weeks since last year. Buyers now wait 60 weeks.';
    expect((await cell('Eaton switchgear', 'leadTime', text, '60 weeks')).after).toBe('60 weeks');
  });
});

it('says how many suggestions it left out', async () => {
  const many = Array.from({ length: 103 }, () => ({ name: 'Alder', sentences: [1] }));
  const found = await research(whole('Alder is an oven.'), () => nodes(...many));
  expect(found.nodes.at(-1)?.omissions).toEqual([expect.stringMatching(/^3 more were left out/)]);
});

it('proposes no value from Wikipedia', async () => {
  runs.standIn.respond(whole('Trello was sold to Atlassian in January 2017 for $425 million.'));
  const run = { ...runFor(topicWorkflow, 'Trello'), options: { provider: 'wikipedia' as const } };
  const { report } = await runs.finish(topicWorkflow, run, []);
  expect(report?.proposal?.suggestions).toMatchObject([
    { description: expect.stringContaining('$425') },
  ]);
  expect([report?.proposal?.suggestions[0].fields, report?.message]).toEqual([{}, undefined]);
});

it('remarks on a figure that no node takes, and leaves the values ticked', async () => {
  const { nodes: found } = await research(
    whole('Alder costs $4,200 and Birch costs $3,900. Cedar costs $2,400, plus $450 freight.'),
    (sent) =>
      nodes(
        node(sent, 'Alder', 'cost', '$4,200'),
        node(sent, 'Birch', 'cost', '$3,900'),
        node(sent, 'Cedar', 'cost', '$2,400'),
      ),
  );
  expect(found.map(({ omissions }) => omissions)).toEqual([
    undefined,
    undefined,
    [expect.stringContaining('“$450”')],
  ]);
  expect(found.map(({ fieldDoubts }) => fieldDoubts)).toEqual([{}, {}, {}]);
});
