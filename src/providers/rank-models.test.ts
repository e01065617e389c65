// @vitest-environment node
import { expect, it } from 'vitest';
import { rankModels } from './rank-models';

it.each([
  [
    [
      'gemini-4-hydrogen',
      'gemini-3.8-flash',
      'gemini-3.8-flash-lite',
      'gemini-flash-latest',
      'gemini-5-flash-preview',
    ],
  ],
  [
    [
      'gpt-6.1-terra',
      'gpt-6.1-terra-2026-11-02',
      'gpt-6.1-sol',
      'gpt-6-luna',
      'my-deployment',
      'gpt-7-pro',
    ],
  ],
  [['claude-sonnet-5-6', 'claude-haiku-5-5', 'claude-haiku-4-5-20251001', 'claude-opus-5-6']],
])('orders %j and drops models that do not write text', (best) => {
  const others = ['text-embedding-9', 'gpt-9-audio', 'gemini-9-flash-image'];
  expect(rankModels([...others, ...best.toReversed()])).toEqual(best);
});
