import { readdirSync } from 'node:fs';
import * as v from 'valibot';
import { expect, it } from 'vitest';
import { treeOf } from '../../test/support/plan-edits';
import { edit } from '../../test/support/plans';
import { describeShared, readSharedJson } from '../../test/support/shared-data';
import { patternSchema } from './pattern';
import { changePattern, fieldsOf, PATTERNS, patternFor } from './patterns';
import { projectOf } from './tree';

const fieldsIn = (pattern: string) => fieldsOf({ pattern, currency: 'USD' });

it('has one pattern for each file, under the name of that file', () => {
  expect(PATTERNS.map(({ key }) => `${key}.json`).sort()).toEqual(readdirSync('patterns').sort());
});

it.each(PATTERNS)('$key follows the schema', (pattern) => {
  expect(v.safeParse(patternSchema, pattern).issues).toBeUndefined();
});

it.each(PATTERNS)('$key names only fields that it has, each once', (pattern) => {
  const fields = new Map(fieldsIn(pattern.key).map((field) => [field.key, field]));
  const named = [...pattern.research.fields, pattern.mainField ?? 'vendor'];
  expect(named.filter((key) => !fields.has(key))).toEqual([]);
  expect(fields.get(pattern.totalField)?.type).toBe('money');
  expect(fields.get('cost')?.type).toBe('money');
  expect(new Set(pattern.fields.map(({ key }) => key)).size).toBe(pattern.fields.length);
  expect(pattern.fields.filter(({ type, options }) => type === 'select' && !options)).toEqual([]);
});

it('refuses a pattern with an unknown field type', () => {
  const fields = [{ key: 'size', label: 'Size', type: 'huge' }];
  expect(v.is(patternSchema, { ...patternFor('generic'), fields })).toBe(false);
});

it('still offers a filled field after a change of pattern, and drops the unused ones', () => {
  const tree = treeOf({ a: {} });
  edit(tree, (draft) => {
    changePattern(draft, 'capex');
    draft.setField('a', 'risk', 'Flooding');
  });
  edit(tree, (draft) => changePattern(draft, 'book'));
  const keys = fieldsOf(projectOf(tree)).map(({ key }) => key);
  expect(tree.get('a')?.fields).toEqual({ risk: 'Flooding' });
  expect(keys).toContain('risk');
  expect(keys).not.toContain('mitigation');
});

describeShared("TreeListy's patterns", 'treelisty/patterns.json', () => {
  it('are all here, with their level names, item types and fields', () => {
    const theirs = readSharedJson('treelisty/patterns.json');
    expect(theirs).toHaveLength(23);
    for (const { key, levels, itemTypes, fields } of theirs) {
      expect(patternFor(key)).toMatchObject({ key, levels, itemTypes });
      expect(fieldsIn(key).map((field) => field.key)).toEqual(
        expect.arrayContaining(fields.map((field: { key: string }) => field.key)),
      );
    }
  });
});
