// @vitest-environment node
import { expect, it } from 'vitest';
import { classify, withoutKey } from './failure';

const OVER = 'You exceeded your current quota, please check your plan and billing details.';
const quota = (quotaId: string) => [{ violations: [{ quotaId }] }, { retryDelay: '9s' }];

it.each([
  [OVER, [], 'search-unavailable', 'rate-limit'],
  [`${OVER} limit: 0, model: m`, quota('PerMinute-FreeTier'), 'search-unavailable', 'no-credit'],
  [OVER, quota('PerMinute-FreeTier'), 'rate-limit', 'rate-limit'],
  [OVER, quota('RequestsPerDay'), 'daily-quota', 'daily-quota'],
  [OVER, quota('RequestsPerDay-FreeTier'), 'daily-quota', 'daily-quota'],
  ['Resource has been exhausted (e.g. check quota).', [], 'rate-limit', 'rate-limit'],
])("tells Google's 429s apart: %s %j", (message, details, withSearch, withoutSearch) => {
  const refusal = { status: 429, body: { error: { message, details } } };
  const kinds = [true, false].map((searching) => classify(refusal, searching).kind);
  expect(kinds).toEqual([withSearch, withoutSearch]);
});

it.each([
  ['Please try again in 250ms.', {}, 250],
  ['Please try again in 6m0.5s.', {}, 360_500],
  ['Please retry after 20 seconds.', {}, 20_000],
  ['Slow down.', { 'retry-after': '7' }, 7000],
  ['Slow down.', { 'retry-after': '1', 'retry-after-ms': '20' }, 20],
  ['Slow down.', { 'retry-after': 'Thu, 01 Jan 2015 00:00:00 GMT' }, 0],
  ['Slow down.', { 'retry-after': 'soon' }, undefined],
])('reads the delay from %s %j', (message, headers, expected) => {
  const refusal = { status: 429, body: { error: { message } }, headers: new Headers(headers) };
  expect(classify(refusal, false).retryAfterMs).toBe(expected);
});

it('reads an error that is nested as text in another', () => {
  const inner = { error: { message: 'Expired.', details: [{ reason: 'API_KEY_INVALID' }] } };
  const body = JSON.stringify({ error: { message: JSON.stringify(inner), code: 400 } });
  expect(classify({ status: 400, body }, false)).toMatchObject({
    kind: 'bad-key',
    detail: 'Expired.',
  });
});

it.each([
  ['sk-abcdef123', 'Bad key: sk-abcdef123.', 'Bad key: [key].'],
  ['sk-abcdef123', 'Bad key: sk-ab*****f123.', 'Bad key: [key].'],
  ['k', 'Bad key: k.', 'Bad key: [key].'],
  ['a.b', 'Bad key: a.b.', 'Bad key: [key].'],
  ['', 'Bad key.', 'Bad key.'],
])('removes the key %j', (key, detail, expected) => {
  expect(withoutKey({ kind: 'bad-key', detail }, key).detail).toBe(expected);
});
