import type { Descriptor } from '../descriptor';

/** The only question that the sample answers. */
export const SAMPLE_QUESTION = 'Who supplies string inverters for a small solar farm?';

export const sample = {
  name: 'Sample',
  api: () => import('./adapter'),
  isFiction: true,
  caveat: 'Sample: a fictional result with made-up companies and sources. Nothing was searched.',
  activity: 'Replaying the sample',
} as const satisfies Descriptor;
