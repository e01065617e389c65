// @vitest-environment node
// Once a model of the user's own is chosen, a vendor gets searches and nothing else.
import { afterEach, describe, expect, it, vi } from 'vitest';
import { headlineOf } from '../src/app/runs/describe';
import { fallbacksFor } from '../src/app/runs/fallbacks';
import { checkOwnModel } from '../src/app/runs/own-model-check';
import { costOfRun } from '../src/app/runs/prices';
import { BRAND_REPLIES, PLAN, WORKFLOWS } from './faults/fault-plan';
import { chooseOwnModel, createGate, type Handler, type Script } from './stand-in';
import { closeApp, lastRun, startPlan, useApp } from './support/app';
import { openFile, say } from './support/page';
import { answering, QUESTION, research, select } from './support/research-page';

const { standIn, openApp } = useApp();
const { setTimeout: later } = globalThis;
const ABOUT_THE_PLAN = 'Which part of this plan worries you most?';
const VENDOR_KEYS = { gemini: 'vendor-key-1', openai: 'vendor-key-2', anthropic: 'vendor-key-3' };

const own = () => standIn.requests.filter(({ vendor }) => vendor === 'custom');
const toVendors = () => standIn.requests.filter(({ vendor }) => vendor !== 'custom');
const strayed = () => toVendors().filter(({ kind }) => kind !== 'search' && kind !== 'read');

/** `wikipedia` leaves it without any vendor's key. */
async function openWithOwnModel(vendor = 'gemini', id = 'ollama') {
  const opened = await openApp(vendor);
  if (vendor !== 'wikipedia') window.treebeard.configure({ keys: VENDOR_KEYS, claudeChosen: true });
  await chooseOwnModel(opened.page, standIn, id);
  return opened;
}

async function openPlan(vendor?: string, id?: string) {
  const opened = await openWithOwnModel(vendor, id);
  await openFile(opened.page, 'plan.json', PLAN);
  return opened;
}

const withOwn =
  (script: Script, others: Handler): Handler =>
  (request) =>
    request.vendor === 'custom' ? script : others(request);

async function seeThrough(app, page) {
  for (let run = lastRun(app); run.state === 'asking'; run = lastRun(app)) {
    const reply = Object.entries(BRAND_REPLIES).find(([words]) =>
      run.question.text.includes(words),
    );
    await (run.question.kind === 'plan' ? startPlan(app) : say(page, reply[1]));
  }
}

function skipWaits() {
  const { now } = Date;
  const started = now();
  vi.spyOn(Date, 'now').mockImplementation(() => started + (now() - started) * 20);
  vi.spyOn(globalThis, 'setTimeout').mockImplementation((work, ms = 0, ...given) =>
    later(work, ms / 20, ...given),
  );
}

afterEach(() => {
  vi.restoreAllMocks();
});

/** Papers need no model, and a quote needs no search. */
const ON_THE_WEB = WORKFLOWS.filter(({ message }) => !/papers|quote|draft_plan/.test(message));

const TROUBLES: Script[] = [
  { error: 'bad-key' },
  { error: 'unknown-model' },
  { error: 'no-credit' },
  { error: 'bad-request' },
  { error: 'overloaded' },
  { error: 'rate-limit', retryAfterSeconds: 3600 },
  { text: 'No JSON here.' },
];

describe.each(ON_THE_WEB)('$message', ({ message, select: selected, scenario }) => {
  it('asks no vendor for what needs no search, through each error and Retry', async () => {
    const { app, page } = await openPlan();
    skipWaits();
    const answers = scenario();
    let turn = 0;
    standIn.respond((request) =>
      request.vendor === 'custom' ? TROUBLES[turn % TROUBLES.length] : answers(request),
    );
    await select(page, selected);
    await say(page, message);
    for (; turn < TROUBLES.length; turn++) {
      if (turn > 0) await app.runs.get(lastRun(app).id).retry();
      await seeThrough(app, page);
    }
    standIn.respond(answers);
    await app.runs.get(lastRun(app).id).retry();
    await seeThrough(app, page);

    expect(strayed()).toEqual([]);
    expect(toVendors().length).toBeGreaterThan(0);
    expect(new Set(own().map(({ kind, key }) => kind + key))).toEqual(new Set(['structure']));
    expect(lastRun(app).report.sources.length).toBeGreaterThan(0);
  }, 90_000);
});

it('shows a quote to no vendor, through each error and Retry', async () => {
  const quote = WORKFLOWS.find(({ message }) => message.startsWith('read_quote'));
  const { app, page } = await openPlan();
  skipWaits();
  standIn.respond(TROUBLES[0]);
  await say(page, quote.message);
  for (const next of [...TROUBLES.slice(1), quote.scenario()]) {
    expect(lastRun(app).report.status).toBe('partial');
    standIn.respond(next);
    await app.runs.get(lastRun(app).id).retry();
  }
  expect(lastRun(app).report.status).toBe('complete');
  expect(toVendors()).toEqual([]);
});

it('takes over in a run that is under way, and again on Resume', async () => {
  const { app, page } = await openApp('gemini');
  const searching = createGate();
  const searches = (request) => ({ ...answering()(request), gate: searching });
  standIn.respond(withOwn({ gate: createGate() }, searches));
  void say(page, QUESTION);
  await expect.poll(() => toVendors().length, { timeout: 20_000 }).toBe(1);
  await chooseOwnModel(page, standIn);
  searching.release();
  await expect.poll(() => own().length, { timeout: 20_000 }).toBe(1);
  await closeApp(app);

  const reopened = await openWithOwnModel();
  standIn.respond(answering());
  await expect.poll(() => lastRun(reopened.app)?.state).toBe('interrupted');
  const { report } = await reopened.app.runs.get(lastRun(reopened.app).id).resume();
  expect([report.status, toVendors().length, own().length]).toEqual(['complete', 1, 2]);
});

it('answers about the plan, or says why not, without a vendor', async () => {
  const { page } = await openPlan();
  const reply = JSON.stringify({ answer: 'The inverters.', edits: [] });
  standIn.respond({
    text: `<think>{"answer":"A long draft","edits":[]}</think>\`\`\`json\n${reply}\n\`\`\``,
  });
  expect((await say(page, ABOUT_THE_PLAN)).text).toBe('The inverters.');
  standIn.respond({ error: 'unknown-model' });
  expect((await say(page, ABOUT_THE_PLAN)).text).toContain('ollama pull');
  expect(toVendors()).toEqual([]);
});

it('does not turn to a vendor when the server’s name is mistyped', async () => {
  const { app, page } = await openPlan();
  window.treebeard.configure({ ownModel: 'Olama', baseUrls: { custom: '' } });
  skipWaits();
  expect((await say(page, ABOUT_THE_PLAN)).text).toContain('Enter your server’s address');
  expect(standIn.requests).toEqual([]);
  window.treebeard.configure({ ownModel: null });
  expect(app.settings.research.value.ownModel).toBe('');
});

it.each(ON_THE_WEB)('alone, says that $message needs a search provider', async (workflow) => {
  const { app, page } = await openPlan('wikipedia');
  standIn.respond(workflow.scenario());
  expect(window.treebeard.selectResearchProvider()).toBeNull();
  await select(page, workflow.select);
  await say(page, workflow.message);
  await seeThrough(app, page);
  const run = lastRun(app);
  expect([headlineOf(run), run.report.sources]).toEqual(['Not searched yet', []]);
  expect(JSON.stringify(run.steps)).toContain('Ollama never searches');
  expect(fallbacksFor(app, run).map(({ label }) => label)).toContain('Search Wikipedia');
});

it('cites nothing that it writes, when asked for an answer without a search', async () => {
  const { app, page } = await openPlan();
  const url = 'https://made-up.example/p40';
  const prose = [{ text: `The P40 costs $3,900 ([source](${url})).`, sources: [url] }];
  standIn.respond(withOwn({ prose }, () => ({ error: 'search-unavailable' })));
  await research(page);
  await fallbacksFor(app, lastRun(app))
    .find(({ label }) => label === 'Get an unsourced answer')
    .take();
  expect(lastRun(app).report).toMatchObject({ status: 'unsourced', sources: [] });
  expect([own()[0].kind, strayed()]).toEqual(['plain', []]);
});

it.each([
  ['ollama', undefined, 0],
  ['openrouter', 0.25, 0.25],
  ['openrouter', undefined, null],
])('prices %s by its own figure, whatever its model is called', async (id, cost, expected) => {
  const { app, page } = await openPlan('gemini', id);
  await chooseOwnModel(page, standIn, id, 'gpt-6.1-sol');
  standIn.respond((request) => {
    const tokens = request.vendor === 'custom' ? 1500 : 0;
    return { ...answering()(request), usage: { inputTokens: tokens, outputTokens: 0, cost } };
  });
  await research(page);
  const run = lastRun(app);
  const steps = run.steps.map((step) => ({
    ...step,
    calls: step.calls.filter(({ provider }) => provider === id),
  }));
  expect(costOfRun(app, { ...run, steps })).toMatchObject({ calls: 1, dollars: expected });
});

it('keeps a key with its preset, and hides it', async () => {
  const { app, page } = await openPlan('gemini', 'openrouter');
  const key = 'own-secret-0123456789';
  window.treebeard.configure({ keys: { openrouter: key } });
  standIn.respond({ error: 'bad-key' });
  const { text } = await say(page, `${ABOUT_THE_PLAN} ${key}`);
  expect(text).toContain('OpenRouter rejected the key');
  expect(JSON.stringify([app.chat.thread.value, own()[0].body])).not.toContain(key);
  await chooseOwnModel(page, standIn, 'lmstudio');
  await say(page, ABOUT_THE_PLAN);
  expect(own().map(({ headers }) => headers.authorization)).toEqual([`Bearer ${key}`, undefined]);
});

const HELLO = { json: { greeting: 'Hello', letterCount: 5 } };
const asAnother = JSON.stringify({
  model: 'gemma3',
  choices: [{ message: { content: JSON.stringify(HELLO.json) }, finish_reason: 'stop' }],
});

it.each<[string, Script, Script, RegExp]>([
  ['qwen3:8b', {}, HELLO, /^It works: qwen3:8b answered, and kept to a JSON schema.$/],
  ['', {}, { ...HELLO, usage: null }, /^It works: qwen3:8b.+cannot be noticed/],
  ['', { models: ['a', 'b'] }, HELLO, /2 models. Choose one/],
  ['', { raw: { body: '{"data":null}' } }, HELLO, /no model loaded.+lms load/],
  ['', { raw: { contentType: 'text/html', body: '<p>Hi' } }, HELLO, /Check the address/],
  ['', { error: 'bad-key' }, HELLO, /asks for a key.+API token/],
  ['', {}, { json: { word: 'Hello' } }, /accepts a JSON schema but ignores it/],
  ['phi', {}, { raw: { body: asAnother } }, /does not have this model, and answered with gemma3/],
])('tests the model %j of a server that lists %j and says %j', async (model, list, reply, said) => {
  const { app, page } = await openApp('wikipedia');
  await chooseOwnModel(page, standIn, 'lmstudio', model);
  standIn.respond(({ kind }) => (kind === 'models' ? list : reply));
  const verdict = await checkOwnModel(app, 'lmstudio', new AbortController().signal, () => {});
  expect(verdict.text).toMatch(said);
  expect(verdict.works).toBe(verdict.text.startsWith('It works'));
  expect(
    own()
      .map(({ instructions }) => instructions)
      .join(''),
  ).toBe('');
});
