import type { Problem } from '../../research/run';

const KINDS: readonly Problem['kind'][] = [
  'no-key',
  'bad-key',
  'no-credit',
  'offline',
  'cancelled',
];

/** After this, no search would get through either. */
export function isHopeless({ kind }: Problem): boolean {
  return KINDS.includes(kind);
}
