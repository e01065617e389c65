import type { Descriptor } from '../descriptor';

export const wikipedia = {
  name: 'Wikipedia',
  api: () => import('./adapter'),
  onlySearches: true,
  caveat: 'From Wikipedia: the opening lines of matching articles, not a search of the web.',
  activity: 'Searching Wikipedia',
} as const satisfies Descriptor;
