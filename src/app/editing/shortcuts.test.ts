import { expect, it } from 'vitest';
import { FEATURES } from '../../main';
import { createApp } from '../app';
import { matchesShortcut } from './shortcuts';

it.each([
  ['Mod+Z', { key: 'z', ctrlKey: true }, true],
  ['Mod+Z', { key: 'z', metaKey: true }, true],
  ['Mod+Z', { key: 'Z', ctrlKey: true, shiftKey: true }, false],
  ['Mod+Z', { key: 'я', code: 'KeyZ', ctrlKey: true }, true],
  ['Mod+Z', { key: 'y', code: 'KeyZ', ctrlKey: true }, false],
  ['Alt+.', { key: '≥', code: 'Period', altKey: true }, true],
  ['?', { key: '?', shiftKey: true }, true],
  ['Tab', { key: 'Tab', shiftKey: true }, false],
])('%s against %j is %s', (shortcut, keys, expected) => {
  expect(matchesShortcut(new KeyboardEvent('keydown', keys), shortcut)).toBe(expected);
});

it('gives no id or shortcut to two commands', () => {
  const names = createApp(FEATURES).commands.all.flatMap(({ id, shortcuts = [] }) => [
    id,
    ...shortcuts,
  ]);
  expect(names.filter((name, index) => names.indexOf(name) !== index)).toEqual([]);
});
