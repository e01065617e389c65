import fc from 'fast-check';
import * as v from 'valibot';
import { expect, it } from 'vitest';
import { readJson } from './lenient-json';

const schema = v.object({ findings: v.array(v.string()) });

it.each([
  ['plain', '{"findings":["a}"]}'],
  ['fenced', '```json\n{"findings":["a}"]}\n```'],
  ['with chatter and a trailing comma', 'Sure! {"findings":["a}",],} Hope that {helps}.'],
  ['after an example', 'Like {"x": 1, "and": "a longer one"}: {"findings":["a}"]}'],
  ['after a stray brace', 'Here it is :-{ \n{"findings":["a}"]}'],
  ['with bare keys', '{findings: ["a}"]}'],
])('reads JSON that is %s', (_, text) => {
  expect(readJson(text, schema)).toEqual({ value: { findings: ['a}'] } });
});

it.each([
  ['prose', 'Here is what I found.', /no complete JSON/],
  ['a cut-off reply', '{"findings":["costs 1,2', /no complete JSON/],
  ['the wrong shape', '{"findings":"none"}', /At findings/],
])('complains about %s', (_, text, complaint) => {
  expect(readJson(text, schema)).toEqual({ complaint: expect.stringMatching(complaint) });
});

it('leaves prototypes alone', () => {
  expect(readJson('{"__proto__":{"x":1},"findings":[],}', schema)).toEqual({
    value: { findings: [] },
  });
  expect(({} as { x?: number }).x).toBeUndefined();
});

it('gives a value or a complaint for any text', () => {
  const piece = fc.constantFrom(
    '{',
    '}',
    '[',
    ']',
    '"',
    '\\',
    ',',
    ':',
    '"findings"',
    'a',
    '\n',
    '//',
  );
  fc.assert(
    fc.property(fc.string({ unit: piece, maxLength: 60 }), (text) => {
      const reading = readJson(text, schema);
      expect('value' in reading ? v.is(schema, reading.value) : reading.complaint !== '').toBe(
        true,
      );
    }),
    { numRuns: 1000 },
  );
  expect(readJson('{"a":'.repeat(50_000) + '}'.repeat(50_000), schema)).toHaveProperty('complaint');
});
