import fc from 'fast-check';
import { expect, it } from 'vitest';
import { citedAnswer } from '../../test/support/cited-answer';
import { numberSentences } from './numbered';

const textsOf = (...lines: string[]) =>
  numberSentences(citedAnswer(lines.join('\n'))).map(({ text }) => text);

it.each([
  [
    'things in rows',
    ['| Plant | Cost (₹ lakh) |', '|---|---|', '| **Alder** | 42 [1] |'],
    ['Alder — Cost (₹ lakh): 42'],
  ],
  [
    'things in columns',
    ['| | Alder | Birch |', '|-|-|-|', '| Price | $4,200 | — |', '| Gas || ✓ |'],
    ['Price — Alder: $4,200', 'Gas — Birch: ✓'],
  ],
  ['no outer bars', ['Oven | Price', '-|-', 'Alder | $5'], ['Alder — Price: $5']],
  [
    'a scale in its corner',
    ['| $ million | 2025 |', '|-|-|', '| Alder | 1.2 |'],
    ['$ million — Alder — 2025: 1.2'],
  ],
  ['ranks', ['| # | Oven | Price |', '|-|-|-|', '| 1 | Alder | $5 |'], ['Alder — Price: $5']],
  [
    'a name that is written once',
    ['| Make | Model | Price |', '|-|-|-|', '| Alder | A1 | $5 |', '| | A2 | $6 |'],
    ['Alder, A1 — Price: $5', 'Alder, A2 — Price: $6'],
  ],
  [
    'a column of units',
    ['| Work | Rate | Unit |', '|-|-|-|', '| Tiling | $47 | per m² |'],
    ['Tiling — Rate (per m²): $47', 'Tiling — Unit: per m²'],
  ],
])('makes a sentence of each cell of a table with %s', (_, lines, expected) => {
  expect(textsOf(...lines)).toEqual(expected);
});

it('gives each stretch of a sentence the sources of its own span', () => {
  const answer = citedAnswer('- **Alder** costs $10, while *Birch* costs $12.', {
    '**Alder** costs $10': ['a.example'],
    '*Birch* costs $12': ['b.example'],
  });
  const [{ text, cited }] = numberSentences(answer);
  expect(
    cited.map(({ start, end, sources }) => [text.slice(start, end).trim(), sources[0].domain]),
  ).toEqual([
    ['Alder costs $10', 'a.example'],
    ['Birch costs $12', 'b.example'],
  ]);
});

it('numbers any text from 1, with no empty sentence', () => {
  const unit = fc.constantFrom(
    '# ',
    '- ',
    '**',
    '|',
    '|-|',
    '\n',
    '. ',
    'Alder',
    '$5',
    'は',
    '[a](b)',
  );
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 60 }), (text) => {
      for (const [index, sentence] of numberSentences(citedAnswer(text)).entries())
        expect([sentence.number, sentence.text.trim() === '']).toEqual([index + 1, false]);
    }),
    { numRuns: 300 },
  );
});
