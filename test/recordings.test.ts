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
