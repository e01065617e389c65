import { expect, it } from 'vitest';
import { linkToPassage, passageWith } from './passages';

const on = (text: string) => [{ url: 'https://a.example/', text }];

it.each([
  [
    '$3,900',
    'Buy the new P40 press for $3900.00 while stocks last and sa',
    'P40 press for $3900.00 while stocks last',
  ],
  ['3,900 USD', '| P40 | **$3,900** | in stock |', '$3,900'],
  ['6–8 weeks', 'Ships in 6 to 8 weeks. Call us.', 'Ships in 6 to 8 weeks'],
  ['The P40 weighs 62 kg and costs €900.', 'Weight: 62 kg\nPrice: 900 €', 'Weight: 62 kg'],
])('confirms "%s" on a page that says "%s"', (figure, page, passage) => {
  expect(passageWith(figure, on(page))).toBe(passage);
});

it.each([
  ['$3,900', 'Now $13,900 or $3,900.50'],
  ['$3,900', 'Now €3,900'],
  ['$3,900', 'Over 3,900 sold'],
  ['$10', 'From $10 per month'],
  ['$49 per month', 'A setup fee of $49 applies.'],
  ['$3,900', 'Was $3,900, now $3,400'],
  ['4 weeks', 'Ships in 4-14 weeks'],
  ['8 weeks', 'Ships in 8 days'],
  ['It weighs 62 kg and costs €900.', 'Weight: 62 kg'],
  ['The P40 is made in Greece.', 'The P40 is made in Greece.'],
])('does not confirm "%s" by "%s"', (figure, page) => {
  expect(passageWith(figure, on(page))).toBeUndefined();
});

it('links to a passage with its dashes, commas and ampersands encoded', () => {
  expect(linkToPassage('https://a.example/p?q=1#specs', 'P-40, R&D $5')).toBe(
    'https://a.example/p?q=1#specs:~:text=P%2D40%2C%20R%26D%20%245',
  );
});
