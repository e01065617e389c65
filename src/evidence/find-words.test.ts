import { expect, it } from 'vitest';
import { findWords } from './find-words';

it.each([
  ['It takes 6–8 Weeks.', '6-8  weeks', ['6–8 Weeks']],
  ['It costs $879.00.', '$879', ['$879']],
  ['価格は３００万円です。', '300万円', ['３００万円']],
  ['$5 now, or $5 later', '$5', ['$5', '$5']],
  ['It takes 18 weeks.', '8 weeks', []],
  ['It costs $36,480.', '$36', []],
  ['It costs $36,480.', '480', []],
  ['It is unapproved.', 'approved', []],
  ['Anything.', '.*', []],
  ['Anything.', ' ', []],
])('in "%s", finds "%s" as %j', (text, words, expected) => {
  expect(findWords(text, words).map(({ start, end }) => text.slice(start, end))).toEqual(expected);
});
