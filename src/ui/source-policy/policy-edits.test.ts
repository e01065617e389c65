import { expect, it } from 'vitest';
import { gradeSource } from '../../evidence/grades';
import { DEFAULT_POLICY } from '../../evidence/source-policy';
import { readDomains, readPolicy, withBlocked, withGraded } from './policy-edits';

it('reads domains out of addresses, and names what is not one', () => {
  expect(readDomains('https://www.A.example/x, *.b.example')).toEqual({
    domains: ['a.example', 'b.example'],
  });
  expect(readDomains('a.example javascript:alert(1)').problem).toContain('“javascript:alert(1)”');
});

it('moves a domain between lists, so that the last edit holds', () => {
  const graded = withGraded(DEFAULT_POLICY, [{ domain: 'ipsos.com', tier: 'trusted', score: 9 }]);
  expect(gradeSource('ipsos.com', graded).tier).toBe('trusted');
  expect(gradeSource('ipsos.com', withBlocked(graded, 'social', ['ipsos.com'])).tier).toBe(
    'blocked',
  );
});

it.each([
  ['{"name":"A plan"}', 'not a source list'],
  ['{', 'not a source list'],
  ['{"graded":[{"domain":"a.example","tier":"trusted","score":11}]}', 'graded.0.score: A score is'],
  [' '.repeat(100_001), '100 kB'],
])('refuses the bad file %#', async (text, words) => {
  expect((await readPolicy(new Blob([text]))).problem).toContain(words);
});
