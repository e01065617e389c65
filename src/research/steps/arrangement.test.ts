// @vitest-environment node
import { describe, expect, it } from 'vitest';
import { schemaFaults } from '../../../test/stand-in/schema-limits';
import { requestFor } from '../../../test/support/runs';
import { PATTERNS } from '../../tree/patterns';
import { Tree } from '../../tree/tree';
import { strictJsonSchema } from '../json-schema';
import { readJson } from '../lenient-json';
import { arrangementSchema } from './arrangement';
import { planContextOf } from './plan-context';

const contextOf = (pattern: string) =>
  planContextOf(requestFor('', { tree: Tree.empty('Plan', { pattern, currency: 'USD' }) }));

// The other schemas are the same for every pattern, and the stand-in refuses one that is over a limit.
describe.each(['gemini', 'openai', 'anthropic'] as const)("%s's limits", (vendor) => {
  it.each(PATTERNS.map(({ key }) => key))('hold for the pattern %s', (pattern) => {
    for (const hasSubject of [false, true]) {
      const schema = strictJsonSchema(arrangementSchema(contextOf(pattern), hasSubject));
      expect(schemaFaults(vendor, schema)).toEqual([]);
    }
  });
});

it('loses only the value whose field is unknown', () => {
  const values = ['colour', 'cost'].map((field) => ({ field, sentence: 1, words: '$5' }));
  const reply = { findings: [], suggestedNodes: [{ name: 'Alder', sentences: [1], values }] };
  expect(
    readJson(JSON.stringify(reply), arrangementSchema(contextOf('capex'), false)),
  ).toMatchObject({
    value: { suggestedNodes: [{ values: [{ field: '' }, { field: 'cost' }] }] },
  });
});
