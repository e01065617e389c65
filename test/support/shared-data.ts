import { existsSync, readFileSync } from 'node:fs';
import { describe, it } from 'vitest';
import { sharedPath } from './shared-path';

export const readShared = (path: string) => readFileSync(sharedPath(path));

export const readSharedJson = (path: string) => JSON.parse(readShared(path).toString());

/** A suite over outside data. Where the data is absent it is skipped, and says why. */
export function describeShared(title: string, path: string, suite: () => void) {
  if (existsSync(sharedPath(path))) describe(title, suite);
  else it.skip(`${title} (skipped: the outside data ../shared/${path} is absent)`, () => {});
}
