// @vitest-environment node
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it, vi } from 'vitest';
import {
  createGate,
  type Script,
  STAND_IN_KEY,
  type StandIn,
  startStandIn,
} from '../../test/stand-in';
import { ask, providerAt, readAll, SEARCH } from '../../test/support/ask-provider';

const A = { url: 'https://www.a.example/cranes', title: 'Cranes' };
const B = { url: 'https://b.example/scaffolding', title: 'Scaffolding' };
const CRANE = 'Crane hire is 900 EUR a day.';
const SCAFFOLD = 'Scaffolding is 1,200 EUR a week.';
const prose = [
  { text: 'Prices:\n\n- ' },
  { text: `${CRANE}\n`, sources: [A] },
  { text: '- ' },
  { text: SCAFFOLD, sources: [B, A] },
];
const never = new AbortController().signal;

let standIn: StandIn;
beforeAll(async () => {
  standIn = await startStandIn();
});
beforeEach(() => {
  standIn.requests.length = 0;
});
afterEach(() => vi.unstubAllGlobals());
afterAll(() => standIn.close());

describe.each(['gemini', 'openai', 'anthropic'] as const)('%s', (vendor) => {
  function run(script: Script, request = {}, connection = {}) {
    standIn.respond(script);
    return ask(standIn, vendor, request, connection);
  }

  it.each([{}, { splitSeed: 7 }, { unstreamed: true }, { unstreamed: true, splitSeed: 3 }])(
    'gives each claim its sources (%j)',
    async (delivery) => {
      const reply = await run({ prose, queries: ['crane hire'], ...delivery });
      expect(reply.failure).toBeUndefined();
      expect(reply.claims).toEqual([
        [CRANE, 'a.example'],
        [SCAFFOLD, 'b.example', 'a.example'],
      ]);
      expect(reply.answer).toMatchObject({
        queries: ['crane hire'],
        searched: true,
        consulted: [],
      });
      expect(reply.answer.sources).toHaveLength(2);
      expect(reply.streamed).toBe(reply.answer.text);
      expect(reply.events).toContainEqual({ type: 'query', query: 'crane hire' });
      expect(reply.events).toContainEqual({ type: 'sources', count: 2 });
      expect(reply.usage).toEqual({ inputTokens: 1000, outputTokens: 200, searches: 1 });
    },
  );

  it.each([
    ['東京の工期は6週間です。', '費用は300万円です。'],
    ['🏗️🏗️👷‍♀️ Hire is 900 €.', '💶 Delivery is 80 €.'],
    ['It takes a week.', 'It takes a week.'],
  ])('keeps %s apart from the next sentence', async (first, second) => {
    const passages = [
      { text: first, sources: [A] },
      { text: second, sources: [B] },
    ];
    const { claims } = await run({ prose: passages, splitSeed: 1, deltaLength: 3 });
    expect(claims).toEqual([
      [first, 'a.example'],
      [second, 'b.example'],
    ]);
  });

  it('takes no source from the text, and none that is not a web page', async () => {
    const text = '14 weeks, see [Q](https://quorvex.example/t9).\n\n';
    const hostile = { text: 'Click.', sources: ['javascript:alert(1)'] };
    const visits = [{ url: 'javascript:alert(1)', retrieved: true }];
    const { answer } = await run({ prose: [{ text }, hostile], visits });
    expect(answer).toMatchObject({ sources: [], spans: [], consulted: [], visits: [] });
  });

  it.each([{}, { unstreamed: true }])('reads a long answer (%j)', async (delivery) => {
    const rows = Array.from({ length: 300 }, (_, index) => [
      `Part ${index} costs 5 €.`,
      `s${index}.example`,
    ]);
    const long = rows.map(([text, host]) => ({
      text: `${text}\n\n`,
      sources: [`https://${host}/`],
    }));
    expect((await run({ prose: long, ...delivery })).claims).toEqual(rows);
  });

  it('keeps uncited pages apart', async () => {
    const { answer } = await run({ prose, consulted: ['https://c.example/'] });
    expect(answer.consulted.map(({ domain }) => domain)).toEqual(['c.example']);
  });

  it('says when the model did not search', async () => {
    const { answer, failure } = await run({ text: 'From memory.', queries: [] });
    expect([answer.searched, failure]).toEqual([false, undefined]);
  });

  it('reads pages and reports the one that failed', async () => {
    const visits = [
      { url: 'https://gone.example/', retrieved: false },
      { url: 'https://c.example/', retrieved: true },
      { url: B.url, retrieved: true },
    ];
    const readUrls = visits.map(({ url }) => url);
    const script = { prose: [{ text: SCAFFOLD, sources: [B] }], visits };
    const { answer, claims } = await run(script, { search: undefined, readUrls });
    expect(standIn.requests[0]).toMatchObject({ kind: 'read', readUrls });
    expect(answer.visits).toEqual(visits);
    expect(claims).toEqual([[SCAFFOLD, 'b.example']]);
    expect(answer.consulted.map(({ url }) => url)).toEqual(['https://c.example/']);
  });

  it('sends the request, with the key in a header and nothing stored', async () => {
    const images = ['data:image/png;base64,AAAA'];
    const search = { query: 'cranes', onlyDomains: ['https://a.example/'] };
    await run({ prose }, { images, search, temperature: 0.3 }, { key: ` ${STAND_IN_KEY}\n` });
    const [request] = standIn.requests;
    expect(request).toMatchObject({
      kind: 'search',
      model: 'test-model',
      images,
      key: STAND_IN_KEY,
    });
    expect(request).toMatchObject({ instructions: 'Be brief.', onlyDomains: ['a.example'] });
    expect(request.prompt).toContain(SEARCH.prompt);
    expect(request.url + JSON.stringify(request.body)).not.toContain(STAND_IN_KEY);
    expect(JSON.stringify(request.body)).not.toMatch(/json/i);
    const expected = vendor === 'anthropic' ? [undefined, undefined] : [false, 0.3];
    expect([request.body.store, request.temperature]).toEqual(expected);
  });

  it.each([[['cost']], [[]]])('asks for JSON without tools (required: %j)', async (required) => {
    const schema = { type: 'object', properties: { cost: { type: 'number' } }, required };
    const request = { search: undefined, json: { name: 'quote', schema } };
    const { answer } = await run({ json: { cost: 5 } }, request);
    expect(answer.text).toBe('{"cost":5}');
    const [{ kind, schemaName, body }] = standIn.requests;
    expect([kind, schemaName, body.tools]).toEqual(['structure', 'quote', undefined]);
    if (vendor === 'openai') expect(body.text.format.strict).toBe(required.length > 0);
  });

  describe.each([false, true])('errors (inside the stream: %s)', (inStream) => {
    it.each([
      ['bad-key', 'bad-key'],
      ['no-credit', 'no-credit'],
      ['rate-limit', 'rate-limit'],
      ['overloaded', 'overloaded'],
      ['search-unavailable', 'search-unavailable'],
      ['unknown-model', 'unknown-model'],
      ['temperature-refused', 'temperature-refused'],
      ['too-large', 'bad-request'],
      ['bad-request', 'bad-request'],
    ] as const)('names %s after one attempt', async (error, kind) => {
      const { failure, answer } = await run({ error, inStream, text: CRANE, splitSeed: 5 });
      expect(failure?.kind).toBe(kind);
      expect(failure?.detail).not.toMatch(new RegExp(`[{}]|${STAND_IN_KEY}`));
      expect(answer.text).toBe(inStream ? CRANE : '');
      expect(standIn.requests).toHaveLength(1);
    });
  });

  it("passes on the server's delay", async () => {
    const { failure } = await run({ error: 'rate-limit', retryAfterSeconds: 48 });
    expect(failure?.retryAfterMs).toBe(48_000);
  });

  it.each([
    ['max-tokens', 'cut-off'],
    ['none', 'cut-off'],
    ['blocked', 'blocked'],
  ] as const)('keeps the text when the finish is %s', async (finish, kind) => {
    const { failure, answer } = await run({ text: CRANE, finish });
    expect([failure?.kind, answer.text]).toEqual([kind, CRANE]);
  });

  it.each(['dropAt', 'closeAt', 'garbageAt'])('is cut off by %s anywhere', async (fault) => {
    const whole = (await run({ prose })).answer.text;
    const shares = [0, 0.1, 0.3, 0.5, 0.7, 0.9, 0.99];
    let longest = 0;
    for (const share of shares) {
      const { failure, answer } = await run({ prose, [fault]: share });
      expect(failure?.kind, `at ${share}`).toBe('cut-off');
      expect(whole.startsWith(answer.text)).toBe(true);
      longest = Math.max(longest, answer.text.length);
    }
    expect(longest).toBe(whole.length);
    expect(standIn.requests).toHaveLength(shares.length + 1);
  });

  it.each([
    [502, 'text/html', 'overloaded'],
    [502, 'application/json', 'overloaded'],
    [404, 'text/html', 'bad-request'],
    [200, 'text/html', 'cut-off'],
  ])("copes with a gateway's page (%d %s)", async (status, contentType, kind) => {
    const { failure } = await run({ raw: { status, contentType, body: '<h1>Oh no</h1>' } });
    expect(failure?.kind).toBe(kind);
    expect(failure?.detail).not.toContain('<');
  });

  it('cancels a stalled stream, keeps its text and hangs up', async () => {
    standIn.respond({ text: CRANE.repeat(20), stallAt: 0.6 });
    const cancel = new AbortController();
    const stream = (await providerAt(standIn, vendor)).stream(SEARCH, cancel.signal);
    const { failure, answer } = await readAll(stream, ({ type }) => {
      if (type === 'text') setTimeout(() => cancel.abort(), 30);
    });
    expect(failure?.kind).toBe('cancelled');
    expect(answer.text).toContain(CRANE);
    await expect.poll(() => standIn.requests[0].endedAt).toBeDefined();
  });

  it('cancels while waiting for the response, and sends nothing once cancelled', async () => {
    const cancel = new AbortController();
    standIn.respond(() => {
      cancel.abort();
      return { gate: createGate() };
    });
    const provider = await providerAt(standIn, vendor);
    for (const _ of ['waiting', 'already cancelled'])
      expect((await readAll(provider.stream(SEARCH, cancel.signal))).failure?.kind).toBe(
        'cancelled',
      );
    expect(standIn.requests).toHaveLength(1);
  });

  it('hangs up when its reader stops early', async () => {
    standIn.respond({ text: CRANE.repeat(20), stallAt: 0.6 });
    for await (const _ of (await providerAt(standIn, vendor)).stream(SEARCH, never)) break;
    await expect.poll(() => standIn.requests[0].endedAt).toBeDefined();
  });

  it.each([
    [{ key: '' }, 'bad-key'],
    [{ key: 'sk-…abcd' }, 'bad-key'],
    [{ baseUrl: 'gateway.example' }, 'unreachable'],
  ])('refuses %j without a request', async (connection, kind) => {
    const send = vi.fn();
    vi.stubGlobal('fetch', send);
    expect((await run({}, {}, connection)).failure?.kind).toBe(kind);
    expect(send).not.toHaveBeenCalled();
  });

  it("uses the vendor's own address by default, and reports a dead network", async () => {
    const send = vi.fn().mockRejectedValue(new TypeError('Failed to fetch'));
    vi.stubGlobal('fetch', send);
    expect((await run({}, {}, { baseUrl: '' })).failure?.kind).toBe('unreachable');
    expect(String(send.mock.calls[0][0])).toBe(
      {
        gemini:
          'https://generativelanguage.googleapis.com/v1beta/models/test-model:streamGenerateContent?alt=sse',
        openai: 'https://api.openai.com/v1/responses',
        anthropic: 'https://api.anthropic.com/v1/messages',
      }[vendor],
    );
  });

  it('lists models, which tests the key', async () => {
    const provider = await providerAt(standIn, vendor);
    const best = {
      gemini: 'gemini-3.8-flash',
      openai: 'gpt-6.1-terra',
      anthropic: 'claude-sonnet-5-6',
    };
    standIn.respond({});
    expect((await provider.listModels(never)).models[0]).toBe(best[vendor]);
    standIn.respond({ error: 'bad-key' });
    expect((await provider.listModels(never)).failure.kind).toBe('bad-key');
    standIn.respond({ raw: { contentType: 'text/html', body: '<h1>Sign in</h1>' } });
    expect((await provider.listModels(never)).failure.kind).toBe('unreachable');
  });
});

describe('Claude', () => {
  it('sends a paused turn back and carries on', async () => {
    standIn.respond(({ body }) =>
      body.messages.length === 1
        ? { prose: [{ text: CRANE, sources: [A] }], finish: 'pause', queries: ['cranes'] }
        : { prose: [{ text: SCAFFOLD, sources: [{ ...B, published: '2026-03-04' }] }] },
    );
    const { claims, usage, failure, answer } = await ask(standIn, 'anthropic');
    expect(failure).toBeUndefined();
    expect(claims).toEqual([
      [CRANE, 'a.example'],
      [SCAFFOLD, 'b.example'],
    ]);
    expect(answer.sources[1].published).toBe('2026-03-04');
    expect(usage).toEqual({ inputTokens: 2000, outputTokens: 400, searches: 2 });
    expect(standIn.requests[1].body.messages[1].content).toMatchObject([
      { type: 'server_tool_use', input: { query: 'cranes' } },
      { type: 'web_search_tool_result', content: [{ encrypted_content: 'c2VhbGVk' }] },
      { type: 'text', text: CRANE },
    ]);
  });

  it('gives up on a turn that only ever pauses', async () => {
    standIn.respond({ finish: 'pause' });
    expect((await ask(standIn, 'anthropic')).failure?.kind).toBe('cut-off');
    expect(standIn.requests).toHaveLength(5);
  });
});

describe('ChatGPT, when the response cannot be read', () => {
  it.each([
    [{ error: 'bad-key' }, 'bad-key'],
    [{}, 'unreachable'],
  ] as const)('asks the model list about the key (%j)', async (script, kind) => {
    vi.stubGlobal('fetch', vi.fn(fetch).mockRejectedValueOnce(new TypeError('Failed to fetch')));
    standIn.respond(script);
    expect((await ask(standIn, 'openai')).failure?.kind).toBe(kind);
    expect(standIn.requests.map(({ kind }) => kind)).toEqual(['models']);
  });
});
