// @vitest-environment node
import * as v from 'valibot';
import { describe, expect, it } from 'vitest';
import { requestFor, runFor, useRuns } from '../../../test/support/runs';
import { withReply } from '../../research/run-changes';
import { readMetric } from './ask-metric';
import { settleSubject } from './interview';
import { brandSettingsSchema } from './settings';
import { corrected } from './subject';
import { brandWorkflow } from './workflow';

const runs = useRuns();
const NOTHING_STATED = { brand: '', market: '', period: '' };
const interviewOnly = {
  ...brandWorkflow,
  run: async (input, context) => ({
    status: 'complete',
    detail: await settleSubject(input, context),
  }),
};

/** `readings` are the model's replies in turn, and the last one repeats. */
async function settle(question, readings, { replies = [], stored = {} } = {}) {
  let calls = 0;
  runs.standIn.respond(() => {
    const reading = readings[Math.min(calls++, readings.length - 1)];
    return reading.script ?? { json: { ...NOTHING_STATED, ...reading } };
  });
  const settings = (name) => (name === 'brand' ? stored : undefined);
  const asked = [];
  let run = await runs.finish(
    interviewOnly,
    runFor(brandWorkflow, requestFor(question, { settings })),
  );
  while (run.question) {
    asked.push({ ...run.question, callsBefore: calls });
    if (asked.length > replies.length) break;
    run = await runs.finish(interviewOnly, withReply(run, replies[asked.length - 1]));
  }
  return { ...run.report?.detail, asked, texts: asked.map(({ text }) => text), calls };
}

describe('the model reads the question', () => {
  const stored = { brand: 'Halden' };

  it.each([
    ['Why did New Look salience fall in 2025?', { brand: 'New Look' }, 'New Look'],
    ['Why did Go Compare awareness rise?', { brand: 'Go Compare' }, 'Go Compare'],
    ["why did dr pepper's awareness fall", { brand: 'Dr Pepper' }, 'Dr Pepper'],
    ['explain the drop in coca cola salience', { brand: 'Coca-Cola' }, 'Coca-Cola'],
    ['Why did loreal salience rise?', { brand: 'L’Oréal' }, 'L’Oréal'],
    ['なぜユニクロのsalienceは上がった?', { brand: 'ユニクロ' }, 'ユニクロ'],
    ['Why did HALDEN salience rise?', { brand: 'HALDEN' }, 'Halden'],
    ['Why did Gen Z awareness fall?', {}, 'Halden'],
    ['Why did Gen Z awareness fall?', { brand: null, market: null, period: null }, 'Halden'],
  ])('"%s" as %o', async (question, reading, brand) => {
    const { subject, asked, calls } = await settle(question, [reading], { stored });
    expect([subject.brand, asked, calls]).toEqual([brand, [], 1]);
  });

  it('dates an occasion, and says where each part comes from', async () => {
    const reading = { period: 'over Christmas', firstMonth: '2025-12', lastMonth: '2025-12' };
    const { subject } = await settle('Why did salience rise over Christmas?', [reading], {
      stored,
    });
    expect(subject).toMatchObject({
      brand: 'Halden',
      market: 'Global',
      period: { label: 'December 2025' },
      origins: { brand: 'your default', market: 'not stated', period: 'from “over Christmas”' },
    });
  });

  it('takes the period that is asked about, not the one it is compared with', async () => {
    const question = 'Compared to Q3, why did Nike salience rise in Q4 2025?';
    const { subject } = await settle(question, [{ brand: 'Nike', period: 'Q4 2025' }]);
    expect(subject.period).toEqual({ label: 'Q4 2025', from: '2025-10-01', to: '2025-12-31' });
  });

  it('reads a correction in the reply to the metric question, which is asked before any call', async () => {
    const replies = ['Sorry, I meant Adidas awareness'];
    const { subject, asked } = await settle('Why did Nike go up?', [{ brand: 'Adidas' }], {
      replies,
    });
    expect(asked).toMatchObject([{ text: expect.stringMatching(/^Which metric/), callsBefore: 0 }]);
    expect(subject).toMatchObject({ brand: 'Adidas', metric: 'Awareness' });
    expect(runs.sent('structure')[0].prompt).toMatch(/Nike go up.*<reply>\nSorry, I meant Adidas/s);
  });

  it('fills what is not stated from the settings, and drops a size that the user never gave', async () => {
    const defaults = {
      brand: 'Halden',
      market: 'Spain',
      category: 'boots',
      period: 'last quarter',
    };
    const reading = { amount: '9 points', category: 'hats' };
    const { subject } = await settle('Why did salience rise?', [reading], { stored: defaults });
    expect(subject).toMatchObject({ ...defaults, period: { label: 'Q3 2026' }, amount: undefined });
  });

  it('asks for a missing brand, and has the reply read', async () => {
    const readings = [{}, { brand: 'Nike', market: 'UK' }];
    const replies = ['it is nike, in the UK'];
    const { subject, texts } = await settle('Why did salience rise?', readings, { replies });
    expect(texts).toEqual(['Which brand would you like to research?']);
    expect(subject).toMatchObject({ brand: 'Nike', market: 'UK', period: { label: '2025' } });
  });

  it('offers a reply in which the model finds no brand as a button', async () => {
    const { subject, asked } = await settle('Why did salience rise?', [{}], {
      replies: ['On', 'On'],
    });
    expect([asked[1].options, subject.brand]).toEqual([['On'], 'On']);
  });
});

describe('the user is asked', () => {
  const QUESTION = 'Why did Nike salience rise in Britain in Q4 2025?';

  it('about each part that the model made up', async () => {
    const reading = { brand: 'Nik', market: 'Mexico', period: 'Q1 2024' };
    const { subject, texts } = await settle(QUESTION, [reading, { ...reading, brand: 'Nike' }], {
      replies: ['Nike', 'Britain', 'whenever', 'Q4 2025'],
      stored: { brand: 'Halden' },
    });
    expect(texts.map((text) => text.match(/“(.+)”, which you did not write/)[1])).toEqual([
      'Nik',
      'Mexico',
      'Q1 2024',
      'Q1 2024',
    ]);
    expect(subject).toMatchObject({
      brand: 'Nike',
      market: 'Britain',
      period: { label: 'Q4 2025' },
    });
  });

  it.each([
    ['Q3 2025', { period: 'Q3' }, ['Q3 2025', 'Q3 2026']],
    ['Q3 ’25', { period: 'Q3' }, ['Q3 2025', 'Q3 2026']],
    ['Q3 2024', {}, ['Q3 2024', '2025']],
    [
      'summer 2025',
      { period: 'summer 2025', firstMonth: '2026-06', lastMonth: '2026-08' },
      ['June 2025 to August 2025', 'June 2026 to August 2026'],
    ],
  ])('when "%s" is read into another year', async (words, reading, options) => {
    const question = `Why did Oatly awareness fall in ${words}?`;
    const { subject, asked } = await settle(question, [{ brand: 'Oatly', ...reading }], {
      replies: [options[0]],
    });
    expect(asked).toMatchObject([{ text: expect.stringMatching(/^You wrote 202/), options }]);
    expect(subject.period.label).toBe(options[0]);
  });

  it('for the name alone, when a reply that says more cannot be read either', async () => {
    const failing = { script: { error: 'bad-request' } };
    const reply = 'Oatly, UK, Q3 2025';
    const { subject, asked } = await settle('Why did awareness fall?', [failing], {
      replies: [reply, 'Oatly', 'UK, Q3 2025', 'UK', 'yes'],
    });
    expect(asked[1].options).toEqual(['Oatly', reply, 'Read it again']);
    const expected = { brand: 'Oatly', market: 'UK', period: { label: 'Q3 2025' } };
    expect(subject).toMatchObject(expected);

    const readings = [failing, { ...expected, period: 'Q3 2025' }];
    const read = await settle('Why did awareness fall?', readings, { replies: [reply] });
    expect(read.subject).toMatchObject(expected);
  });

  it('about a period that nothing can date', async () => {
    const reading = { brand: 'Nike', period: 'Diwali 2025' };
    const { texts } = await settle('Why did Nike salience rise at Diwali 2025?', [reading]);
    expect(texts).toEqual([expect.stringContaining('I cannot date “Diwali 2025”')]);
  });

  it.each([{ error: 'bad-request' }, { text: 'Glad to help!' }, { json: { findings: 'none' } }])(
    'for everything, defaults included, when the reading is %o',
    async (script) => {
      const { subject, asked } = await settle(QUESTION, [{ script }], {
        replies: ['Nike', 'UK', 'Q4 2025'],
        stored: { brand: 'Halden' },
      });
      expect(asked.map(({ options }) => options)).toEqual([
        ['Halden', 'Read it again'],
        ['Global'],
        ['Q4 2025', '2025'],
      ]);
      expect(asked[0].text).toMatch(/^Your question could not be read\. .+ Which brand/);
      expect(subject).toMatchObject({ brand: 'Nike', market: 'UK', isUnread: true });
    },
  );

  it('and may have the question read again instead', async () => {
    const readings = [{ script: { error: 'bad-request' } }, { brand: 'Nike' }];
    const { subject, asked } = await settle(QUESTION, readings, { replies: ['Read it again'] });
    expect([subject.brand, subject.isUnread, asked.length]).toEqual(['Nike', undefined, 1]);
  });

  it.each([
    { error: 'bad-key' },
    { error: 'daily-quota' },
    { error: 'rate-limit', retryAfterSeconds: 900 },
  ])('nothing after %o, since no search could follow', async (script) => {
    const { problem, asked } = await settle(QUESTION, [{ script }]);
    expect([problem.kind, asked]).toEqual([script.error, []]);
  });
});

describe('the metric', () => {
  const metricOf = async (question, replies, stored = {}) => {
    const { subject, asked } = await settle(question, [{ brand: 'Nike' }], { replies, stored });
    expect(asked.map(({ callsBefore }) => callsBefore)).toEqual(replies.map(() => 0));
    return subject.metric;
  };

  it.each([
    ['Nike MDS', { metrics: ['MDS'] }],
    ['Nike meaningful, difference and salience', { metrics: ['MDS'] }],
    ['Nike purchase funnel', { metrics: ['Funnel'] }],
    ['Nike category entry points', { metrics: ['Category Entry Points'] }],
    ['Why did Nike go up in Q4?', { metrics: [], loose: undefined }],
    ['Why is Premium Inn down?', { metrics: [], loose: undefined }],
    ['Why is Nike less top of mind?', { loose: 'Salience' }],
    ['Why did Nike salince fall?', { loose: 'Salience' }],
    [
      'Why do people think Pepsi is not using the best ingredients in 2025?',
      { loose: 'Image statement “Using the best ingredients”' },
    ],
    ['Why is Pepsi seen as less fun in the UK since March?', { loose: 'Image statement “Fun”' }],
    ['why is pepsi seen as good value', { loose: 'Image statement “Good value”' }],
  ])('of "%s"', (question, expected) => {
    expect(readMetric(question, v.parse(brandSettingsSchema, {}))).toMatchObject(expected);
  });

  it.each([
    ['Nike salience and awareness', ['awareness'], 'Awareness'],
    ['Why did Nike buzz fall?', ['yes'], 'Salience'],
    ['Why did Nike buzz fall?', ['No, awareness'], 'Awareness'],
    ['Why did Nike buzz fall?', ['Another metric', 'vibes', 'Yes'], 'Image statement “Vibes”'],
    ['Why did Nike fall?', ['vibes', 'Image statement “Vibes”'], 'Image statement “Vibes”'],
    // A stored run may have been asked for its brand first.
    ['Why did it go up?', ['Nike', 'Salience'], 'Salience'],
  ])('of "%s" after %j', async (question, replies, metric) => {
    expect(await metricOf(question, replies)).toBe(metric);
  });

  it("may be one of a brand's own image statements", async () => {
    const stored = { profiles: [{ name: 'Nike', statements: ['Lasts for years'] }] };
    expect(await metricOf('Why did nike lasts for years drop?', [], stored)).toBe(
      'Image statement “Lasts for years”',
    );
    const { asked } = await settle('Why did Nike drop?', [{}], { stored });
    expect(asked[0].options).toContain('Lasts for years');
  });
});

it('takes a correction, and says what is wrong with a bad one', () => {
  const subject = { metric: 'Salience', origins: { brand: 'your default' } };
  const typed = { brand: ' Puma ', market: '', period: 'last quarter' };
  expect(corrected(subject, typed, '2026-12-25').subject).toMatchObject({
    brand: 'Puma',
    metric: 'Salience',
    market: 'Global',
    period: { label: 'Q3 2026' },
    origins: undefined,
  });
  expect(corrected(subject, { ...typed, brand: '', period: 'Easter 2025' }, '2026-12-25')).toEqual({
    problems: { brand: 'Name a brand.', period: expect.stringContaining('For example Q4 2025') },
  });
});
