import { describe, expect, it } from 'vitest';
import { citedAnswer } from '../../test/support/cited-answer';
import { claimsOf } from './claims';
import { withoutUnfinishedTail } from './unfinished-tail';

describe('a partial answer', () => {
  it.each([
    ['Crane hire is 900 EUR a day.', ' Scaffolding is 1,2'],
    ['Crane hire is dear.', ' Scaffolding is 1.'],
    ['Crane hire is dear.', ' Scaffolding is approx.'],
    ['- Crane: $900', '\n- Scaffolding: $1'],
    ['| A | B |\n|-|-|\n| x | $900 |', '\n| y | $1'],
    ['工期は6週間です。', '費用は30'],
    ['It is dear.', ' ([a.example](https://a.exa'],
    ['It is dear.', ' ([obsidian.'],
    ['It is dear.', ' See https://obsidian.'],
    ['It is dear.', ' See www.obsidian.'],
    ['It is dear.', ' It is sold by [Acme Inc.]'],
    ['It is dear.', ' It is red (it was blue.'],
    ['It is dear.[1]', ''],
    ['It is dear (see https://a.example/x).', ''],
    ['1) It is dear (very).', ''],
    ['', 'Scaffolding is 1,2'],
    ['It is dear. ([a.example](https://a.example))', ''],
    ['- Crane: $900\n', ''],
  ])('keeps %j and drops %j', (kept, tail) => {
    expect(withoutUnfinishedTail(citedAnswer(kept + tail)).text).toBe(kept);
  });

  it('loses the spans of the dropped sentence', () => {
    const answer = citedAnswer('It is red. It is 1,2', {
      'It is red. It': ['a.example'],
      'is 1,2': ['b.example'],
    });
    expect(withoutUnfinishedTail(answer).spans).toEqual([{ start: 0, end: 10, sources: [0] }]);
  });
});

describe.each([
  ' ([obsidian.md](https://obsidian.md/a_(b).html?utm_source=openai))',
  ' ([Acme Inc. News!](https://a.example/?q=1. "A. B."), [b.example](https://b.example/x.y))',
  ' [obsidian.md](https://obsidian.md/pricing.html)',
  '[[1]](https://obsidian.md/a.b)',
  '[1.2, 3.4]',
  ' [cite: 1.2]',
  ' \ue200cite\ue202turn0search0\ue202turn0news1\ue201',
  '【4:0†obsidian.md】',
  ' (Source: https://obsidian.md/a.b)',
  ' <https://obsidian.md/a.b>',
])('an answer that is cut off inside %j', (marker) => {
  const starts = Array.from({ length: marker.length }, (_, length) => marker.slice(0, length));
  // "[[1]]" is a whole marker too.
  const cuts = starts.filter((cut) => cut.trim() !== '' && cut !== '[[1]]');
  const kept = (text) => withoutUnfinishedTail(citedAnswer(text)).text.trimEnd();

  it.each(['It is free. Sync costs $4.', '## Tools\n- **Sync**: It is free.', '同期は無料です。'])(
    'keeps %j and nothing of the marker, wherever the cut falls',
    (before) => {
      expect(cuts.map((cut) => kept(before + cut))).toEqual(cuts.map(() => before));
    },
  );

  it.each(['It is free. Sync costs $4', 'It is free.\n\n| A | B |\n|-|-|\n| Sync | $4'])(
    'drops the unfinished end of %j, wherever the cut falls',
    (before) => {
      for (const cut of cuts) {
        const texts = claimsOf(citedAnswer(kept(before + cut))).map(({ text }) => text);
        expect(texts, cut).toEqual(['It is free.']);
      }
    },
  );
});

it('leaves nothing of a marker that has lost its brackets', () => {
  const marker = 'citeturn0search1turn0news2';
  for (let length = 1; length <= marker.length; length++) {
    const answer = citedAnswer(`It is free. It syncs. ${marker.slice(0, length)}`);
    expect(withoutUnfinishedTail(answer).text).toMatch(/^It is free\.( It syncs\.)?$/);
  }
});
