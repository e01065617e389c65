import fc from 'fast-check';
import { expect, it } from 'vitest';
import { requestFor } from '../../../test/support/runs';
import { claimsOf } from '../../evidence/claims';
import { EMPTY_ANSWER } from '../../evidence/source';
import { planContextOf } from './plan-context';
import { splitProse } from './split-prose';

const context = planContextOf(requestFor(''));

function split(text: string) {
  const sources = [{ url: 'https://a.example/', title: 'A', domain: 'a.example', retrieved: '' }];
  const spans = [{ start: 0, end: text.length, sources: [0] }];
  return splitProse(claimsOf({ ...EMPTY_ANSWER, text, sources, spans }), context);
}

const named = (text: string) =>
  split(text).suggestedNodes.map(({ name, fields }) => [name, fields.cost]);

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
  ['sentences', 'Alder is a wiki. It costs $10. Birch costs $12.'],
])('finds the things in %s', (_, text) => {
  expect(named(text)).toEqual([
    ['Alder', '10 USD'],
    ['Birch', '12 USD'],
  ]);
});

it.each([
  ['funding', '**Alder**: Raised $40 million.'],
  ['a forecast', '**Alder**: Sales are expected to reach USD 750 million.'],
  ['an incentive', '**Alder**: A tax credit of $7,500 applies.'],
  ['two prices', '**Alder**: Costs $10 or $20.'],
])('takes no cost from %s', (_, text) => {
  expect(named(text)).toEqual([['Alder', undefined]]);
});

it("does not give the last vendor the whole market's lead time", () => {
  const { suggestedNodes } = split('- **Alder**: $9\n- **Birch**: $8\n- **Lead times**: 8 weeks');
  expect(suggestedNodes.map(({ fields }) => fields.leadTime)).toEqual([
    undefined,
    undefined,
    '8 weeks',
  ]);
});

it('keeps the period of a rate for a unit of two words', () => {
  expect(named('Alder costs $10 per Doc Maker per month.')).toEqual([
    ['Alder', '10 USD/Doc Maker/mo'],
  ]);
});

it('takes the upper end of a range', () => {
  expect(named('**Alder**: Costs $10–$20.')).toEqual([['Alder', '20 USD']]);
});

it('gives named nodes for any text', () => {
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
  fc.assert(
    fc.property(fc.string({ unit: piece, maxLength: 80 }), (text) => {
      for (const { name } of split(text).suggestedNodes) expect(name).toMatch(/^.{1,70}$/su);
    }),
    { numRuns: 500 },
  );
});
