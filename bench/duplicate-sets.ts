import { readdirSync, readFileSync } from 'node:fs';
import type { Item } from '../src/merge/items';
import { sharedPath } from '../test/support/shared-path';

export interface LabelledPair {
  a: Item;
  b: Item;
  same: boolean;
}

export function readSets(): { name: string; pairs: LabelledPair[] }[] {
  return readdirSync(sharedPath('duplicates')).map((file) => {
    const lines = readFileSync(sharedPath(`duplicates/${file}`), 'utf8')
      .trim()
      .split('\n');
    return { name: file.replace('.jsonl', ''), pairs: lines.map((line) => JSON.parse(line)) };
  });
}

/** From 0 to 100. */
export function f1(pairs: LabelledPair[], judge: (pair: LabelledPair) => boolean): number {
  const matched = pairs.filter(judge);
  const right = matched.filter(({ same }) => same).length;
  return (200 * right) / (matched.length + pairs.filter(({ same }) => same).length);
}

export const mean = (values: number[]): number =>
  values.reduce((sum, value) => sum + value, 0) / values.length;

/** The same pairs, with about half of the attributes slid from the description into the name. */
export function dirtied(pairs: LabelledPair[]): LabelledPair[] {
  let seed = 1;
  const slides = (): boolean => {
    seed = (seed * 48271) % 2147483647;
    return seed % 2 === 0;
  };
  const dirty = ({ name, description = '' }: Item): Item => {
    const [named, kept] = [[name], [] as string[]];
    for (const part of description.split('; ')) (slides() ? named : kept).push(part);
    return { name: named.join(' '), description: kept.join('; ') };
  };
  return pairs.map(({ a, b, same }) => ({ a: dirty(a), b: dirty(b), same }));
}
