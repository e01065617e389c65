import type { Command } from './command';

export const ASSISTANT_COMMANDS = [
  {
    id: 'ask_tree',
    title: 'Ask about the plan',
    group: 'Help',
    description: 'Answers from the open plan, with no web search.',
    argument: 'question',
  },
  {
    id: 'find_duplicates',
    title: 'Find duplicates',
    group: 'Edit',
    description: 'Lists nodes that seem to be one thing, to merge or keep.',
  },
  { id: 'help', title: 'Help', group: 'Help', description: 'Lists what you can say in the chat.' },
] as const satisfies readonly Command[];
