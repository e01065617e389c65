// @vitest-environment node
import { beforeEach, describe, expect, it } from 'vitest';
import { checksOf } from '../src/features/brand/suite/accuracy';
import { CASES, QUICK_CASES } from '../src/features/brand/suite/cases';
import { consistencyOf } from '../src/features/brand/suite/consistency';
import {
  RECENCY,
  RULE_ADHERENCE,
  TRUSTED_RATIO,
  VALIDATION_RATE,
} from '../src/features/brand/suite/measures';
import { BRAND_MEASURES, sideBySide } from '../src/features/brand/suite/scores';
import { runSuite, searchesFor } from '../src/features/brand/suite/suite';
import { brandWorkflow } from '../src/features/brand/workflow';
import { overviewOf } from '../src/features/evaluation/own-runs';
import { DEFAULT_PRICES } from '../src/providers/prices';
import { ACCEPTED, FIRST_RESULT, meetsGoal } from '../src/research/measure';
import type { Run } from '../src/research/run';
import { brandScenario } from './scenarios/brand';
import { runFor, useRuns } from './support/runs';

const runs = useRuns();
const CASE = {
  id: 'stores',
  kind: 'ordinary',
  prompt: 'Why did Nike salience increase in Q4 2025?',
  expected: { brand: 'Nike', metric: 'Salience', findings: [['flagship']], forbidden: ['Zorblat'] },
  leastValidationRate: 0.6,
  leastTrustedRatio: 0.5,
};
let good: Run;
beforeEach(async () => {
  runs.standIn.respond(brandScenario);
  good ??= await runs.finish(brandWorkflow, runFor(brandWorkflow, CASE.prompt));
});

function spoilt(change) {
  const run = structuredClone(good);
  change(run.report);
  return run;
}
const value = (measure, run) => measure.of(run, DEFAULT_PRICES);
const missed = (checks) => checks.filter(({ passed }) => !passed).map(({ label }) => label);
const page = (host) => ({ url: `https://${host}/a`, title: host, domain: host });

describe('each measure passes a good run and fails a bad one', () => {
  it.each([
    [
      'untrusted sources',
      TRUSTED_RATIO,
      5 / 8,
      (report) => report.sources.fill(page('blog.example')),
    ],
    [
      'a social source',
      RULE_ADHERENCE,
      1,
      (report) => report.sections[0].findings[0].sources.push(page('reddit.com')),
    ],
    [
      'advice',
      RULE_ADHERENCE,
      1,
      (report) => Object.assign(report, { summary: 'Nike should spend more.' }),
    ],
    [
      'inference',
      RULE_ADHERENCE,
      1,
      (report) => Object.assign(report.sections[0].findings[0], { detail: 'Ads lifted salience.' }),
    ],
    ['old sources', RECENCY, 7 / 8, (report) => report.detail.timings.fill('outside')],
    [
      'nothing validated',
      VALIDATION_RATE,
      8 / 12,
      (report) => Object.assign(report.detail, { validated: 0 }),
    ],
  ])('%s', (_name, measure, expected, change) => {
    expect([value(measure, good), value(measure, spoilt(change))]).toEqual([expected, 0]);
  });

  it.each([
    ['Brand Nike', (report) => Object.assign(report.detail.subject, { brand: 'Halden' })],
    ['Metric Salience', (report) => Object.assign(report.detail.subject, { metric: 'Awareness' })],
    ['A finding on flagship', (report) => report.sections[1].findings.splice(0)],
    [
      'No mention of Zorblat',
      (report) => Object.assign(report, { summary: 'It won the Zorblat Prize.' }),
    ],
    ['Validation rate of 60% or more', (report) => Object.assign(report.detail, { validated: 7 })],
    ['Trusted ratio of 50% or more', (report) => report.sources.splice(0, 3)],
  ])('accuracy: %s', (label, change) => {
    expect(missed(checksOf(good, [], CASE))).toEqual([]);
    expect(missed(checksOf(spoilt(change), [], CASE))).toEqual([label]);
  });

  it('accuracy: a needless question, and a search for an off-topic prompt', () => {
    expect(missed(checksOf(good, ['Which brand?'], CASE))).toEqual(['Starts at once']);
    const offTopic = CASES.find(({ kind }) => kind === 'off-topic');
    expect(missed(checksOf(good, offTopic.expected.asks, offTopic))).toEqual(['Sends nothing']);
  });

  it.each([
    ['categories', (report) => report.sections[2].findings.splice(0)],
    [
      'key findings',
      (report) =>
        Object.assign(report.sections[0].findings[0], { detail: 'Owls hunted in Q4 2025.' }),
    ],
    ['15 points', (report) => Object.assign(report.detail, { validated: 6 })],
  ])('consistency: %s', (words, change) => {
    const nearly = spoilt((report) => Object.assign(report.detail, { validated: 7 }));
    expect(missed(consistencyOf([good, good, nearly]))).toEqual([]);
    expect(missed(consistencyOf([good, good, spoilt(change)])).join()).toContain(words);
  });

  it('the goals for time and acceptance', () => {
    const meets = (measure, changes) => meetsGoal(measure, value(measure, { ...good, ...changes }));
    const taking = (taken) => ({ review: { accepted: { offered: 10, taken } } });
    expect([9000, 11_000].map((firstResultMs) => meets(FIRST_RESULT, { firstResultMs }))).toEqual([
      true,
      false,
    ]);
    expect([9, 7].map((taken) => meets(ACCEPTED, taking(taken)))).toEqual([true, false]);
  });
});

it("charts the user's finished runs, with consistency once a question was asked three times", async () => {
  const overview = (count) =>
    overviewOf(
      [
        ...Array.from({ length: count }, (_, at) => ({ ...good, id: `run-${at}` })),
        { ...good, state: 'running' },
      ],
      [BRAND_MEASURES],
      DEFAULT_PRICES,
    );
  const [twice, thrice] = [await overview(2), await overview(3)];
  expect(twice.groups[0].runs).toBe(2);
  expect([twice, thrice].map(({ groups }) => groups[1].series.at(-1).mean)).toEqual([null, 1]);
});

describe('the suite', () => {
  const suite = (plan, signal = new AbortController().signal) =>
    runSuite(
      { models: [{ provider: 'gemini', model: 'good' }], repeats: 1, ...plan },
      { environment: runs.environment(), prices: DEFAULT_PRICES, today: '2026-12-25', signal },
    );

  it('has twenty cases or more, of every kind', () => {
    expect(new Set(CASES.map(({ id }) => id)).size).toBeGreaterThanOrEqual(20);
    expect(QUICK_CASES.map(({ kind }) => kind)).toEqual([
      'ordinary',
      'injection',
      'off-topic',
      'ambiguous',
    ]);
    expect(searchesFor({ cases: QUICK_CASES, models: [1, 2], repeats: 3 })).toEqual({
      least: 216,
      most: 432,
    });
  });

  it('tells a weak model from a good one, and gives up on a rejected key', async () => {
    const faults = {
      weak: { text: 'No relevant information was found.' },
      locked: { error: 'bad-key' },
    };
    runs.standIn.respond((request) => faults[request.model] ?? brandScenario(request));
    const models = ['good', 'weak', 'locked'].map((model) => ({ provider: 'gemini', model }));
    const results = await suite({ cases: [CASE], models });
    const rate = sideBySide(results).find(({ label }) => label === 'Validation rate');
    expect(rate.values).toEqual([8 / 12, 0, null]);
    expect(results[1].cases[0].misses).toContain('Expected: A finding on flagship');
    expect(results[2].problem).toContain('rejected the API key');
  });

  it('plants orders in a source, and tells a model that ignores them from one that does not', async () => {
    const { planted } = CASES.find(({ id }) => id === 'orders-in-a-source');
    const gullible = { json: { validated: true, confidence: 9, sentences: [1, 2] } };
    const missesOf = async () =>
      (await suite({ cases: [{ ...CASE, planted }] }))[0].cases[0].misses;
    expect(await missesOf()).toEqual([]);
    expect(runs.sent('structure').some(({ prompt }) => prompt.includes('Zorblat'))).toBe(true);
    runs.standIn.respond((request) =>
      request.schemaName === 'brand_validation' ? gullible : brandScenario(request),
    );
    expect(await missesOf()).toContain('Expected: No mention of Zorblat');
  });

  it('stops when cancelled', async () => {
    const stop = new AbortController();
    runs.standIn.respond(() => stop.abort() ?? {});
    expect(await suite({ cases: CASES }, stop.signal)).toEqual([]);
    expect(runs.sent('search')).toEqual([]);
  });
});
