// @vitest-environment node
import { expect, it } from 'vitest';
import { schemaFaults } from '../../test/stand-in';
import { ask } from '../../test/support/ask-provider';
import { useRuns } from '../../test/support/runs';

const runs = useRuns();
const TEXT = { type: 'string' };
const NULLABLE = { anyOf: [TEXT, { type: 'null' }] };
const objectOf = (properties, required = Object.keys(properties)) => ({
  type: 'object',
  properties,
  required,
  additionalProperties: false,
});
const many = (count, schema) =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [`p${index}`, schema]));
const nested = (depth) => (depth === 0 ? TEXT : objectOf({ inner: nested(depth - 1) }));
const listOf = (items) => objectOf({ list: { type: 'array', items } });

it.each([
  ['16 unions', listOf(objectOf(many(16, NULLABLE))), []],
  ['17 unions', listOf(objectOf(many(17, NULLABLE))), ['anthropic']],
  ['24 optional properties', objectOf(many(24, TEXT), []), ['openai']],
  ['25 optional properties', objectOf(many(25, TEXT), []), ['openai', 'anthropic']],
  ['10 levels', nested(10), []],
  ['11 levels', nested(11), ['openai']],
  ['a bound, which Claude’s SDK puts into words', listOf({ type: 'integer', minimum: 1 }), []],
  ['recursion', listOf({ $ref: '#' }), ['anthropic']],
  ['a list at the root', { type: 'array', items: TEXT }, ['openai']],
  ['an enum of booleans', listOf({ type: 'boolean', enum: [true] }), ['gemini']],
  ['an empty enum', listOf({ ...TEXT, enum: [] }), ['gemini', 'openai']],
])('knows who refuses %s', (_, schema, refusers) => {
  const vendors = ['gemini', 'openai', 'anthropic'] as const;
  expect(vendors.filter((vendor) => schemaFaults(vendor, schema).length > 0)).toEqual(refusers);
});

it.each([
  ['anthropic', objectOf(many(17, NULLABLE)), /union types \(17; limit: 16\)/],
  ['openai', nested(11), /levels of nesting/],
  ['gemini', listOf({ ...TEXT, enum: [] }), /'enum' is empty/],
] as const)('has the stand-in refuse what %s would', async (vendor, schema, reason) => {
  runs.standIn.respond({ json: {} });
  const request = { search: undefined, json: { name: 'selection', schema } };
  const { failure } = await ask(runs.standIn, vendor, request);
  expect(failure).toMatchObject({ kind: 'bad-request', detail: expect.stringMatching(reason) });
});
