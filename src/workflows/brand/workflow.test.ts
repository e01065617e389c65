// @vitest-environment node
import { beforeEach, describe, expect, it } from 'vitest';
import { between, brandScenario } from '../../../test/scenarios/brand';
import { requestFor, runFor, useRuns } from '../../../test/support/runs';
import { executeRun, withReply, withRetry } from '../../research/engine';
import { exportTrace } from '../../research/trace';
import { toResearchResult } from '../shared/research-result';
import { splitSentences } from './inference';
import { brandWorkflow } from './workflow';

const QUESTION = 'Why did Nike salience increase in Q4 2025?';
const runs = useRuns();
beforeEach(() => runs.standIn.respond(brandScenario));

const begin = (text = QUESTION, rest = {}) => runFor(brandWorkflow, requestFor(text, rest));
const finish = (run = begin(), accounts = undefined) => runs.finish(brandWorkflow, run, accounts);
const findingsOf = ({ report }) => report.sections.flatMap(({ findings }) => findings);
const topicOf = (run, name) => findingsOf(run).find(({ topic }) => topic === name);
const except = (handler) =>
  runs.standIn.respond((request) => handler(request) || brandScenario(request));

it.each(['gemini', 'openai', 'anthropic'])(
  'reports on a complete question through %s',
  async (account) => {
    const run = await finish(begin(), [account]);
    const { status, counts, header, sections, summary, gaps } = run.report;
    expect(status).toBe('complete');
    expect(counts).toEqual([
      'Nike',
      'Salience',
      'Increase',
      '8/12 validated',
      '1 dropped for blocked sources',
    ]);
    expect(Object.fromEntries(header)).toEqual({
      Brand: 'Nike',
      Market: 'Global',
      Metric: 'Salience',
      Period: 'Q4 2025',
      Change: 'Increase',
      'Trusted sources': '63% (5 of 8)',
    });
    expect(sections.map(({ title, findings }) => [title, findings.length])).toEqual([
      ['Market and macro drivers', 3],
      ['Brand-specific insights', 3],
      ['Competitive landscape', 2],
    ]);
    expect(sections[1].findings.at(-1).sources[0].domain).toBe('nike.example');
    expect(topicOf(run, 'Television campaign').detail).toBe(
      'Nike launched a $40 million television campaign in Q4 2025.',
    );
    expect(topicOf(run, 'Online shopping').doubt).toContain('Outside the period');
    expect([splitSentences(summary).length, /should/.test(summary)]).toEqual([4, false]);
    expect(gaps).toHaveLength(4);
    // Twelve first wordings, and five second ones.
    expect(runs.sent('search')).toHaveLength(17);
    expect(runs.sent('search')[0].instructions).toMatch(/first: reuters\.com.*own site.*open web/s);
  },
);

it('asks before it sends anything, and goes on after the replies', async () => {
  const first = await finish(begin('Why did it go up?'));
  const second = await finish(withReply(first, 'Nike'));
  expect(first.question.text).toBe('Which brand would you like to research?');
  expect(second.question.text).toContain('Which metric would you like to explore?');
  expect(runs.standIn.requests).toEqual([]);
  expect((await finish(withReply(second, 'Salience'))).report.counts).toContain('8/12 validated');
});

it.each([
  ['MDS', ['Difference', 'Meaningfulness', 'Salience']],
  ['funnel', ['Awareness', 'Consideration', 'Preference', 'Purchase']],
])('searches each metric of %s separately', async (group, metrics) => {
  const { report } = await finish(begin(`Nike ${group} in 2025`));
  const searched = runs.sent('search').map(({ prompt }) => prompt.match(/Metric: (\w+)/)[1]);
  expect([[...new Set(searched)].sort(), report.detail.hypotheses]).toEqual([metrics, 12]);
});

describe('a blocked source', () => {
  const prose = [
    { text: 'Nike opened 3 stores.\n\n', sources: ['https://reuters.com/a', 'https://x.com/a'] },
    { text: 'A forum counted 77 fans.\n\n', sources: ['https://reddit.com/r/a'] },
    { text: 'According to ipsos.com, 77 agree.' },
  ];
  const script = {
    prose,
    queries: ['nike site:reddit.com'],
    searchSuggestions: '<a>nike site:reddit.com</a>',
  };

  it('shows nowhere but in the trace, at any moment', async () => {
    except(({ kind }) => kind === 'search' && script);
    const shown = new Set();
    const onChange = (run) =>
      shown.add(
        JSON.stringify([run.report, run.steps.map(({ progress, message }) => [progress, message])]),
      );
    const run = await executeRun(
      begin(),
      brandWorkflow.run,
      runs.environment(['gemini'], { onChange }),
    ).finished;
    const blocked = /reddit|ipsos|x\.com|77 /;
    expect([...shown].filter((state) => blocked.test(state))).toEqual([]);
    expect(JSON.stringify(toResearchResult(run))).not.toMatch(blocked);
    expect(findingsOf(run)[0].sources).toMatchObject([{ domain: 'reuters.com' }]);
    expect(exportTrace(run, [])).toContain('A forum counted 77 fans.');
  });

  it("is let through by one run's own list", async () => {
    const run = await finish(
      begin(QUESTION, { extras: { policy: { social: [], blocked: ['ft.com'] } } }),
    );
    expect([Boolean(topicOf(run, 'Viral challenge')), topicOf(run, 'Household budgets')]).toEqual([
      true,
      undefined,
    ]);
  });
});

describe('when the model lets us down', () => {
  it('uses standard hypotheses, judges locally and writes its own summary', async () => {
    runs.standIn.respond((request) => {
      if (request.kind !== 'search') return { text: 'Glad to help!' };
      const isAbout = between('search', request).startsWith('Nike advertising');
      const text = isAbout
        ? 'Nike began an advertising campaign, likely lifting salience.'
        : 'Owls hunt at night.';
      return { prose: [{ text, sources: ['https://adage.com/a'] }] };
    });
    const run = await finish();
    expect(run.report).toMatchObject({
      status: 'complete',
      detail: { hypotheses: 12, validated: 1 },
    });
    expect(findingsOf(run)).toMatchObject([
      { topic: 'Advertising', detail: 'Nike began an advertising campaign.' },
    ]);
    expect(splitSentences(run.report.summary)).toHaveLength(3);
  });

  it('replaces an invented figure with the cited sentence', async () => {
    const json = {
      validated: true,
      confidence: 99,
      evidence: 'Category sales grew 60% in Q4 2025.',
      sources: [1],
    };
    except(({ schemaName }) => schemaName === 'brand_validation' && { json });
    const run = await finish();
    expect(topicOf(run, 'Category growth').detail).toContain('grew 6% in');
    expect(JSON.stringify(run.report)).not.toContain('60%');
  });

  it('validates nothing without a citation', async () => {
    except(
      ({ kind }) => kind === 'search' && { text: 'Nike ran a campaign, see https://reuters.com/a' },
    );
    const run = await finish();
    expect([run.report.status, findingsOf(run), run.report.proposal]).toEqual([
      'unsourced',
      [],
      undefined,
    ]);
  });

  it('keeps the others when one search fails, and Retry sends only that one', async () => {
    except(
      ({ kind, prompt }) =>
        kind === 'search' && prompt.includes('Rival recall') && { error: 'bad-request' },
    );
    const run = await finish();
    expect([run.report.status, run.report.detail.validated]).toEqual(['partial', 7]);
    runs.standIn.respond(brandScenario);
    const before = runs.sent('search').length;
    const { report } = await finish(withRetry(run));
    expect([report.status, report.detail.validated, runs.sent('search').length - before]).toEqual([
      'complete',
      8,
      1,
    ]);
  });

  it('stops at once without a key', async () => {
    const { report, steps } = await finish(begin(), []);
    expect([report.status, report.message, steps.length]).toEqual([
      'failed',
      'Research requires Gemini or ChatGPT API key',
      1,
    ]);
  });
});

it('leaves out what is below the confidence threshold, and counts it', async () => {
  const settings = (name) => (name === 'brand' ? { leastConfidence: 8 } : undefined);
  const run = await finish(begin(QUESTION, { settings }));
  const shown = findingsOf(run);
  expect(new Set(shown.map(({ badges }) => badges[1]))).toEqual(
    new Set(['Confidence 8/10', 'Confidence 9/10']),
  );
  expect(run.report.counts).toContain(`${8 - shown.length} below confidence 8`);
});
