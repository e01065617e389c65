import type { Descriptor } from '../descriptor';

export const gemini = {
  name: 'Gemini',
  api: () => import('./adapter'),
  account: {
    id: 'gemini',
    baseUrl: 'https://generativelanguage.googleapis.com',
    keyPage: 'https://aistudio.google.com/apikey',
    keyNote:
      'Searching needs billing turned on. Google’s terms limit keeping and sharing grounded results.',
    keyAdvice:
      'Google is retiring standard keys, which start with “AIza”: if yours is one, create a new key in AI Studio.',
    searchAdvice: 'Google Search needs a key with billing turned on; free keys cannot search.',
    defaultModels: { search: 'gemini-3.8-flash', other: 'gemini-3.5-flash-lite' },
    prices: {
      'gemini-3.8-flash': { input: 0.75, output: 3.75 },
      'gemini-3.8-flash from 2027-01-01': { input: 1.5, output: 7.5 },
      'gemini-3.5-flash-lite': { input: 0.3, output: 2.5 },
      'gemini-4-hydrogen': { input: 1.5, output: 7.5 },
    },
    perThousandSearches: 14,
    hasFreeSearches: true,
  },
} as const satisfies Descriptor;
