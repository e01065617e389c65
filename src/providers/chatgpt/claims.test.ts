// @vitest-environment node
import { describe, expect, it } from 'vitest';
import { claimsOf } from './claims';

const link = (name: string) => `[${name}.example](https://${name}.example/?utm_source=openai)`;
const [A, B] = [link('a'), link('b')];

const COUNTINGS = {
  'code points': (text: string) => [...text].length,
  'UTF-16 units': (text: string) => text.length,
  bytes: (text: string) => Buffer.byteLength(text),
};

const claimedIn = (text: string, citations) =>
  claimsOf(text, citations).map(({ claim }) => claim && text.slice(claim.start, claim.end));

describe.each(Object.entries(COUNTINGS))('offsets in %s', (_name, count) => {
  const cranes = '🏗'.repeat(80);

  it.each([
    [`One. Two. (${A}) Three. (${B})`, ['One. Two.', 'Three.']],
    [`One (${A}). Two (${B}).`, ['One', 'Two']],
    [`One. (${A}) (${B})`, ['One.', 'One.']],
    [`One. (${A}, ${B})`, ['One.', 'One.']],
    [`Uncited.\n\nOne. (${A})`, ['One.']],
    [`# Heading\nOne. (${A})`, ['One.']],
    [`- Uncited\n- One. (${A})\n2. Two. (${B})`, ['One.', 'Two.']],
    [`- **P40**\n  Costs 5. (${A})`, ['**P40**\n  Costs 5.']],
    [`A line that\nwraps. (${A})`, ['A line that\nwraps.']],
    [`Uncited.\n\nOne.\n\n(${A})`, ['One.']],
    [`| P30 | 4 |\n| P40 | 5 (${A}) |`, ['P40 | 5']],
    [`Per ${A}, it costs 5. Uncited.`, [`Per ${A}, it costs 5.`]],
    [`One. (${A}) ${B} asks 5.`, ['One.', `${B} asks 5.`]],
    [`Uncited.\n\nSources:\n- ${A}\n\n**${B}**`, [undefined, undefined]],
    [`${cranes} One. (${A}) Two. (${A}) Three. (${A})`, [`${cranes} One.`, 'Two.', 'Three.']],
  ])('%j', (text, expected) => {
    const citations = [...text.matchAll(/\[\w\.example\]\((.+?)\)/g)].map(
      ({ 0: all, 1: url, index }) => ({
        url,
        start_index: count(text.slice(0, index)),
        end_index: count(text.slice(0, index + all.length)),
      }),
    );
    expect(claimedIn(text, citations)).toEqual(expected);
  });
});

it.each([
  ['One. Two. [1]', 10, 13, 'One. Two.'],
  ['One. Two.', 9, 9, 'One. Two.'],
  ['One. Two.', 5, 9, 'Two.'],
])('reads a citation with no link in %j at %d', (text, start_index, end_index, expected) => {
  const citation = { url: 'https://a.example/', start_index, end_index };
  expect(claimedIn(text, [citation])).toEqual([expected]);
});
