import fc from 'fast-check';
import * as v from 'valibot';
import { describe, expect, it } from 'vitest';
import { parseQuestion } from './parse';
import { brandSettingsSchema } from './settings';
import { questionOf, settleSubject } from './subject';

const TODAY = '2026-08-10';
const settingsOf = (stored = {}) => v.parse(brandSettingsSchema, stored);
const parse = (question, stored = {}) => parseQuestion(question, TODAY, settingsOf(stored));

it.each(
  Object.entries({
    'Why did Nike salience increase in Q4 2025?': 'Nike',
    'Why Did Nike Salience Increase In Q4 2025?': 'Nike',
    "why did dr pepper's awareness fall in the uk": 'Dr Pepper',
    'Why did Nike’s brand awareness drop?': 'Nike',
    "Why did McDonald's consideration fall?": "McDonald's",
    "Why did Ben & Jerry's preference go up?": "Ben & Jerry's",
    "Why did Adidas' salience go down?": 'Adidas',
    'What drove the rise in salience for Under Armour last year?': 'Under Armour',
    'Explain the decline in Bank of America consideration': 'Bank of America',
    'explain the drop in coca-cola salience': 'Coca-Cola',
    'Why did Air France awareness grow in Germany?': 'Air France',
    'Why did British Airways preference fall?': 'British Airways',
    'The North Face funnel, UK, H1': 'The North Face',
    'Why did Gain awareness drop?': 'Gain',
    'Why did 7 Up salience rise?': '7 Up',
    'Why did Best Buy consideration rise?': 'Best Buy',
    'Why did Kronenbourg 1664 salience rise?': 'Kronenbourg 1664',
    'Why did Booking.com salience rise?': 'Booking.com',
    'Why is eBay losing salience among Gen Z?': 'eBay',
    'Nike salience vs Adidas': 'Nike',
    'Why did Dove deodorant awareness fall?': 'Dove',
    '¿Por qué subió el salience de Zara?': 'Zara',
    "What explains Apple's increased Difference score?": 'Apple',
    'Why did Preferred Hotels go up?': 'Preferred Hotels',
    'Tell me about Oatly': 'Oatly',
    'What happened to Nike in Q4 2025?': 'Nike',
    'Why did salience increase in Q4 2025?': undefined,
    'Why did our brand awareness drop so badly in France?': undefined,
    'Why did awareness fall among Gen Z after Christmas?': undefined,
    'Salience went up. Why?': undefined,
  }),
)('reads the brand of "%s"', (question, brand) => expect(parse(question).brand).toBe(brand));

it.each(
  Object.entries({
    'in Q4 2025': 'Q4 2025 2025-10-01 2025-12-31',
    'in Q4': 'Q4 2025 2025-10-01 2025-12-31',
    'in q3': 'Q3 2026 2026-07-01 2026-09-30',
    'in H1': 'H1 2026 2026-01-01 2026-06-30',
    'in Q2 24': 'Q2 2024 2024-04-01 2024-06-30',
    'in Q1 last year': 'Q1 2025 2025-01-01 2025-03-31',
    'last quarter': 'Q2 2026 2026-04-01 2026-06-30',
    'last year': '2025 2025-01-01 2025-12-31',
    'in February 2024': 'February 2024 2024-02-01 2024-02-29',
    'in March': 'March 2026 2026-03-01 2026-03-31',
    'over the past six months': 'March 2026 to August 2026 2026-03-01 2026-08-31',
    'between Q1 and Q2 2025': 'H1 2025 2025-01-01 2025-06-30',
    'in Q4 2025 vs Q4 2024': 'Q4 2025 2025-10-01 2025-12-31',
    'since 2025': 'January 2025 to August 2026 2025-01-01 2026-08-31',
  }),
)('reads the period "%s"', (words, expected) => {
  const { period, brand } = parse(`Why did Nike salience rise ${words}?`);
  expect([Object.values(period).join(' '), brand]).toEqual([expected, 'Nike']);
});

it.each([
  [
    'Why did Nike salience drop by 5 points in the UK after prices rose?',
    { direction: 'decrease', amount: '5 points', market: 'UK' },
  ],
  ['nike awareness up in the german market', { direction: 'increase', market: 'Germany' }],
  [
    'Why did Nike awareness move in London in the trail running category?',
    { direction: 'change', market: 'London', category: 'trail running' },
  ],
  [
    'Why did Pepsi salience fall in soft drinks in south africa?',
    { market: 'South Africa', category: 'soft drinks' },
  ],
  ['Nike MDS', { metrics: ['MDS'] }],
  ['Nike meaningful, difference and salience', { metrics: ['MDS'] }],
  ['Nike purchase funnel', { metrics: ['Funnel'] }],
  ['Nike category entry points', { metrics: ['Category Entry Points'], brand: 'Nike' }],
  ['Why did Nike go up in Q4?', { metrics: [], loose: undefined }],
  ['Why is Premium Inn down?', { metrics: [], loose: undefined, brand: 'Premium Inn' }],
  ['Why is Nike less top of mind?', { loose: 'Salience', direction: 'decrease' }],
  ['Why did Nike salince fall?', { loose: 'Salience', brand: 'Nike' }],
  ['Why did Nike coolness fall?', { loose: 'Image statement “Coolness”', brand: 'Nike' }],
  [
    'Why do people think Pepsi is not using the best ingredients in 2025?',
    {
      brand: 'Pepsi',
      loose: 'Image statement “Using the best ingredients”',
      direction: 'decrease',
    },
  ],
  ['why is pepsi seen as good value', { brand: 'Pepsi', loose: 'Image statement “Good value”' }],
])('reads "%s"', (question, expected) => expect(parse(question)).toMatchObject(expected));

it('reads any text without failing', () => {
  const pieces = fc.constantFrom(
    'Q4',
    'H3',
    'since',
    '2025',
    'Nike',
    '"',
    'in',
    'not',
    '(',
    '$&',
    'last 00 years',
  );
  const texts = fc.array(fc.oneof(pieces, fc.string())).map((parts) => parts.join(' '));
  fc.assert(
    fc.property(texts, (text) => {
      const { period } = parse(text);
      expect(!period || (period.from !== '' && period.from <= period.to)).toBe(true);
    }),
    { seed: 7, numRuns: 150 },
  );
});

describe('settling the subject', () => {
  function settle(question, replies = [], stored = {}) {
    const asked = [];
    const ask = (_key, { text }) => {
      if (asked.push(text) > replies.length) throw new Error(`Asked: ${text}`);
      return replies[asked.length - 1];
    };
    const subject = settleSubject(
      { question, today: TODAY, settings: settingsOf(stored) },
      { ask },
    );
    return { ...subject, asked };
  }

  it('fills what is left out from the settings, and the period with last year', () => {
    const stored = { brand: 'Halden', market: 'Spain', category: 'boots' };
    expect(settle('Why did salience rise?', [], stored)).toMatchObject({
      ...stored,
      period: { label: '2025' },
    });
    expect(
      settle('Nike salience in Italy', [], { ...stored, period: 'last quarter' }),
    ).toMatchObject({
      brand: 'Nike',
      market: 'Italy',
      period: { label: 'Q2 2026' },
    });
  });

  it('asks for the brand, then the metric', () => {
    const { asked, ...subject } = settle('Why did it go up in Q1?', ['nike', 'Salience']);
    expect(asked).toEqual([
      'Which brand would you like to research?',
      expect.stringMatching(/^Which metric would you like to explore\? For example Salience/),
    ]);
    expect(subject).toMatchObject({ brand: 'Nike', metric: 'Salience', direction: 'increase' });
  });

  it('takes one metric at a time', () => {
    const { asked, metric } = settle('Nike salience and awareness', ['awareness']);
    expect([asked[0], metric]).toEqual([expect.stringContaining('one at a time'), 'Awareness']);
  });

  it('plays back a loose metric, and never refuses one', () => {
    expect(settle('Why did Nike buzz fall?', ['yes']).metric).toBe('Salience');
    expect(settle('Why did Nike buzz fall?', ['No, awareness']).metric).toBe('Awareness');
    const { asked, metric } = settle('Why did Nike buzz fall?', ['Another metric', 'vibes', 'Yes']);
    expect([asked.length, metric]).toEqual([3, 'Image statement “Vibes”']);
  });

  it("knows a brand's own image statements", () => {
    const profiles = [{ name: 'Halden', statements: ['Lasts for years'] }];
    expect(settle('Why did halden lasts for years drop?', [], { profiles })).toMatchObject({
      brand: 'Halden',
      metric: 'Image statement “Lasts for years”',
    });
  });

  it('words a subject as a question that reads the same', () => {
    const { asked, ...subject } = settle('Why is Pepsi seen as less fun in the UK since March?', [
      'Yes',
    ]);
    expect(settle(questionOf(subject))).toEqual({ ...subject, asked: [] });
  });
});
