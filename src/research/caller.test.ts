// @vitest-environment node
import { describe, expect, it } from 'vitest';
import { STAND_IN_KEY } from '../../test/stand-in';
import { type Account, useRuns } from '../../test/support/runs';
import { Caller, type Request } from './caller';
import { routesFor } from './routes';

const runs = useRuns();
const ACCOUNTS = ['gemini', 'openai', 'anthropic'] as const;
const ANSWER = { prose: [{ text: 'Hire is 900 EUR.', sources: ['https://a.example/'] }] };
const PLAIN = { instructions: '', prompt: 'Cranes?' };
const searchFrom = (country?: string) => ({ ...PLAIN, search: { query: 'cranes', country } });
const schema = { type: 'object', properties: {}, required: [], additionalProperties: false };
const SELECT = { ...PLAIN, json: { name: 'selection', schema } };

function callerFor(accounts: Account[], timing = {}) {
  const environment = runs.environment(accounts, { timing });
  const notices: string[] = [];
  const shown: string[] = [];
  const routes = routesFor({}, environment.settings);
  const caller = new Caller(routes, environment.timing, (notice) => notices.push(notice));
  const send = (request: Request = searchFrom()) =>
    caller.send(request, {
      signal: new AbortController().signal,
      onSend() {},
      onArrival: ({ text }) => shown.push(text),
      onWait() {},
      onSetback() {},
    });
  return { send, notices, shown };
}

const sent = (field: string) => runs.standIn.requests.map((request) => request[field]);
const locations = () => sent('body').map(({ tools }) => tools[0].user_location);

describe.each(ACCOUNTS)('%s', (account) => {
  it('waits for a stream that only pings, but not for a silent one', async () => {
    runs.standIn.respond(ANSWER);
    await callerFor([account]).send();
    const { send } = callerFor([account], { stallMs: 700 });
    runs.standIn.respond({ ...ANSWER, pingForMs: 1500 });
    expect((await send()).problem).toBeUndefined();
    runs.standIn.respond({ ...ANSWER, stallAt: 0 });
    expect((await send()).problem?.kind).toBe('stalled');
  });

  it('asks for low effort with a schema alone, and no more once it is refused', async () => {
    runs.standIn.respond(({ effort }) => (effort ? { error: 'effort-refused' } : { json: {} }));
    const { send } = callerFor([account]);
    for (const request of [searchFrom(), SELECT, SELECT])
      expect((await send(request)).problem).toBeUndefined();
    expect(sent('effort')).toEqual([undefined, 'low', undefined, undefined]);
  });

  it('gives up when the refusal outlasts the parameter', async () => {
    runs.standIn.respond({ error: 'effort-refused' });
    expect((await callerFor([account]).send(SELECT)).problem.message).toMatch(/refused.+support/);
    expect(sent('effort')).toEqual(['low', undefined]);
  });

  it('says how long a long wait is', async () => {
    runs.standIn.respond({ error: 'rate-limit', retryAfterSeconds: 600 });
    expect((await callerFor([account]).send()).problem.message).toContain('in 10 minutes.');
    expect(runs.standIn.requests).toHaveLength(1);
  });
});

describe('the country', () => {
  it.each([
    ['openai', { type: 'approximate' }],
    ['anthropic', undefined],
  ] as const)('goes to %s, which without one gets %j', async (account, nowhere) => {
    runs.standIn.respond(ANSWER);
    for (const country of ['AU', undefined, '419'])
      await callerFor([account]).send(searchFrom(country));
    expect(locations()).toEqual([{ type: 'approximate', country: 'AU' }, nowhere, nowhere]);
  });

  it.each(['openai', 'anthropic'] as const)('is left out once %s refuses it', async (account) => {
    runs.standIn.respond(({ country }) =>
      country === 'IL' ? { error: 'country-refused' } : ANSWER,
    );
    const { send, notices } = callerFor([account]);
    for (const country of ['IL', 'IL', 'GB'])
      expect((await send(searchFrom(country))).problem).toBeUndefined();
    expect(sent('country')).toEqual(['IL', undefined, undefined, 'GB']);
    expect(notices).toEqual([expect.stringContaining('cannot search from IL')]);
  });

  it('does not stop a gateway that takes no location at all', async () => {
    runs.standIn.respond(({ body }) =>
      body.tools[0].user_location ? { error: 'country-refused' } : ANSWER,
    );
    expect((await callerFor(['openai']).send(searchFrom('GB'))).problem).toBeUndefined();
    expect(locations().slice(1)).toEqual([{ type: 'approximate' }, undefined]);
  });
});

const raw = (status: number, message: string) => ({
  raw: { status, body: JSON.stringify({ error: { message } }) },
});

it.each([
  ['gemini', { error: 'bad-key' }, /rejected.+standard keys.+AI Studio.+said: “API key not valid/],
  ['gemini', raw(403, 'Denied.'), /does not allow this key.+standard keys.+said: “Denied\.”/],
  ['gemini', { error: 'website-restricted' }, /certain websites.+Cloud console.+“Requests from/],
  ['openai', { error: 'bad-key' }, /Settings\. ChatGPT said: “Incorrect API key provided: \[key\]/],
  ['openai', raw(403, 'Missing scopes.'), /permissions and its account\. ChatGPT said: “Missing/],
  ['anthropic', { error: 'browsers-barred' }, /from a browser.+gateway.+“CORS requests/],
  ['anthropic', { error: 'needs-workspace' }, /key for one workspace.+“anthropic-workspace-id/],
  [
    'anthropic',
    { raw: { status: 401, body: '' } },
    /Settings\. The server answered with status 401/,
  ],
] as const)('says what to do about a key for %s: %j', async (account, script, message) => {
  runs.standIn.respond(script);
  const { problem } = await callerFor([account]).send();
  expect(problem).toEqual({ kind: 'bad-key', message: expect.stringMatching(message) });
  expect(problem.message).not.toContain(STAND_IN_KEY);
  expect(runs.standIn.requests).toHaveLength(1);
});

describe("Gemini's daily quota", () => {
  it('is named, is not waited for, and leaves the other model in use', async () => {
    runs.standIn.respond(({ kind }) =>
      kind === 'search' ? { error: 'daily-quota' } : { json: {} },
    );
    const { send } = callerFor(['gemini']);
    for (const _ of ['asked', 'known'])
      expect((await send()).problem.message).toMatch(/daily quota.+midnight Pacific/);
    expect((await send(SELECT)).problem).toBeUndefined();
    expect(sent('kind')).toEqual(['search', 'structure']);
  });

  it('passes the search to the next provider', async () => {
    runs.standIn.respond(({ vendor }) => (vendor === 'gemini' ? { error: 'daily-quota' } : ANSWER));
    expect((await callerFor(['gemini', 'openai']).send()).provider).toBe('chatgpt');
  });
});

describe("Claude's search errors inside a 200", () => {
  const failing = (...searchErrors) => ({ text: 'Sorry.', queries: searchErrors, searchErrors });

  it.each([
    ['too_many_requests', /web search reached its rate limit \(too_many_requests\)/, 4],
    ['unavailable', /web search is out of service \(unavailable\)/, 4],
    ['query_too_long', /web search failed \(query_too_long\)/, 1],
  ])('names %s', async (code, message, tries) => {
    runs.standIn.respond(failing(code, 'max_uses_exceeded'));
    expect((await callerFor(['anthropic']).send()).problem.message).toMatch(message);
    expect(runs.standIn.requests).toHaveLength(tries);
  });

  it('are tried again, and the apology leaves the card', async () => {
    runs.standIn.respond(() => (sent('kind').length === 1 ? failing('unavailable') : ANSWER));
    const { send, shown } = callerFor(['anthropic']);
    expect((await send()).answer.sources).toHaveLength(1);
    expect(shown[shown.indexOf('Sorry.') + 1]).toBe('');
  });

  it('do not spoil an answer for which another search worked', async () => {
    runs.standIn.respond({ ...ANSWER, queries: ['a', 'b'], searchErrors: ['too_many_requests'] });
    const { problem, answer } = await callerFor(['anthropic']).send();
    expect([problem, answer.sources.length]).toEqual([undefined, 1]);
  });
});
