import type { Command } from './command';

export const RESEARCH_COMMANDS = [
  {
    id: 'try_sample',
    title: 'Try a sample',
    group: 'Research',
    description: 'Replays fictional research into a sample plan. It needs no key.',
  },
] as const satisfies readonly Command[];
