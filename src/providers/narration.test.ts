// @vitest-environment node
import { describe, expect, it } from 'vitest';
import { ask } from '../../test/support/ask-provider';
import { useRuns } from '../../test/support/runs';

const runs = useRuns();
const A = { url: 'https://a.example/cranes', title: 'Cranes' };
const B = { url: 'https://b.example/scaffolding', title: 'Scaffolding' };
const CRANE = 'Crane hire is 900 EUR a day';
const SCAFFOLD = 'Scaffolding is 1,200 EUR a week.';
const prose = [{ text: SCAFFOLD, sources: [B] }];
const queries = ['cranes', 'scaffolding'];

function run(vendor, script, request = {}) {
  runs.standIn.respond(script);
  return ask(runs.standIn, vendor, request);
}

describe.each(['openai', 'anthropic'])('%s', (vendor) => {
  it.each([{}, { splitSeed: 4 }, { unstreamed: true }])(
    'drops narration (%j)',
    async (delivery) => {
      const narration = ['Ich suche danach.', 'Cranes are dear 🏗️. One more search:'];
      const reply = await run(vendor, { narration, queries, prose, ...delivery });
      expect(reply.answer.text).toBe((await run(vendor, { prose })).answer.text);
      expect(reply.streamed).toBe(reply.answer.text);
      expect(reply.claims).toEqual([[SCAFFOLD, 'b.example']]);
    },
  );

  it('has no text when the stream breaks after narration alone', async () => {
    const script = { narration: ['Let me search.'], error: 'overloaded', inStream: true };
    const { answer, failure } = await run(vendor, script);
    expect([answer.text, failure.kind]).toEqual(['', 'overloaded']);
  });

  it('keeps what is cited between two searches', async () => {
    const narration = ['Let me search.', [{ text: `${CRANE}.`, sources: [A] }]];
    const { claims, answer, streamed } = await run(vendor, { narration, queries, prose });
    expect(claims).toEqual([
      [`${CRANE}.`, 'a.example'],
      [SCAFFOLD, 'b.example'],
    ]);
    expect(streamed).toBe(answer.text);
  });
});

it('ChatGPT: a message with no phase is narration when a search and an answer follow', async () => {
  const message = (text) => ({ type: 'message', content: [{ type: 'output_text', text }] });
  const search = { type: 'web_search_call', action: { type: 'search', query: 'cranes' } };
  const textOf = async (...output) => {
    const body = JSON.stringify({ status: 'completed', output });
    return (await run('openai', { raw: { body } })).answer.text;
  };
  expect(await textOf(message('Looking.'), search, message(SCAFFOLD))).toBe(SCAFFOLD);
  expect(await textOf(message(SCAFFOLD), search)).toBe(SCAFFOLD);
});

describe('Claude', () => {
  it.each([
    [
      'Good, that helps.\n\n## Cranes\nIn Spain, ',
      ', approx. Now the rest.',
      '## Cranes\nIn Spain, ',
      ', approx. Now the rest.',
    ],
    ['Found it.\n\nPrices:\n\n- ', ' (net). Now the rest:', 'Prices:\n\n- ', ' (net).'],
    ['The LTM is a crane. ', '\n\nnext, scaffolding', 'The LTM is a crane. ', ''],
  ])(
    'keeps a cited sentence whole, with what leads to it: %j',
    async (before, after, lead, end) => {
      const mixed = [{ text: before }, { text: CRANE, sources: [A] }, { text: after }];
      const script = { narration: [mixed, mixed], queries, prose };
      const { answer, claims } = await run('anthropic', script);
      const kept = `${lead}${CRANE}${end}\n\n`;
      expect(answer.text).toBe(kept + kept + SCAFFOLD);
      expect(claims.map(([text]) => text)).toEqual([CRANE, CRANE, SCAFFOLD]);
    },
  );

  it('drops narration that a pause parts from its search', async () => {
    const script = ({ body }) =>
      body.messages.length === 1 ? { text: 'Now the rest:', finish: 'pause' } : { prose };
    expect((await run('anthropic', script)).answer.text).toBe(SCAFFOLD);
  });

  const long = 'Hire by the day. '.repeat(8);
  it.each([
    ['Cranes &amp; hoists: &euro;900 a day. ', ['Cranes & hoists: €900 a day.']],
    ['Cranes cost 900 EUR...', ['Cranes cost 900 EUR']],
    ['Cranes sell for $4,500...', ['Cranes sell for']],
    ['クレーンは4,500...', ['クレーンは']],
    [`${long}Delivery is inclu...`, [`${long}Delivery is`]],
    ['Cranes ... 900 EUR a day ... ...', ['Cranes', '900 EUR a day']],
    ['', undefined],
  ])('keeps the quote %j', async (quote, texts) => {
    const cited = { text: CRANE, sources: [{ ...A, quote }] };
    const { answer } = await run('anthropic', { prose: [cited, cited] });
    expect(answer.excerpts).toEqual(texts?.map((text) => ({ url: A.url, text })));
  });

  it('keeps the fetched pages that are cited, within a limit that spares the quotes', async () => {
    const text = `See [the list](https://a.example/list).\n${'Hire is 123456 EUR. '.repeat(5000)}`;
    const visits = [0, 1, 2, 3, 4].map((n) => ({ url: `${A.url}/${n}`, retrieved: true, text }));
    const sources = visits.slice(1).map(({ url }) => ({ url, quote: 'A quote.' }));
    const request = { search: undefined, readUrls: visits.map(({ url }) => url) };
    const script = { visits, prose: [{ text: CRANE, sources }] };
    const { excerpts } = (await run('anthropic', script, request)).answer;
    const pages = excerpts.filter((excerpt) => excerpt.text !== 'A quote.');
    expect([excerpts.length, pages.length]).toEqual([7, 3]);
    expect(pages[0].url).toBe(visits[1].url);
    expect(pages[0].text).toMatch(
      /^See the list\.\n(Hire is 123456 EUR\. ?)+(Hire( is( 123456)?)?)?$/,
    );
  });
});
