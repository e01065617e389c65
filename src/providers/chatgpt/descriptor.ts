import type { Descriptor } from '../descriptor';

export const chatgpt = {
  name: 'ChatGPT',
  api: () => import('./adapter'),
  account: {
    id: 'openai',
    baseUrl: 'https://api.openai.com/v1',
    keyPage: 'https://platform.openai.com/api-keys',
    keyNote: 'An OpenAI API key.',
    defaultModels: { search: 'gpt-6.1-terra', other: 'gpt-6-luna' },
    prices: {
      'gpt-6-luna': { input: 0.1, output: 0.5 },
      'gpt-6.1-terra': { input: 1, output: 5 },
      'gpt-6.1-sol': { input: 2, output: 10 },
    },
    perThousandSearches: 10,
  },
} as const satisfies Descriptor;
