// @vitest-environment node
import fc from 'fast-check';
import { beforeEach, describe, expect, it } from 'vitest';
import { brandScenario } from '../../../test/scenarios/brand';
import { requestFor, runFor, useRuns } from '../../../test/support/runs';
import { describeShared } from '../../../test/support/shared-data';
import { numberSentences } from '../../evidence/numbered';
import { answersOf } from '../../research/answers';
import { executeRun } from '../../research/engine';
import { withReply, withRetry } from '../../research/run-changes';
import { toResearchResult } from '../../research/steps/research-result';
import { exportTrace } from '../../research/trace';
import { brandWorkflow } from './workflow';

const QUESTION = 'Why did Nike salience increase in Q4 2025?';
const runs = useRuns();
beforeEach(() => runs.standIn.respond(brandScenario));

const begin = (text = QUESTION, rest = {}) => runFor(brandWorkflow, requestFor(text, rest));
const finish = (run = begin(), accounts = undefined) => runs.finish(brandWorkflow, run, accounts);
const findingsOf = ({ report }) => report.sections.flatMap(({ findings }) => findings);
const findingOn = (run, words) => findingsOf(run).find(({ detail }) => detail.includes(words));
const outcomesOf = ({ report }) => report.detail.conjectures.map(({ outcome }) => outcome);
const isJudging = ({ schemaName }) => schemaName === 'brand_validation';
const except = (handler) =>
  runs.standIn.respond((request) => handler(request) || brandScenario(request));

it.each(['gemini', 'openai', 'anthropic'])(
  'reports on a complete question through %s',
  async (account) => {
    const run = await finish(begin(), [account]);
    const { status, counts, header, sections, summary } = run.report;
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
      ['Hypotheses', 0],
    ]);
    // Earlier pages would hide it, and leave "For hypothesis 3" unexplained.
    expect(sections.at(-1).inDetail).toBeUndefined();
    expect(sections[1].findings.at(-1).sources[0].domain).toBe('nike.example');
    expect(findingOn(run, 'television').detail).toBe(
      'Nike launched a $40 million television campaign in Q4 2025.',
    );
    expect(findingOn(run, 'Online orders').doubt).toContain('Outside the period');
    expect(findingsOf(run).filter(({ detail }) => summary.includes(detail))).toHaveLength(4);
    expect(outcomesOf(run).filter((outcome) => outcome === 'Not validated')).toHaveLength(4);
    // Twelve first wordings, and five second ones.
    expect(runs.sent('search')).toHaveLength(17);
    expect(runs.sent('search')[0].instructions).toMatch(/first: reuters\.com.*own site.*open web/s);
  },
);

it('asks for the metric before it sends anything, and for the brand before it searches', async () => {
  const first = await finish(begin('Why did it go up?'));
  expect([first.question.text.slice(0, 12), runs.standIn.requests]).toEqual(['Which metric', []]);
  const second = await finish(withReply(first, 'Salience'));
  expect(second.question.text).toBe('Which brand would you like to research?');
  expect(runs.sent('search')).toEqual([]);
  expect((await finish(withReply(second, 'Nike'))).report.counts).toContain('8/12 validated');
});

it('researches more with the list of today, and the subject that was settled', async () => {
  const followsUp = await finish(
    withReply(await finish(begin('Why did Nike go up?')), 'Awareness'),
  );
  runs.standIn.requests.length = 0;
  const graded = [{ domain: 'cnbc.com', tier: 'trusted', score: 9 }];
  const settings = (name) => (name === 'sourcePolicy' ? { graded } : undefined);
  const { text, extras } = brandWorkflow.more(followsUp.input);
  const { report } = await finish(begin(text, { extras, followsUp, settings }));
  expect(Object.fromEntries(report.header)).toMatchObject({
    Metric: 'Awareness',
    'Trusted sources': '13% (1 of 8)',
  });
  expect(runs.sent('structure').map(({ schemaName }) => schemaName)).not.toContain(
    'brand_question',
  );
});

describe('evidence', () => {
  const citing = (text) => (request) =>
    request.kind === 'search' && { prose: [{ text, sources: ['https://reuters.com/a'] }] };

  it.each([
    ['Some blogs claimed that Nike pulled all advertising.', 'That claim is false.', 1],
    ['A blog said that Nike left Spain.', 'Nike denied the rumour.', 1],
    ['Puma launched a campaign in November 2025.', 'It reached 20 million adults.', 2],
    ['Puma opened a store.', 'In November 2025, the company hired 40 people.', 2],
  ])('shows "%s" and "%s" only together', async (first, second, chosen) => {
    const judged = { json: { validated: true, confidence: 8, sentences: [chosen] } };
    except((request) => (isJudging(request) ? judged : citing(`${first} ${second}`)(request)));
    const { report } = await finish();
    const [name, neighbour] = chosen === 1 ? [first, second] : [second, first];
    const doubt = expect.stringContaining(`“${neighbour}”`);
    expect(report.sections[0].findings[0]).toMatchObject({ detail: name, doubt });
    expect(report.proposal.suggestions[0].children[0].children).toMatchObject([{ name, doubt }]);
    expect(report.summary).toBe('');
  });

  it('unticks a sentence about another time, and says why in its row', async () => {
    except(citing('Nike closed a plant in Q3 2024.'));
    const [row] = (await finish()).report.proposal.suggestions[0].children[0].children;
    expect(row.doubt).toBe('Outside the period (Q4 2025): it speaks of Q3 2024.');
  });

  it.each([
    'Nike said on December 18, 2025 that tariffs could cost it $1.5 billion.',
    'Although analysts forecast that spending would rise by 8% across sportswear, footwear and outdoor equipment in the last three months of 2025, it fell 3%.',
  ])('is the whole of "%s"', async (text) => {
    except(citing(text));
    const run = await finish();
    expect(findingsOf(run)[0]).toMatchObject({ detail: text, doubt: undefined });
    expect(run.report.summary).toBe(text);
    const [{ children: sections }] = run.report.proposal.suggestions;
    expect(sections.flatMap(({ children }) => children.map(({ name }) => name))).toEqual([text]);
  });

  it('that the model chose stays whole, flagged and unticked, where it reads as inference', async () => {
    const text = 'Nike opened 14 stores, which likely boosted salience.';
    except(citing(text));
    const run = await finish();
    const doubt = expect.stringContaining('may be an inference');
    expect(findingsOf(run)[0]).toMatchObject({ detail: text, doubt });
    expect(run.report.proposal.suggestions[0].children[0].children).toMatchObject([{ doubt }]);
  });

  it('is never a hypothesis, in a finding, the summary, the plan or a script’s result', async () => {
    const idea = {
      topic: 'Bribery',
      statement: 'Nike paid for bribery.',
      query: 'a',
      otherQuery: 'b',
    };
    const search = citing('Nike opened 14 stores.');
    except((request) =>
      request.schemaName === 'brand_hypotheses' ? { json: { brand: [idea] } } : search(request),
    );
    const run = await finish();
    const shown = [findingsOf(run), run.report.proposal, toResearchResult(run)];
    expect(JSON.stringify(shown)).not.toMatch(/bribery/i);
    expect(run.report.sections.at(-1).summary).toMatch(
      /No source said them.*Hypothesis 5 \(Validated\): “Nike paid for bribery\.”/s,
    );
    expect(findingsOf(run).map(({ topic }) => topic)).toContain('For hypothesis 5');
  });

  it('is a sentence cited to that source, whatever the second calls reply', async () => {
    const cited = {
      'Nike opened 14 stores.': 'a.example',
      'Sales fell 3%.': 'b.example',
      'Puma cut prices.': 'c.example',
    };
    const prose = [
      { text: 'Nike won a prize.\n\n' },
      ...Object.entries(cited).map(([text, host]) => ({
        text: `- ${text}\n`,
        sources: [`https://${host}/`],
      })),
    ];
    const replies = fc.record({
      validated: fc.boolean(),
      confidence: fc.integer(),
      sentences: fc.array(fc.oneof(fc.integer({ min: -1, max: 6 }), fc.double()), { maxLength: 4 }),
      evidence: fc.constant('Sales rose 3%.'),
      summary: fc.constant('Sales rose 3%.'),
    });
    const samples = fc.sample(fc.oneof({ arbitrary: replies, weight: 4 }, fc.jsonValue()), {
      seed: 13,
      numRuns: 200,
    });
    except((request) => {
      if (request.kind === 'search') return { prose };
      const isSecond = isJudging(request) || request.schemaName === 'brand_summary';
      return isSecond && { text: JSON.stringify(samples.pop()) };
    });
    const findings = [];
    for (let round = 0; round < 4; round++) {
      const run = await finish();
      findings.push(...findingsOf(run), ...run.report.citedSummary);
      const rest = Object.keys(cited).reduce(
        (left, text) => left.replace(text, ''),
        run.report.summary,
      );
      expect(rest.trim()).toBe('');
    }
    expect(findings.length).toBeGreaterThan(5);
    for (const { detail, sources } of findings) {
      expect(sources.map(({ domain }) => domain)).toEqual([cited[detail]]);
    }
  });
});

describeShared('with a real answer', 'recordings', () => {
  it.each([
    ['gemini', 'gemini/search-3.5-flash.sse'],
    ['gemini', 'gemini/search-nonascii-2.5-pro.sse'],
    ['openai', 'openai/search-open-page-citations-gpt-5-mini.sse'],
    ['anthropic', 'anthropic/search-citations-haiku-4.5.sse'],
  ])('%s: every finding is a cited sentence of %s', async (account, recording) => {
    const everything = Array.from({ length: 99 }, (_, at) => at + 1);
    except((request) => {
      if (isJudging(request))
        return { json: { validated: true, confidence: 7, sentences: everything } };
      return (
        request.kind === 'search' && request.prompt.includes('Category growth') && { recording }
      );
    });
    const run = await finish(begin(), [account]);
    const ofFirst = ({ stepId }) => stepId === 'market-1-1';
    const shown = ({ text, detail, sources }) => [
      text ?? detail,
      sources.map(({ url }) => url).sort(),
    ];
    const cited = numberSentences(answersOf(run)[0].answer).filter(
      ({ sources }) => sources.length > 0,
    );
    expect(cited.length).toBeGreaterThan(0);
    expect(findingsOf(run).filter(ofFirst).map(shown)).toEqual(cited.map(shown));
  });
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
    expect([
      Boolean(findingOn(run, 'dance challenge')),
      findingOn(run, 'Household spending'),
    ]).toEqual([true, undefined]);
  });
});

describe('when the model lets us down', () => {
  it('uses standard hypotheses, and marks them', async () => {
    except(({ schemaName }) => schemaName === 'brand_hypotheses' && { text: 'Glad to help!' });
    const { conjectures } = (await finish()).report.detail;
    expect(conjectures.map(({ isStandard }) => isStandard)).toEqual(Array(12).fill(true));
  });

  it.each([{ error: 'bad-request' }, { text: 'Glad to help!' }])(
    'leaves a hypothesis not judged and uncounted after %o, and Retry sends only that call',
    async (failure) => {
      const denial = [{ text: 'Halden did not recall a product.', sources: ['https://ft.com/a'] }];
      const search = ({ kind, prompt }) =>
        kind === 'search' && prompt.includes('Halden recalled') && { prose: denial };
      const isTheCall = (request) =>
        isJudging(request) && request.prompt.includes('Halden recalled');
      except((request) => (isTheCall(request) ? failure : search(request)));
      const run = await finish();
      expect(run.report).toMatchObject({
        status: 'complete',
        message: expect.stringMatching(/^Not judged: 1 hypothesis\. .+ Retry/),
        counts: expect.arrayContaining(['7/11 validated', '1 not judged']),
        detail: { hypotheses: 11, validated: 7 },
      });
      expect([outcomesOf(run)[9], findingOn(run, 'recall')]).toEqual(['Not judged', undefined]);

      runs.standIn.respond(brandScenario);
      runs.standIn.requests.length = 0;
      const retried = await finish(withRetry(run));
      expect([retried.report.message, outcomesOf(retried)[9]]).toEqual([undefined, 'Validated']);
      // The summary is chosen again, since there is one more finding to choose from.
      expect(runs.standIn.requests.map(({ schemaName }) => schemaName)).toEqual([
        'brand_validation',
        'brand_summary',
      ]);
    },
  );

  it('claims no rate, and not that nothing was found, when nothing was judged', async () => {
    except((request) => isJudging(request) && { error: 'bad-request' });
    const { report } = await finish();
    expect([report.summary, report.proposal, report.detail.validated]).toEqual(['', undefined, 0]);
    expect(report.message).toMatch(/^Not judged: 8 hypotheses/);
  });

  it('takes no for an answer, however many words match', async () => {
    const json = { validated: false, confidence: 9, sentences: [1] };
    except((request) => isJudging(request) && { json });
    const run = await finish();
    expect([run.report.status, new Set(outcomesOf(run))]).toEqual([
      'empty',
      new Set(['Not validated']),
    ]);
  });

  it('is partial when cancelled while judging', async () => {
    const control = executeRun(begin(), brandWorkflow.run, runs.environment());
    except((request) => isJudging(request) && control.cancel());
    const run = await control.finished;
    expect([run.report.status, findingsOf(run)]).toEqual(['partial', []]);
  });

  it('leads each section in the summary when none was chosen, and says so', async () => {
    except(({ schemaName }) => schemaName === 'brand_summary' && { error: 'bad-request' });
    const { report } = await finish();
    const leads = report.sections.slice(0, 3).map(({ findings }) => findings[0].detail);
    expect([report.status, report.summary]).toEqual(['complete', leads.join(' ')]);
    expect(report.message).toContain('Retry');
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
