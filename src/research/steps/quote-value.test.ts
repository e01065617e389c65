import { describe, expect, it } from 'vitest';
import { citedAnswer } from '../../../test/support/cited-answer';
import { DAYS_IN, readDuration } from '../../text/durations';
import { findingsOf } from './findings';
import { NumberedAnswer } from './numbered-answer';
import { quoteValue } from './quote-value';

const COST = { key: 'cost', label: 'Cost', type: 'money' } as const;
const LEAD_TIME = { key: 'leadTime', label: 'Lead time', type: 'duration' } as const;

/** The value of the Alder A4 at some words, with a "?" when it starts unticked. */
function read(text: string, words: string, { field = COST, meaning = '' } = {}) {
  const numbered = new NumberedAnswer(citedAnswer(text, { [text]: ['a.example'] }));
  const sentence = numbered.sentences.find((one) => one.text.includes(words))?.number ?? 0;
  const wanted = { field, name: 'Alder A4', question: '' };
  const market = { marketCurrency: 'USD', today: '' };
  const { value, doubt } = quoteValue(numbered, { sentence, words, meaning }, wanted, market);
  return `${typeof value === 'object' ? Object.values(value).join(' ') : value}${doubt ? '?' : ''}`;
}

const table = (before: string, after = '') =>
  `${before}\n\n| Model | Price |\n|---|---|\n| Alder A4 | $39 |\n\n${after}`;

it.each([
  [table('### Capital cost (USD thousands)'), '$39', '39000 USD?'],
  [table('Installed cost, in thousands of US dollars'), '$39', '39000 USD?'],
  [table('', 'Figures are in thousands.'), '$39', '39000 USD?'],
  [table('### Monthly plans'), '$39', '39 USD mo?'],
  ['| Model | Price |\n|-|-|\n| **Monthly rentals** | |\n| Alder A4 | $39 |', '$39', '39 USD mo?'],
  ['- **Alder A4**\n  - Monthly lease:\n    - Standard: $39', '$39', '39 USD mo?'],
  ['It costs €39 (excl. VAT) per month.', '€39 (excl. VAT) per month', '39 EUR mo excluded'],
  ['Il coûte 39 € HT/mois.', '39 € HT/mois', '39 EUR mo excluded'],
  ['Er kostet monatlich 39 €.', 'monatlich 39 €', '39 EUR mo'],
  ['月額39,000円です。', '39,000円', '39000 JPY mo'],
  ['The Alder A4 costs $0.', '$0', '0 USD?'],
  ['It costs $39 plus tax per month.', '$39', '39 USD mo excluded?'],
  ['It costs $468 billed annually.', '$468 billed annually', '468 USD yr?'],
  ['It costs $900 every two years.', '$900', '900 USD?'],
  ['It costs $900 and bakes loaves per hour.', '$900', '900 USD'],
  ['It costs €1.859 per litre.', '€1.859', '1859 EUR L?'],
  ['It costs €3,600 (about $3,900).', '€3,600 (about $3,900)', '3600 EUR'],
])('finds the unit in %j', (text, words, expected) => {
  expect(read(text, words)).toBe(expected);
});

it.each([
  ['It costs $39 in Canadian dollars.', '39 CAD'],
  ['All prices are in Australian dollars.\n\n- Alder A4: $39', '39 AUD?'],
  ['En Chile cuesta $39.', '39 CLP?'],
  ['Cuesta $39 pesos.', '39 MXN?'],
])('finds the currency in %j', (text, expected) => {
  expect(read(text, '$39')).toBe(expected);
});

it.each([
  '### Birch B2\n- Price: $52\n\n### Alder A4\n- Price: $39',
  '- **Birch B2**\n  - Price: $52\n- **Alder A4**\n  - Price: not published',
  '| | Birch B2 | Alder A4 |\n|---|---|---|\n| Price | $52 | $39 |',
  'The Alder A4 and Birch B2 cost $39 and $52 respectively.',
  'The Alder A4 Pro costs $52.',
  'The Alder A4: ~~$52~~ **$39**.',
  'The Alder A4 costs 24 payments of $52.',
  'The Alder A4 is as low as $52 with a qualifying trade-in.',
  'The Alder A4 costs $52 for the first month.',
])('doubts $52 in %j', (text) => {
  expect(read(text, '$52')).toMatch(/^52 USD.*\?$/);
});

it('takes a price under a heading that names a property', () => {
  expect(read('# Alder A4\nAn oven.\n\n## Pricing\nThe base unit is $52.', '$52')).toBe('52 USD');
});

describe("the model's own reading", () => {
  const BILLED = '- **Alder A4**\n  - Price: $39\n  - Billing: per year';

  it.each([
    ['39 USD per year', '39 USD?'],
    ['39 USD per seat', '39 USD?'],
    ['39000 USD', '39 USD?'],
    ['39 CAD', '39 USD?'],
    ['39 USD', '39 USD'],
    ['cheap, at 40', '39 USD'],
  ])('as "%s" changes no value, and unticks one that differs', (meaning, expected) => {
    expect(read(BILLED, '$39', { meaning })).toBe(expected);
  });

  it.each([
    ['39 USD per month', '39 USD mo'],
    ['39 USD', '39 USD mo?'],
  ])('as "%s" settles the unit of a caption only by agreeing', (meaning, expected) => {
    expect(read(table('### Monthly plans'), '$39', { meaning })).toBe(expected);
  });
});

it.each(['15 jours ouvrés', '5 días hábiles', '10 working days'])('keeps "%s" whole', (words) => {
  expect(read(`Livraison sous ${words}.`, words, { field: LEAD_TIME })).toBe(words);
});

it('flags a finding whose sentence goes on past its citation', () => {
  const text = 'The Alder is an oven, and in my view it was probably recalled.';
  const numbered = new NumberedAnswer(citedAnswer(text, { 'The Alder is an oven': ['a.example'] }));
  expect(findingsOf(numbered, 'Alder', numbered.sentences, 'step')).toMatchObject([
    { detail: text, doubt: 'The citation stops short of “and in my view it…”.' },
  ]);
});

it.each([
  ['between 1,200 and 2,500 GBP', '2500 GBP 1200'],
  ['between £1,200 and 2,500', '2500 GBP 1200'],
  ['between about 1,200 and roughly 2,500 GBP', '2500 GBP 1200'],
  ['zwischen 1.200 und 2.500 €', '2500 EUR 1200'],
  ['between 20 and 35 EUR per m²', '35 EUR m² 20'],
  ['between 1.2 and 2.5 million GBP', '2500000 GBP 1200000'],
  ['1,200 up to 2,500 GBP', '2500 GBP 1200'],
  ['1,200 to about 2,500 GBP', '2500 GBP 1200'],
  ['38p each', '0.38 GBP'],
  ['38p', '0.38 GBP'],
  ['7.5p/box', '0.075 GBP box'],
  ['35–40p', '0.4 GBP 0.35'],
  ['45¢', '0.45 USD'],
  ['45c each', '0.45 USD'],
  ['45 cents', '0.45 USD'],
  ['50 ct', '0.5 EUR'],
  ['50 Cent', '0.5 USD'],
  ['8–12%', 'undefined'],
  ['10 per cent of the works', 'undefined'],
])('reads the price %j as %s', (words, expected) => {
  expect(read(`The Alder A4 costs ${words}.`, words)).toBe(expected);
});

it.each([
  ['between 6 and 8 weeks', 42, 56],
  ['between about 6 and 8 weeks', 42, 56],
  ['between 2 weeks and 3 months', 14, 90],
  ['between 5 working days and 2 weeks', 5, 14],
  ['6 to about 8 weeks', 42, 56],
  ['6 up to 8 weeks', 42, 56],
])('keeps both ends of %j', (words, ...days) => {
  const { low, high } = readDuration(read(`It ships in ${words}.`, words, { field: LEAD_TIME }));
  expect([low, high].map(([{ value, unit }]) => value * DAYS_IN[unit])).toEqual(days);
});

it.each([
  ['It is 2,150 GBP ex. VAT (2,580 GBP inc. VAT).', 'It ships soon.'],
  ['It is 2,150 GBP exc. VAT or 2,580 GBP Inc. VAT.', 'Acme has it.'],
  ['Er kostet 100 € zzgl. gesetzl. MwSt. (119 € inkl. MwSt.).', 'Acme liefert ihn.'],
  ['Er kostet 100 € exkl. USt.', 'Die Lieferung dauert.'],
])('keeps %j whole', (...sentences) => {
  const numbered = new NumberedAnswer(citedAnswer(sentences.join(' ')));
  expect(numbered.sentences.map(({ text }) => text)).toEqual(sentences);
});
