import * as v from 'valibot';
import { describe, expect, it } from 'vitest';
import { gradeSource, trustedRatio } from './grades';
import { blockedDomainsOf, DEFAULT_POLICY, exceptionsOf, SourcePolicy } from './source-policy';

const grade = (source, context = {}, policy = DEFAULT_POLICY) =>
  Object.values(gradeSource(source, policy, context)).join(' ');
const REDIRECT = 'https://vertexaisearch.cloud.google.com/grounding-api-redirect/x';

it.each(
  Object.entries({
    'https://www.reuters.com/a': 'trusted 10',
    'HTTPS://JP.REUTERS.COM.:443/': 'trusted 10',
    'campaignlive.co.uk': 'trusted 9',
    'https://news.bbc.co.uk': 'reputable 8',
    'https://uk.finance.yahoo.com': 'reputable 7',
    'https://sports.yahoo.com': 'unverified 3',
    'https://reuters.com.evil.example': 'unverified 3',
    'https://notreuters.com': 'unverified 3',
    'https://reuters.com@evil.example': 'unverified 3',
    'https://evil.example/reuters.com': 'unverified 3',
    'https://t.co/a': 'blocked 0',
    'https://old.reddit.com': 'blocked 0',
    'https://netflix.com': 'unverified 3',
    'https://ipsos.com': 'blocked 0',
    'javascript://reuters.com': 'unverified 3',
    '': 'unverified 3',
  }),
)('grades "%s" as %s', (url, expected) => expect(grade(url)).toBe(expected));

it('believes a title only behind a redirect link', () => {
  expect(grade({ url: REDIRECT, title: 'reuters.com' })).toBe('trusted 10');
  expect(grade(REDIRECT, { brand: 'Google' })).toBe('unverified 3');
  expect(grade({ url: 'https://evil.example', title: 'reuters.com' })).toBe('unverified 3');
});

describe("a brand's own site", () => {
  it.each([
    ['Nike', 'about.nike.com'],
    ['Nike, Inc.', 'nike.co.uk'],
    ['Coca-Cola', 'coca-cola.com'],
    ['Coca Cola', 'coca-colacompany.com'],
    ["L'Oréal", 'loreal.com'],
    ['H&M', 'hm.com'],
    ['The North Face', 'thenorthface.com'],
    ['Booking.com', 'booking.com'],
  ])('of %s is %s', (brand, host) => expect(grade(host, { brand })).toBe('brand 8'));

  it.each([
    'nike.blogspot.com',
    'nike.github.io',
    'nikeoutlet.example',
    'nike.com.evil.example',
    'nike.xyz',
  ])('is not %s', (host) => {
    expect(grade(host, { brand: 'Nike' })).toBe('unverified 3');
  });

  it('can be corrected', () => {
    const context = { brand: 'Dove', brandDomains: ['soap.example'] };
    expect([grade('dove.org', context), grade('soap.example', context)]).toEqual([
      'unverified 3',
      'brand 8',
    ]);
  });
});

describe('a policy', () => {
  const policy = v.parse(SourcePolicy, {
    blocked: ['https://www.Spam.example/a'],
    graded: [{ domain: 'business.linkedin.com', tier: 'reputable', score: 6 }],
  });

  it('fills defaults and refuses bad entries', () => {
    expect(v.parse(SourcePolicy, {})).toEqual(DEFAULT_POLICY);
    expect(() => v.parse(SourcePolicy, { blocked: ['not a domain'] })).toThrow('example.com');
  });

  it("applies the user's blocks everywhere, and the default lists on request", () => {
    expect(blockedDomainsOf(policy, { defaultBlocks: false })).toEqual(['spam.example']);
    expect(grade('a.spam.example', { defaultBlocks: false }, policy)).toBe('blocked 0');
    expect(grade('reddit.com', { defaultBlocks: false }, policy)).toBe('unverified 3');
  });

  it('lets a more specific grade through a default block', () => {
    expect(grade('business.linkedin.com', {}, policy)).toBe('reputable 6');
    expect(exceptionsOf(policy)).toEqual(['business.linkedin.com']);
  });
});

it('gives the trusted share of the sources shown', () => {
  expect(trustedRatio([{ tier: 'trusted' }, { tier: 'brand' }, { tier: 'blocked' }])).toBe(0.5);
  expect(trustedRatio([])).toBe(0);
});
