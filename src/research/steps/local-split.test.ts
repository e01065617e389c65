import fc from 'fast-check';
import { expect, it } from 'vitest';
import { requestFor } from '../../../test/support/runs';
import { EMPTY_ANSWER } from '../../evidence/source';
import { openingOf, splitLocally } from './local-split';
import { NumberedAnswer } from './numbered-answer';
import { planContextOf } from './plan-context';

const context = planContextOf(requestFor(''));

function split(text: string) {
  const sources = [{ url: 'https://a.example/', title: 'A', domain: 'a.example', retrieved: '' }];
  const spans = [{ start: 0, end: text.length, sources: [0] }];
  return splitLocally(new NumberedAnswer({ ...EMPTY_ANSWER, text, sources, spans }), context);
}

const wordsOf = (values, key: string) => values.find(({ field }) => field === key)?.words;

const named = async (text: string) =>
  (await split(text)).suggestedNodes.map(({ name, values }) => [name, wordsOf(values, 'cost')]);

it.each([
  ['bullets', 'Here are two:\n\n- **Alder**: Costs $10.\n- **Birch** costs $12.\n\nBoth are fine.'],
  ['a numbered list', '1. Alder – costs $10.\n2. Birch – costs $12.'],
  ['plain bullets', '- Alder costs $10.\n- Birch offers docs for $12.'],
  ['nested bullets', '- **Alder**\n  - Price: $10\n  - Fast.\n- **Birch**\n  - Price: $12'],
  ['numbered headings', '### 1. Alder\nIt costs $10.\n\n### 2. Birch\nIt costs $12.'],
  ['plain headings', '## Alder\nIt costs $10.\n\n## Birch\nA wiki. It costs $12.'],
  ['headings over attributes', '## Alder\n- **Preço**: $10\n\n## Birch\n- **Preço**: $12'],
  ['grouping headings', '## Cheap\n- **Alder**: $10\n\n## Dear\n- **Birch**: $12'],
  ['a table', '| Tool | Price |\n|---|---|\n| Alder | $10 |\n| Birch | $12 |'],
  [
    'a table with its things in columns',
    '| | Alder | Birch |\n|---|---|---|\n| Fee | $10 | $12 |\n| Wait | 2 days | 3 days |',
  ],
  [
    'a ranked table',
    '| # | Tool | Price |\n|---|---|---|\n| 1 | Alder | $10 |\n| 2 | Birch | $12 |',
  ],
  ['sentences', 'Alder is a wiki. It costs $10. Birch costs $12.'],
])('finds the things in %s', async (_, text) => {
  expect(await named(text)).toEqual([
    ['Alder', '$10'],
    ['Birch', '$12'],
  ]);
});

it.each([
  ['funding', '**Alder**: Raised $40 million.'],
  ['revenue', '**Alder**: Revenue is expected to reach USD 750 million.'],
  ['an incentive', '**Alder**: A tax credit of $7,500 applies.'],
])('takes no cost from %s', async (_, text) => {
  expect(await named(text)).toEqual([['Alder', undefined]]);
});

it("does not give the last vendor the whole market's lead time", async () => {
  const { suggestedNodes } = await split(
    '- **Alder**: $9\n- **Birch**: $8\n- **Lead times**: 8 weeks',
  );
  expect(suggestedNodes.map(({ values }) => wordsOf(values, 'leadTime'))).toEqual([
    undefined,
    undefined,
    '8 weeks',
  ]);
});

it('keeps the period of a rate for a unit of two words', async () => {
  expect(await named('Alder costs $10 per Doc Maker per month.')).toEqual([
    ['Alder', '$10 per Doc Maker per month'],
  ]);
});

it('points at both ends of a range', async () => {
  expect(await named('**Alder**: Costs $10–$20.')).toEqual([['Alder', '$10–$20']]);
});

it("opens the summary after the model's talk about itself", () => {
  const text = "Perfect! I've finished searching.\n\nAlder is a wiki.";
  expect(openingOf(new NumberedAnswer({ ...EMPTY_ANSWER, text }))).toEqual([3]);
});

it('gives named nodes for any text', async () => {
  const piece = fc.constantFrom(
    '# ',
    '- ',
    '  ',
    '**',
    '|',
    '\n',
    '. ',
    ': ',
    'Alder',
    ' is ',
    '$5',
    'は',
    '😀',
    '[a](b)',
  );
  await fc.assert(
    fc.asyncProperty(fc.string({ unit: piece, maxLength: 80 }), async (text) => {
      for (const { name } of (await split(text)).suggestedNodes)
        expect(name).toMatch(/^.{1,70}$/su);
    }),
    { numRuns: 500 },
  );
});
