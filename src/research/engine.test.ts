// @vitest-environment node
import * as v from 'valibot';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { createGate, STAND_IN_KEY } from '../../test/stand-in';
import { useRuns } from '../../test/support/runs';
import { withoutLinks } from '../evidence/links';
import { vendorOf } from '../providers/catalogue';
import { answersOf } from './answers';
import { costOf } from './cost';
import { executeRun, type Work } from './engine';
import type { Run } from './run';
import { asInterrupted, createRun, withReply, withRetry } from './run-changes';
import { exportTrace, pruneTraces } from './trace';

const runs = useRuns();
afterEach(() => vi.unstubAllGlobals());

const EMPTY_REPORT = { status: 'complete', summary: '', sections: [], sources: [] } as const;
const answerTo = (prompt: string) => ({
  prose: [{ text: `About ${prompt}.`, sources: ['https://a.example/'] }],
});

const searchEach: Work<string[]> = async (questions, context) => {
  const found = await Promise.all(
    questions.map((question) =>
      context.step({ id: question, title: question }, (step) =>
        step.search({
          query: question,
          instructions: 'Search.',
          prompt: question,
          temperature: 0.5,
        }),
      ),
    ),
  );
  return {
    ...EMPTY_REPORT,
    summary: found.map(({ answer }) => withoutLinks(answer.text)).join(' '),
  };
};

const newRun = (input: string[], options = {}) =>
  createRun({ projectId: 'p', workflow: 'test', title: 'Test', input, options });
const start = (run, environment = runs.environment()) => executeRun(run, searchEach, environment);
const statuses = (run: Run) => run.steps.map((step) => step.status);
const prompts = () => runs.sent('search').map((request) => request.prompt);

describe.each(['gemini', 'openai', 'anthropic'] as const)('with %s', (account) => {
  const run = (input: string[], rest = {}) =>
    start(newRun(input), runs.environment([account], rest));

  it('waits visibly on a rate limit, and sends only that step again', async () => {
    let limited = false;
    runs.standIn.respond(({ prompt }) => {
      if (prompt !== 'c' || limited) return answerTo(prompt);
      limited = true;
      return { error: 'rate-limit', retryAfterSeconds: 1 };
    });
    const waits = new Set<string>();
    const onChange = ({ steps }: Run) => waits.add(steps[2]?.progress?.wait?.reason ?? '');
    const done = await run(['a', 'b', 'c', 'd'], { onChange }).finished;

    expect(done.report?.summary).toBe('About a. About b. About c. About d.');
    expect(prompts().sort()).toEqual(['a', 'b', 'c', 'c', 'd']);
    expect(waits).toContain('Rate limit reached');
    const [first, second] = runs.sent('search').filter(({ prompt }) => prompt === 'c');
    expect(second.startedAt - first.startedAt).toBeGreaterThanOrEqual(1000);
  });

  it.each(['bad-key', 'no-credit'] as const)('never retries %s', async (error) => {
    runs.standIn.respond({ error });
    const done = await run(['a']).finished;
    expect(done.steps[0].calls.map((call) => call.problem?.kind)).toEqual([error]);
    expect(prompts()).toEqual(['a']);
  });

  it('replaces a retired model with a listed one, and says so', async () => {
    const listed = { gemini: 'gemini-9-flash', openai: 'gpt-9-luna', anthropic: 'claude-sonnet-9' }[
      account
    ];
    runs.standIn.respond(({ kind, model, prompt }) => {
      if (kind === 'models') return { models: [listed] };
      return model === listed ? answerTo(prompt) : { error: 'unknown-model' };
    });
    const done = await run(['a']).finished;
    expect(statuses(done)).toEqual(['completed']);
    expect(done.notices).toEqual([expect.stringContaining(`${listed} was used instead`)]);
  });

  it('gives up on a stream that goes silent, keeping what arrived', async () => {
    runs.standIn.respond({ text: 'One whole sentence. '.repeat(60), stallAt: 0.3 });
    const done = await run(['a'], { timing: { stallMs: 1000 } }).finished;
    expect(done.steps[0].message).toMatch(/stopped responding/);
    expect(done.report?.summary).toMatch(/^One whole sentence\./);
  });
});

it('lets a step that is always limited fail alone, and retries only that step', async () => {
  runs.standIn.respond(({ prompt }) =>
    prompt === 'c' ? { error: 'rate-limit', retryAfterSeconds: 0 } : answerTo(prompt),
  );
  const first = await start(newRun(['a', 'b', 'c', 'd'])).finished;
  expect(statuses(first)).toEqual(['completed', 'completed', 'failed', 'completed']);
  expect(first.steps[2].message).toMatch(/Try again later/);

  runs.standIn.requests.length = 0;
  runs.standIn.respond(({ prompt }) => answerTo(prompt));
  const second = await start(withRetry(first, 'c')).finished;
  expect(prompts()).toEqual(['c']);
  expect(second.report?.summary).toBe('About a. About b. About c. About d.');
});

it('holds back the whole queue during a wait, and cancels during it', async () => {
  runs.standIn.respond(({ prompt }) =>
    prompt === 'a' ? { error: 'rate-limit', retryAfterSeconds: 60 } : { ...answerTo(prompt), gate },
  );
  const gate = createGate();
  let latest = newRun([]) as Run;
  const timing = { longestWaitMs: 120_000 };
  const environment = runs.environment(['gemini'], { timing, onChange: (run) => (latest = run) });
  const control = start(newRun(['a', 'b', 'c', 'd']), environment);
  await expect.poll(() => latest.steps[0]?.progress?.stage, { timeout: 20_000 }).toBe('waiting');
  await expect.poll(() => prompts().length).toBe(3);
  gate.release();
  await expect
    .poll(() => statuses(latest), { timeout: 20_000 })
    .toEqual(['running', 'completed', 'completed', 'running']);
  expect(latest.steps[3].progress?.stage).toBe('waiting');
  control.cancel();
  expect(statuses(await control.finished)).toEqual(['failed', 'completed', 'completed', 'failed']);
  expect(prompts()).not.toContain('d');
});

it('cancels and retries one step while the others go on', async () => {
  const gate = createGate();
  runs.standIn.respond(({ prompt }) => ({ ...answerTo(prompt), gate }));
  let latest = newRun([]) as Run;
  const environment = runs.environment(['gemini'], { onChange: (run) => (latest = run) });
  const control = start(newRun(['a', 'b']), environment);
  await expect.poll(() => prompts().length, { timeout: 20_000 }).toBe(2);
  control.cancel('a');
  await expect.poll(() => statuses(latest)).toEqual(['failed', 'running']);
  control.retry('a');
  gate.release();
  expect(statuses(await control.finished)).toEqual(['completed', 'completed']);
  expect(prompts().sort()).toEqual(['a', 'a', 'b']);
});

it('resumes from a checkpoint without paying for finished steps again', async () => {
  const gate = createGate();
  runs.standIn.respond(({ prompt }) => ({ ...answerTo(prompt), ...(prompt === 'c' && { gate }) }));
  let saved = newRun([]) as Run;
  const onCheckpoint = (run: Run) => (saved = JSON.parse(JSON.stringify(run)));
  const control = start(newRun(['a', 'b', 'c']), runs.environment(['gemini'], { onCheckpoint }));
  await expect
    .poll(() => saved.steps.flatMap((step) => step.calls).length, { timeout: 20_000 })
    .toBe(2);
  await expect.poll(() => prompts().length).toBe(3);
  const restored = asInterrupted(saved);
  control.cancel();
  gate.release();

  runs.standIn.requests.length = 0;
  const done = await start(restored).finished;
  expect(prompts()).toEqual(['c']);
  expect(done.report?.summary).toBe('About a. About b. About c.');
});

it.each(['bad-key', 'no-credit', 'search-unavailable'] as const)(
  'goes on to the next provider after %s',
  async (error) => {
    runs.standIn.respond(({ vendor, prompt }) =>
      vendor === 'gemini' ? { error } : answerTo(prompt),
    );
    const environment = runs.environment(['gemini', 'openai']);
    const settings = { ...environment.settings, stepsAtOnce: 1 };
    const done = await start(newRun(['a', 'b']), { ...environment, settings }).finished;
    expect(runs.sent('search').map(({ vendor }) => vendor)).toEqual(['gemini', 'openai', 'openai']);
    expect(done.notices).toEqual([expect.stringMatching(/Gemini.*Using ChatGPT instead/)]);
  },
);

it('drops the temperature for a model that refuses one', async () => {
  runs.standIn.respond(({ temperature, prompt }) =>
    temperature === undefined ? answerTo(prompt) : { error: 'temperature-refused' },
  );
  const done = await start(newRun(['a']), runs.environment(['openai'])).finished;
  expect(statuses(done)).toEqual(['completed']);
});

it('names the missing key and the missing connection', async () => {
  const keyless = await start(newRun(['a']), runs.environment([])).finished;
  expect(keyless.steps[0].message).toBe('Research requires Gemini or ChatGPT API key');

  vi.stubGlobal('navigator', { onLine: false });
  vi.stubGlobal('fetch', () => Promise.reject(new TypeError('Failed to fetch')));
  const offline = await start(newRun(['a'])).finished;
  expect(offline.steps[0].message).toBe('Research requires internet connection');
});

it('parks on a question, and goes on with the reply', async () => {
  const work: Work<string[]> = (input, context) => {
    const question = { kind: 'plan', text: 'Go?', searches: 1, items: input, data: input } as const;
    return searchEach(context.ask('plan', question), context);
  };
  runs.standIn.respond(({ prompt }) => answerTo(prompt));
  const asking = await executeRun(newRun(['a']), work, runs.environment()).finished;
  expect([asking.state, prompts()]).toEqual(['asking', []]);
  const done = await executeRun(withReply(asking, ['b']), work as Work, runs.environment())
    .finished;
  expect(done.report?.summary).toBe('About b.');
});

it('ends in a stated status when a workflow throws', async () => {
  const work = () => Promise.reject(new Error('Broken'));
  const { report } = await executeRun(newRun([]), work, runs.environment()).finished;
  expect(report).toMatchObject({ status: 'failed', message: expect.stringContaining('Broken') });
});

it('shows a blocked source only in the trace', async () => {
  runs.standIn.respond({
    prose: [
      { text: 'Fans say it rose.\n', sources: ['https://forum.example/x'] },
      { text: 'It rose by 4%.', sources: ['https://news.example/y'] },
    ],
  });
  const shown: string[] = [];
  const onChange = (run: Run) => shown.push(run.steps[0]?.progress?.text ?? '');
  const run = newRun(['a'], { blockedDomains: ['forum.example'] });
  const done = await start(run, runs.environment(['openai'], { onChange })).finished;
  expect(JSON.stringify([shown, done.report, answersOf(done)])).not.toMatch(/forum|Fans/);
  expect(done.report?.summary).toContain('It rose by 4%.');
  expect(exportTrace(done, [])).toContain('forum.example');
});

it('asks for every key of a schema and no others', async () => {
  const schema = v.object({
    name: v.string(),
    tags: v.optional(v.array(v.object({ tag: v.nullish(v.string()) })), []),
  });
  runs.standIn.respond({ json: { name: 'P40' } });
  const work: Work = async (_, context) => {
    const { value } = await context.step({ id: 'a', title: 'A' }, (step) =>
      step.structure({ name: 'thing', schema, instructions: 'Read.', prompt: 'P40' }),
    );
    return { ...EMPTY_REPORT, detail: value };
  };
  const done = await executeRun(newRun([]), work, runs.environment(['openai'])).finished;
  const sent = runs.sent('structure')[0].body.text.format.schema;
  expect(sent).toMatchObject({ required: ['name', 'tags'], additionalProperties: false });
  expect(sent.properties.tags.items).toMatchObject({
    required: ['tag'],
    additionalProperties: false,
  });
  expect(JSON.stringify(sent)).not.toContain('default');
  expect(done.report?.detail).toEqual({ name: 'P40', tags: [] });
});

describe('the record of a run', () => {
  async function finished() {
    const usage = { inputTokens: 1_000_000, outputTokens: 500_000 };
    runs.standIn.respond(({ prompt }) => ({ ...answerTo(prompt), usage }));
    return start(newRun(['a', `my key is ${STAND_IN_KEY}`])).finished;
  }
  const perThousandSearches = { gemini: 14, chatgpt: 10, claude: 10 };

  it('prices known models, and counts only the tokens of unknown ones', async () => {
    const run = await finished();
    const models = { [vendorOf('gemini').account.defaultModels.search]: { input: 1, output: 4 } };
    const total = costOf(run, { asOf: '', models, perThousandSearches });
    expect(total).toMatchObject({ calls: 2, searches: 2, inputTokens: 2_000_000 });
    expect(total.dollars).toBeCloseTo(2 * (1 + 2 + 0.014));
    const unpriced = costOf(run, { asOf: '', models: {}, perThousandSearches });
    expect(unpriced).toMatchObject({ dollars: null, outputTokens: 1_000_000 });
  });

  it('keeps a pasted key out of the trace', async () => {
    const trace = exportTrace(await finished(), [STAND_IN_KEY]);
    expect(trace).toContain('my key is [key removed]');
    expect(trace).not.toContain(STAND_IN_KEY);
  });

  it('prunes traces past 50 runs or 30 days, and keeps their reports', async () => {
    const run = await finished();
    const day = 86_400_000;
    const many = Array.from({ length: 51 }, (_, age) => ({
      ...run,
      id: `${age}`,
      createdAt: -age,
    }));
    expect(pruneTraces(many, 0).map(({ id }) => id)).toEqual(['50']);
    expect(pruneTraces([run], run.createdAt + 30 * day)).toEqual([]);
    const [old] = pruneTraces([run], run.createdAt + 31 * day);
    expect([old.steps[0].calls[0].prompt, old.report]).toEqual(['', run.report]);
  });
});
