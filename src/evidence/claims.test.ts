import { describe, expect, it } from 'vitest';
import { citedAnswer, citedText } from '../../test/support/cited-answer';
import { claimsOf } from './claims';

const texts = (text) => claimsOf(citedAnswer(text)).map((claim) => claim.text);

describe('sentences', () => {
  it.each([
    ['It weighs 6.2 kg.', 'It costs $1,200.', 'Why?', 'Steel!'],
    ['Dr. J. Smith of Acme Inc. sells in the U.S. Midwest, e.g. Ohio.', 'No. 5 is approx. 3 m.'],
    ['It is made by Acme Inc.', 'The price is Rs. 499.'],
    ['Am 3. Oktober kostete er 1,2 Mio. Euro, z. B. in Köln.', 'Das ist viel.'],
    ['It raised a Series B.', 'Investors were glad.'],
    ['He said "it works."', 'eBay lists it.'],
    ['¿Cuánto cuesta?', 'Unos 900 € 🏗️.', 'यह महंगा है।', 'هل هو غال؟', '비쌉니다.'],
  ])('keeps "%s" whole', (...sentences) => {
    expect(texts(sentences.join(' '))).toEqual(sentences);
  });

  it.each([
    'It is **fast**. ([a.example](https://a.example/x_(y)?utm_source=openai)) It is _new_.',
    'It is fast ([a](https://a.example), [b](https://b.example)). It is new [1][2].',
    'It is `fast`.[1, 2] It is [new](https://a.example/a.B). [^3]',
    'It is fast. \ue200cite\ue202turn0search0\ue201 It is new. citeturn0search1turn0news2',
    'It is\nfast\n. It is new.【4:0†source】',
  ])('leaves only the words of %j', (text) => {
    expect(texts(text)).toEqual(['It is fast.', 'It is new.']);
  });
});

it('reads headings, leads, nesting and tables', () => {
  const text = [
    'Two fit.',
    '## Vendors',
    '1. **Acme:** Cheap. Slow.',
    '    * Price: $5',
    '2. Brix Ltd: fast',
    '',
    '---',
    '**Prices**',
    '| Vendor | Price |',
    '|---|--:|',
    '| **Acme** | $5 [1] |',
  ].join('\r\n');
  const rows = claimsOf(citedAnswer(text)).map((claim) => [
    claim.text,
    claim.heading,
    claim.lead,
    claim.block,
    claim.depth,
  ]);
  expect(rows).toEqual([
    ['Two fit.', null, null, 0, 0],
    ['Acme: Cheap.', 'Vendors', 'Acme', 1, 0],
    ['Slow.', 'Vendors', 'Acme', 1, 0],
    ['Price: $5', 'Vendors', 'Price', 2, 1],
    ['Brix Ltd: fast', 'Vendors', 'Brix Ltd', 3, 0],
    ['Acme; $5', 'Prices', 'Acme', 4, 0],
  ]);
});

describe('sources', () => {
  const sourcesOf = (text, cites) =>
    claimsOf(citedAnswer(text, cites)).map((claim) => claim.sources);

  it('gives each unspaced sentence its own', () => {
    const cites = {
      '東京の工期は6週間です。': ['a.example'],
      '費用は300万円です。': ['b.example'],
    };
    expect(sourcesOf(Object.keys(cites).join(''), cites)).toEqual([[0], [1]]);
  });

  it('ignores a span that spills a few letters into the next sentence', () => {
    const cites = { 'Cranes are dear. Sca': ['a.example'] };
    expect(sourcesOf('Cranes are dear. Scaffolding is cheap.', cites)).toEqual([[0], []]);
  });

  it('quotes only what spans cover', () => {
    const answer = citedAnswer('It is **62 kg** and costs $5. It is red.', {
      'It is **62 kg**': ['a.example'],
      'It is red.': ['b.example'],
    });
    expect(citedText(answer)).toBe('It is 62 kg\nIt is red.');
    expect(citedText(answer, 1)).toBe('It is red.');
  });
});
