import type { Descriptor } from '../descriptor';

export const claude = {
  name: 'Claude',
  api: () => import('./adapter'),
  account: {
    id: 'anthropic',
    baseUrl: 'https://api.anthropic.com',
    keyPage: 'https://console.anthropic.com/settings/keys',
    keyNote: 'Optional, and for one workspace. It is offered when the others cannot search.',
    optIn: 'claudeChosen',
    defaultModels: { search: 'claude-sonnet-5-6', other: 'claude-haiku-5-5' },
    prices: {
      'claude-sonnet-5-6': { input: 2, output: 10 },
      'claude-haiku-5-5': { input: 0.1, output: 0.5 },
    },
    perThousandSearches: 10,
  },
} as const satisfies Descriptor;
