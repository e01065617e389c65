import { readFileSync } from 'node:fs';
import { intentOf } from '../../src/assistant/intent/route';
import type { Tree } from '../../src/tree/tree';
import { sharedPath } from './shared-path';
import { WORDINGS } from './wordings';

/** In per cent: the least research recognised, and the most of the other two. */
interface IntentTarget {
  set: string;
  /** Only rows from this source count. */
  origin?: string;
  recognised?: number;
  sentToWeb?: number;
  askedBack?: number;
}

export const INTENT_TARGETS: IntentTarget[] = [
  { set: 'dev', recognised: 90, sentToWeb: 2, askedBack: 12 },
  { set: 'hard-dev', recognised: 80, sentToWeb: 8, askedBack: 35 },
  { set: 'editor-commands', sentToWeb: 0 },
  { set: 'shopping-dev', origin: 'webshop', recognised: 90 },
];

export function intentRows(set: string): { text: string; intent: string; origin: string }[] {
  const lines = readFileSync(sharedPath(`intent/${set}.jsonl`), 'utf8')
    .trim()
    .split('\n');
  return lines.map((line) => JSON.parse(line));
}

export function intentRates({ set, origin }: IntentTarget, tree: Tree) {
  const rows = intentRows(set)
    .filter((row) => !origin || row.origin === origin)
    .map(({ text, intent }) => ({
      intent,
      routed: intentOf(text, { ...WORDINGS, tree, selection: [], commands: [] }),
    }));
  const share = (among: typeof rows, routes: string[]) =>
    (100 * among.filter(({ routed }) => routes.includes(routed)).length) / among.length;
  const labelled = (intent: string) => rows.filter((row) => row.intent === intent);
  return {
    recognised: share(labelled('research'), ['research', 'shopping']),
    sentToWeb: share(labelled('tree'), ['research', 'shopping', 'brand', 'listing']),
    askedBack: share(rows, ['ambiguous']),
  };
}
