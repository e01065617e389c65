import type { Command } from './command';

export const BRAND_COMMANDS = [
  {
    id: 'brand_options',
    title: 'Brand research with options',
    group: 'Research',
    description: 'Chooses the model and the source list for one run.',
  },
  {
    id: 'evaluation',
    title: 'Open Evaluation',
    group: 'View',
    description: 'Charts the quality, speed and cost of your research.',
  },
] as const satisfies readonly Command[];
