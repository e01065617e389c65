import { expect, it } from 'vitest';
import { TextMap } from './text-map';

it('holds what a Map holds, in its order, among so many keys that some share a hash', () => {
  const [map, texts] = [new Map<string, number>(), new TextMap<number>()];
  for (let at = 0; at < 250_000; at++) {
    const key = `${Math.imul(at % 200_000, 0x9e3779b1).toString(36)} row`;
    map.set(key, at);
    texts.set(key, at);
  }
  expect([...texts].join()).toBe([...map].join());
  expect([...map].filter(([key, at]) => texts.get(key) !== at)).toEqual([]);
  expect(texts.get('no such row')).toBeUndefined();
});
