import { expect, it } from 'vitest';
import { citedAnswer, citedText } from '../../test/support/cited-answer';
import { withoutBlocked } from './screen';

const [GOOD, BAD] = ['news.example', 'old.social.example'];
const link = (host) => `[${host}](https://${host}/page)`;
const screen = (answer, except) => withoutBlocked(answer, ['social.example'], except);

it('returns the same answer when nothing is blocked', () => {
  const answer = citedAnswer('Sales rose.', { 'Sales rose.': [BAD] });
  expect(withoutBlocked(answer, ['cial.example']).answer).toBe(answer);
  expect(screen(answer, [BAD]).answer).toBe(answer);
});

it('drops what rests on blocked sources alone and keeps the other spans true', () => {
  const text = `- Fans left. (${link(BAD)})\n- **Acme:** It is hated. Sales rose. (${link(BAD)}, ${link(GOOD)})\n- Prices fell.`;
  const before = citedAnswer(text, {
    'Fans left.': [BAD],
    'It is hated.': [BAD],
    'Sales rose.': [BAD, GOOD],
    'Prices fell.': [GOOD],
  });
  const { answer, dropped } = screen({ ...before, consulted: before.sources });
  expect(answer.text).toBe(`- **Acme:** Sales rose. (${link(GOOD)})\n- Prices fell.`);
  expect(citedText(answer, 0)).toBe('Sales rose.\nPrices fell.');
  expect(JSON.stringify(answer)).not.toContain('social');
  expect(dropped).toEqual([
    { text: 'Fans left.', domains: [BAD] },
    { text: 'Acme: It is hated.', domains: [BAD] },
  ]);
});

it("drops a blocked page's own words", () => {
  const before = citedAnswer('Sales rose.', { 'Sales rose.': [BAD, GOOD] });
  const excerpts = before.sources.map(({ url, domain }) => ({ url, text: `Said at ${domain}` }));
  expect(screen({ ...before, excerpts }).answer.excerpts).toEqual([excerpts[1]]);
});

it('drops an uncited claim that points only to a blocked site', () => {
  expect(screen(citedAnswer(`Fans left, see https://${BAD}/x. Sales rose.`)).answer.text).toBe(
    'Sales rose.',
  );
});

it('finds a blocked link that follows square brackets', () => {
  expect(screen(citedAnswer(`Fans left [sic](${link(BAD)})`)).answer.text).toBe('');
});
