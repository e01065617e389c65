// @vitest-environment node
import { afterAll, beforeAll, expect, it } from 'vitest';
import { canonicalUrl } from '../src/evidence/links';
import { type StandIn, startStandIn } from './stand-in';
import { ask, providerAt } from './support/ask-provider';
import { describeShared, readShared, readSharedJson } from './support/shared-data';

/** Every other recording must end well. */
const FAILURES = {
  'gemini/finish-max-tokens-3.1-pro.sse': { kind: 'cut-off' },
  'gemini/finish-safety.sse': { kind: 'blocked' },
  'gemini/finish-recitation.sse': { kind: 'blocked' },
  'gemini/prompt-blocked-safety.sse': { kind: 'blocked' },
  'gemini/error-mid-stream.sse': { kind: 'cut-off', detail: 'The operation was cancelled.' },
  'gemini/error-400-bad-key.json': {
    kind: 'bad-key',
    detail: 'API key not valid. Please pass a valid API key.',
  },
  'gemini/error-404-model.json': { kind: 'unknown-model' },
  'gemini/error-429-retry-info.json': { kind: 'rate-limit', retryAfterMs: 48_000 },
  'openai/incomplete-max-tokens-gpt-5.6-luna.sse': { kind: 'cut-off' },
  'openai/failed-insufficient-quota.sse': { kind: 'no-credit' },
  'openai/failed-rate-limit.sse': { kind: 'bad-request' },
  'openai/error-401-bad-key.json': { kind: 'bad-key', detail: expect.stringContaining('[key]') },
  'openai/error-429-insufficient-quota.json': { kind: 'no-credit' },
  'openai/error-400-temperature.json': { kind: 'temperature-refused' },
  'openai/error-400-model-not-found.json': { kind: 'unknown-model' },
  'anthropic/error-401-bad-key.json': { kind: 'bad-key' },
};

const sorted = (values: string[]) => [...new Set(values)].sort();
const isAddress = (url: unknown) => typeof url === 'string' && url.startsWith('http');

/** The words that Gemini says are cited, where it names a chunk that exists. */
function recordedSegments(file: string): string[] {
  const body = readShared(`recordings/${file}`).toString();
  const last = file.endsWith('.json') ? body : body.slice(body.lastIndexOf('data: {') + 5);
  const grounding = JSON.parse(last).candidates[0].groundingMetadata;
  return grounding.groundingSupports
    .filter(({ groundingChunkIndices }) =>
      groundingChunkIndices.some((index) => grounding.groundingChunks[index]),
    )
    .map(({ segment }) => segment.text);
}

describeShared('recorded responses', 'recordings/index.json', () => {
  const { files } = readSharedJson('recordings/index.json');
  const answers = files.filter(({ file }) => !file.endsWith('models-list.json'));
  let standIn: StandIn;
  beforeAll(async () => {
    standIn = await startStandIn();
  });
  afterAll(() => standIn.close());

  function replay(recording: string, delivery = {}) {
    standIn.respond({ recording, ...delivery });
    return ask(standIn, recording.split('/')[0], {}, { key: 'invalid-key' });
  }

  it.each(answers.map((entry) => [entry.file, entry]))('%s', async (file, entry) => {
    const { events: _, ...whole } = await replay(file);
    const { answer, failure, claims } = whole;
    expect(failure).toEqual(FAILURES[file] && expect.objectContaining(FAILURES[file]));
    expect(answer.text).toHaveLength(entry.sdkResult.textLength);
    expect(whole.streamed).toBe(answer.text);
    expect(sorted(answer.queries)).toEqual(sorted((entry.searchQueries ?? []).filter(Boolean)));
    expect(Boolean(answer.searchSuggestions)).toBe(entry.hasSearchSuggestions ?? false);

    const cited = entry.cited ?? [];
    expect(answer.sources.map(({ url }) => url)).toEqual(cited.map(({ url }) => url));
    for (const [index, { title }] of cited.entries())
      if (title) expect(answer.sources[index].title).toBe(title);
    const visits = (entry.urlsRead ?? []).map((read) => ({
      url: read.retrievedUrl ?? read,
      retrieved: !read.urlRetrievalStatus?.endsWith('ERROR'),
    }));
    expect(answer.visits).toEqual(visits);
    expect(answer.searched).toBe(answer.queries.length + visits.length > 0);
    if (entry.consulted) {
      const named = [...entry.consulted, ...[...cited, ...visits].map(({ url }) => url)];
      const kept = [...answer.sources, ...answer.consulted].map(({ url }) => canonicalUrl(url));
      expect(kept.sort()).toEqual(sorted(named.filter(isAddress).map(canonicalUrl)));
    }
    if (entry.supports?.total) expect(claims.map(([text]) => text)).toEqual(recordedSegments(file));
    if (entry.sdkResult.annotations) expect(claims).toHaveLength(entry.sdkResult.annotations);

    const deliveries = [{ splitSeed: 1 }, { splitSeed: 2 }, { unstreamed: true, splitSeed: 3 }];
    for (const delivery of deliveries) {
      const { events: _, ...split } = await replay(file, delivery);
      expect(split).toEqual(whole);
    }
  });

  it("covers the claim before OpenAI's marker", async () => {
    const { claims, answer } = await replay('openai/search-citation-nonascii-gpt-5.2.sse');
    expect(claims).toEqual([[answer.text.slice(0, answer.text.indexOf(' ([')), 'britannica.com']]);
    const bullets = await replay('openai/search-open-page-citations-gpt-5-mini.sse');
    for (const [claim] of bullets.claims) expect(claim).toMatch(/^[A-Z][^\n]+\.$/);
  });

  it("names a redirect's publisher from its title", async () => {
    const { answer } = await replay('gemini/search-3.5-flash.sse');
    expect(answer.sources.map(({ domain }) => domain)).toEqual(['pm.gc.ca']);
  });

  it.each([
    ['gemini/search-3.5-flash.sse', 'gemini-3.5-flash', [29, 208, 1]],
    ['openai/search-open-page-citations-gpt-5-mini.sse', 'gpt-5-mini-2025-08-07', [31073, 4416, 2]],
    ['anthropic/search-citations-haiku-4.5.sse', 'claude-haiku-4-5-20251001', [19523, 112, 1]],
  ])('counts the usage of %s', async (file, model, counts) => {
    const reply = await replay(file);
    expect([reply.model, Object.values(reply.usage)]).toEqual([model, counts]);
  });

  it.each([
    ['gemini', 'gemini-3.7-flash'],
    ['openai', 'gpt-5.6-terra'],
  ] as const)("puts a sensible model first in %s's list", async (vendor, best) => {
    standIn.respond({ recording: `${vendor}/models-list.json` });
    const provider = await providerAt(standIn, vendor);
    const { models } = await provider.listModels(new AbortController().signal);
    expect(models[0]).toBe(best);
    expect(models.join(' ')).not.toMatch(/embed|tts|image|audio|veo|sora|live|gpt-4-0613/);
  });
});

describeShared('recordings with narration and quotes', 'services/recordings/index.json', () => {
  const PAUSED = ['anthropic/pause-turn-1.sse', 'anthropic/pause-turn-2.sse'];
  /** How each answer starts, and how many claims it cites. A paused turn is its two messages. */
  const ANSWERS = {
    'anthropic/web-fetch-sonnet-4.sse': ['Pydantic AI is a Python agent framework', 0],
    'anthropic/search-cited-text-sonnet-4.sse': ['Based on the search results, I can provide', 5],
    'anthropic/search-preamble-sonnet-4.sse': ['Based on the search results, I can identify', 8],
    'anthropic/pause-turn-1.sse': ["Perfect! I've completed all 15 searches", 15],
    'anthropic/pause-turn-2.sse': ["Perfect! I've completed all 15 searches", 15],
    'anthropic/json-output.sse': ['{"characters":', 0],
    'anthropic/web-fetch-error.json': ["I'm unable to access the PDF", 0],
    'openai/commentary-then-final.sse': ['Here are a few **AI headlines for today', 0],
  };
  const files = readSharedJson('services/recordings/index.json')
    .files.map(({ file }) => file)
    .filter((file) => /^(gemini|openai|anthropic)\//.test(file));
  let standIn: StandIn;
  beforeAll(async () => {
    standIn = await startStandIn();
  });
  afterAll(() => standIn.close());

  function replay(file: string, delivery = {}) {
    standIn.respond(({ body }) => ({
      recording: `services/${body.messages?.length > 1 ? PAUSED[1] : file}`,
      ...delivery,
    }));
    return ask(standIn, file.split('/')[0]);
  }

  /** The text blocks that carry a citation, read without the adapter. */
  function citedBlocks(file: string): string[] {
    const lines = readShared(`services/recordings/${file}`).toString().split('\n');
    const events = lines.flatMap((line) =>
      line.startsWith('data:') ? JSON.parse(line.slice(5)) : [],
    );
    const cited = new Set(events.filter(({ delta }) => delta?.citation).map(({ index }) => index));
    const textOf = (block: number) =>
      events.map(({ index, delta }) => (index === block && delta?.text) || '').join('');
    return [...cited].map(textOf);
  }

  it.each(files)('%s', async (file) => {
    const { events: _, ...whole } = await replay(file);
    const { answer, claims, failure, streamed } = whole;
    const [opening, claimCount] = ANSWERS[file];
    expect(failure).toBeUndefined();
    expect(answer.text.slice(0, opening.length)).toBe(opening);
    expect(streamed).toBe(answer.text);
    expect(claims).toHaveLength(claimCount);
    expect(claims.map(([text]) => text)).toEqual(
      citedBlocks(file === PAUSED[0] ? PAUSED[1] : file),
    );
    expect(answer.excerpts !== undefined).toBe(claimCount > 0);
    for (const { url, text } of answer.excerpts ?? []) {
      expect(answer.sources.map((source) => source.url)).toContain(url);
      expect(text).not.toMatch(/&\w+;|\.\.\.$|^\s*$/);
    }
    for (const delivery of [{ splitSeed: 1 }, { unstreamed: true, splitSeed: 3 }]) {
      const { events: _, ...split } = await replay(file, delivery);
      expect(split).toEqual(whole);
    }
  });

  it('sends a paused turn back with its narration, and keeps the quotes', async () => {
    const { answer } = await replay(PAUSED[0]);
    expect(JSON.stringify(standIn.requests.at(-1).body.messages[1])).toContain('Let me start:');
    expect(answer.queries).toHaveLength(15);
    expect(answer.excerpts.map(({ text }) => text).join('\n')).toContain('BUS & FERRY FARE');
  });

  it('reads the whole of an answer whose stream has gaps', async () => {
    const { answer } = await replay('openai/commentary-then-final.sse');
    expect(answer.text).toContain('Anthropic enterprise push');
  });
});
