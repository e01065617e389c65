import { expect, it } from 'vitest';
import { clamp, mean } from './numbers';
import { getOwn, groupBy, isRecord, parseJson } from './records';
import { clip, counted, escapeForRegExp } from './text';

it.each([
  [0, '0 searches'],
  [1, '1 search'],
  [999, '999 searches'],
  [1_200_000, '1,200,000 searches'],
])('counts %d as "%s"', (count, text) => {
  expect(counted(count, 'search', 'searches')).toBe(text);
});

it.each([
  ['Fence', 'Fence'],
  ['Fencing', 'Fenc…'],
  ['Big oak', 'Big…'],
  ['Oak🌳🌳', 'Oak…'],
  ['Ox🌳🌳', 'Ox🌳…'],
])('clips "%s" to "%s", and never inside a character', (text, clipped) => {
  expect(clip(text, 5)).toBe(clipped);
});

it('escapes text so that it matches only itself', () => {
  const pattern = new RegExp(`^${escapeForRegExp('C++ (v1.2) [$]')}$`, 'u');
  expect(['C++ (v1.2) [$]', 'C++ (v1x2) [$]'].map((text) => pattern.test(text))).toEqual([
    true,
    false,
  ]);
});

it('clamps, and keeps the lower limit where there is no room', () => {
  expect([clamp(-1, 0, 5), clamp(3, 0, 5), clamp(9, 0, 5), clamp(3, 4, 2)]).toEqual([0, 3, 5, 4]);
});

it('has no mean for no values', () => {
  expect([mean([1, 2]), mean([])]).toEqual([1.5, null]);
});

it('finds no key on a prototype', () => {
  expect(getOwn({}, 'constructor')).toBeUndefined();
  expect(getOwn(JSON.parse('{"__proto__": 1}'), '__proto__')).toBe(1);
});

it('tells a JSON object from other text', () => {
  const texts = ['{}', '[]', 'null', '{'];
  expect(texts.map(parseJson).map(isRecord)).toEqual([true, false, false, false]);
});

it('groups in the order of first appearance', () => {
  expect([...groupBy(['oak', 'pine', 'elm'], ({ length }) => length)]).toEqual([
    [3, ['oak', 'elm']],
    [4, ['pine']],
  ]);
});
