import { expect, it } from 'vitest';
import { canonicalUrl, isWebUrl, matchesDomain, withoutLinks } from './links';

it.each(['javascript:alert(1)', 'data:text/html,x', '//a.example', 'a.example', 'https://'])(
  '"%s" is no web address',
  (text) => expect(isWebUrl(text)).toBe(false),
);

it('compares addresses without tracking or fragments', () => {
  expect(canonicalUrl('http://WWW.a.example/p/?b=2&utm_source=x&a=1#top')).toBe(
    'https://a.example/p?a=1&b=2',
  );
});

it('matches domains by whole labels', () => {
  const hosts = ['a.example', 'x.A.example.', 'nota.example', 'a.example.b.example'];
  expect(hosts.map((host) => matchesDomain(host, 'a.example'))).toEqual([true, true, false, false]);
});

it.each(
  Object.entries({
    '14 weeks, see https://quorvex.example/t9': '14 weeks',
    'Fast ([a](https://a.example)). Cheap (www.b.example).': 'Fast. Cheap.',
    'Ask [Acme](https://a.example/x_(y)) today': 'Ask Acme today',
    '詳細 https://a.example。次': '詳細。次',
  }),
)('removes the addresses from "%s"', (text, expected) => expect(withoutLinks(text)).toBe(expected));
