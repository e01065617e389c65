import type { Descriptor } from '../descriptor';

export const sample = {
  name: 'Sample',
  api: () => import('./adapter'),
  isFiction: true,
  caveat: 'Sample: a fictional result with made-up companies and sources. Nothing was searched.',
  activity: 'Replaying the sample',
} as const satisfies Descriptor;
